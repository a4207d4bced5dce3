//! The standard test set.

use super::{Dice, Family, Generate, Shape, text_of};
use crate::puzzle::answers;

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
pub struct Recipe<P: Generate> {
    /// What it tests, as a file name.
    name: &'static str,
    pub(crate) family: &'static Family<P>,
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    /// Whether even the shortest stress test has it.
    pub(crate) is_essential: bool,
}

impl<P: Generate> Recipe<P> {
    pub(crate) const fn new(scale: Scale, family: &'static Family<P>, name: &'static str) -> Self {
        let shape = Shape { rows: None, cols: None, cases: None };
        Self { name, family, shape, scale, is_essential: false }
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
}

/// One test of the test set. Its data is made only when it is asked for.
#[derive(Debug)]
pub struct Test {
    /// Its number and what it tests, as a file name.
    pub name: String,
    index: usize,
    make: fn(index: usize, seed: u64) -> TestData,
}

/// An input, and the right output for it.
#[derive(Debug)]
pub struct TestData {
    /// The input.
    pub input: Vec<u8>,
    /// The right output.
    pub output: String,
}

impl Test {
    /// Its data in the test set with this `seed`.
    pub fn data(&self, seed: u64) -> TestData {
        (self.make)(self.index, seed)
    }
}

pub(crate) fn suite<P: Generate>() -> Vec<Test> {
    let test = |(index, recipe): (usize, &Recipe<P>)| Test {
        name: format!("{:02}-{}", index + 1, recipe.name),
        index,
        make: test_data::<P>,
    };
    P::SUITE.iter().enumerate().map(test).collect()
}

fn test_data<P: Generate>(index: usize, seed: u64) -> TestData {
    let Recipe { family, shape, .. } = P::SUITE[index];
    let drafts: Vec<_> = family.drafts(Dice::new(seed, index as u64), shape).collect();
    let input = text_of::<P>(&drafts);
    TestData { output: answers::<P>(&input), input }
}
