//! The maze, and building one row by row.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use grid_core::internal::Rows;
use grid_core::text::limits::Limit;
use grid_core::{BitBoard, Grid, GridError, Pos, Size};

use crate::Cell;
use crate::lanes::{EXIT, HOLE, Lanes, ROCK};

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
    start: Pos,
    exit: Pos,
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

/// Why cells or text make no maze.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeError {
    /// The text is no rectangle of cells.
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
            Self::Limit(limit) => write!(f, "the maze passes {limit}"),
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

/// A maze whose rows are still coming.
pub(crate) struct Builder {
    rows: Lanes,
    start: Option<Pos>,
    exit: Option<Pos>,
}

impl Builder {
    pub(crate) fn new(size: Size) -> Self {
        Self { rows: Lanes::new(size), start: None, exit: None }
    }

    /// The maze, once every row has been pushed.
    pub(crate) fn finish(self) -> Result<Maze, MazeError> {
        let start = self.start.ok_or(MazeError::NoStart)?;
        Ok(Maze { rows: self.rows, start, exit: self.exit.ok_or(MazeError::NoExit)? })
    }
}

impl Rows<MazeError> for Builder {
    #[inline]
    fn push_row(&mut self, cells: &[u8]) {
        self.rows.push(cells);
    }

    fn special_cell(&mut self, cell: u8, second: Pos) -> Result<u8, MazeError> {
        match cell {
            b'T' => self
                .start
                .replace(second)
                .map_or(Ok(b'0'), |first| Err(MazeError::SecondStart { first, second })),
            b'E' => self
                .exit
                .replace(second)
                .map_or(Ok(cell), |first| Err(MazeError::SecondExit { first, second })),
            _ => Ok(cell),
        }
    }
}
