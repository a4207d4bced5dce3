#![doc = include_str!("../README.md")]
//!
//! Start at [`Maze`], or at [`judge`] for the judge's text.
#![no_std]

extern crate alloc;

mod backward;
mod cell;
mod explain;
pub mod judge;
mod lanes;
mod maze;
mod replay;
#[cfg(feature = "serde")]
mod serde_format;
mod shortcuts;
mod solve;

pub use cell::Cell;
pub use explain::{Explanation, Route, Slide};
pub use grid_core::{BitBoard, Direction, Grid, GridError, Pos, Size};
pub use maze::{Maze, MazeError};
pub use replay::{RouteError, RouteErrorKind};
