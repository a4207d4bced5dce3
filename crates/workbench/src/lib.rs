#![doc = include_str!("../README.md")]

mod console;
mod diagnostic;
pub mod explain;
pub mod generate;
mod input;
mod puzzle;
mod solve;
pub mod stress;
mod validate;
mod words;

pub use console::{Console, Error, Status, Stream};
pub use heist::judge::Heist;
pub use icemaze::judge::IceMaze;
pub use puzzle::Puzzle;
pub use solve::solve;
pub use validate::validate;
