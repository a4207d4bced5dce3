//! The reader's properties, the families and the games.

mod generating;
mod reading;
mod viewing;

use gridsolve_inputs::Shape;
use gridsolve_puzzles::Puzzle;

/// What `gridsolve generate` prints for this family and seed.
fn input_of(puzzle: &Puzzle, family: &str, shape: Shape, seed: u64) -> Vec<u8> {
    puzzle.generator(Some(family), shape).unwrap().pieces(seed).flatten().collect()
}
