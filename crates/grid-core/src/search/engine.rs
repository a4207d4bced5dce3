//! The loops behind Dijkstra's search and A*.
//!
//! They use *lazy deletion*, and keep no cost for each node. A node is queued once for each move into
//! it, settled when it first comes out, and skipped after that. So a board needs one bit a cell.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::closed::Closed;
use super::moves::sealed::Token;
use super::{Moves, Node, SearchError};
use crate::{Cost, MonotoneQueue};

/// A node, and the index in the trail of the node before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step<N> {
    pub(super) node: N,
    pub(super) previous: u32,
}

/// The `previous` of a source, and of every step in a search that keeps no trail.
pub(super) const NO_STEP: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Engine<N: Node, C> {
    /// Keyed by the cost so far plus the estimate.
    queue: MonotoneQueue<C, Step<N>>,
    closed: Closed<N::State>,
    /// The settled nodes in order, if the search was asked to keep them.
    pub(super) trail: Vec<Step<N>>,
    /// The nodes whose total did not fit.
    overflowed: Vec<N>,
}

impl<N: Node, C: Cost> Engine<N, C> {
    pub(super) fn new() -> Self {
        Self {
            queue: MonotoneQueue::new(),
            closed: Closed::new(),
            trail: Vec::new(),
            overflowed: Vec::new(),
        }
    }

    /// Calls `settle` with each node that `sources` reach, cheapest first, with its cost and the
    /// trail, until it breaks. With `TRAIL`, the node is then the last step of the trail.
    ///
    /// If it never breaks, nodes whose total did not fit may be left: see [`Self::reaches_after_overflow`].
    #[inline]
    pub(super) fn run<const TRAIL: bool, M: Moves<Node = N, Cost = C>, B>(
        &mut self,
        moves: &M,
        sources: impl IntoIterator<Item = N>,
        estimate: Option<impl Fn(N) -> C>,
        settle: impl FnMut(N, C, &[Step<N>]) -> ControlFlow<B>,
    ) -> Result<Option<B>, SearchError> {
        self.queue.clear();
        self.closed.reset(moves.size());
        self.trail.clear();
        self.overflowed.clear();
        match estimate {
            Some(estimate) => self.best_first::<TRAIL, _>(moves, sources, estimate, settle),
            None if M::cost_depends_only_on_target(Token) => {
                Ok(self.first_arrival::<TRAIL, _>(moves, sources, settle))
            }
            None => self.best_first::<TRAIL, _>(moves, sources, |_| C::default(), settle),
        }
    }

    /// A*, which is Dijkstra's search if the estimate is 0. A node is closed when it first leaves the
    /// queue.
    #[inline]
    fn best_first<const TRAIL: bool, B>(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        estimate: impl Fn(N) -> C,
        mut settle: impl FnMut(N, C, &[Step<N>]) -> ControlFlow<B>,
    ) -> Result<Option<B>, SearchError> {
        let Self { queue, closed, trail, overflowed } = self;
        for node in sources {
            if closed.bit_of(&node).is_some() {
                queue.push(estimate(node), Step { node, previous: NO_STEP });
            }
        }
        let mut consistent = true;
        while let Some((key, step)) = queue.pop() {
            if !closed.bit_of(&step.node).is_some_and(|bit| closed.insert(bit)) {
                continue;
            }
            let previous = if TRAIL { record(trail, step) } else { NO_STEP };
            let cost = key.minus(estimate(step.node));
            if let ControlFlow::Break(value) = settle(step.node, cost, trail) {
                return Ok(Some(value));
            }
            moves.for_each_move(
                step.node,
                #[inline(always)]
                |node, move_cost| {
                    let Some(bit) = closed.bit_of(&node) else { return };
                    match cost.plus(move_cost).and_then(|cost| cost.plus(estimate(node))) {
                        None => overflowed.push(node),
                        Some(next_key) if next_key < key => consistent = false,
                        Some(next_key) => {
                            queue.push_if(!closed.contains(bit), next_key, Step { node, previous });
                        }
                    }
                },
            );
            if !consistent {
                return Err(SearchError::InconsistentEstimate);
            }
        }
        Ok(None)
    }

    /// Dijkstra's search where every move into a node costs the same. Nodes are expanded cheapest
    /// first, so the first arrival at a node is the best, and it is closed as it enters the queue.
    #[inline]
    fn first_arrival<const TRAIL: bool, B>(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        mut settle: impl FnMut(N, C, &[Step<N>]) -> ControlFlow<B>,
    ) -> Option<B> {
        let Self { queue, closed, trail, overflowed } = self;
        for node in sources {
            if closed.bit_of(&node).is_some_and(|bit| closed.insert(bit)) {
                queue.push(C::default(), Step { node, previous: NO_STEP });
            }
        }
        while let Some((cost, step)) = queue.pop() {
            let previous = if TRAIL { record(trail, step) } else { NO_STEP };
            if let ControlFlow::Break(value) = settle(step.node, cost, trail) {
                return Some(value);
            }
            moves.for_each_move(
                step.node,
                #[inline(always)]
                |node, move_cost| {
                    let Some(bit) = closed.bit_of(&node) else { return };
                    // Most moves lead to a closed node here, so a branch beats a conditional push.
                    if closed.contains(bit) {
                        return;
                    }
                    let Some(total) = cost.plus(move_cost) else { return overflowed.push(node) };
                    closed.insert(bit);
                    queue.push_if(true, total, Step { node, previous });
                },
            );
        }
        None
    }

    /// After a run to the end: whether a `wanted` node can be reached at a total that does not fit.
    ///
    /// Costs no longer matter here, only reach. This is what tells an overflow from "no path".
    #[cold]
    pub(super) fn reaches_after_overflow(
        &mut self,
        moves: &impl Moves<Node = N>,
        mut wanted: impl FnMut(N) -> bool,
    ) -> bool {
        while let Some(node) = self.overflowed.pop() {
            if self.closed.bit_of(&node).is_some_and(|bit| self.closed.insert(bit)) {
                if wanted(node) {
                    return true;
                }
                moves.for_each_move(node, |next, _| self.overflowed.push(next));
            }
        }
        false
    }
}

/// Adds `step` to the trail, and returns its index.
#[inline(always)]
fn record<N>(trail: &mut Vec<Step<N>>, step: Step<N>) -> u32 {
    assert!(trail.len() < NO_STEP as usize, "too many nodes to keep a trail of");
    trail.push(step);
    (trail.len() - 1) as u32
}
