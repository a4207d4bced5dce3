//! Seeded random boards.

use grid_core::{Grid, Neighbours, Pos, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Sizes around every tile and word boundary, empty ones too.
pub(crate) fn size() -> impl Strategy<Value = Size> {
    let side = || select(&[0, 1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65][..]);
    (side(), side()).prop_map(|(rows, cols)| Size::new(rows, cols))
}

pub(crate) fn grid<S: Strategy>(size: Size, cell: S) -> impl Strategy<Value = Grid<S::Value>> {
    prop::collection::vec(cell, size.area())
        .prop_map(move |cells| Grid::from_vec(size, cells).unwrap())
}

pub(crate) fn booleans_of(size: Size) -> impl Strategy<Value = Grid<bool>> {
    select(&[0.1, 0.45, 0.62, 0.8, 1.0][..])
        .prop_flat_map(move |share| grid(size, prop::bool::weighted(share)))
}

pub(crate) fn booleans() -> impl Strategy<Value = Grid<bool>> {
    size().prop_flat_map(booleans_of)
}

/// A few positions, some of them just off the board.
pub(crate) fn positions(size: Size) -> impl Strategy<Value = Vec<Pos>> {
    prop::collection::vec((0..=size.rows, 0..=size.cols).prop_map(Pos::from), 0..5)
}

pub(crate) fn neighbours() -> impl Strategy<Value = Neighbours> {
    select(&[Neighbours::Four, Neighbours::Eight][..])
}

/// The neighbours of `pos` on a board, worked out without the library.
pub(crate) fn around(size: Size, pos: Pos, neighbours: Neighbours) -> Vec<Pos> {
    let near = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
    let block = near(pos.row, size.rows)
        .flat_map(|row| near(pos.col, size.cols).map(move |col| Pos { row, col }));
    let is_straight = |next: &Pos| next.row == pos.row || next.col == pos.col;
    block
        .filter(|next| *next != pos && (neighbours == Neighbours::Eight || is_straight(next)))
        .collect()
}
