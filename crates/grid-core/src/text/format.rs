//! What a puzzle tells the reader about its judge format.

use alloc::{format, vec::Vec};
use core::fmt::{Debug, Display};
use core::ops::RangeInclusive;

use super::line::Line;
use super::scanner::Scanner;
use super::{ReadError, Source};
use crate::simd::ByteSet;
use crate::{Grid, Pos};

/// A judge format, and how far an input in it has been read.
pub trait Format: Default {
    /// One case.
    type Case;

    /// The faults that only this format has.
    type Fault: Debug + Display + 'static;

    /// The judge's cells. A small letter that is not among them stands for its capital.
    const CELLS: ByteSet;

    /// The cells that [`Rows::special_cell`] does not need to see.
    const PLAIN_CELLS: ByteSet = Self::CELLS;

    /// The cells in words, to follow "expected".
    const CELLS_IN_WORDS: &'static str;

    /// The order of the two numbers above a board.
    const SIDES: [Side; 2];

    /// The heights and widths that the judge gives.
    const JUDGE_SIDES: RangeInclusive<usize>;

    /// The numbers of cases that the judge gives. `None` if an input has no count and exactly one case.
    const JUDGE_CASES: Option<RangeInclusive<usize>>;

    /// Reads the next case. The first call finds the scanner at the first number.
    ///
    /// # Errors
    ///
    /// If the input breaks the format.
    fn next_case<R: Source>(
        &mut self,
        scanner: &mut Scanner<Self, R>,
    ) -> Result<Option<Self::Case>, ReadError<Self::Fault>>;

    /// Whether these lines, which are not rows, look like what comes after a board.
    fn follows_a_board(_lines: &[Line]) -> bool {
        false
    }

    /// Whether a `line` of cells above the first number could be a title.
    fn could_be_a_title(_line: &Line) -> bool {
        false
    }

    /// Whether `line`, under lines that look like rows, could be the last line of their case.
    fn could_end_a_case(_line: &Line) -> bool {
        false
    }

    /// Whether the lines `below`, which start with the input's first number, belong to one case with
    /// the line `above` them, which looks like a row.
    fn continues_a_case(_above: &Line, _below: &[Line]) -> bool {
        false
    }

    /// The cell that `symbol` stands for.
    #[inline]
    fn cell(symbol: char) -> Option<u8> {
        let spellings = [symbol, symbol.to_ascii_uppercase()];
        spellings
            .into_iter()
            .find(|&symbol| Self::CELLS.contains_char(symbol))
            .map(|cell| cell as u8)
    }

    /// Appends the line with the number of cases, if the format has one.
    fn write_count(count: usize, text: &mut Vec<u8>) {
        if Self::JUDGE_CASES.is_some() {
            text.extend_from_slice(format!("{count}\n").as_bytes());
        }
    }

    /// Appends the size line and the rows of a board.
    fn write_board(cells: &Grid<u8>, text: &mut Vec<u8>) {
        let [first, second] = Self::SIDES.map(|side| match side {
            Side::Height => cells.size().rows,
            Side::Width => cells.size().cols,
        });
        text.extend_from_slice(format!("{first} {second}\n").as_bytes());
        text.reserve(cells.size().area() + cells.size().rows);
        for row in cells.rows() {
            text.extend_from_slice(row);
            text.push(b'\n');
        }
    }
}

/// One of a board's two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The number of rows.
    Height,
    /// The number of columns.
    Width,
}

/// What a puzzle makes of a board's rows.
pub trait Rows<Fault> {
    /// Takes the next row: as many valid cells as the board is wide.
    fn push_row(&mut self, cells: &[u8]);

    /// Sees a cell that is not plain, before its row comes. Returns the cell to put in its place.
    ///
    /// # Errors
    ///
    /// If the cell may not stand there.
    fn special_cell(&mut self, cell: u8, _pos: Pos) -> Result<u8, Fault> {
        Ok(cell)
    }
}

/// Makes room for `more` items in a list that will never hold more than `max`.
///
/// So a board's memory grows with the rows that arrive, not with the size that its header claims. And it
/// never grows beyond what the board needs.
#[inline]
pub fn reserve_towards<T>(list: &mut Vec<T>, more: usize, max: usize) {
    const FIRST_BYTES: usize = 256 * 1024;
    if list.capacity() - list.len() < more {
        let wanted = (2 * list.len()).max(FIRST_BYTES / size_of::<T>()).min(max);
        list.reserve_exact(wanted.saturating_sub(list.len()).max(more));
    }
}
