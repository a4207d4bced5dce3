#![doc = include_str!("../README.md")]
//!
//! Start at [`Building`], or at [`judge`] for the judge's text.
#![no_std]

extern crate alloc;

mod building;
mod cell;
mod explain;
pub mod judge;
mod keys;
mod replay;
#[cfg(feature = "serde")]
mod serde_format;
mod solve;
mod walk;

pub use building::{Building, BuildingError, Case};
pub use cell::Cell;
pub use explain::{Explanation, Missed, MissingKey, Reason, Stage};
pub use grid_core::{BitBoard, Direction, Grid, GridError, Pos, Size};
pub use keys::{Key, KeySet, KeySetIter, ParseKeysError};
pub use replay::{Haul, WalkError, WalkErrorKind};
pub use walk::Trip;
