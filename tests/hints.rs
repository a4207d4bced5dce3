//! Hints on programs whose answer may be right, and on those that need another build.

use crate::harness::{Folder, has};

/// The report on `code` for a maze whose answer is 7, with its lines joined.
fn report(tool: &str, name: &str, code: &str, flags: &str) -> Option<String> {
    let folder = Folder::new().with("maze.in", "3 2\nT7E\n111\n").with(name, code);
    let run = has(tool)
        .then(|| folder.run(&format!("test icemaze --input maze.in {name} {flags}"), ""))?;
    assert_eq!(run.code, 1, "{run}");
    Some(run.stdout.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_says(report: Option<String>, right: &str, wrong: &str) {
    assert!(
        report.as_ref().is_none_or(|it| it.contains(right) && !it.contains(wrong)),
        "{report:?}"
    );
}

#[test]
fn a_right_answer_with_another_exit_code() {
    let code = "#include <stdio.h>\nint main() { puts(\"7\"); return 1; }\n";
    assert_says(
        report("gcc", "a.c", code, ""),
        "The answer is right, but the program ends with exit code 1",
        "simplest",
    );
    assert_says(
        report("python3", "a.py", "print(7)\n[][0]\n", ""),
        "IndexError",
        "The answer is right",
    );
}

#[test]
fn a_number_that_is_written_in_another_way() {
    for (printed, words) in [
        ("7.0", "as `7.0`, and must be `7`"),
        ("+7", "as `+7`"),
        ("\\ufeff7", "a byte order mark"),
        ("7\\0", "a NUL"),
    ] {
        assert_says(
            report("python3", "a.py", &format!("print('{printed}')\n"), ""),
            words,
            "prompt",
        );
    }
    assert_says(report("python3", "a.py", "print(7.5)\n", ""), "Wrong answer", "is right");
}

#[test]
fn a_char_with_no_value_is_named_only_where_a_language_has_such() {
    let c = "#include <stdio.h>\nchar cell;\nint main() { printf(\"*%c*\", cell); }\n";
    assert_says(report("gcc", "a.c", c, ""), "never given a value", "is right");
    assert_says(report("python3", "a.py", "print('*\\0*')\n", ""), "Wrong answer", "`char`");
}

#[test]
fn an_endless_recursion_under_a_high_limit() {
    let code = "import sys\nsys.setrecursionlimit(10**9)\ndef f(): return f() + 1\nf()\n";
    if cfg!(target_os = "linux") {
        assert_says(
            report("python3", "a.py", code, "--memory-limit 100"),
            "recursion",
            "huge array",
        );
    }
}

#[test]
fn an_exception_in_a_thread() {
    let code = "import threading\nthreading.Thread(target=lambda: [][0]).start()\n";
    assert_says(
        report("python3", "a.py", code, ""),
        "although the exit code is 0: IndexError",
        "flush",
    );
}

#[test]
fn the_table_names_what_the_linker_lacks() {
    let code = "int solve(void);\nint main() { return solve(); }\n";
    assert_says(report("gcc", "a.c", code, "a.c"), "solve", "returned 1");
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_is_run_again_with_the_sanitizer() {
    let code = "int queue[4];\nint main(int n, char** v) {\n  return queue[n << 28];\n}\n";
    assert_says(
        report("gcc", "a.c", code, ""),
        "a.c, line 3: return queue[n << 28];",
        "The answer is right",
    );
}
