//! Judging a program: limits, verdicts, and what a failure says about its cause.
//!
//! Nothing here runs the program. A [`Session`] asks for runs and is told their outcomes. Both
//! [`stress`](crate::stress) and [`testing`](crate::testing) are built on this.

mod confirm;
mod examiner;
mod excerpt;
mod hints;
mod limits;
mod naming;
mod outcome;
mod report;
mod session;
mod trial;

pub use confirm::Repeats;
pub(crate) use confirm::{Confirmed, Recheck};
pub(crate) use examiner::{Attempt, Examiner, fingerprint};
pub use hints::{Hint, HintKind};
pub(crate) use hints::{diagnose, evident_hint, slower_than_the_judge_allows};
pub use limits::{JudgeLimits, Limits, MEGABYTE, Overrides, Runtime, Subject};
pub(crate) use naming::{name_by_control, name_by_probes};
pub use outcome::{Ending, Outcome, SanitizerFinding, SourceLine};
pub use report::{Answers, Failure, Report};
pub(crate) use report::{megabytes, seconds};
pub(crate) use session::Program;
pub use session::{Progress, Request, RunId, Session, Step};
pub use trial::{SMALL, Trial, Verdict};
