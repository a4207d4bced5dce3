//! The puzzles. Each folder holds all that this crate knows of one.

use crate::AnyPuzzle;

pub mod heist;
pub mod icemaze;

/// Every puzzle. The command line is made from this list.
pub const PUZZLES: &[&dyn AnyPuzzle] = &[&heist::Heist, &icemaze::IceMaze];

/// The puzzle with this `name`, or this number at the judge.
pub fn named(name: &str) -> Option<&'static dyn AnyPuzzle> {
    PUZZLES.iter().copied().find(|puzzle| puzzle.name() == name || puzzle.number() == name)
}
