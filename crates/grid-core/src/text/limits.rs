//! The limits on what the reader accepts. They stop endless input from using endless time or memory.
//! A later release may raise one, but will not lower it.

use core::fmt;

use crate::Size;

/// The maximum number of cells on a board.
pub const MAX_CELLS: usize = 1 << 28;

/// The maximum number of rows, and of columns.
pub const MAX_SIDE: usize = 1 << 22;

/// The maximum number of digits in a number, leading zeros included.
pub const MAX_DIGITS: usize = 18;

/// The maximum number of characters in a word that is not a row.
pub const MAX_WORD: usize = 4096;

/// The maximum number of bytes of white space in a run, line ends included.
pub const MAX_BLANKS: usize = 1 << 20;

/// The maximum number of bytes of title above the input.
pub const MAX_TITLE: usize = 1 << 14;

/// A limit that was exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`MAX_CELLS`].
    Cells,
    /// [`MAX_SIDE`].
    Side,
    /// [`MAX_DIGITS`].
    Digits,
    /// [`MAX_WORD`].
    Word,
    /// [`MAX_BLANKS`].
    Blanks,
    /// [`MAX_TITLE`].
    Title,
}

impl Limit {
    /// The limit that a board of `size` exceeds, if any.
    pub fn passed_by(size: Size) -> Option<Self> {
        if size.rows.max(size.cols) > MAX_SIDE {
            Some(Self::Side)
        } else {
            (size.rows.saturating_mul(size.cols) > MAX_CELLS).then_some(Self::Cells)
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (limit, unit) = match self {
            Self::Cells => (MAX_CELLS, "cells on a board"),
            Self::Side => (MAX_SIDE, "cells along a side"),
            Self::Digits => (MAX_DIGITS, "digits in a number"),
            Self::Word => (MAX_WORD, "characters in a word"),
            Self::Blanks => (MAX_BLANKS, "bytes of white space in a run"),
            Self::Title => (MAX_TITLE, "bytes of title above the input"),
        };
        write!(f, "the limit of {limit} {unit}")
    }
}
