//! What the text and the picture both say.

use grid_core::{BitBoard, Neighbours};
use gridsolve_judge::words::count;
use icemaze::{Cell, Explanation, Maze, Slide};

pub(super) const QUESTION: &str = "How soon can she slide from the start to the exit?";

pub(super) fn headline(explanation: &Explanation) -> String {
    match &explanation.route {
        Some(route) => format!(
            "The fastest way out takes time {}, in {}.",
            route.time,
            count(route.slides.len(), "slide")
        ),
        None => "There is no way out, so the answer is -1.".into(),
    }
}

pub(super) fn slide_in_words(
    maze: &Maze,
    &Slide { direction, from, to, time, .. }: &Slide,
) -> String {
    let end = if to == maze.exit() { "the exit at " } else { "" };
    format!("Slide {direction} from {from} to {end}{to}, in time {time}.")
}

/// Why a maze has no way out, given the `stops` that she can get to.
pub(super) fn why_no_way_out(maze: &Maze, stops: &BitBoard) -> String {
    let is_obstacle = |pos| matches!(maze.get(pos), Some(Cell::Rock | Cell::Hole));
    if maze.size().neighbours(maze.exit(), Neighbours::Four).all(is_obstacle) {
        "The exit has no ice next to it, so no slide can reach it.".into()
    } else if stops.count() == 1 {
        "She cannot leave the start: each way is blocked by a rock, or ends in a hole or over the edge.".into()
    } else {
        format!(
            "She can come to rest on {} cells, and from none of them does clear ice lead straight to the exit.",
            stops.count()
        )
    }
}
