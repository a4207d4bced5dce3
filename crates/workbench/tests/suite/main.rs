//! The reader's properties, the generators, and the stress test on faulty solvers.

mod faulty;
mod generating;
mod reading;
mod stressing;

use gridsolve_workbench::AnyPuzzle;
use gridsolve_workbench::generate::Shape;

/// What `gridsolve generate` prints for this family and seed.
fn input_of(puzzle: &dyn AnyPuzzle, family: &str, shape: Shape, seed: u64) -> Vec<u8> {
    puzzle.generator(Some(family), shape).unwrap().pieces(seed).flatten().collect()
}
