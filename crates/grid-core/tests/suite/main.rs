//! Every board operation against plain booleans, and every search against `pathfinding`.

mod api;
mod boards;
mod labels;
mod point_to_point;
mod queue;
mod reach;
mod reuse;
#[cfg(feature = "serde")]
mod stored;
mod strategies;
mod weighted;
