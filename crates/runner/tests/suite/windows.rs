//! Job objects and crashes on Windows. The program that is run is this test binary, so no
//! compiler is needed.

use std::fs::{self, File};
use std::hint::black_box;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::process::{self, Command};
use std::sync::Arc;
use std::time::Duration;
use std::{env, ptr, thread};

use gridsolve_judge::{Crash, CrashKind, Ending, Limits};
use gridsolve_runner::{Pool, Program};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ABORTRETRYIGNORE, MessageBoxW};
use windows_sys::w;

use crate::driver::{self, said};
use crate::support::*;

tests! {
    children_end_with_the_run,
    children_end_with_a_cancelled_run,
    nothing_outlives_our_own_end,
    a_sleeper_is_idle,
    too_much_memory_is_stopped,
    crashes_are_named,
    a_program_is_found_in_the_current_folder,
    a_dialog_is_a_crash_and_no_time_out,
    a_korean_temporary_folder_is_kept_from_the_compiler,
}

const FLAG: &str = "--act";

/// The file that a child keeps open, and shares with nobody, for as long as it lives.
const HELD: &str = "held";

/// Plays the part that the arguments name.
pub(crate) fn act_if_asked() {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match args[..] {
        [FLAG, "exit", code] => process::exit(code.parse().unwrap()),
        [FLAG, "abort"] => process::abort(),
        [FLAG, "dialog"] => show_dialog(),
        [FLAG, "sleep"] => sleep_with(()),
        [FLAG, "hog"] => sleep_with(vec![1_u8; 300 << 20]),
        [FLAG, "hold", folder] => {
            let path = Path::new(folder).join(HELD);
            sleep_with(File::options().append(true).create(true).share_mode(0).open(path).unwrap());
        }
        [FLAG, "leave-a-child", folder] => start_child(folder),
        [FLAG, "stay-with-a-child", folder] => {
            start_child(folder);
            sleep_with(());
        }
        _ => return,
    }
    process::exit(0);
}

#[allow(unsafe_code)]
fn show_dialog() {
    // SAFETY: both texts end in NUL, and the box needs no owner.
    unsafe {
        MessageBoxW(
            ptr::null_mut(),
            w!("Debug Assertion Failed!"),
            w!("Runtime"),
            MB_ABORTRETRYIGNORE,
        )
    };
}

fn sleep_with<T>(kept: T) {
    black_box(&kept);
    thread::sleep(Duration::from_secs(600));
}

fn start_child(folder: &str) {
    drop(Command::new(this_binary()).args([FLAG, "hold", folder]).spawn().unwrap());
    wait_until(|| has_child_started(Path::new(folder)));
}

fn has_child_started(folder: &Path) -> bool {
    fs::read_dir(folder).unwrap().any(|entry| entry.unwrap().file_name() == HELD)
}

fn has_child_ended(folder: &Folder) -> bool {
    File::open(folder.path().join(HELD)).is_ok()
}

fn this_binary() -> String {
    env::current_exe().unwrap().display().to_string()
}

fn actor(part: &[&str]) -> Arc<Program> {
    command(&[&[&this_binary(), FLAG], part].concat()).unwrap()
}

fn children_end_with_the_run() {
    let folder = Folder::new();
    let program = actor(&["leave-a-child", folder.path().to_str().unwrap()]);
    assert_ends(&run(&program, "", LIMITS), Ending::Exited);
    wait_until(|| has_child_ended(&folder));
}

fn children_end_with_a_cancelled_run() {
    let folder = Folder::new();
    let program = actor(&["stay-with-a-child", folder.path().to_str().unwrap()]);
    Pool::with(usize::MAX, &INTERRUPTS, |pool| {
        pool.start(0, Arc::clone(&program), request("", LIMITS));
        wait_until(|| has_child_started(folder.path()));
        assert!(!has_child_ended(&folder));
        pool.cancel(0);
        wait_until(|| has_child_ended(&folder));
    });
}

fn nothing_outlives_our_own_end() {
    let folder = Folder::new();
    let words = ["--", &this_binary(), FLAG, "stay-with-a-child", "."];
    let mut driver = driver::command(&folder, &words).env("TMP", folder.path()).spawn().unwrap();
    wait_until(|| has_child_started(folder.path()));
    driver.kill().unwrap();
    driver.wait().unwrap();
    wait_until(|| has_child_ended(&folder));
}

fn a_sleeper_is_idle() {
    let limits = Limits { idle_time: Duration::from_millis(300), ..LIMITS };
    assert_ends(&run(&actor(&["sleep"]), "", limits), Ending::Idle);
}

fn too_much_memory_is_stopped() {
    assert_ends(&run(&actor(&["hog"]), "", LIMITS), Ending::OutOfMemory);
}

fn crashes_are_named() {
    let access_violation = 0xc000_0005_u32.cast_signed().to_string();
    for (part, how, kind) in [
        (&["exit", "3"][..], "exit code 3", CrashKind::Other),
        (&["exit", &access_violation], "access violation, 0xc0000005", CrashKind::MemoryFault),
        (&["abort"], "aborted, 0xc0000409", CrashKind::Other),
    ] {
        let ending = Ending::Crashed(Crash { how: how.into(), kind });
        assert_ends(&run(&actor(part), "", LIMITS), ending);
    }
}

fn a_program_is_found_in_the_current_folder() {
    let folder = Folder::new();
    fs::copy(this_binary(), folder.path().join("a.exe")).unwrap();
    for name in ["a", "a.exe", r".\a.exe", "./a"] {
        let mut driver = driver::command(&folder, &["--", name, FLAG, "exit", "0"]);
        assert_eq!(said(&mut driver), "Exited:", "{name}");
    }
}

fn a_dialog_is_a_crash_and_no_time_out() {
    let outcome = run(&actor(&["dialog"]), "", LIMITS);
    assert!(
        matches!(&outcome.ending, Ending::Crashed(it) if it.how.contains("dialog")),
        "{outcome:?}"
    );
    assert_eq!(text(&outcome.stderr), "Debug Assertion Failed!");
}

fn a_korean_temporary_folder_is_kept_from_the_compiler() {
    let folder = Folder::new();
    let korean = folder.path().join("홍길동");
    fs::create_dir(&korean).unwrap();
    folder.write("홍길동/seven.h", "#define SEVEN 7");
    let code = "#include <iostream>\n#include \"seven.h\"\nint main() { std::cout << SEVEN; }";
    if try_build(&folder.write("홍길동/풀이.cpp", code)).is_some() {
        let mut driver = driver::command(&folder, &["홍길동/풀이.cpp"]);
        assert_eq!(said(driver.env("TMP", &korean).env("TEMP", &korean)), "Exited: 7");
    }
}
