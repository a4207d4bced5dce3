//! Builds that fail, and the errors that name the cause.

use std::fs;
use std::path::Path;

use gridsolve_judge::language::Language;
use gridsolve_runner::Error;

use crate::driver::{self, said};
use crate::support::*;

tests! {
    compile_errors_name_the_users_file,
    a_file_that_is_no_source_is_refused,
    languages_are_known_by_extension,
    a_missing_compiler_says_what_to_install,
    a_bad_temporary_folder_is_named,
    a_name_may_look_like_a_flag,
}

fn compile_errors_name_the_users_file() {
    let sources: [(&str, &[u8]); 10] = [
        ("my try.c", b"int main() { oops }"),
        ("my try.cpp", b"int main() { oops }"),
        ("my try.py", b"if True\n    print(1)\n"),
        ("my try.py", b"return 1\n"),
        ("my try.py", b"print(1)\n\n\n# \xc7\xae\xc0\xcc\n"),
        ("my try.java", b"public class Solution { oops }"),
        ("my try.java", b"class NoMain {}"),
        ("my try.kt", b"fun main() { oops }"),
        ("my try.js", b"let a = ;"),
        ("my try.rs", b"fn main() { oops }"),
    ];
    for (name, text) in sources {
        let folder = Folder::new();
        let source = folder.write(name, text);
        let Some(built) = try_build(&source) else { continue };
        let Err(Error::Compile { messages }) = built else { panic!("{name}: {built:?}") };
        assert_contains(&messages, &source.display().to_string());
        assert!(!messages.contains("gridsolve-") && !messages.contains("    at "), "{messages}");
        assert_eq!(folder.names(), [name]);
    }
}

fn a_file_that_is_no_source_is_refused() {
    let folder = Folder::new();
    folder.write("notes.txt", "");
    fs::create_dir(folder.path().join("code.py")).unwrap();
    for (name, cause) in [
        ("missing.cpp", "cannot read missing.cpp: "),
        ("code.py", "code.py is a folder"),
        ("notes.txt", "ends in one of .cpp, .c, .py, .java, .kt, .js and .rs"),
        ("python3", "put `--` before it"),
    ] {
        assert_contains(&said(&mut driver::command(&folder, &[name])), cause);
    }
}

fn languages_are_known_by_extension() {
    let name = |file| Language::of_file(Path::new(file)).map(Language::name);
    assert_eq!(["a.c", "a.C", "A.CPP"].map(name), [Some("C"), Some("C++"), Some("C++")]);
    assert_eq!(["a.txt", "py"].map(name), [None, None]);
}

fn a_missing_compiler_says_what_to_install() {
    let folder = Folder::new();
    for name in ["a.c", "a.cpp", "a.py", "a.java", "a.kt", "a.js", "a.rs"] {
        folder.write(name, "");
        let words = said(driver::command(&folder, &[name]).env("PATH", folder.path()));
        assert_contains(&words, "which was not found");
        assert_contains(&words, "install it with");
    }
}

fn a_bad_temporary_folder_is_named() {
    let folder = Folder::new();
    if try_build(&folder.write("a.py", "print()")).is_none() {
        return;
    }
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    for bad in ["nowhere", "a.py"] {
        let words = said(driver::command(&folder, &["a.py"]).env(variable, bad));
        assert_contains(&words, "cannot use the temporary folder ");
        assert_contains(&words, bad);
    }
}

fn a_name_may_look_like_a_flag() {
    for (name, text) in [
        ("-a b.c", "int puts(const char *); int main() { puts(\"7\"); }"),
        ("-a b.py", "print(7)"),
        ("-a b.rs", "fn main() { println!(\"7\") }"),
    ] {
        let (folder, temporary) = (Folder::new(), Folder::new());
        if try_build(&folder.write(name, text)).is_some() {
            let mut command = driver::command(&folder, &[name]);
            assert_eq!(said(command.env("TMPDIR", temporary.path())), "Exited: 7");
            assert!(temporary.names().is_empty());
        }
    }
}
