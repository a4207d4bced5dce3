//! A case as characters.

use grid_core::Grid;

use crate::generate;

/// A building and the keys held at the start. Unlike [`heist::Case`], it keeps the order of its keys,
/// which matters to a program that reads only some of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    pub(super) cells: Grid<u8>,
    pub(super) keys: Vec<u8>,
}

impl From<Grid<u8>> for Draft {
    /// The building, with no keys.
    fn from(cells: Grid<u8>) -> Self {
        Self { cells, keys: Vec::new() }
    }
}

impl generate::Draft for Draft {
    fn cells(&self) -> &Grid<u8> {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut Grid<u8> {
        &mut self.cells
    }
}
