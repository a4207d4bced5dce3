//! Commands as a user would type them, and why one may not start.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::Path;

/// What to try when `program` could not be started.
pub fn start_hint(program: &OsStr, error: &io::Error) -> String {
    let (path, typed) = (Path::new(program), quoted(program));
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let run_with = |tool| format!("this is a source file: run it as `-- {tool} {typed}`");
    let compile_with = |tool| {
        format!(
            "this is a source file: compile it with `{tool} {typed} -o solution`, then run `-- ./solution`"
        )
    };
    let hint = match (extension.as_str(), error.kind()) {
        ("cpp" | "cc" | "cxx", _) => compile_with("g++ -O2"),
        ("c", _) => compile_with("gcc -O2"),
        ("rs", _) => compile_with("rustc -O"),
        ("py", _) => run_with("python3"),
        ("js", _) => run_with("node"),
        ("rb", _) => run_with("ruby"),
        ("sh", _) => run_with("sh"),
        ("java", _) => format!(
            "this is a source file: compile it with `javac {typed}`, then run `-- java Main`"
        ),
        ("jar", _) => format!("run it as `-- java -jar {typed}`"),
        (_, io::ErrorKind::NotFound) if path.is_file() && path.components().count() == 1 => {
            format!("a program in this folder is started as `-- ./{typed}`")
        }
        (_, io::ErrorKind::PermissionDenied) if path.is_file() => {
            format!("if it is a program, allow it to run with `chmod +x {typed}`")
        }
        _ if path.is_file() => {
            "if it is a source file, compile it or put its interpreter before it".into()
        }
        _ => "after `--` comes a compiled program, or an interpreter and a script".into(),
    };
    let is_one_word = !path.exists() && program.to_string_lossy().contains(' ');
    if is_one_word {
        "give the program and its arguments as separate words, without quotes".into()
    } else {
        hint
    }
}

/// `word` as a POSIX shell takes it back.
pub fn quoted(word: &OsStr) -> Cow<'_, str> {
    let word = word.to_string_lossy();
    let is_plain = |symbol: char| {
        symbol.is_alphanumeric()
            || "-_./:=+,@%".contains(symbol)
            || (cfg!(windows) && symbol == '\\')
    };
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}
