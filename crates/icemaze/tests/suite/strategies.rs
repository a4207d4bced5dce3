//! Seeded random mazes.

use icemaze::{Grid, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub(crate) const SMALL: &[usize] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 12];
pub(crate) const AROUND_BOUNDARIES: &[usize] = &[2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65];

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A maze with these sides. A fence of rocks makes a way out likely, and low times make ties.
pub(crate) fn maze(sides: &'static [usize]) -> impl Strategy<Value = Grid<char>> {
    let size = (select(sides), select(sides)).prop_map(|(rows, cols)| Size::new(rows, cols));
    let size = size.prop_filter("room for a start and an exit", |size| size.area() > 1);
    let (rocks, holes) = (select(&[2_u32, 10, 25, 40][..]), select(&[1_u32, 20][..]));
    (size, rocks, holes, select(&['0', '1', '9'][..]), any::<(bool, Index, Index)>()).prop_flat_map(
        |(size, rocks, holes, slowest, (is_fenced, start, exit))| {
            let cell = prop_oneof![400 => prop::char::range('0', slowest), 4 * rocks => Just('R'), holes => Just('H')];
            prop::collection::vec(cell, size.area()).prop_map(move |mut cells| {
                for (pos, cell) in size.positions().zip(&mut cells) {
                    *cell = if is_fenced && size.is_border(pos) { 'R' } else { *cell };
                }
                let start = start.index(size.area());
                cells[start] = 'T';
                cells[(start + 1 + exit.index(size.area() - 1)) % size.area()] = 'E';
                Grid::from_vec(size, cells).unwrap()
            })
        },
    )
}

/// A zigzag that feeds many stops into one long lane, with anything at the lane's ends and the exit
/// anywhere along it or beside it.
pub(crate) fn crowded_lane() -> impl Strategy<Value = Grid<char>> {
    let ends = prop::array::uniform2(select(&['R', 'H', '5'][..]));
    let lane = prop::collection::vec(prop::char::range('0', '9'), 150..260);
    (lane, ends, any::<(Index, Index, bool)>()).prop_map(
        |(mut lane, ends, (start, exit, is_beside))| {
            let width = lane.len();
            (lane[0], lane[width - 1]) = (ends[0], ends[1]);
            let band = |pattern: &str| pattern.chars().cycle().take(width).collect();
            let rows = [band("RRRR"), band("000R"), band("0R00"), band("0RRR"), lane, band("R")];
            let mut board = Grid::from_rows::<Vec<char>>(rows).unwrap();
            board[(1, start.index(width / 4) * 4).into()] = 'T';
            let beside_an_end = (5, [1, width - 2][exit.index(2)]);
            board[if is_beside { beside_an_end } else { (4, exit.index(width)) }.into()] = 'E';
            board
        },
    )
}
