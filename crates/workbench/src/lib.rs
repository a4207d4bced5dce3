#![doc = include_str!("../README.md")]

mod any_puzzle;
mod diagnostic;
pub mod explain;
pub mod generate;
mod input;
pub mod judge;
pub mod mistakes;
mod palette;
mod puzzle;
pub mod puzzles;
mod sorting;
pub mod stress;
pub mod testing;
mod tidy;
mod validate;
pub mod view;
pub mod words;

pub use any_puzzle::{AnyCase, AnyPuzzle};
pub use diagnostic::Diagnostic;
pub use input::{Event, Input};
pub use palette::Palette;
pub use puzzle::Puzzle;
pub use tidy::Tidied;
