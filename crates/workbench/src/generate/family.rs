//! Families of inputs, and the inputs that they make.

use std::ops::RangeInclusive;

use grid_core::{Grid, Size};

use super::Dice;

/// One case as characters. Unlike the puzzles' own types, it keeps the order of its keys and is easy
/// to cut up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    pub(crate) cells: Grid<u8>,
    pub(crate) keys: Vec<u8>,
}

impl From<Grid<u8>> for Draft {
    fn from(cells: Grid<u8>) -> Self {
        Self { cells, keys: Vec::new() }
    }
}

/// What a family needs to draw one case.
#[derive(Debug)]
pub(crate) struct Order<'a> {
    pub(crate) size: Size,
    /// The case's index in its input.
    pub(crate) case: usize,
    /// A few small letters that all cases of the input share, so that keys meet their doors.
    pub(crate) letters: &'a [u8],
}

/// A named kind of input.
#[derive(Debug)]
pub struct Family {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
    /// The shortest side that it can fill.
    pub(crate) least_side: usize,
    /// Its usual sizes, and number of cases.
    pub(crate) rows: RangeInclusive<usize>,
    pub(crate) cols: RangeInclusive<usize>,
    pub(crate) cases: RangeInclusive<usize>,
    pub(crate) draw: fn(&mut Dice, &Order<'_>) -> Draft,
}

/// What is fixed about an input. The family chooses the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// The rows of every board.
    pub rows: Option<usize>,
    /// The columns of every board.
    pub cols: Option<usize>,
    /// The number of cases.
    pub cases: Option<usize>,
}

impl Family {
    /// A family of one case, with sides in `sides` and of at least `least_side`.
    pub(super) const fn new(
        name: &'static str,
        draw: fn(&mut Dice, &Order<'_>) -> Draft,
        (least_side, sides): (usize, RangeInclusive<usize>),
        about: &'static str,
    ) -> Self {
        Self {
            name,
            about,
            least_side,
            rows: *sides.start()..=*sides.end(),
            cols: sides,
            cases: 1..=1,
            draw,
        }
    }

    pub(super) const fn rows(self, rows: RangeInclusive<usize>) -> Self {
        Self { rows, ..self }
    }

    pub(super) const fn cols(self, cols: RangeInclusive<usize>) -> Self {
        Self { cols, ..self }
    }

    pub(super) const fn cases(self, cases: RangeInclusive<usize>) -> Self {
        Self { cases, ..self }
    }

    /// Whether its boards can be as small as `shape` asks.
    pub fn can_fill(&self, shape: Shape) -> bool {
        [shape.rows, shape.cols].into_iter().flatten().all(|side| side >= self.least_side)
    }

    /// The cases of one input, made as they are asked for. The family must be able to fill `shape`.
    pub(crate) fn drafts(
        &self,
        mut dice: Dice,
        shape: Shape,
    ) -> impl ExactSizeIterator<Item = Draft> {
        // The ends of the alphabet are where letters get lost.
        let mut letters = dice.shuffled(b"aaaabcdefghijklmnopqrstuvwxyzzzz");
        letters.truncate(dice.pick(&[1, 2, 2, 3, 3, 5]));
        letters.sort_unstable();
        letters.dedup();
        (0..shape.cases.unwrap_or_else(|| dice.within(self.cases.clone()))).map(move |case| {
            let rows = shape.rows.unwrap_or_else(|| dice.within(self.rows.clone()));
            let cols = shape.cols.unwrap_or_else(|| dice.within(self.cols.clone()));
            (self.draw)(&mut dice, &Order { size: Size::new(rows, cols), case, letters: &letters })
        })
    }
}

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

/// One input of the standard test set.
#[derive(Debug)]
pub struct Recipe {
    /// What it tests, as a file name.
    pub(crate) name: &'static str,
    pub(crate) family: &'static Family,
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    /// Whether even the shortest stress test has it.
    pub(crate) is_essential: bool,
}

impl Recipe {
    pub(super) const fn new(scale: Scale, family: &'static Family, name: &'static str) -> Self {
        Self {
            name,
            family,
            shape: Shape { rows: None, cols: None, cases: None },
            scale,
            is_essential: false,
        }
    }

    pub(super) const fn size(mut self, rows: usize, cols: usize) -> Self {
        (self.shape.rows, self.shape.cols) = (Some(rows), Some(cols));
        self
    }

    pub(super) const fn cases(mut self, cases: usize) -> Self {
        self.shape.cases = Some(cases);
        self
    }

    pub(super) const fn essential(self) -> Self {
        Self { is_essential: true, ..self }
    }
}
