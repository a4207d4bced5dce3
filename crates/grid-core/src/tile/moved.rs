//! A tile after the whole board has moved 1 to 7 steps. Its neighbour supplies the cells that come in.
//!
//! ```text
//! left       cells          moved_right by 2
//! ......ab   cdefghij  ->   abcdefgh
//! ```

use super::{SIDE, TILE_CELLS, rectangle};

#[inline(always)]
pub(crate) fn moved_up(cells: u64, below: u64, steps: usize) -> u64 {
    cells >> (SIDE * steps) | below << (TILE_CELLS - SIDE * steps)
}

#[inline(always)]
pub(crate) fn moved_down(cells: u64, above: u64, steps: usize) -> u64 {
    cells << (SIDE * steps) | above >> (TILE_CELLS - SIDE * steps)
}

#[inline(always)]
pub(crate) fn moved_left(cells: u64, right: u64, steps: usize) -> u64 {
    let own = rectangle(SIDE, SIDE - steps);
    cells >> steps & own | right << (SIDE - steps) & !own
}

#[inline(always)]
pub(crate) fn moved_right(cells: u64, left: u64, steps: usize) -> u64 {
    let incoming = rectangle(SIDE, steps);
    cells << steps & !incoming | left >> (SIDE - steps) & incoming
}
