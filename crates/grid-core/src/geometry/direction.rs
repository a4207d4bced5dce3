//! The four directions.

use core::fmt;

use super::{AROUND, Pos};

/// One of the four ways to move along a row or a column. [`Direction8`](crate::Direction8) has the
/// diagonals too.
///
/// ```
/// use grid_core::Direction;
///
/// assert_eq!(Direction::Up.turn_right(), Direction::Right);
/// assert_eq!(Direction::from_letter('L'), Some(Direction::Left));
/// assert_eq!(Direction::from_arrow('v'), Some(Direction::Down));
/// assert_eq!(Direction::Left.opposite().to_string(), "right");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Up, down, left and right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The change of `(row, col)` in one step.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        AROUND[self as usize]
    }

    /// The direction after half a turn.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turn_right().turn_right()
    }

    /// The direction after a quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        match self {
            Self::Up => Self::Right,
            Self::Right => Self::Down,
            Self::Down => Self::Left,
            Self::Left => Self::Up,
        }
    }

    /// The direction after a quarter turn counterclockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.turn_right().opposite()
    }

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The direction whose [`letter`](Self::letter) this is.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    /// `^`, `v`, `<` or `>`.
    pub const fn arrow(self) -> char {
        ['^', 'v', '<', '>'][self as usize]
    }

    /// The direction whose [`arrow`](Self::arrow) this is.
    pub fn from_arrow(arrow: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.arrow() == arrow)
    }

    /// The direction from `from` to `to`, if they are different cells of one row or column.
    pub fn between(from: Pos, to: Pos) -> Option<Self> {
        use core::cmp::Ordering::{Equal, Greater, Less};
        match (to.row.cmp(&from.row), to.col.cmp(&from.col)) {
            (Less, Equal) => Some(Self::Up),
            (Greater, Equal) => Some(Self::Down),
            (Equal, Less) => Some(Self::Left),
            (Equal, Greater) => Some(Self::Right),
            _ => None,
        }
    }
}

impl fmt::Display for Direction {
    /// Writes `up`, `down`, `left` or `right`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}
