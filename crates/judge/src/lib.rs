#![doc = include_str!("../README.md")]

pub mod comparison;
mod confirm;
mod examiner;
mod excerpt;
mod failure;
mod form;
pub mod grading;
mod hints;
pub mod language;
mod limits;
mod outcome;
mod palette;
mod problem;
mod report;
mod runs;
mod session;
mod shrink;
pub mod stress;
pub mod testing;
mod trial;
pub mod words;

pub use examiner::{Attempt, Examiner};
pub use failure::Failure;
pub use hints::{Hint, HintKind};
pub use limits::{JudgeLimits, Limits, MEGABYTE, Overrides, Subject};
pub use outcome::{Crash, CrashKind, Ending, Outcome, SanitizerFinding, SourceLine};
pub use palette::Palette;
pub use problem::{
    Answer, BrokenRule, Case, FamilyInfo, Fault, Input, Problem, Restarts, Result, size_of,
};
pub use report::Reporter;
pub use runs::{Request, Role, RunId, Runs};
pub use session::{Progress, Session, Step};
pub use shrink::{Edit, Pass, chunks};
pub use trial::{SMALL, SMALL_NUMBER, TINY, Trial, Verdict};
