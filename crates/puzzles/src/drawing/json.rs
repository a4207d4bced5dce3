//! What every puzzle's JSON shares.

use std::io::{self, Write};

use grid_core::Pos;
use serde::{Serialize, Serializer};

/// `[row, col]`.
pub(crate) type Cell = [usize; 2];

pub(crate) fn cell(pos: Pos) -> Cell {
    [pos.row, pos.col]
}

/// A list that is made as it is written, since a copy of it could be larger than the board.
pub(crate) struct List<I>(pub(crate) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(crate) fn cells(positions: &[Pos]) -> impl Serialize {
    List(positions.iter().copied().map(cell))
}

/// Writes `object` on one line, without a line end.
pub(crate) fn write(object: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    Ok(serde_json::to_writer(out, object)?)
}
