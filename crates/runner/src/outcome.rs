//! What happened in a run.

use std::time::Duration;

/// What happened in one run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Its exit code, unless a signal ended it.
    pub exit_code: Option<i32>,
    /// Its standard output, up to 8 MiB.
    pub stdout: Vec<u8>,
    /// Its standard error. Of more than 8 MiB, the start and the end are kept.
    pub stderr: Vec<u8>,
    /// The processor time of all its processes.
    pub cpu_time: Duration,
    /// The peak resident memory of all its processes, in bytes.
    pub memory: u64,
    /// The memory limit that it had in the end, in bytes.
    pub memory_limit: u64,
    /// False only if nothing shows that it touched its input.
    pub has_read_input: bool,
    /// The first finding in a sanitized program.
    pub sanitizer: Option<SanitizerFinding>,
    /// Whether it failed, and there is evidence that its stack or its recursion was too deep.
    pub stack_overflow: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with exit code 0, within its limits.
    Exited,
    /// By a signal, or with another exit code.
    Crashed {
        /// In plain words, such as "exit code 3" or "segmentation fault, signal 11".
        how: String,
        /// Whether it touched memory that was not its own.
        is_memory_fault: bool,
    },
    /// It used too much processor time.
    OutOfTime,
    /// It slept or waited for too long.
    Idle,
    /// It used, or asked for, too much memory.
    OutOfMemory,
    /// It printed far more than any answer.
    TooMuchOutput,
}

/// A mistake that the address or undefined-behaviour sanitizer found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanitizerFinding {
    /// What kind, such as "heap-buffer-overflow".
    pub what: String,
    /// The line of the user's file that made it, or that called the code that did.
    pub line: Option<SourceLine>,
}

/// A line of the user's source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The file, as the user named it.
    pub file: String,
    /// Its number, from 1.
    pub number: usize,
    /// Its text, without the line end.
    pub text: String,
}
