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
    let (first, second) = (Pos::new(0, 0), Pos::new(0, 2));
    assert_eq!("".parse::<Maze>(), Err(MazeError::NoStart));
    assert_eq!("T1".parse::<Maze>(), Err(MazeError::NoExit));
    assert_eq!("TET".parse::<Maze>(), Err(MazeError::SecondStart { first, second }));
    assert_eq!("ETE".parse::<Maze>(), Err(MazeError::SecondExit { first, second }));
    let slow = Grid::from_rows([[Cell::Start, Cell::Exit, Cell::Ice(10)]]).unwrap();
    assert_eq!(Maze::new(&slow), Err(MazeError::BadTime { pos: second, time: 10 }));
}
