//! Positions, sizes and directions.

use core::fmt;

/// A cell's place: `row` counts down from the top and `col` from the left, both from zero.
///
/// Positions are ordered as text is read: by row, then by column.
///
/// ```
/// use grid_core::{Direction, Pos};
///
/// let pos = Pos::new(0, 2);
/// assert_eq!(pos.step(Direction::Down), Some(Pos::new(1, 2)));
/// assert_eq!(pos.step(Direction::Up), None);
/// assert_eq!(pos.offset(2, -1), Some(Pos::new(2, 1)));
/// assert_eq!(pos.manhattan(Pos::new(3, 0)), 5);
/// assert_eq!(pos.to_string(), "(0, 2)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Pos {
    /// The position in row `row` and column `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The position `rows` further down and `cols` further right, or `None` if a coordinate
    /// would be negative or overflow.
    #[inline]
    pub fn offset(self, rows: isize, cols: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(rows)?, self.col.checked_add_signed(cols)?))
    }

    /// The next position in `direction`, or `None` above row 0 or left of column 0.
    ///
    /// [`Size::step`] also stops at the other two edges.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (rows, cols) = direction.offset();
        self.offset(rows, cols)
    }

    /// The number of steps to `other` on an empty board with four neighbours.
    #[inline]
    pub const fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }

    /// The number of steps to `other` on an empty board with eight neighbours.
    #[inline]
    pub fn chebyshev(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The same position with row and column exchanged.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl From<(usize, usize)> for Pos {
    /// Converts `(row, col)`.
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self::new(row, col)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// How many rows and columns a board has. Either may be zero.
///
/// ```
/// use grid_core::{Direction, Neighbours, Pos, Size};
///
/// let size = Size::new(2, 3);
/// let corner = Pos::new(1, 2);
/// assert_eq!(size.area(), 6);
/// assert_eq!(size.last(), Some(corner));
/// assert_eq!(size.step(corner, Direction::Right), None);
/// assert_eq!(size.neighbours(corner, Neighbours::Eight).count(), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// A size of `rows` rows, each of `cols` cells.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The number of cells.
    ///
    /// # Panics
    ///
    /// If it does not fit in a `usize`.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows.checked_mul(self.cols).expect("the number of cells overflows usize")
    }

    /// Whether there are no cells.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.rows == 0 || self.cols == 0
    }

    /// Whether `pos` is on the board.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Whether `pos` is on the board, in its first or last row or column.
    #[inline]
    pub const fn is_border(self, pos: Pos) -> bool {
        self.contains(pos)
            && (pos.row == 0
                || pos.col == 0
                || pos.row == self.rows - 1
                || pos.col == self.cols - 1)
    }

    /// The next position in `direction`, or `None` if that is off the board.
    #[inline]
    pub fn step(self, pos: Pos, direction: Direction) -> Option<Pos> {
        pos.step(direction).filter(|&next| self.contains(next))
    }

    /// The neighbours of `pos` that are on the board: up, down, left, right, then the diagonals.
    #[inline]
    pub fn neighbours(self, pos: Pos, neighbours: Neighbours) -> impl Iterator<Item = Pos> + Clone {
        let around =
            neighbours.offsets().iter().filter_map(move |&(rows, cols)| pos.offset(rows, cols));
        around.filter(move |&next| self.contains(next))
    }

    /// The bottom right cell, or `None` if there are no cells.
    #[inline]
    pub fn last(self) -> Option<Pos> {
        Some(Pos::new(self.rows.checked_sub(1)?, self.cols.checked_sub(1)?))
    }

    /// Every position on the board, in reading order.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        let rows = if self.is_empty() { 0 } else { self.rows };
        (0..rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// The same size with rows and columns exchanged.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// The number of `pos` in reading order, if it is on the board.
    #[inline]
    pub(crate) fn index_of(self, pos: Pos) -> Option<usize> {
        self.contains(pos).then(|| pos.row * self.cols + pos.col)
    }

    #[cold]
    #[track_caller]
    pub(crate) fn panic_off_board(self, pos: Pos) -> ! {
        panic!("position {pos} is off a board of size {self}")
    }
}

impl fmt::Display for Size {
    /// Writes `rows×cols`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

/// One of the four ways to move along a row or a column.
///
/// ```
/// use grid_core::Direction;
///
/// assert_eq!(Direction::Up.turn_right(), Direction::Right);
/// assert_eq!(Direction::from_letter('L'), Some(Direction::Left));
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

/// Which cells count as next to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbours {
    /// Cells that share a side.
    #[default]
    Four,
    /// Cells that share a side or a corner. A diagonal step may pass between two closed cells.
    Eight,
}

impl Neighbours {
    #[inline]
    pub(crate) fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Four => &AROUND[..4],
            Self::Eight => &AROUND,
        }
    }
}

/// The four directions in the order of their declaration, then the diagonals.
const AROUND: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
