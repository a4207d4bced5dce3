//! A* for any estimate.
//!
//! If an estimate is not consistent, keys can fall, and a cheaper way to a node can turn up after the
//! node was expanded. So this loop has a binary heap and a cost for each node, and *reopens* such a node.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use super::engine::Engine;
use super::numbering::Numbering;
use super::trail::{Step, Trail};
use super::{Moves, Node, Path, Search, SearchError};
use crate::Cost;

/// Like [`astar`](crate::astar), but for any `estimate`: rounded, inflated or not consistent.
///
/// It finds a path whenever there is one, and reports that path's true cost. How good the path is
/// depends on how the estimate compares with the least cost that is left from each node:
///
/// | If the estimate is never more than | the path costs at most |
/// |---|---|
/// | that cost | the least cost |
/// | that cost plus `e`, as after rounding up | the least cost plus `e` |
/// | `w` times that cost, for `w` ≥ 1 (*weighted A\**) | `w` times the least cost |
///
/// An inflated estimate often finds a path much sooner. [`Search::astar_relaxed`] reuses its buffers.
///
/// # Complexity
///
/// O(log nodes) time for each move that it looks at. A node is expanded again whenever a cheaper way to
/// it turns up. With a consistent estimate that never happens, but with a wild one it can happen
/// exponentially often. Memory is O(1) each time that a node's cost falls, plus layers as for a
/// [`Search`], here of four bits a cell and on boards of up to 2²⁷ cells.
///
/// # Errors
///
/// [`SearchError::Overflow`] if there is a path, but none whose cost fits the cost type.
///
/// # Panics
///
/// If the search has to hold 2³² − 1 nodes.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, Size, astar_relaxed, cell_costs};
///
/// let tolls = Grid::new(Size::new(50, 50), 1_u32);
/// let moves = cell_costs(&tolls, Neighbours::Eight, |&toll| Some(toll));
/// let goal = Pos::new(30, 40);
/// // A diagonal step costs 1, so the straight line is up to √2 times too long.
/// let line = |pos: Pos| (pos.row as f64 - 30.0).hypot(pos.col as f64 - 40.0) as u32;
/// let path = astar_relaxed(&moves, [Pos::new(0, 0)], line, |pos| pos == goal)?.unwrap();
/// assert!((40..=56).contains(&path.cost));
/// # Ok::<(), grid_core::SearchError>(())
/// ```
pub fn astar_relaxed<N: Node, C: Cost>(
    moves: &impl Moves<Node = N, Cost = C>,
    sources: impl IntoIterator<Item = N>,
    estimate: impl Fn(N) -> C,
    is_goal: impl FnMut(N) -> bool,
) -> Result<Option<Path<N, C>>, SearchError> {
    let mut search = Search::new();
    let found = search.astar_relaxed(moves, sources, estimate, is_goal)?.is_some();
    Ok(found.then_some(search.path))
}

impl<N: Node, C: Cost> Engine<N, C> {
    /// The cost of a path to a goal, which is then the last step of the trail. With `CHECK`, an estimate
    /// that is not consistent is an error.
    pub(super) fn reopening<const CHECK: bool>(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        estimate: impl Fn(N) -> C,
        mut is_goal: impl FnMut(N) -> bool,
    ) -> Result<Option<C>, SearchError> {
        let size = moves.size();
        self.reset(size);
        let Self { trail, overflowed, inconsistent_move, reopening: open, .. } = self;
        open.numbers.reset(size);
        open.costs.clear();
        open.heap.clear();
        // An estimate that is too high must not make a path overflow whose cost fits.
        let key_of = |node, cost: C| cost.plus(estimate(node)).unwrap_or(C::LARGEST_COST);
        for node in sources {
            open.offer(Step::source(node), C::default(), key_of, trail);
        }
        while let Some(Candidate { key: Reverse(key), cost, step: previous, .. }) = open.pop() {
            let from = trail[previous as usize].node;
            if is_goal(from) {
                trail.truncate(previous as usize + 1);
                return Ok(Some(cost));
            }
            moves.for_each_move(from, |node, move_cost| {
                let Some(total) = cost.plus(move_cost) else { return overflowed.push(node) };
                if CHECK && size.contains(node.pos()) && key.clearly_above(key_of(node, total)) {
                    *inconsistent_move = Some((from, node));
                }
                open.offer(Step { node, previous }, total, key_of, trail);
            });
            if inconsistent_move.is_some() {
                return Err(SearchError::InconsistentEstimate);
            }
        }
        self.check_overflow(moves, is_goal).map(|()| None)
    }
}

/// The open nodes, and the least cost so far of every node that was met.
#[derive(Clone)]
pub(super) struct Reopening<N: Node, C> {
    numbers: Numbering<N::State>,
    /// By number.
    costs: Vec<C>,
    heap: BinaryHeap<Candidate<C>>,
}

impl<N: Node, C: Cost> Reopening<N, C> {
    pub(super) fn new() -> Self {
        Self { numbers: Numbering::new(), costs: Vec::new(), heap: BinaryHeap::new() }
    }

    /// Opens the node of `step`, unless it is off the board or was reached as cheaply before.
    #[inline(always)]
    fn offer(&mut self, step: Step<N>, cost: C, key_of: impl Fn(N, C) -> C, trail: &mut Trail<N>) {
        let Some(number) = self.numbers.add(&step.node) else { return };
        match self.costs.get_mut(number) {
            None => self.costs.push(cost),
            Some(least) if least.clearly_above(cost) => *least = cost,
            Some(_) => return,
        }
        let key = Reverse(key_of(step.node, cost));
        self.heap.push(Candidate { key, cost, step: trail.record(step), number: number as u32 });
    }

    /// Removes the most promising candidate that no cheaper one has replaced.
    #[inline]
    fn pop(&mut self) -> Option<Candidate<C>> {
        loop {
            let candidate = self.heap.pop()?;
            if candidate.cost == self.costs[candidate.number as usize] {
                return Some(candidate);
            }
        }
    }
}

/// The greatest has the smallest key, and of those has come farthest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<C> {
    /// The cost plus the estimate.
    key: Reverse<C>,
    cost: C,
    /// Its index in the trail.
    step: u32,
    number: u32,
}
