//! Why the answer is what it is.

use alloc::vec::Vec;
use core::fmt;

use grid_core::{BitBoard, Flood, Grid, Neighbours, Pos, flood};

use crate::walk::plan_walk;
use crate::{Building, Cell, Key, KeySet, Trip};

/// The answer for a building, with the reasons for it. Made by [`Building::explain`].
///
/// Every list of cells is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The most documents that can be taken.
    pub answer: usize,
    /// The stages in order. There is always a first stage.
    pub stages: Vec<Stage>,
    /// Trips that take every document and every new key within reach, stage by stage.
    ///
    /// The walk need not be the shortest, but each trip, and each dead end in one, collects a
    /// document or a new key.
    pub walk: Vec<Trip>,
    /// The documents that cannot be taken.
    pub missed: Vec<Missed>,
    /// Each single key that would raise the answer if held from the start, from `a` to `z`.
    pub missing_keys: Vec<MissingKey>,
    /// For each cell within reach, the index of the first stage that reaches it.
    stage_of: Grid<Option<u8>>,
}

impl Explanation {
    /// The index in [`stages`](Self::stages) of the first that reaches `pos`, if any does. Takes O(1).
    pub fn stage_at(&self, pos: Pos) -> Option<usize> {
        self.stage_of.get(pos)?.map(usize::from)
    }
}

/// What one more set of keys brings within reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stage {
    /// The keys that start it: for the first stage those held at the start, and for any other the
    /// new ones found in the stage before.
    pub keys: KeySet,
    /// The doors that can first be passed in it.
    pub doors: Vec<Pos>,
    /// The documents that can first be taken in it.
    pub documents: Vec<Pos>,
}

/// A document that cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Missed {
    /// Where it lies.
    pub at: Pos,
    /// Why it is out of reach.
    pub reason: Reason,
}

/// Why a document is out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// No set of keys would reach it.
    WalledIn,
    /// More keys would reach it.
    Locked,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WalledIn => "walled in",
            Self::Locked => "locked",
        })
    }
}

/// A key that would raise the answer if held from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MissingKey {
    /// The key.
    pub key: Key,
    /// By how many documents.
    pub documents: usize,
}

impl Building {
    /// The answer of [`solve`](Self::solve), with how to get it and why it is not higher.
    ///
    /// # Complexity
    ///
    /// O(cells) time and memory for each of at most 27 stages.
    ///
    /// ```
    /// use heist::{Building, KeySet, Reason};
    ///
    /// let building: Building = "*A*B*\n*$*$*\n****a".parse()?;
    /// let explanation = building.explain(KeySet::EMPTY);
    /// assert_eq!(explanation.answer, 1);
    /// assert_eq!(explanation.stages[1].keys.to_string(), "a");
    /// assert_eq!(explanation.missed[0].reason, Reason::Locked);
    /// assert_eq!(explanation.missing_keys[0].key.letter(), 'b');
    /// # Ok::<(), heist::BuildingError>(())
    /// ```
    pub fn explain(&self, keys: KeySet) -> Explanation {
        let cells = self.to_grid();
        let border = BitBoard::border(self.size());
        let (stages, stage_of) = stages(&cells, &border, keys);
        let answer = stages.iter().map(|stage| stage.documents.len()).sum();

        let with_every_key = flood(&self.open, Neighbours::Four, &border);
        let reason =
            |at| if with_every_key.contains(at) { Reason::Locked } else { Reason::WalledIn };
        let out_of_reach = self.documents.iter().filter(|&at| stage_of[at].is_none());
        let missed = collect_exactly(out_of_reach.map(|at| Missed { at, reason: reason(at) }));

        let held = stages.iter().fold(keys, |held, stage| held.union(stage.keys));
        let gain = |key| MissingKey { key, documents: self.solve(held.with(key)) - answer };
        let missing_keys =
            KeySet::ALL.difference(held).iter().map(gain).filter(|key| key.documents > 0).collect();

        let walk = plan_walk(&cells, &stage_of, stages.len(), &border, keys);
        Explanation { answer, stages, walk, missed, missing_keys, stage_of }
    }
}

/// The stages, and the index of the first to reach each cell.
fn stages(
    cells: &Grid<Cell>,
    border: &BitBoard,
    mut held: KeySet,
) -> (Vec<Stage>, Grid<Option<u8>>) {
    let floor =
        BitBoard::from_fn(cells.size(), |pos| !matches!(cells[pos], Cell::Wall | Cell::Door(_)));
    let mut flood = Flood::new(floor, Neighbours::Four);
    let (mut stages, mut stage_of) = (Vec::new(), Grid::new(cells.size(), None));
    let mut keys = held;
    loop {
        let before = flood.reached().clone();
        let opens = |cell: &Cell| matches!(cell, Cell::Door(key) if keys.contains(*key));
        flood.open(cells.iter().filter(|(_, cell)| opens(cell)).map(|(pos, _)| pos));
        flood.pour(border);

        let (new, mut found) = (flood.reached().difference(&before), KeySet::EMPTY);
        for pos in &new {
            stage_of[pos] = Some(stages.len() as u8);
            if let Cell::Key(key) = cells[pos] {
                found.insert(key);
            }
        }
        let doors = collect_exactly(new.iter().filter(|&pos| matches!(cells[pos], Cell::Door(_))));
        let documents = collect_exactly(new.iter().filter(|&pos| cells[pos] == Cell::Document));
        stages.push(Stage { keys, doors, documents });
        (keys, held) = (found.difference(held), held.union(found));
        if keys.is_empty() {
            return (stages, stage_of);
        }
    }
}

/// Counts first: a list that grows by doubling can take twice the memory that it needs.
fn collect_exactly<T>(items: impl Iterator<Item = T> + Clone) -> Vec<T> {
    let mut list = Vec::with_capacity(items.clone().count());
    list.extend(items);
    list
}
