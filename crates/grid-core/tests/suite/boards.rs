//! Bit boards and grids.

use bitvec::prelude::{BitVec, Msb0};
use grid_core::{BitBoard, Direction, Grid, GridError, Pos, Size};
use proptest::prelude::*;

use crate::strategies::{around, booleans, booleans_of, neighbours, seeded, size};

/// Checks every way of looking at `board` against the booleans that `expected` gives.
#[track_caller]
fn assert_holds(board: &BitBoard, size: Size, expected: impl Fn(usize, usize) -> bool) {
    assert_eq!(board.size(), size);
    let mut set = Vec::new();
    for row in 0..size.rows + 2 {
        for col in 0..size.cols + 2 {
            let cell = (row < size.rows && col < size.cols).then(|| expected(row, col));
            assert_eq!(board.get(Pos::new(row, col)), cell, "at ({row}, {col}) of {board:?}");
            set.extend((cell == Some(true)).then_some(Pos::new(row, col)));
        }
    }
    assert_eq!(board.iter().collect::<Vec<_>>(), set);
    assert_eq!((board.count(), board.is_empty()), (set.len(), set.is_empty()));
    assert_eq!(board, &BitBoard::from_cells(size, set));
}

fn at(grid: &Grid<bool>, row: usize, col: usize) -> bool {
    let Size { rows, cols } = grid.size();
    row < rows && col < cols && grid.as_slice()[row * cols + col]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn bits_are_in_reading_order(cells in booleans(), offset in 0..9_usize) {
        let size = cells.size();
        let padded: BitVec<u8, Msb0> = [&vec![true; offset], cells.as_slice()].concat().into_iter().collect();
        let board = BitBoard::from_bits(size, &padded[offset..]).unwrap();
        assert_holds(&board, size, |row, col| at(&cells, row, col));
        assert_eq!(board.to_bits().into_iter().collect::<Vec<_>>(), cells.as_slice());
        assert_eq!(BitBoard::from_bits(size, &padded).is_ok(), offset == 0);
    }

    #[test]
    fn building_and_printing(cells in booleans()) {
        let (size, board) = (cells.size(), BitBoard::from(&cells));
        assert_holds(&board, size, |row, col| at(&cells, row, col));
        assert_holds(&BitBoard::full(size), size, |_, _| true);
        assert_holds(&BitBoard::border(size), size, |row, col| {
            row == 0 || col == 0 || row + 1 == size.rows || col + 1 == size.cols
        });
        assert_eq!(board.to_string(), cells.map(|&set| if set { '#' } else { '.' }).to_string());
        if !size.is_empty() {
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }

    #[test]
    fn algebra((a, b) in size().prop_flat_map(|size| (booleans_of(size), booleans_of(size)))) {
        let (size, x, y) = (a.size(), BitBoard::from(&a), BitBoard::from(&b));
        assert_holds(&x.union(&y), size, |row, col| at(&a, row, col) | at(&b, row, col));
        assert_holds(&x.intersection(&y), size, |row, col| at(&a, row, col) & at(&b, row, col));
        assert_holds(&x.difference(&y), size, |row, col| at(&a, row, col) & !at(&b, row, col));
        assert_holds(&(&x ^ &y), size, |row, col| at(&a, row, col) ^ at(&b, row, col));
        assert_holds(&x.complement(), size, |row, col| !at(&a, row, col));

        let mut overwritten = x;
        b.iter().for_each(|(pos, &value)| overwritten.set(pos, value));
        assert_eq!(overwritten, y);
        overwritten.clear();
        assert_holds(&overwritten, size, |_, _| false);
    }

    #[test]
    fn shifting_and_growing(cells in booleans(), steps in 0..70_usize, neighbours in neighbours()) {
        let (size, board) = (cells.size(), BitBoard::from(&cells));
        let shifted = |direction| board.shifted(direction, steps);
        assert_holds(&shifted(Direction::Up), size, |row, col| at(&cells, row + steps, col));
        assert_holds(&shifted(Direction::Down), size, |row, col| at(&cells, row.wrapping_sub(steps), col));
        assert_holds(&shifted(Direction::Left), size, |row, col| at(&cells, row, col + steps));
        assert_holds(&shifted(Direction::Right), size, |row, col| at(&cells, row, col.wrapping_sub(steps)));
        assert!(board.shifted(Direction::Down, usize::MAX).is_empty());
        assert_holds(&board.grown(neighbours), size, |row, col| {
            at(&cells, row, col) || around(size, Pos::new(row, col), neighbours).iter().any(|&pos| cells[pos])
        });
    }

    #[test]
    fn turning_and_mirroring(cells in booleans()) {
        let (size, board) = (cells.size(), BitBoard::from(&cells));
        let Size { rows, cols } = size;
        let check = |board: BitBoard, grid: Grid<bool>, size, from: &dyn Fn(usize, usize) -> bool| {
            assert_holds(&board, size, from);
            assert_eq!(BitBoard::from(&grid), board);
        };
        let turned = Size::new(cols, rows);
        check(board.transposed(), cells.transposed(), turned, &|r, c| at(&cells, c, r));
        check(board.mirrored_left_right(), cells.mirrored_left_right(), size, &|r, c| at(&cells, r, cols - 1 - c));
        check(board.mirrored_top_bottom(), cells.mirrored_top_bottom(), size, &|r, c| at(&cells, rows - 1 - r, c));
        check(board.rotated_clockwise(), cells.rotated_clockwise(), turned, &|r, c| at(&cells, rows - 1 - c, r));
        let (left_board, left_grid) = (board.rotated_counterclockwise(), cells.rotated_counterclockwise());
        check(left_board, left_grid, turned, &|r, c| at(&cells, c, cols - 1 - r));
    }
}

#[test]
#[should_panic(expected = "cannot combine boards of sizes 2×3 and 3×2")]
fn boards_of_different_sizes_do_not_combine() {
    let _ = BitBoard::new(Size::new(2, 3)).union(&BitBoard::new(Size::new(3, 2)));
}

#[test]
#[should_panic(expected = "position (0, 3) is off a board of size 2×3")]
fn a_bit_in_the_padding_cannot_be_set() {
    BitBoard::new(Size::new(2, 3)).set(Pos::new(0, 3), true);
}

#[test]
#[should_panic(expected = "position (0, 3) is off a board of size 2×3")]
fn an_index_does_not_wrap_into_the_next_row() {
    let _ = Grid::new(Size::new(2, 3), 0)[Pos::new(0, 3)];
}

#[test]
fn text_is_read_as_windows_saves_it() {
    let grid = Grid::from_text("\u{feff}\r\nab\r\n c\r\n\r\n", Some).unwrap();
    assert_eq!(grid.rows().collect::<Vec<_>>(), [['a', 'b'], [' ', 'c']]);
}

#[test]
fn text_that_is_not_a_board_is_refused() {
    let refusal = |text: &str| text.parse::<BitBoard>().unwrap_err();
    assert!(matches!(
        refusal("##\n\n##"),
        GridError::RowLength { row: 1, expected: 2, found: 0, .. }
    ));
    assert!(matches!(
        refusal("##\n#é"),
        GridError::BadCell { pos: Pos { row: 1, col: 1 }, found: 'é', .. }
    ));
}

#[test]
fn an_empty_board_costs_nothing_however_long_its_other_side() {
    let board = BitBoard::from_fn(Size::new(usize::MAX, 0), |_| true);
    assert_eq!((board.transposed().count(), board.iter().next()), (0, None));
}
