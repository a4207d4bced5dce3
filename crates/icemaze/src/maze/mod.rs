//! The maze.

pub(crate) mod builder;

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use grid_core::internal::Rows;
use grid_core::text::limits::Limit;
use grid_core::{BitBoard, Grid, Pos, Size};

use crate::lanes::{EXIT, HOLE, Lanes, ROCK};
use crate::maze::builder::Builder;
use crate::{Cell, MazeError};

/// An ice maze, with one start and one exit, and within the [limits](crate::judge::limits).
///
/// As text it is its rows, one on a line. It takes half a byte a cell.
///
/// ```
/// use icemaze::{Cell, Maze, Pos};
///
/// let maze: Maze = "T12R\nH0E1".parse()?;
/// assert_eq!(maze.exit(), Pos::new(1, 2));
/// assert_eq!(maze.get(Pos::new(0, 2)), Some(Cell::Ice(2)));
/// assert_eq!(maze.rocks().to_string(), "...#\n....");
/// # Ok::<(), icemaze::MazeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Maze {
    /// The start is ice of time 0 here.
    pub(crate) rows: Lanes,
    pub(crate) start: Pos,
    pub(crate) exit: Pos,
}

impl Maze {
    /// A maze of `cells`. Takes O(cells).
    ///
    /// # Errors
    ///
    /// If there is not exactly one start and one exit, a time is above 9, or there are too many cells.
    ///
    /// ```
    /// use icemaze::{Cell, Grid, Maze};
    ///
    /// let cells = Grid::from_rows([[Cell::Start, Cell::Ice(7), Cell::Exit]])?;
    /// assert_eq!(Maze::new(&cells)?.solve(), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(cells: &Grid<Cell>) -> Result<Self, MazeError> {
        if let Some(limit) = Limit::passed_by(cells.size()) {
            return Err(MazeError::Limit(limit));
        }
        let mut builder = Builder::new(cells.size());
        let mut characters = Vec::new();
        for (row, cells) in cells.rows().enumerate() {
            characters.clear();
            for (col, &cell) in cells.iter().enumerate() {
                let pos = Pos::new(row, col);
                if let Cell::Ice(time @ 10..) = cell {
                    return Err(MazeError::BadTime { pos, time });
                }
                characters.push(builder.special_cell(cell.to_char() as u8, pos)?);
            }
            builder.push_row(&characters);
        }
        builder.finish()
    }

    /// The number of rows and columns.
    pub fn size(&self) -> Size {
        self.rows.size()
    }

    /// Where she starts.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where the exit is.
    pub fn exit(&self) -> Pos {
        self.exit
    }

    /// The cell at `pos`, or `None` off the board. Takes O(1).
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        self.size().contains(pos).then(|| self.cell(pos))
    }

    /// Every cell, as [`new`](Self::new) takes them. Takes O(cells).
    pub fn to_grid(&self) -> Grid<Cell> {
        Grid::from_fn(self.size(), |pos| self.cell(pos))
    }

    /// The rocks. Takes O(cells).
    pub fn rocks(&self) -> BitBoard {
        BitBoard::from_fn(self.size(), |pos| self.rows.code(pos) == ROCK)
    }

    /// The holes. Takes O(cells).
    pub fn holes(&self) -> BitBoard {
        BitBoard::from_fn(self.size(), |pos| self.rows.code(pos) == HOLE)
    }

    #[inline]
    fn cell(&self, pos: Pos) -> Cell {
        match self.rows.code(pos) {
            ROCK => Cell::Rock,
            HOLE => Cell::Hole,
            EXIT => Cell::Exit,
            _ if pos == self.start => Cell::Start,
            time => Cell::Ice(time),
        }
    }
}

impl FromStr for Maze {
    type Err = MazeError;

    /// Reads rows alone, as [`Grid::from_text`] does. The [`judge`](crate::judge) module reads whole
    /// inputs.
    fn from_str(text: &str) -> Result<Self, MazeError> {
        Self::new(&Grid::from_text(text, Cell::from_char).map_err(MazeError::Grid)?)
    }
}

impl fmt::Display for Maze {
    /// Writes a line for each row, without a final line end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_grid().fmt(f)
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Maze {}\n{self}", self.size())
    }
}
