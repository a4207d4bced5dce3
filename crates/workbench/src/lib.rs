#![doc = include_str!("../README.md")]

mod any_puzzle;
mod diagnostic;
pub mod explain;
pub mod generate;
mod input;
mod palette;
mod puzzle;
pub mod puzzles;
pub mod stress;
mod validate;
pub mod words;

pub use any_puzzle::{AnyCase, AnyPuzzle};
pub use diagnostic::Diagnostic;
pub use input::{Event, Input};
pub use palette::Palette;
pub use puzzle::Puzzle;
