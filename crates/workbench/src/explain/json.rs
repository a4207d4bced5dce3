//! What every puzzle's JSON shares.

use grid_core::Pos;
use serde::Serialize;

/// `[row, col]`.
pub(crate) type Cell = [usize; 2];

pub(crate) fn cell(pos: Pos) -> Cell {
    [pos.row, pos.col]
}

pub(crate) fn cells(positions: &[Pos]) -> Vec<Cell> {
    positions.iter().copied().map(cell).collect()
}

/// `object` on one line, without a line end.
pub(crate) fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("plain values are always JSON")
}
