//! The answer.

use grid_core::internal::Backend;
use icemaze::judge::{self, Reader};
use icemaze::{BitBoard, Cell, Grid, Maze, MazeError, Pos};
use proptest::prelude::*;

use crate::oracle;
use crate::strategies::{AROUND_BOUNDARIES, SMALL, crowded_lane, maze, seeded};

pub(crate) fn parse(board: &Grid<char>) -> Maze {
    board.to_string().parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_back_end_agrees_with_the_rules(board in prop_oneof![maze(SMALL), maze(AROUND_BOUNDARIES)]) {
        let (maze, expected) = (parse(&board), oracle::answer(&board).map(|(time, _)| time));
        assert_eq!(maze.to_string(), board.to_string());
        assert_eq!(maze.rocks(), BitBoard::from(&board.map(|&cell| cell == 'R')));
        assert_eq!(maze.holes(), BitBoard::from(&board.map(|&cell| cell == 'H')));
        for backend in Backend::all() {
            let read = Reader::new(judge::input(&maze).as_bytes()).with_backend(backend).next().unwrap().unwrap();
            assert_eq!(read, maze);
            assert_eq!(read.solve(), expected);
        }
    }

    #[test]
    fn a_lane_that_many_slides_share_agrees_with_the_rules(board in crowded_lane()) {
        let expected = oracle::answer(&board).map(|(time, _)| time);
        assert_eq!(parse(&board).solve(), expected);
        assert_eq!(parse(&board.rotated_clockwise().mirrored_top_bottom()).solve(), expected);
    }

    #[test]
    fn turning_or_mirroring_keeps_the_answer(board in maze(AROUND_BOUNDARIES)) {
        let answer = parse(&board).solve();
        for other in [board.rotated_clockwise(), board.transposed(), board.mirrored_left_right()] {
            assert_eq!(parse(&other).solve(), answer);
        }
    }
}

#[test]
fn a_maze_has_one_start_one_exit_and_one_digit_times() {
    const FIRST: Pos = Pos::new(0, 0);
    const LAST: Pos = Pos::new(0, 2);
    let refusal = |text: &str| text.parse::<Maze>().unwrap_err();
    assert_eq!([refusal(""), refusal("T1")], [MazeError::NoStart, MazeError::NoExit]);
    assert!(matches!(refusal("TET"), MazeError::SecondStart { first: FIRST, second: LAST, .. }));
    assert!(matches!(refusal("ETE"), MazeError::SecondExit { first: FIRST, second: LAST, .. }));
    let slow = Grid::from_rows([[Cell::Start, Cell::Exit, Cell::Ice(10)]]).unwrap();
    assert!(matches!(Maze::new(&slow), Err(MazeError::BadTime { pos: LAST, time: 10, .. })));
}
