#![doc = include_str!("../README.md")]

mod capture;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod platform;
mod pool;
mod program;
mod start_error;

use std::time::Duration;

pub use pool::Pool;
pub use program::Program;
pub use start_error::{quoted, start_hint};

/// What happened in one run.
#[derive(Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    /// How long it ran.
    pub elapsed: Duration,
}

/// How a run ended.
#[derive(Debug)]
pub enum Ending {
    /// By itself, with exit code 0.
    Exited,
    /// By a signal or with another exit code, as these words say.
    Crashed(String),
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing far more than any answer.
    TooMuchOutput,
}
