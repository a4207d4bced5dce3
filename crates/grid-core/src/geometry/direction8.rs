//! The eight directions.

use core::fmt;

use super::{Direction, Pos};

/// One of the eight ways to move: along a row, a column or a diagonal.
///
/// Its methods are those of [`Direction`], and [`Pos::step8`] and [`Size::step8`](crate::Size::step8)
/// follow it. Everything takes O(1).
///
/// ```
/// use grid_core::{Direction, Direction8, Pos};
///
/// let heading = Direction8::from(Direction::Up).veer_right();
/// assert_eq!(heading, Direction8::UpRight);
/// assert_eq!(heading.turn_right().to_string(), "down-right");
/// assert_eq!(Pos::new(2, 2).step8(heading), Some(Pos::new(1, 3)));
/// assert_eq!(Direction8::between(Pos::new(2, 2), Pos::new(0, 4)), Some(heading));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Direction8 {
    /// Towards row 0.
    Up,
    /// Between up and right.
    UpRight,
    /// Away from column 0.
    Right,
    /// Between down and right.
    DownRight,
    /// Away from row 0.
    Down,
    /// Between down and left.
    DownLeft,
    /// Towards column 0.
    Left,
    /// Between up and left.
    UpLeft,
}

impl Direction8 {
    /// All eight, clockwise from up.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
    ];

    /// The change of `(row, col)` in one step.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }

    /// Whether a step changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The direction after half a turn.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The direction after a quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        self.turned(2)
    }

    /// The direction after a quarter turn counterclockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.turned(6)
    }

    /// The direction after an eighth of a turn clockwise.
    #[inline]
    #[must_use]
    pub const fn veer_right(self) -> Self {
        self.turned(1)
    }

    /// The direction after an eighth of a turn counterclockwise.
    #[inline]
    #[must_use]
    pub const fn veer_left(self) -> Self {
        self.turned(7)
    }

    /// The direction from `from` to `to`, if they are different cells of one row, column or diagonal.
    pub fn between(from: Pos, to: Pos) -> Option<Self> {
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let is_in_line = rows == 0 || cols == 0 || rows == cols;
        let signs = (to.row.cmp(&from.row) as isize, to.col.cmp(&from.col) as isize);
        Self::ALL.into_iter().find(|direction| is_in_line && direction.offset() == signs)
    }

    #[inline]
    const fn turned(self, eighths_clockwise: usize) -> Self {
        Self::ALL[(self as usize + eighths_clockwise) % 8]
    }
}

impl From<Direction> for Direction8 {
    #[inline]
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }
}

impl fmt::Display for Direction8 {
    /// Writes `up`, `up-right`, `right` and so on.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];
        f.pad(names[*self as usize])
    }
}
