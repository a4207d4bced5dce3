//! Shifts, neighbour counts and regions, against one cell at a time.

use grid_core::*;
use proptest::prelude::*;

use crate::strategies::{around, booleans, grid, neighbours, seeded, size};

/// The cell `steps` times `(rows, cols)` from `pos` on a torus.
fn wrapped(size: Size, pos: Pos, (rows, cols): (isize, isize), steps: usize) -> Pos {
    let wrap = |at: usize, by: isize, side: usize| {
        (at as i128 + by as i128 * steps as i128).rem_euclid(side as i128) as usize
    };
    Pos::new(wrap(pos.row, rows, size.rows), wrap(pos.col, cols, size.cols))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn shifts_wrap(cells in booleans(), steps in prop_oneof![9 => 0..140_usize, 1 => any::<usize>()]) {
        let (size, mut board) = (cells.size(), BitBoard::from(&cells));
        for direction in Direction::ALL {
            let back = direction.opposite().offset();
            let expected = BitBoard::from_fn(size, |pos| cells[wrapped(size, pos, back, steps)]);
            assert_eq!(board.shifted_wrapping(direction, steps), expected);
        }
        assert_eq!(allocation_counter::measure(|| board.shift(Direction::Left, steps)).count_total, 0);
    }

    #[test]
    fn counts_and_rules(cells in booleans(), neighbours in neighbours(), table: [[bool; 9]; 2]) {
        let (size, board) = (cells.size(), BitBoard::from(&cells));
        let directions = Direction8::ALL.into_iter().filter(|way| neighbours == Neighbours::Eight || !way.is_diagonal());
        let count = |around: Vec<Pos>| around.into_iter().filter(|&pos| cells[pos]).count() as u8;
        let flat = Grid::from_fn(size, |pos| count(around(size, pos, neighbours)));
        let torus = Grid::from_fn(size, |pos| count(directions.clone().map(|way| wrapped(size, pos, way.offset(), 1)).collect()));
        assert_eq!(board.neighbour_counts(neighbours), flat);
        assert_eq!(board.neighbour_counts_wrapping(neighbours), torus);

        let rule = |is_set: bool, count: u8| table[usize::from(is_set)][usize::from(count)];
        assert_eq!(board.evolved(neighbours, rule), BitBoard::from_fn(size, |pos| rule(cells[pos], flat[pos])));
        assert_eq!(board.evolved_wrapping(neighbours, rule), BitBoard::from_fn(size, |pos| rule(cells[pos], torus[pos])));
    }

    #[test]
    fn regions_are_the_components_of_each_value(values in size().prop_flat_map(|size| grid(size, 0..3_usize)), neighbours in neighbours()) {
        let (size, found) = (values.size(), regions(&values, neighbours));
        let by_value = [0, 1, 2].map(|value| components(&BitBoard::from(&values.map(|&v| v == value)), neighbours));
        let name = |pos: Pos| (values[pos], by_value[values[pos]].label(pos).unwrap());
        let (firsts, perimeters) = (found.first_cells(), found.perimeters());
        assert!(firsts.is_sorted() && firsts.len() == by_value.iter().map(Components::len).sum::<usize>());

        let mut fences = vec![0; found.len()];
        for pos in size.positions() {
            let label = found.label(pos).unwrap();
            assert!(firsts[label] <= pos && name(firsts[label]) == name(pos));
            let is_fence = |&way: &Direction| size.step(pos, way).is_none_or(|next| values[next] != values[pos]);
            fences[label] += Direction::ALL.into_iter().filter(is_fence).count();
        }
        assert_eq!(perimeters, fences);

        let of_components = by_value.each_ref().map(Components::perimeters);
        for (label, (value, number)) in firsts.into_iter().map(name).enumerate() {
            assert_eq!(found.sizes()[label], by_value[value].sizes()[number]);
            assert_eq!(of_components[value][number], fences[label]);
        }
    }

    #[test]
    fn a_loop_over_a_grid_is_in_reading_order(mut cells in booleans()) {
        let expected: Vec<(Pos, bool)> = cells.size().positions().map(|pos| (pos, !cells[pos])).collect();
        (&mut cells).into_iter().for_each(|(_, cell)| *cell ^= true);
        assert!((&cells).into_iter().eq(cells.iter()));
        assert_eq!(cells.as_mut_slice().len(), expected.len());
        assert!(cells.into_iter().eq(expected));
    }
}
