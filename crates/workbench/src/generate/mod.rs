//! Random inputs, and the standard test set.

mod dice;
mod family;
mod generator;
mod recipe;
mod suite;

use std::fmt::Debug;
use std::hash::Hash;

use grid_core::Grid;
use grid_core::internal::Format;

pub use dice::Dice;
pub(crate) use family::Spec;
pub use family::{Family, FamilyInfo, Shape};
pub use generator::Generator;
pub use recipe::Recipe;
pub(crate) use recipe::{Scale, small_families};
pub(crate) use suite::suite;
pub use suite::{Test, TestData};

use crate::Puzzle;

/// A puzzle for which inputs can be made.
pub trait Generate: Puzzle + Sized {
    /// One case as characters. For a board and nothing else, this is `Grid<u8>`.
    type Draft: Draft;

    /// Its families, from small to large.
    const FAMILIES: &'static [Family<Self>];

    /// Its standard test set, from small to large.
    const SUITE: &'static [Recipe<Self>];

    /// The fewest cells that a board can have.
    const MIN_AREA: usize;

    /// The draft of a `case` that `format` has just read.
    fn draft_of(case: &Self::Case, format: &Self::Format) -> Self::Draft;

    /// Appends one case in the judge's format.
    fn write_case(draft: &Self::Draft, text: &mut Vec<u8>);
}

/// One case as characters. Unlike a puzzle's own types, it is easy to cut up and change.
pub trait Draft: Clone + Debug + Eq + Hash + 'static {
    /// Its board.
    fn cells(&self) -> &Grid<u8>;

    /// Its board, to change.
    fn cells_mut(&mut self) -> &mut Grid<u8>;
}

impl Draft for Grid<u8> {
    fn cells(&self) -> &Grid<u8> {
        self
    }

    fn cells_mut(&mut self) -> &mut Grid<u8> {
        self
    }
}

/// `drafts` in the judge's format.
pub(crate) fn text_of<P: Generate>(drafts: &[P::Draft]) -> Vec<u8> {
    let mut text = Vec::new();
    P::Format::write_count(drafts.len(), &mut text);
    drafts.iter().for_each(|draft| P::write_case(draft, &mut text));
    text
}

/// The number of cells in all of `drafts`.
pub(crate) fn cell_count(drafts: &[impl Draft]) -> usize {
    drafts.iter().map(|draft| draft.cells().size().area()).sum()
}
