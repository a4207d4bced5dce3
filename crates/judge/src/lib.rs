#![doc = include_str!("../README.md")]

pub mod audit;
pub mod comparison;
mod confirm;
mod diagnosis;
mod diagnostic;
mod difference;
mod examiner;
mod excerpt;
mod failure;
mod fault;
pub mod grading;
mod hint;
pub mod language;
mod limits;
mod lookalike;
mod mutants;
mod outcome;
mod outline;
mod palette;
mod probe;
mod problem;
mod program;
mod repair;
mod report;
mod runs;
mod search;
mod session;
mod shrink;
mod sorting;
pub mod stress;
mod survey;
pub mod testing;
pub mod translation;
mod trial;
mod unit;
pub mod words;

pub use diagnostic::Diagnostic;

pub use examiner::{Attempt, Examiner, Survey};
pub use failure::Failure;
pub use fault::{Culprit, Fault, Result};
pub use hint::{Hint, HintKind};
pub use limits::{JudgeLimits, Limits, MEGABYTE, Overrides, Subject};
pub use lookalike::{Behaviour, Lookalike, lookalike};
pub use outcome::{Crash, CrashKind, Ending, Outcome, SanitizerFinding, SourceLine};
pub use palette::Palette;
pub use problem::{Answer, Case, FamilyInfo, Problem, size_of};
pub use program::{Build, BuildResult, Flavour, ProgramId, Source};
pub use repair::repair;
pub use report::Reporter;
pub use runs::{Progress, Request, RunId, Runs, Ticket};
pub use search::{
    Cause, DrawnInput, Edit, Measure, Pass, Restarts, Searchable, Settings, Span, Stage, chunks,
};
pub use session::{Session, Step};
pub use sorting::sort_by_rank;

pub use translation::Phrase;
pub use trial::{SMALL, SMALL_NUMBER, TINY, Trial, Verdict};
pub use unit::Unit;
