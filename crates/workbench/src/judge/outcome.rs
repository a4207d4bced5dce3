//! What happened in one run of a program.

use std::time::Duration;

/// What happened in one run.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: Vec<u8>,
    /// The processor time that it used, with its children.
    pub cpu_time: Duration,
    /// The most memory that it used at once, in bytes.
    pub memory: u64,
    /// Whether it seems not to have read its input at all.
    pub left_input_unread: bool,
    /// Whether it is known to have run out of stack, or reached a recursion limit.
    pub stack_overflow: bool,
    /// What a sanitizer found.
    pub sanitizer: Option<SanitizerFinding>,
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with exit code 0.
    #[default]
    Exited,
    /// By a signal, or with another exit code.
    Crashed {
        /// Which, in words.
        how: String,
        /// Whether it touched memory that it may not.
        is_memory_fault: bool,
    },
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
}

/// A fault that a sanitizer found.
#[derive(Clone, Debug)]
pub struct SanitizerFinding {
    /// The sanitizer's name for it.
    pub what: String,
    /// Where it is, if that is known.
    pub line: Option<SourceLine>,
}

/// One line of the program's source.
#[derive(Clone, Debug)]
pub struct SourceLine {
    /// The file's name.
    pub file: String,
    /// The line's number, from 1.
    pub number: usize,
    /// Its text.
    pub text: String,
}
