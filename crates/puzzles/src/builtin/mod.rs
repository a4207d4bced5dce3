//! The built-in puzzles. Each folder holds all that this crate knows of one.

mod heist;
mod icemaze;

pub use self::heist::HEIST;
pub use self::icemaze::ICE_MAZE;
use crate::{Input, Puzzle};

/// Every puzzle. The command line is made from this list.
pub static PUZZLES: [&Puzzle; 2] = [&HEIST, &ICE_MAZE];

/// The input that messages call `name`. If it `is_typed`, nothing waits for text after its end.
pub fn input<'a>(
    name: impl Into<String>,
    source: impl std::io::Read + 'a,
    is_typed: bool,
) -> Input<'a> {
    Input::new(name.into(), source, is_typed, PUZZLES.map(|puzzle| &puzzle.format).into())
}

/// The puzzle with this `name`, or this number at the judge.
pub fn named(name: &str) -> Option<&'static Puzzle> {
    PUZZLES.into_iter().find(|puzzle| puzzle.name == name || puzzle.number == name)
}
