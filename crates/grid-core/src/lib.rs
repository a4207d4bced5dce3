#![doc = include_str!("../README.md")]
//!
//! # Where to find what
//!
//! | To | Use |
//! |---|---|
//! | hold a set of cells, or a value for each | [`BitBoard`], [`Grid`] |
//! | name a cell, a size or a direction | [`Pos`], [`Size`], [`Direction`], [`Direction8`], [`Neighbours`] |
//! | list the cells nearby | [`Size::neighbours`], [`Size::within`] |
//! | shift a board, count neighbours, or run an automaton | [`BitBoard::shift`], [`BitBoard::neighbour_counts`], [`BitBoard::evolved`] |
//! | find regions, with their areas and perimeters | [`components`], [`regions`] |
//! | find what can be reached | [`flood`], [`Flood`] to resume, [`flood_by`] with your own moves |
//! | do that with doors and keys | [`LabelFlood`] on a [`LabelBoard`] |
//! | find the fewest steps | [`bfs`], [`bfs_distances`]; [`bfs_by`], [`bfs_distances_by`] with your own moves |
//! | find the least cost | [`dijkstra`], [`astar`], [`dijkstra_costs`] |
//! | cross a game map fast, eight ways with √2 diagonals | [`OctileSearch`] on an [`OctileMap`] |
//! | use a rounded or inflated estimate | [`astar_relaxed`] |
//! | list or count all the best paths | [`dijkstra_paths`] |
//! | lead many walkers to the same goals | [`flow_field`] |
//! | say what a move costs | [`cell_costs`], [`moves_from_fn`], [`steps_from_fn`], [`Moves`], [`FloatCost`] |
//! | carry a heading or keys | [`moves_from_fn`], [`Node`] |
//! | search many times, for a cost alone, or within a range | [`Bfs`], [`Search`] |
//! | order events by time | [`MonotoneQueue`] |
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bfs;
mod bitboard;
mod builder;
mod components;
mod cost;
mod error;
mod float_cost;
mod flood;
mod geometry;
mod grid;
mod labels;
// Its regions are labelled by whichever thread gets there first, which takes an atomic exchange.
#[cfg(target_has_atomic = "32")]
mod octile;
mod queue;
mod search;
#[cfg(feature = "serde")]
mod serde_format;
mod simd;
pub mod text;
mod tile;
mod worklist;

pub use bfs::{Bfs, bfs, bfs_distances};
pub use bitboard::{BitBoard, Cells};
pub use components::{Components, components, regions};
pub use cost::Cost;
pub use error::GridError;
pub use float_cost::FloatCost;
pub use flood::{Flood, LabelFlood, flood};
pub use geometry::{Direction, Direction8, Neighbours, Pos, Size};
pub use grid::{Grid, GridIter};
pub use labels::LabelBoard;
#[cfg(target_has_atomic = "32")]
pub use octile::{OctileMap, OctilePath, OctileSearch};
pub use queue::MonotoneQueue;
pub use search::{
    BestPaths, CellCosts, CountError, FlowField, Moves, Node, Path, Search, SearchError, Visit,
    astar, astar_relaxed, bfs_by, bfs_distances_by, cell_costs, dijkstra, dijkstra_costs,
    dijkstra_paths, dijkstra_paths_until, flood_by, flow_field, moves_from_fn, steps_from_fn,
};

/// What the readers and builders of the gridsolve crates need, and their tests.
///
/// Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::builder::{BoardBuilder, Legend};
    #[cfg(all(debug_assertions, feature = "std"))]
    pub use crate::flood::counter::flood_visits;
    pub use crate::simd::{Backend, ByteClass, ByteSet};
    pub use crate::text::audit::{Audit, Rule, Violation};
    pub use crate::text::format::{Format, Rows, Side, reserve_towards};
    pub use crate::text::line::Line;
    pub use crate::text::scanner::{Mark, Scanner};
}
