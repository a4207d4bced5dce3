//! The stress test: looking for an input on which a program fails, and making it small.
//!
//! Nothing here runs the program. A [`Session`] asks for runs and is told their outcomes.

mod edit;
mod hunt;
mod plan;
mod report;
mod scan;
mod search;
mod session;
mod shrink;
mod trial;

use std::time::Duration;

pub use edit::Edit;
pub(crate) use edit::{chunks, rank};
pub use report::Report;
pub(crate) use search::search;
pub use search::{Counterexample, Finding, Origin, Repeats, Settings, Slowest, Tally};
pub use session::{Progress, Request, RunId, Session, Step};
pub use trial::{Ending, Failure, Outcome, Trial};

use crate::explain::Explain;
use crate::generate::Generate;

/// How long one run may take, unless the user says otherwise.
pub const TIME_LIMIT: Duration = Duration::from_secs(2);

/// A puzzle whose solutions can be stress-tested.
pub trait Stress: Generate + Explain {
    /// How many inputs to try, unless the user says otherwise.
    const TRIES: usize;

    /// The most inputs to try without success when looking for a smaller one that fails.
    const PATIENCE: usize;

    /// The cells that others are simplified to. Whole areas are filled with the first two.
    const SIMPLEST_FIRST: &'static [u8];

    /// The cells that are put in at random when shrinking is stuck.
    const MUTATIONS: &'static [u8];

    /// The cells of which a board has exactly one.
    const UNIQUE: &'static [u8];

    /// Whether `cell` is worth saving from a row or column that is cut out.
    fn is_worth_keeping(cell: u8) -> bool {
        Self::UNIQUE.contains(&cell)
    }

    /// Ways to simplify an input that only this puzzle has, the most promising first.
    fn own_edits(_drafts: &[Self::Draft]) -> Vec<Edit<Self::Draft>> {
        Vec::new()
    }

    /// How far from simple the part of a case outside its board is.
    fn own_complexity(_draft: &Self::Draft) -> usize {
        0
    }

    /// Whether the judge could give an edited case, as far as this puzzle's own rules go.
    fn is_legal(_draft: &Self::Draft) -> bool {
        true
    }
}
