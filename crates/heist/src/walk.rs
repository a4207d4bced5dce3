//! Planning a walk that takes every document within reach.
//!
//! First, a search finds a shortest way from the border to each cell, which never steps back to an
//! earlier stage. So the way to a cell needs no key that is found after that cell's stage begins. These
//! ways form trees. Each stage walks depth first over the branches that lead to its documents and keys,
//! and drops the branches where it collects nothing new.

use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;

use grid_core::{BitBoard, Direction, Grid, Neighbours, Pos, Search, steps_from_fn};

use crate::{Cell, KeySet};

/// One visit to the building: in at a border cell, and out at the border cell where the moves end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    /// The border cell by which he enters.
    pub enter: Pos,
    /// His steps from there. There are none if that cell is all that he came for.
    pub moves: Vec<Direction>,
}

pub(crate) fn plan_walk(
    cells: &Grid<Cell>,
    stage_of: &Grid<Option<u8>>,
    stages: usize,
    border: &BitBoard,
    keys: KeySet,
) -> Vec<Trip> {
    let (size, way_in) = (cells.size(), ways_in(stage_of, border));
    let mut planner = Planner { cells, stage_of, way_in, marked_in: Grid::new(size, None), keys };
    let mut walk: Vec<Trip> = Vec::new();
    for stage in (0..).take(stages) {
        let is_an_item = |&pos: &Pos| {
            stage_of[pos] == Some(stage) && matches!(cells[pos], Cell::Document | Cell::Key(_))
        };
        let items = size.positions().filter(is_an_item);
        let entrances =
            BitBoard::from_cells(size, items.filter_map(|pos| planner.mark_way_to(pos, stage)));
        // On a thin board nearly every cell is an entrance, and the list must not grow to twice that.
        walk.reserve_exact(entrances.count());
        let last_used =
            walk.last().map(|trip| trip.enter).filter(|&enter| entrances.contains(enter));
        for enter in
            last_used.into_iter().chain(entrances.iter().filter(|&it| Some(it) != last_used))
        {
            match (planner.tour(enter, stage), walk.last_mut()) {
                (Some(next), Some(last)) if last.enter == enter => last.continue_with(&next.moves),
                (next, _) => walk.extend(next),
            }
        }
    }
    walk
}

impl Trip {
    /// Adds the `moves` of a trip through the same entrance. He stays inside, and goes back only as far
    /// as the two ways share.
    fn continue_with(&mut self, moves: &[Direction]) {
        let pairs = self.moves.iter().rev().zip(moves);
        let shared = pairs.take_while(|&(out, back_in)| out.opposite() == *back_in).count();
        self.moves.truncate(self.moves.len() - shared);
        self.moves.extend_from_slice(&moves[shared..]);
    }
}

/// For each cell within reach that is not on the border, the last step of the way to it.
fn ways_in(stage_of: &Grid<Option<u8>>, border: &BitBoard) -> Grid<Option<Direction>> {
    let size = stage_of.size();
    let steps_from = |from: Pos| {
        let around = size.neighbours(from, Neighbours::Four);
        around.filter(move |&to| stage_of[to] >= stage_of[from] && !border.contains(to))
    };
    let steps = steps_from_fn(size, steps_from);
    // A thin board is all border, and the search need not queue the cells that lead nowhere.
    let entrances =
        border.iter().filter(|&pos| stage_of[pos].is_some() && steps_from(pos).next().is_some());
    let mut way_in = Grid::new(size, None);
    // `bfs_visit` would find ways as short, but break ties differently and so change the walks.
    let outcome = Search::new().visit(&steps, entrances, |visit| {
        way_in[visit.node] = visit.previous.and_then(|from| Direction::between(from, visit.node));
        ControlFlow::<()>::Continue(())
    });
    outcome.expect("a way is no longer than the building has cells");
    way_in
}

struct Planner<'a> {
    cells: &'a Grid<Cell>,
    stage_of: &'a Grid<Option<u8>>,
    way_in: Grid<Option<Direction>>,
    /// The last stage that needs this cell on the way to a document or key.
    marked_in: Grid<Option<u8>>,
    /// The keys held at this point of the walk.
    keys: KeySet,
}

/// A cell on the way from the entrance to the current cell of a tour. That way can be half the board.
struct Stop {
    /// How many directions have been tried from here.
    tried: u8,
    /// Whether anything was collected here or beyond.
    collected: bool,
}

impl Planner<'_> {
    /// Marks the way to a document or key. Returns its entrance, unless it joins a way that is
    /// marked already.
    fn mark_way_to(&mut self, mut pos: Pos, stage: u8) -> Option<Pos> {
        if matches!(self.cells[pos], Cell::Key(key) if self.keys.contains(key)) {
            return None;
        }
        while self.marked_in[pos].replace(stage) != Some(stage) {
            match self.way_in[pos] {
                Some(step) => pos = pos.step(step.opposite())?,
                None => return Some(pos),
            }
        }
        None
    }

    /// Walks over the marked ways from one entrance, depth first.
    fn tour(&mut self, enter: Pos, stage: u8) -> Option<Trip> {
        let (mut moves, mut at) = (Vec::new(), enter);
        let mut stops = vec![self.arrive(enter, stage)];
        loop {
            let stop = stops.last_mut()?;
            if let Some(&step) = Direction::ALL.get(usize::from(stop.tried)) {
                stop.tried += 1;
                let is_marked =
                    |&to: &Pos| self.marked_in[to] == Some(stage) && self.way_in[to] == Some(step);
                if let Some(to) = self.cells.size().step(at, step).filter(is_marked) {
                    at = to;
                    moves.push(step);
                    stops.push(self.arrive(to, stage));
                }
                continue;
            }
            let Stop { collected, .. } = stops.pop()?;
            let (Some(step), Some(back)) = (self.way_in[at], stops.last_mut()) else {
                return collected.then_some(Trip { enter, moves });
            };
            at = at.step(step.opposite())?;
            back.collected |= collected;
            if collected {
                moves.push(step.opposite());
            } else {
                // Its key was found elsewhere first. The steps beyond this one are undone already.
                moves.pop();
            }
        }
    }

    fn arrive(&mut self, pos: Pos, stage: u8) -> Stop {
        let collected = match self.cells[pos] {
            Cell::Document => self.stage_of[pos] == Some(stage),
            Cell::Key(key) => self.keys.insert(key),
            _ => false,
        };
        Stop { tried: 0, collected }
    }
}
