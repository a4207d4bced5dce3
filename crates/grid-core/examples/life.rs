//! Conway's Game of Life on a board that wraps: a glider leaves at one corner, and comes back at the other.

use grid_core::{BitBoard, Direction, GridError, Neighbours};

const GLIDER: &str = "\
.#....
..#...
###...
......
......
......";

fn main() -> Result<(), GridError> {
    let mut board: BitBoard = GLIDER.parse()?;
    let mut expected = board.clone();
    for generation in 1..=24 {
        board = board.evolved_wrapping(Neighbours::Eight, |is_alive, neighbours| {
            matches!((is_alive, neighbours), (true, 2) | (_, 3))
        });

        // Every four generations, the glider is one cell further down and right.
        if generation % 4 == 0 {
            expected.shift_wrapping(Direction::Down, 1);
            expected.shift_wrapping(Direction::Right, 1);
            assert_eq!(board, expected);
            println!("Generation {generation}:\n{board}\n");
        }
    }
    Ok(())
}
