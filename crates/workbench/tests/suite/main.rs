//! The reader's properties, the generators, and the stress test on solvers with planted mistakes.

mod catalogue;
mod describing;
mod generating;
mod grading;
mod planted;
mod reading;
mod stressing;
mod testing;
mod viewing;

use gridsolve_workbench::Puzzle;
use gridsolve_workbench::generate::Shape;

/// What `gridsolve generate` prints for this family and seed.
fn input_of(puzzle: &Puzzle, family: &str, shape: Shape, seed: u64) -> Vec<u8> {
    puzzle.generator(Some(family), shape).unwrap().pieces(seed).flatten().collect()
}

/// Set `STRESS_SEEDS` to try more seeds, after changing the families, the catalogue or the shrinker.
fn seeds() -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("STRESS_SEEDS").map_or(2, |seeds| seeds.parse().unwrap())
}
