//! The map that every query runs on.

use grid_core::{BitBoard, Grid, Pos, Size};

pub(crate) const SIDE: usize = 512;
pub(crate) const START: Pos = Pos::new(1, 1);
pub(crate) const GOAL: Pos = Pos::new(SIDE - 2, SIDE - 2);

/// Noise inside a wall, so that in a flat array a neighbour is an addition.
pub(crate) struct Map {
    pub(crate) open: BitBoard,
    /// The cost of entering each cell: 1 to 9, or 0 for a wall.
    pub(crate) costs: Grid<u8>,
}

impl Map {
    pub(crate) fn new() -> Self {
        let size = Size::new(SIDE, SIDE);
        let open = BitBoard::from_fn(size, |pos| {
            let is_near_an_end = pos.manhattan(START).min(pos.manhattan(GOAL)) < 8;
            !size.is_border(pos) && (is_near_an_end || !noise(pos).is_multiple_of(4))
        });
        let costs =
            Grid::from_fn(size, |pos| u8::from(open.contains(pos)) * (1 + noise(pos) % 9) as u8);
        Self { open, costs }
    }
}

/// A cell's cost as a float. Thirds make the sums round.
pub(crate) fn in_thirds(cost: u8) -> f64 {
    f64::from(cost) / 3.0
}

/// A total of such floats as a whole number, for the rivals to agree on.
pub(crate) fn from_thirds(total: f64) -> u64 {
    (total * 3.0).round() as u64
}

/// An estimate that is never too high, but not consistent.
pub(crate) fn uneven_estimate(pos: Pos) -> u32 {
    pos.manhattan(GOAL) as u32 / 8 * 8
}

/// A number that looks random, and is always the same for one cell.
fn noise(pos: Pos) -> usize {
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(mix(pos.row as u64 + 1) + pos.col as u64)) >> 40) as usize
}
