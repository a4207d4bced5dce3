//! What the tests share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::thread::sleep;
use std::time::Duration;
use std::{env, fs};

use gridsolve_judge::{Ending, Limits, Outcome, ProgramId, Request};
use gridsolve_runner::{BuildOptions, Error, Interrupts, Pool, Program, read_source};
use tempfile::TempDir;

pub(crate) const MIB: u64 = 1 << 20;

/// So much time that a slow machine fails no test.
pub(crate) const LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    idle_time: Duration::from_secs(60),
    memory: Some(256 * MIB),
    stack: Some(256 * MIB),
    judge_time: None,
};

pub(crate) static INTERRUPTS: LazyLock<Interrupts> = LazyLock::new(|| Interrupts::watch().unwrap());

/// Defines `all`, which lists the given functions as tests.
macro_rules! tests {
    ($($(#[$attribute:meta])* $name:ident,)*) => {
        pub(crate) fn all() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("suite::");
            vec![$($(#[$attribute])* libtest_mimic::Trial::test(
                format!("{module}::{}", stringify!($name)),
                || {
                    $name();
                    Ok(())
                },
            )),*]
        }
    };
}
pub(crate) use tests;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    /// A shell writes it. A file that we had open could be busy in another test's forked child.
    #[cfg(unix)]
    pub(crate) fn write_script(&self, name: &str, text: &str) {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"printf '%s\n' "$2" > "$1"; chmod +x "$1""#, "sh", name, text]);
        assert!(shell.current_dir(self.path()).status().unwrap().success());
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }
}

/// `None`, and a note, if a tool is missing and need not be there.
pub(crate) fn unless_missing(
    built: Result<Arc<Program>, Error>,
) -> Option<Result<Arc<Program>, Error>> {
    match built {
        Err(Error::Other { message, hints, .. })
            if hints.iter().any(|hint| hint.contains("install"))
                && (env::var_os("GRIDSOLVE_ALL_LANGUAGES").is_none()
                    || cfg!(windows) && message.contains("sanitizer")) =>
        {
            eprintln!("skipped: {message}");
            None
        }
        built => Some(built),
    }
}

pub(crate) fn build_file(path: &Path, options: BuildOptions) -> Result<Arc<Program>, Error> {
    Program::build(read_source(path)?, options, &INTERRUPTS).map(Arc::new)
}

pub(crate) fn try_build(source: &Path) -> Option<Result<Arc<Program>, Error>> {
    unless_missing(build_file(source, Default::default()))
}

pub(crate) fn build(name: &str, text: impl AsRef<[u8]>) -> Option<Arc<Program>> {
    try_build(&Folder::new().write(name, text)).map(Result::unwrap)
}

pub(crate) fn request(input: &str, limits: Limits) -> Request {
    Request::of(ProgramId::JUDGED, input.as_bytes(), limits)
}

pub(crate) fn try_run(
    program: &Arc<Program>,
    input: &str,
    limits: Limits,
) -> Result<Outcome, Error> {
    Pool::with(usize::MAX, &INTERRUPTS, |pool| {
        pool.start(0, Arc::clone(program), request(input, limits));
        pool.wait()?.1
    })
}

pub(crate) fn run(program: &Arc<Program>, input: &str, limits: Limits) -> Outcome {
    try_run(program, input, limits).unwrap()
}

pub(crate) fn command(words: &[&str]) -> Result<Arc<Program>, Error> {
    Program::command(words.iter().map(Into::into).collect()).map(Arc::new)
}

#[cfg(unix)]
pub(crate) fn shell(script: &str) -> Arc<Program> {
    command(&["sh", "-c", script]).unwrap()
}

#[track_caller]
pub(crate) fn wait_until(is_so: impl Fn() -> bool) {
    let came_true = (0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        is_so()
    });
    assert!(came_true);
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end().into()
}

#[track_caller]
pub(crate) fn assert_ends(outcome: &Outcome, ending: Ending) {
    let Outcome { cpu_time, memory, stderr, .. } = outcome;
    assert_eq!(outcome.ending, ending, "{cpu_time:?}, {memory} bytes: {:.2000}", text(stderr));
}

#[track_caller]
pub(crate) fn assert_answers(program: &Arc<Program>, input: &str, answer: &str) {
    let outcome = run(program, input, LIMITS);
    assert_ends(&outcome, Ending::Exited);
    assert_eq!(text(&outcome.stdout), answer);
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// All that an error says.
pub(crate) fn words_of(error: &Error) -> String {
    match error {
        Error::Other { message, hints, details } => {
            format!("{message}\n{}\n{details}", hints.join("\n"))
        }
        Error::Compile { messages } => format!("{error}\n{messages}"),
        Error::Interrupted(_) => error.to_string(),
    }
}
