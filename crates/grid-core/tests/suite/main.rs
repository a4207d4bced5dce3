//! Every board operation against plain booleans, and every search against `pathfinding`.

mod api;
mod boards;
mod geometry;
mod labels;
mod queue;
mod reach;
mod reuse;
#[cfg(feature = "serde")]
mod stored;
mod strategies;
mod weighted;
mod whole_boards;
