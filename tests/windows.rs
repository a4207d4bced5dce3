//! What cmd and PowerShell leave to us, and `test` and `stress` without a Unix shell.

use std::fs;

use crate::harness::{BINARY, Folder, Run, run};

fn with_mazes() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("[old]")).unwrap();
    folder
        .with("b.IN", "3 2\nT2E\n111\n")
        .with("a.in", "3 2\nT1E\n111\n")
        .with("._a.in", "not a maze")
        .with("[old]/c.in", "3 2\nT3E\n111\n")
}

/// Runs with our own binary as a right solver of the ice maze.
fn with_right_solver(folder: &Folder, args: &str) -> Run {
    folder.run_command(folder.command(args).args(["--", BINARY, "icemaze"]), "")
}

#[test]
fn wildcards_are_expanded_in_order_of_name() {
    with_mazes().run(r"icemaze *.in [old]\?.in */c.in", "").answering("1\n2\n3\n3\n");
    with_mazes().run("validate icemaze *.in", "").answering("");
}

#[test]
fn a_pattern_without_a_match_is_named() {
    let run = with_mazes().run("icemaze *.txt", "");
    assert!(run.code == 2 && run.stderr.contains("cannot read *.txt"), "{run}");
}

#[test]
fn inputs_of_test_may_be_a_pattern() {
    let run = with_right_solver(&with_mazes(), "test icemaze --input *.in");
    assert!(run.code == 0 && run.stdout.contains("Passed 2 of 2"), "{run}");
}

#[test]
fn source_files_may_be_a_pattern() {
    let folder = with_mazes().with("ann.c", "").with("bo.c", "");
    let test =
        folder.run_command(folder.command("test icemaze *.c --input a.in").env("PATH", ""), "");
    assert!(test.stderr.contains("ann.c is C") && test.stderr.contains("bo.c is C"), "{test}");
    let stress = folder.run("stress icemaze *.c", "");
    assert!(stress.stderr.contains("stress takes one source file"), "{stress}");
}

#[test]
fn the_null_device_takes_output() {
    for name in ["NUL", "nul"] {
        run(&format!("explain icemaze -o {name}"), "2 1\nTE\n").answering("");
    }
}

#[test]
fn a_right_program_passes_stress() {
    let run = with_right_solver(&Folder::new(), "stress icemaze --tries 3 --time-limit 60");
    assert!(run.code == 0 && run.stdout.starts_with("No failure"), "{run}");
}

#[test]
fn a_wrong_batch_file_gets_a_replay_line_for_windows() {
    let folder = Folder::new().with("my try.bat", "@echo wrong\r\n");
    let mut command = folder.command("stress icemaze --seed 1 --");
    let run = folder.run_command(command.arg("my try.bat"), "");
    assert!(run.code == 1 && run.stdout.starts_with("Wrong answer"), "{run}");
    assert!(run.stdout.contains(r#"gridsolve stress icemaze --seed 1 -- "my try.bat""#), "{run}");
}
