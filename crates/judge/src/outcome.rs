//! What happened in one run of a program.

use std::time::Duration;

use crate::excerpt::telling_lines;
use crate::language::Language;

/// What happened in one run.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Its exit code, unless something else ended it.
    pub exit_code: Option<i32>,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: Vec<u8>,
    /// The processor time that it used, with its children.
    pub cpu_time: Duration,
    /// The most memory that it used at once, in bytes.
    pub memory: u64,
    /// The memory limit that it really had, if the machine has a say in that.
    pub memory_limit: Option<u64>,
    /// Whether it seems not to have read its input at all.
    pub left_input_unread: bool,
    /// Whether it is known to have run out of stack, or reached a recursion limit.
    pub stack_overflow: bool,
    /// Whether it was [forked](crate::Request::may_be_forked). Then it ended by itself, and soon.
    pub was_forked: bool,
    /// What a sanitizer found.
    pub sanitizer: Option<SanitizerFinding>,
    /// The language of the program, if it was built from a source file on the user's machine.
    pub language: Option<Language>,
    /// How that machine differs from the judge's, in ways that may be why the run failed.
    pub caveats: Vec<String>,
}

impl Outcome {
    /// That of a run which was not made.
    pub fn not_run() -> Self {
        Self { ending: Ending::NotRun, ..Self::default() }
    }

    /// The part of the standard error that says most about a failure.
    pub fn telling_errors(&self) -> String {
        telling_lines(&String::from_utf8_lossy(&self.stderr)).join("\n")
    }

    /// The kind of its crash, if it ended in one.
    pub fn crash_kind(&self) -> Option<CrashKind> {
        if let Ending::Crashed(crash) = &self.ending { Some(crash.kind) } else { None }
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with exit code 0.
    #[default]
    Exited,
    /// By a signal, or with another exit code.
    Crashed(Crash),
    /// It used more processor time than it may.
    OutOfTime,
    /// It slept or waited for too long.
    Idle,
    /// It used more memory than it may.
    OutOfMemory,
    /// It printed far more than any answer.
    TooMuchOutput,
    /// It met a limit that the judge does not have, such as a browser's. That is no failure.
    Excused,
    /// It was not started: no program may be judged on that input, or there is no such program.
    NotRun,
}

/// A crash, as the system tells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// In plain words, such as "exit code 3" or "segmentation fault, signal 11".
    pub how: String,
    /// What that means.
    pub kind: CrashKind,
}

/// What a crash means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashKind {
    /// It touched memory that it may not. On most systems a full stack looks like this too.
    MemoryFault,
    /// Its stack was full.
    FullStack,
    /// Anything else.
    Other,
}

/// A fault that a sanitizer found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanitizerFinding {
    /// The sanitizer's name for it.
    pub what: String,
    /// Where it is, if that is known.
    pub line: Option<SourceLine>,
}

/// One line of the program's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The file's name.
    pub file: String,
    /// The line's number, from 1.
    pub number: usize,
    /// Its text.
    pub text: String,
}
