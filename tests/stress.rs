//! `gridsolve stress` on real processes: shell scripts in which `$SOLVER` is a right solver.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::harness::{BINARY, Folder, Run, run};

fn command(folder: &Folder, args: &str) -> Command {
    let mut command = folder.command(&format!("stress {args} --seed 1 -- sh mine.sh"));
    command.env("SOLVER", BINARY);
    command
}

fn stress(args: &str, script: &str) -> (Folder, Run) {
    let folder = Folder::new().with("mine.sh", format!("{script}\n"));
    let run = folder.run_command(&mut command(&folder, args), "");
    (folder, run)
}

/// The processes whose numbers a script has noted in `pids`.
fn noted(folder: &Folder) -> Vec<Pid> {
    let pids = fs::read_to_string(folder.path("pids")).unwrap_or_default();
    pids.lines().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

#[track_caller]
fn assert_all_ended(folder: &Folder) {
    let pids = noted(folder);
    assert!(
        !pids.is_empty() && pids.iter().all(|&pid| test_kill_process(pid).is_err()),
        "{pids:?}"
    );
}

#[test]
fn a_wrong_answer_is_shrunk_explained_and_saved() {
    let (folder, run) = stress("icemaze", "echo 'holes are ice' >&2; tr H 0 | \"$SOLVER\" icemaze");
    insta::assert_snapshot!(run);
    let (input, output) = (
        fs::read(folder.path("counterexample.in")),
        fs::read_to_string(folder.path("counterexample.out")),
    );
    crate::harness::run("icemaze", input.unwrap()).answering(&output.unwrap());
}

#[test]
fn a_crash_is_no_wrong_answer() {
    insta::assert_snapshot!(stress("heist --out found", "grep -q '[$]' && exit 3; exit 4").1);
}

#[test]
fn endless_output_is_no_hang() {
    let (_, run) = stress("icemaze", "yes");
    assert!(run.code == 1 && run.stdout.starts_with("Endless output on 4 cells"), "{}", run.stdout);
}

#[test]
fn a_hang_is_ended_with_its_children() {
    let (folder, run) = stress("icemaze --time-limit 0.3", "sleep 600 & echo $! >> pids; wait");
    assert!(
        run.code == 1 && run.stdout.starts_with("Time-out (no end within 0.3 s) on 4 cells"),
        "{run}"
    );
    assert_all_ended(&folder);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_the_process_group_is_ended_too() {
    let script = "setsid sleep 600 > /dev/null 2>&1 & echo $! >> pids; \"$SOLVER\" icemaze";
    let (folder, run) = stress("icemaze --tries 1 --time-limit 60", script);
    assert_eq!(run.code, 0, "{run}");
    assert_all_ended(&folder);
}

#[test]
fn ctrl_c_ends_the_program_too() {
    let folder = Folder::new().with("mine.sh", "sleep 600 & echo $! >> pids; wait\n");
    let mut child =
        command(&folder, "heist --time-limit 500").stdout(Stdio::null()).spawn().unwrap();
    while noted(&folder).is_empty() {
        sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_all_ended(&folder);
}

#[test]
fn untidy_output_and_a_flood_on_standard_error_are_no_failure() {
    let script = "head -c 3000000 /dev/zero >&2; \"$SOLVER\" heist | while read -r n; do printf ' %s \\r\\n' \"$n\"; done";
    let (folder, run) = stress("heist --tries 12 --time-limit 60", script);
    assert!(
        run.code == 0 && run.stdout.starts_with("No failure in 12 inputs. That does not prove"),
        "{run}"
    );
    assert!(run.stdout.contains("1 chain") && run.stdout.contains("The slowest took"), "{run}");
    assert!(!folder.path("counterexample.in").exists());
}

#[test]
fn files_that_are_there_are_kept() {
    let folder = Folder::new().with("mine.sh", "echo wrong\n").with("counterexample.out", "mine");
    assert_eq!(folder.run_command(&mut command(&folder, "heist"), "").code, 1);
    assert_eq!(fs::read_to_string(folder.path("counterexample.out")).unwrap(), "mine");
    assert!(
        folder.path("counterexample-2.in").exists() && !folder.path("counterexample.in").exists()
    );
}

#[test]
fn a_source_file_is_no_program() {
    insta::assert_snapshot!(
        Folder::new().with("a.cpp", "int main() {}\n").run("stress heist --seed 1 -- ./a.cpp", "")
    );
}

#[test]
fn a_time_limit_is_above_zero() {
    for limit in ["0", "nan", "inf", "2s"] {
        assert_eq!(run(&format!("stress heist --time-limit {limit} -- true"), "").code, 2);
    }
}
