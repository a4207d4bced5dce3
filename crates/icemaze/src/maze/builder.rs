//! Building a maze row by row.

use grid_core::internal::Rows;
use grid_core::{Pos, Size};

use crate::lanes::Lanes;
use crate::{Maze, MazeError};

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
