//! What can be wrong with a maze.

use core::fmt;

use grid_core::text::limits::Limit;
use grid_core::{GridError, Pos};

/// Why cells or text cannot be made into a maze.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeError {
    /// The text is not a rectangle of cells.
    Grid(GridError),
    /// There are too many cells.
    Limit(Limit),
    /// Ice has a time above 9.
    #[non_exhaustive]
    BadTime {
        /// Where it is.
        pos: Pos,
        /// Its time.
        time: u8,
    },
    /// There is no start.
    NoStart,
    /// There is no exit.
    NoExit,
    /// There is a second start.
    #[non_exhaustive]
    SecondStart {
        /// The first in reading order.
        first: Pos,
        /// The second.
        second: Pos,
    },
    /// There is a second exit.
    #[non_exhaustive]
    SecondExit {
        /// The first in reading order.
        first: Pos,
        /// The second.
        second: Pos,
    },
}

impl fmt::Display for MazeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(error) => error.fmt(f),
            Self::Limit(limit) => write!(f, "the maze exceeds {limit}"),
            Self::BadTime { pos, time } => {
                write!(f, "expected a time from 0 to 9 at {pos}, found {time}")
            }
            Self::NoStart => f.write_str("the maze has no start: expected one 'T', found none"),
            Self::NoExit => f.write_str("the maze has no exit: expected one 'E', found none"),
            Self::SecondStart { first, second } => {
                write!(
                    f,
                    "a second start: expected one 'T', found them in cells {first} and {second}"
                )
            }
            Self::SecondExit { first, second } => {
                write!(
                    f,
                    "a second exit: expected one 'E', found them in cells {first} and {second}"
                )
            }
        }
    }
}

impl core::error::Error for MazeError {}
