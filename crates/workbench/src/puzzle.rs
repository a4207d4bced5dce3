//! What every command needs to know of a puzzle.

use std::fmt::Debug;

use grid_core::internal::Format;
use grid_core::text::Reader;

use crate::judge::JudgeLimits;

/// A puzzle: its judge format, with a name and a solver.
///
/// [`Explain`](crate::explain::Explain), [`Generate`](crate::generate::Generate),
/// [`Mistakes`](crate::mistakes::Mistakes), [`Stress`](crate::stress::Stress) and
/// [`View`](crate::view::View) add the rest.
pub trait Puzzle: Debug + Sync + 'static {
    /// Its judge format.
    type Format: Format<Case = Self::Case>;

    /// One case of an input.
    type Case: 'static;

    /// Its name on the command line.
    const NAME: &'static str;

    /// Its number at the judge, which the command line takes as well.
    const NUMBER: &'static str;

    /// What the judge allows.
    const LIMITS: JudgeLimits;

    /// The help for the command that solves it.
    const ABOUT: &'static str;

    /// The order of the numbers above a board, in words.
    const SIZE_LINE: &'static str;

    /// The judge's line of output for `case`.
    fn answer(case: &Self::Case) -> String;
}

/// The shortest side that the judge gives.
pub(crate) const fn min_side<P: Puzzle>() -> usize {
    *P::Format::JUDGE_SIDES.start()
}

/// The longest side that the judge gives.
pub(crate) const fn max_side<P: Puzzle>() -> usize {
    *P::Format::JUDGE_SIDES.end()
}

/// The most cases that the judge gives in one input.
pub(crate) const fn max_cases<P: Puzzle>() -> usize {
    match P::Format::JUDGE_CASES {
        Some(cases) => *cases.end(),
        None => 1,
    }
}

/// The cases of an `input` that was generated here.
pub(crate) fn cases<P: Puzzle>(input: &[u8]) -> impl Iterator<Item = P::Case> {
    Reader::<P::Format, _>::new(input).map(|case| case.expect("a generated input is well formed"))
}

/// The judge's output for an `input` that was generated here.
pub(crate) fn answers<P: Puzzle>(input: &[u8]) -> String {
    cases::<P>(input).map(|case| P::answer(&case)).collect()
}
