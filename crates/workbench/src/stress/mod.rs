//! The stress test: looking for an input on which a program fails, and making it small.

mod edit;
mod hunt;
mod plan;
mod report;
mod search;
mod shrink;
mod trier;

pub use edit::Edit;
pub(crate) use edit::{chunks, is_legal, rank};
pub(crate) use search::search;
pub use search::{Conclusion, Counterexample, Finding, Origin, Settings, Slowest, Tally};
pub(crate) use shrink::Shrinker;

use crate::explain::Explain;
use crate::generate::Dice;
use crate::mistakes::Mistakes;

/// A puzzle whose solutions can be stress-tested.
pub trait Stress: Mistakes + Explain {
    /// How many inputs to try, unless the user says otherwise.
    const TRIES: usize;

    /// The most runs to spend without success when looking for a smaller input that fails.
    const PATIENCE: usize;

    /// The cells that others are simplified to. The first three are tried, and whole areas are
    /// filled with the first two.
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

    /// Measures of how much a case asks of a program, such as the length of its route. A smaller input
    /// is likelier to fail if it keeps them up.
    fn demands(_draft: &Self::Draft) -> Vec<usize> {
        Vec::new()
    }

    /// Changes a case at random, in a way that only this puzzle has.
    fn own_mutation(_draft: &mut Self::Draft, _dice: &mut Dice) {}

    /// How far from simple the part of a case outside its board is.
    fn own_complexity(_draft: &Self::Draft) -> usize {
        0
    }

    /// Whether the judge could give an edited case, as far as this puzzle's own rules go.
    fn is_legal(_draft: &Self::Draft) -> bool {
        true
    }
}
