//! Seeded random buildings.

use heist::{Grid, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(crate) const SMALL: &[usize] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 17];
pub(crate) const AROUND_BOUNDARIES: &[usize] = &[1, 3, 7, 8, 9, 31, 32, 33, 63, 64, 65];

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A building with these sides, and keys to start with. Few keys and a mostly walled border make the
/// order of discovery matter.
pub(crate) fn case(sides: &'static [usize]) -> impl Strategy<Value = (Grid<char>, String)> {
    let letters = select(&["az", "abmz", "abcdefghijklmnopqrstuvwxyz"][..]);
    let weights = (1..400_u32, 1..400_u32, select(&[1_u32, 5, 60][..]));
    (select(sides), select(sides), letters, weights, any::<bool>()).prop_flat_map(
        |(rows, cols, letters, (walls, doors, keys), is_fenced)| {
            let key = select(letters.chars().collect::<Vec<_>>());
            let door = key.clone().prop_map(|key| key.to_ascii_uppercase());
            let cell = prop_oneof![400 => Just('.'), 80 => Just('$'), walls => Just('*'), doors => door, keys => key.clone()];
            let size = Size::new(rows, cols);
            let board = prop::collection::vec(cell, size.area()).prop_map(move |cells| {
                let cells = Grid::from_vec(size, cells).unwrap();
                let is_fence = |pos: heist::Pos| is_fenced && size.is_border(pos) && (pos.row + 2 * pos.col) % 7 != 2;
                Grid::from_fn(size, |pos| if is_fence(pos) { '*' } else { cells[pos] })
            });
            (board, prop::collection::vec(key, 0..3).prop_map(String::from_iter))
        },
    )
}
