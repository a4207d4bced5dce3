#![doc = include_str!("../README.md")]
//!
//! Start at [`Maze`], or at [`judge`] for the judge's text.
#![no_std]

extern crate alloc;

mod backward;
mod cell;
mod error;
mod explain;
pub mod judge;
mod lanes;
mod long_slides;
mod maze;
mod replay;
#[cfg(feature = "serde")]
mod serde_format;
mod solve;

pub use cell::Cell;
pub use error::MazeError;
pub use explain::{Explanation, Route, Slide};
pub use grid_core::{BitBoard, Direction, Grid, GridError, Pos, Size};
pub use maze::Maze;
pub use replay::{RouteError, RouteErrorKind};
