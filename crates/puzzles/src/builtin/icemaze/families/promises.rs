//! What the names in the test set promise of their mazes.

use grid_core::Grid;
use icemaze::Route;

use super::as_maze;
use crate::Draft;
use crate::builtin::icemaze::mistakes::solver::{Exit, Flaw, predict};
use crate::mistakes::Prediction;

fn route(cells: &Grid<u8>) -> Option<Route> {
    as_maze(cells).explain().route
}

pub(super) fn a_way_out(Draft { cells, .. }: &Draft) -> bool {
    as_maze(cells).solve().is_some()
}

pub(super) fn three_slides(Draft { cells, .. }: &Draft) -> bool {
    route(cells).is_some_and(|route| route.slides.len() >= 3)
}

pub(super) fn a_way_out_past_rocks_and_holes(Draft { cells, .. }: &Draft) -> bool {
    b"RH".iter().all(|cell| cells.as_slice().contains(cell))
        && route(cells).is_some_and(|route| route.slides.len() >= 2)
}

/// The fastest route has several slides, and another that misses one of its stops is as fast.
pub(super) fn tied_routes(Draft { cells, .. }: &Draft) -> bool {
    let Some(Route { time, slides, .. }) = route(cells) else { return false };
    let as_fast = Prediction::Answers(vec![time as i64]);
    slides.len() >= 3
        && slides[1..]
            .iter()
            .any(|slide| predict(Some(Flaw::Avoids(slide.from)), 0, cells) == as_fast)
}

/// A search that takes the fewest slides is wrong, in whatever order it tries them.
pub(super) fn a_fast_detour(Draft { cells, .. }: &Draft) -> bool {
    let (right, flaw) = (predict(None, 0, cells), Some(Flaw::BreadthFirst(Exit::BestTime)));
    (0..8).all(|style| predict(flaw, style, cells) != right)
}

/// A search that goes round a loop of time 0 does so before it gets out.
pub(super) fn a_free_loop(Draft { cells, .. }: &Draft) -> bool {
    (0..16).all(|style| predict(Some(Flaw::EqualTimeIsBetter), style, cells) == Prediction::NoEnd)
}
