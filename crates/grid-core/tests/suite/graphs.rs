//! Small random graphs on a board, and Bellman-Ford as their oracle.

use std::collections::BTreeMap;
use std::ops::Range;

use grid_core::{Moves, Path, Pos, Size};
use proptest::prelude::*;
use proptest::sample::select;

pub(crate) type Place = (Pos, bool);

/// One-way moves between any nodes. Some are repeated, lead nowhere, or leave the board.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) size: Size,
    pub(crate) moves: Vec<(Place, Place, u64)>,
    pub(crate) sources: Vec<Place>,
    pub(crate) goals: Vec<Pos>,
}

impl Moves for Graph {
    type Node = Place;
    type Cost = u64;

    fn size(&self) -> Size {
        self.size
    }

    fn for_each_move(&self, from: Place, mut visit: impl FnMut(Place, u64)) {
        self.moves.iter().filter(|m| m.0 == from).for_each(|&(_, to, cost)| visit(to, cost));
    }
}

/// A graph on 2×3 cells in the last corner of a board, which may be far too large to store.
pub(crate) fn graph(costs: Range<u64>) -> impl Strategy<Value = Graph> {
    let sizes = [(2, 3), (5, 66), (1 << 20, 1 << 20), (usize::MAX, usize::MAX)];
    select(sizes.to_vec()).prop_flat_map(move |(rows, cols)| {
        let cell = (rows - 2..rows, cols - 3..=cols).prop_map(Pos::from);
        let place = (cell.clone(), any::<bool>());
        let moves = prop::collection::vec((place.clone(), place.clone(), costs.clone()), 0..70);
        let ends = (prop::collection::vec(place, 1..4), prop::collection::vec(cell, 1..3));
        (moves, ends).prop_map(move |(moves, (sources, goals))| Graph {
            size: Size::new(rows, cols),
            moves,
            sources,
            goals,
        })
    })
}

impl Graph {
    pub(crate) fn is_small(&self) -> bool {
        self.size.rows < 100
    }

    pub(crate) fn is_goal(&self, (pos, _): Place) -> bool {
        self.goals.contains(&pos)
    }

    /// The same graph with each cost changed.
    pub(crate) fn with_costs(&self, change: impl Fn(u64) -> u64) -> Self {
        let moves = self.moves.iter().map(|&(from, to, cost)| (from, to, change(cost))).collect();
        Self { moves, ..self.clone() }
    }

    /// The least cost of each node that can be reached from `sources`.
    pub(crate) fn costs_from(&self, sources: &[Place]) -> BTreeMap<Place, u64> {
        let on_board = |place: &Place| self.size.contains(place.0);
        let mut costs: BTreeMap<_, _> =
            sources.iter().copied().filter(on_board).map(|source| (source, 0)).collect();
        for _ in 0..12 {
            for &(from, to, cost) in self.moves.iter().filter(|m| on_board(&m.1)) {
                if let Some(total) = costs.get(&from).map(|before| before + cost) {
                    costs.entry(to).and_modify(|old| *old = total.min(*old)).or_insert(total);
                }
            }
        }
        costs
    }

    /// The least cost from `sources` to a goal.
    pub(crate) fn cost_to_goal(&self, sources: &[Place]) -> Option<u64> {
        let costs = self.costs_from(sources).into_iter();
        costs.filter(|&(place, _)| self.is_goal(place)).map(|(_, cost)| cost).min()
    }

    /// The cost of walking along `nodes`, which must start on a source and follow the moves.
    #[track_caller]
    pub(crate) fn walk(&self, nodes: &[Place]) -> u64 {
        assert!(self.sources.contains(&nodes[0]));
        let cheapest = |step: &[Place]| {
            let moves = self.moves.iter().filter(|m| [m.0, m.1] == step);
            moves.map(|m| m.2).min().expect("there is such a move")
        };
        nodes.windows(2).map(cheapest).sum()
    }

    /// The cost of `path`, which must be true, and must lead to a goal.
    #[track_caller]
    pub(crate) fn checked_cost(&self, path: &Path<Place, u64>) -> u64 {
        assert!(self.is_goal(*path.nodes.last().unwrap()));
        assert_eq!(self.walk(&path.nodes), path.cost);
        path.cost
    }
}
