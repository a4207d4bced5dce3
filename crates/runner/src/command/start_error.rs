//! What to try when a command cannot be started.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::Path;

use gridsolve_judge::language::Language;

use super::lookup::{is_bare, start_of};
use crate::{Error, os, quoted};

pub(super) fn of(program: &OsStr, error: &io::Error) -> Error {
    Error::io(format!("cannot start {}", quoted(program)), error).with_hint(hint(program, error))
}

fn hint(program: &OsStr, error: &io::Error) -> String {
    let (path, typed) = (Path::new(program), quoted(program));
    if !path.exists() && program.to_string_lossy().contains(' ') {
        return "give the program and its arguments as separate words, without quotes".into();
    }
    if Language::of_file(path).is_some() {
        return format!("this is a source file: give {typed} without `--` before it");
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_script = start_of(path).is_some_and(|start| start.starts_with(b"#!"));
    match (extension.as_str(), error.kind()) {
        ("jar", _) => format!("run it as `-- java -jar {typed}`"),
        ("class", _) => "give its source file instead, without `--` before it".into(),
        ("rb", _) => format!("run it as `-- ruby {typed}`"),
        ("sh", _) => format!("run it as `-- sh {typed}`"),
        _ if !path.is_file() => {
            "after `--` comes a compiled program, or an interpreter and a script".into()
        }
        (_, ErrorKind::NotFound) if cfg!(unix) && is_bare(path) => {
            format!("a program in this folder is started as `-- ./{typed}`")
        }
        (_, ErrorKind::NotFound) if cfg!(unix) && is_script => {
            "the interpreter in its `#!` line is missing, or that line has a Windows line end"
                .into()
        }
        (_, ErrorKind::PermissionDenied) if cfg!(unix) => {
            format!("if it is a program, allow it to run with `chmod +x {typed}`")
        }
        ("exe", _) if cfg!(windows) => os::UNBLOCKING.into(),
        _ => "if it is a script, put its interpreter before it".into(),
    }
}
