//! One run of the program, and the verdict on it.

use std::io;
use std::time::Duration;

use crate::generate::{Draft, Generate, text_of};
use crate::puzzle::answers;

/// The program under test: a function from an input and a time limit to what happened. It fails if
/// the program cannot be run at all, or the user interrupts.
pub type Program<'a> = dyn Fn(&[u8], Duration) -> io::Result<Outcome> + Sync + 'a;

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
    Flooded,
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
    pub(super) drafts: Vec<Draft>,
    /// The input.
    pub input: Vec<u8>,
    /// The right output.
    pub expected: String,
    /// What happened.
    pub outcome: Outcome,
}

impl Trial {
    pub(super) fn run<P: Generate>(
        program: &Program<'_>,
        drafts: Vec<Draft>,
        limit: Duration,
    ) -> io::Result<Self> {
        let input = text_of::<P>(&drafts);
        Ok(Self { expected: answers::<P>(&input), outcome: program(&input, limit)?, drafts, input })
    }

    /// The way in which it failed, if it did.
    pub fn failure(&self) -> Option<Failure> {
        match self.outcome.ending {
            Ending::Exited => self.first_wrong_word().map(|_| Failure::WrongAnswer),
            Ending::Crashed(_) => Some(Failure::Crash),
            Ending::TimedOut => Some(Failure::TimeOut),
            Ending::Flooded => Some(Failure::EndlessOutput),
        }
    }

    /// The number of cells in all its cases.
    pub fn cells(&self) -> usize {
        cells(&self.drafts)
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

pub(super) fn cells(drafts: &[Draft]) -> usize {
    drafts.iter().map(|draft| draft.cells.size().area()).sum()
}
