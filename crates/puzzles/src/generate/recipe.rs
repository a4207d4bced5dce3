//! How the inputs of the test set are made. The stress test uses the same recipes.

use gridsolve_inputs::{Dice, Shape};

use super::Family;
use crate::Draft;

/// How much an input asks of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Small enough to make thousands of.
    Small,
    /// At one of the judge's limits, and still cheap.
    Edge,
    /// Between small and full size.
    Medium,
    /// At all of the judge's limits.
    Full,
}

/// How one input of the test set is made.
#[derive(Debug)]
pub(crate) struct Recipe {
    /// What it tests, as a file name.
    pub(crate) name: &'static str,
    pub(crate) family: &'static Family,
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    /// Whether even the shortest stress test has it.
    pub(crate) is_essential: bool,
    /// Whether the stress test works up to its size, to find a limit in the program soon after it.
    pub(crate) is_growing: bool,
    /// How many tests the test set has from it.
    pub(crate) copies: usize,
    /// What its name promises of each case, where the family does not always give that.
    promise: Option<fn(&Draft) -> bool>,
}

impl Recipe {
    pub(crate) const fn new(scale: Scale, family: &'static Family, name: &'static str) -> Self {
        let shape = Shape { rows: None, cols: None, cases: None };
        Self {
            name,
            family,
            shape,
            scale,
            is_essential: false,
            is_growing: false,
            copies: 1,
            promise: None,
        }
    }

    pub(crate) const fn size(mut self, rows: usize, cols: usize) -> Self {
        (self.shape.rows, self.shape.cols) = (Some(rows), Some(cols));
        self
    }

    pub(crate) const fn cases(mut self, cases: usize) -> Self {
        self.shape.cases = Some(cases);
        self
    }

    pub(crate) const fn essential(self) -> Self {
        Self { is_essential: true, ..self }
    }

    pub(crate) const fn growing(self) -> Self {
        Self { is_growing: true, ..self }
    }

    pub(crate) const fn copies(self, copies: usize) -> Self {
        Self { copies, ..self }
    }

    /// Draws until the cases keep `promise`. A fair share of the family's must.
    pub(crate) const fn having(self, promise: fn(&Draft) -> bool) -> Self {
        Self { promise: Some(promise), ..self }
    }

    pub(crate) fn drafts(&self, dice: Dice) -> Vec<Draft> {
        let Some(promise) = self.promise else {
            return self.family.drafts(dice, self.shape).collect();
        };
        let endless = self.family.drafts(dice, Shape { cases: Some(usize::MAX), ..self.shape });
        endless.filter(promise).take(self.shape.cases.unwrap_or(1)).collect()
    }
}
