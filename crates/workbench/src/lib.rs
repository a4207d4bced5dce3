#![doc = include_str!("../README.md")]

mod console;
mod diagnostic;
mod input;
mod puzzle;
mod solve;
mod validate;

pub use console::{Console, Error, Status, Stream};
pub use heist::judge::Heist;
pub use icemaze::judge::IceMaze;
pub use puzzle::Puzzle;
pub use solve::solve;
pub use validate::validate;
