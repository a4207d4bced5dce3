//! Pipes, terminals, full disks and input that never ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::thread;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::harness::Folder;

fn spawn(args: &str, stdin: impl Into<Stdio>) -> Child {
    let mut command = Folder::new().command(args);
    command
        .current_dir("/")
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Types or pipes each piece of input, and awaits its answer with the stream still open.
fn converse(child: &mut Child, keyboard: &mut impl Write, exchanges: &[(&str, &str)]) {
    let mut answers = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    for (input, answer) in exchanges {
        keyboard.write_all(input.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), *answer);
    }
}

#[test]
fn at_a_terminal_nothing_waits_for_an_end_of_file() {
    let heist = [("2\n1 2\n$$\n0\n", "2"), ("1 1\n$\nab\n", "1")];
    for (puzzle, exchanges) in [("heist", &heist[..]), ("icemaze", &[("3 2\nT7E\n111\n", "7")])] {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let terminal =
            File::open(ptsname(&keyboard, Vec::new()).unwrap().to_str().unwrap()).unwrap();
        let (mut child, mut keyboard) = (spawn(puzzle, terminal), File::from(keyboard));
        converse(&mut child, &mut keyboard, exchanges);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_pipe_is_answered_case_by_case() {
    let mut child = spawn("heist", Stdio::piped());
    let mut pipe = child.stdin.take().unwrap();
    converse(&mut child, &mut pipe, &[("2\n1 2\n$$\n0\n", "2"), ("1 1\n$\n0\nthe end\n", "1")]);
    assert!(child.wait().unwrap().success());
}

/// Runs on `start` and then `unit` for ever. Returns the exit code and the messages.
fn feed_endlessly(mut child: Child, start: &'static str, unit: &str) -> (Option<i32>, String) {
    let (mut pipe, block) = (child.stdin.take().unwrap(), unit.repeat(1000));
    thread::spawn(move || -> io::Result<()> {
        pipe.write_all(start.as_bytes())?;
        loop {
            pipe.write_all(block.as_bytes())?;
        }
    });
    let mut messages = String::new();
    child.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
    (child.wait().unwrap().code(), messages)
}

#[test]
fn endless_input_is_refused() {
    for (puzzle, start, unit, message) in [
        ("heist", "", "\0", "limit of 16384 bytes of title"),
        ("icemaze", "", "y\n", "limit of 16384 bytes of title"),
        ("heist", "", "y\n", "width and height are missing"),
        ("icemaze", "", "\n", "limit of 1048576 bytes of white space"),
        ("icemaze", "2 1\nT", "\u{200b}", "limit of 1048576 bytes of white space"),
        ("heist", "", "0", "limit of 18 digits"),
        ("heist", "1\n2 2\n", ".", "limit of 4194304 cells along a side"),
        ("icemaze", "2 2\n", "1 ", "limit of 4194304 cells along a side"),
        ("heist", "1\n1 1\n.\n", "a", "limit of 4096 characters in a word"),
    ] {
        let (code, messages) = feed_endlessly(spawn(puzzle, Stdio::piped()), start, unit);
        assert!(
            code == Some(2) && messages.contains(message),
            "{start:?} and {unit:?} gave {messages}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_keeps_a_verdict() {
    for (args, unit, code) in [("heist", "1 1 $ 0\n", 0), ("validate heist", "#", 1)] {
        let mut child = spawn(args, Stdio::piped());
        drop(child.stdout.take());
        assert_eq!(feed_endlessly(child, "", unit), (Some(code), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    let full = File::create("/dev/full").unwrap();
    insta::assert_snapshot!(
        folder.run_command(folder.command("icemaze").stdout(full), "2 1\nTE\n")
    );
}
