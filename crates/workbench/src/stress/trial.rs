//! One run of the program, and the verdict on it.

use std::time::Duration;

/// What happened in one run.
#[derive(Clone, Debug)]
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
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// The way in which a run fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its words are not those of the right answer.
    WrongAnswer,
    /// It crashed, whatever it printed.
    Crash,
    /// It ran out of time.
    TimeOut,
    /// It would not stop printing.
    EndlessOutput,
}

/// An input, and what the program made of it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input.
    pub input: Vec<u8>,
    /// The number of its cases.
    pub cases: usize,
    /// The number of cells in all its cases.
    pub cells: usize,
    /// The right output.
    pub expected: String,
    /// What happened.
    pub outcome: Outcome,
}

impl Trial {
    /// The way in which it failed, if it did.
    pub fn failure(&self) -> Option<Failure> {
        match self.outcome.ending {
            Ending::Exited => self.first_wrong_word().map(|_| Failure::WrongAnswer),
            Ending::Crashed(_) => Some(Failure::Crash),
            Ending::TimedOut => Some(Failure::TimeOut),
            Ending::TooMuchOutput => Some(Failure::EndlessOutput),
        }
    }

    /// The index of the first word that is wrong, missing or too many.
    pub(super) fn first_wrong_word(&self) -> Option<usize> {
        let mut found =
            self.outcome.stdout.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let mut expected = self.expected.split_ascii_whitespace().map(str::as_bytes);
        let pairs = std::iter::repeat_with(|| (found.next(), expected.next()));
        pairs
            .take_while(|&pair| pair != (None, None))
            .position(|(found, expected)| found != expected)
    }
}
