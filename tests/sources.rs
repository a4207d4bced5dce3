//! Source files, from the command line to the report. The runner's tests have each language's details.

use std::fs;

use crate::harness::{Folder, has, snapshot_with_figures_hidden};

const MAZE: &str = "3 2\nT7E\n111\n";

fn with_maze() -> Folder {
    Folder::new().with("maze.in", MAZE)
}

#[test]
fn every_language_is_built_and_judged_and_nothing_is_left_behind() {
    let programs = [
        ("gcc", "a.c", "#include <stdio.h>\nint main() { puts(\"7\"); }"),
        ("g++", "a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 7; }"),
        ("python3", "a.py", "print(7)"),
        (
            "javac",
            "a.java",
            "package p; public class Ice { public static void main(String[] a) { System.out.print(7); } }",
        ),
        ("kotlinc", "a.kt", "fun main() { println(7) }"),
        ("node", "a.js", "console.log(7)"),
        ("rustc", "a.rs", "fn main() { println!(\"7\") }"),
    ];
    for (_, name, code) in programs.into_iter().filter(|(tool, ..)| has(tool)) {
        let folder = with_maze().with(name, code);
        let run = folder.run(&format!("test icemaze {name} --input maze.in"), "");
        assert!(run.code == 0 && run.stdout.contains("Passed 1 of 1"), "{run}");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    }
}

#[test]
fn a_compile_error_is_a_verdict_for_test_and_an_error_for_stress() {
    if !has("rustc") {
        return;
    }
    let folder = with_maze().with("a.rs", "fn main() { let = 1; }\n");
    let test = folder.run("test icemaze a.rs --input maze.in", "");
    assert!(
        test.code == 1
            && test.stdout.starts_with("Compile error in a.rs")
            && test.stdout.contains("a.rs:1:17"),
        "{test}"
    );
    let stress = folder.run("stress icemaze a.rs", "");
    assert!(stress.code == 2 && stress.stderr.contains("a.rs:1:17"), "{stress}");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn several_programs_get_one_table() {
    if !has("rustc") {
        return;
    }
    let folder = with_maze()
        .with("ann.rs", "fn main() { println!(\"7\") }\n")
        .with("bo.rs", "fn main() { println!(\"8\") }\n")
        .with("cem.rs", "compile_error!(\"unfinished\"); fn main() {}\n")
        .with("di.rs", "fn main() { std::process::exit(3) }\n");
    snapshot_with_figures_hidden!(
        "table",
        folder.run("test icemaze ann.rs bo.rs cem.rs di.rs --input maze.in", "")
    );
}

#[test]
fn too_much_memory() {
    if !has("rustc") {
        return;
    }
    let code = "fn main() { std::hint::black_box(vec![1_u8; 100 << 20]); println!(\"7\") }\n";
    let run = with_maze()
        .with("a.rs", code)
        .run("test icemaze a.rs --input maze.in --memory-limit 50", "");
    snapshot_with_figures_hidden!("memory_limit", run);
}

#[test]
fn a_recursion_limit_is_named() {
    if has("python3") {
        let code = "import sys\ndef f(): f()\ntry: f()\nexcept RecursionError as e: sys.exit('RecursionError: maximum recursion depth exceeded')\n";
        let run = with_maze()
            .with("a.py", code)
            .run("test icemaze a.py --input maze.in --format json", "");
        snapshot_with_figures_hidden!("stack", run);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn deep_recursion_passes_as_a_source_file_and_is_named_as_a_command() {
    if has("gcc") {
        let code = "#include <stdio.h>\nint f(int n) { volatile char a[1000]; a[0] = 0; return n ? f(n - 1) + a[0] : 7; }\nint main() { printf(\"%d\", f(100000)); }\n";
        let folder = with_maze().with("a.c", code);
        assert_eq!(folder.run("test icemaze a.c --input maze.in", "").code, 0);
        let mut shell = crate::harness::in_english("sh");
        let script =
            "gcc a.c && ulimit -S -s 8192 && exec \"$0\" test icemaze --input maze.in -- ./a.out";
        let run = folder.run_command(
            shell.args(["-c", script, crate::harness::BINARY]).current_dir(folder.path("")),
            "",
        );
        assert!(run.code == 1 && run.stdout.contains("ran out of stack"), "{run}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_sanitizer_shows_the_line() {
    if has("g++") {
        let code = "#include <cstdio>\nint main(int n, char**) {\n  int* a = new int[2]();\n  int x = a[n + 1];\n  printf(\"%d\", 7 + (x == 12345));\n}\n";
        let folder = with_maze().with("a.cpp", code);
        assert_eq!(folder.run("test icemaze a.cpp --input maze.in", "").code, 0);
        snapshot_with_figures_hidden!(
            "sanitizer",
            folder.run("test icemaze a.cpp --input maze.in --sanitize --format json", "")
        );
    }
}

#[test]
fn a_slower_language_is_told_when_it_exceeds_the_judge_s_time() {
    if has("python3") {
        let code = "import time\nwhile time.process_time() < 1.2: pass\nprint(7)\n";
        snapshot_with_figures_hidden!(
            "over_judge_time",
            with_maze().with("a.py", code).run("test icemaze a.py --input maze.in", "")
        );
    }
}

#[test]
fn a_report_gives_the_memory_limit_that_the_program_had() {
    if !has("rustc") {
        return;
    }
    let folder = Folder::new().with("maze.in", "2 2\nT1\nE1\n").with("a.rs", "fn main() {}\n");
    let run = folder.run("test icemaze a.rs --input maze.in --memory-limit 999999999", "");
    assert!(run.stdout.contains(" MB.\n") && !run.stdout.contains("999999999 MB"), "{run}");
}

#[test]
fn a_long_line_is_cut_by_columns_and_not_by_letters() {
    if !has("rustc") {
        return;
    }
    let source = "fn main() { println!(\"{}\", \"답\".repeat(200)) }\n";
    let folder = Folder::new().with("maze.in", "2 2\nT1\nE1\n").with("a.rs", source);
    let run = folder.run("test icemaze a.rs --input maze.in", "");
    assert!(run.stdout.contains(&format!("  {}...\n", "답".repeat(40))), "{run}");
}

#[test]
fn a_reference_is_built_as_cpp17_if_it_can_be() {
    if !has("g++") {
        return;
    }
    for (header, right) in [("", "17"), ("consteval int one() { return 1; }\n", "newer")] {
        let main = "int main() { puts(__cplusplus / 100 == 2017 ? \"17\" : \"newer\"); }\n";
        let folder = Folder::new()
            .with("p/correct_a.cpp", format!("#include <stdio.h>\n{header}{main}"))
            .with("p/testcase_1", "2\n")
            .with("a.c", format!("#include <stdio.h>\nint main() {{ puts(\"{right}\"); }}\n"));
        let run = folder.run("test p a.c", "");
        assert_eq!(run.code, 0, "{run}");
    }
}
