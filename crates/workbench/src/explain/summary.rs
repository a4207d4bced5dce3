//! What the text and the picture both say, and both draw.

use grid_core::{BitBoard, Direction, Neighbours, Pos, Size};
use heist::{KeySet, Trip};
use icemaze::{Cell, Maze};

use crate::words::{count, listed};

pub(super) fn heist_headline(number: u64, explanation: &heist::Explanation) -> String {
    match explanation.answer + explanation.missed.len() {
        0 => format!("Case {number}: the answer is 0, as there are no documents."),
        all => format!(
            "Case {number}: the thief takes {} of {}.",
            explanation.answer,
            count(all, "document")
        ),
    }
}

/// "no keys", "key a", "keys a and b".
pub(super) fn keys_in_words(keys: KeySet) -> String {
    match keys.len() {
        0 => "no keys".into(),
        1 => format!("key {keys}"),
        2..=4 => format!("keys {}", listed(keys.iter())),
        _ => format!("keys {keys}"),
    }
}

/// Each step of a trip: where it starts, and which way it goes.
pub(super) fn steps(trip: &Trip) -> impl Iterator<Item = (Pos, Direction)> {
    trip.moves
        .iter()
        .scan(trip.enter, |at, &step| Some((std::mem::replace(at, at.step(step)?), step)))
}

/// The way in to a building of `size` through the border cell `enter`.
pub(super) fn inwards(size: Size, enter: Pos) -> Direction {
    let comes_from_outside =
        |direction: &Direction| size.step(enter, direction.opposite()).is_none();
    let preferred =
        [Direction::Down, Direction::Up, Direction::Right].into_iter().find(comes_from_outside);
    preferred.unwrap_or(Direction::Left)
}

pub(super) fn maze_headline(explanation: &icemaze::Explanation) -> String {
    match &explanation.route {
        Some(route) => format!(
            "The fastest way out takes time {}, in {}.",
            route.time,
            count(route.slides.len(), "slide")
        ),
        None => "There is no way out, so the answer is -1.".into(),
    }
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

/// The `stops`, and the cells that slides from one to another pass over.
pub(super) fn ice_within_reach(maze: &Maze, stops: &BitBoard) -> BitBoard {
    let mut reached = stops.clone();
    let cell = |pos: Pos, direction| maze.get(pos.step(direction)?);
    for (end, direction) in
        stops.iter().flat_map(|end| Direction::ALL.map(|direction| (end, direction)))
    {
        if cell(end, direction) == Some(Cell::Rock) {
            let behind = std::iter::successors(Some(end), |pos| pos.step(direction.opposite()));
            let ice: Vec<Pos> = behind
                .take_while(|&pos| matches!(maze.get(pos), Some(Cell::Ice(_) | Cell::Start)))
                .collect();
            let farthest_stop = ice.iter().rposition(|&pos| stops.contains(pos)).unwrap_or(0);
            reached.extend(ice[..farthest_stop].iter().copied());
        }
    }
    reached
}
