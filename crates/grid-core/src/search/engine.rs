//! The one loop behind Dijkstra's search and A*.
//!
//! It keeps no cost for each node. A node is queued once for each way into it, settled when it first
//! comes out, and skipped after that. So the memory for a board is one bit a cell.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::closed::Closed;
use super::moves::sealed::Token;
use super::{Moves, Node, SearchError};
use crate::{Cost, MonotoneQueue};

/// A node, and the place in the trail of the node before it.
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
    /// If it never breaks, nodes whose total did not fit may be left: see [`Self::beyond`].
    #[inline]
    pub(super) fn run<const TRAIL: bool, M: Moves<Node = N, Cost = C>, B>(
        &mut self,
        moves: &M,
        sources: impl IntoIterator<Item = N>,
        estimate: Option<impl Fn(N) -> C>,
        mut settle: impl FnMut(N, C, &[Step<N>]) -> ControlFlow<B>,
    ) -> Result<Option<B>, SearchError> {
        let Self { queue, closed, trail, overflowed } = self;
        queue.clear();
        closed.reset(moves.size());
        trail.clear();
        overflowed.clear();

        // Nodes are expanded in order of cost. If every way into a node costs the same, the first is
        // the best, and the node can be closed as it is queued. An estimate upsets that order.
        let close_early = M::cost_is_in_the_node(Token) && estimate.is_none();
        let estimate = |node| estimate.as_ref().map_or(C::default(), |estimate| estimate(node));

        for node in sources {
            if let Some(bit) = closed.bit_of(&node)
                && (!close_early || closed.insert(bit))
            {
                queue.push(estimate(node), Step { node, previous: NO_STEP });
            }
        }
        let mut consistent = true;
        while let Some((key, step)) = queue.pop() {
            if !close_early && !closed.bit_of(&step.node).is_some_and(|bit| closed.insert(bit)) {
                continue;
            }
            let mut previous = NO_STEP;
            if TRAIL {
                assert!(trail.len() < NO_STEP as usize, "too many nodes to keep a trail of");
                previous = trail.len() as u32;
                trail.push(step);
            }
            let cost = key.minus(estimate(step.node));
            if let ControlFlow::Break(value) = settle(step.node, cost, trail) {
                return Ok(Some(value));
            }
            moves.for_each_move(
                step.node,
                #[inline(always)]
                |node, price| {
                    let Some(bit) = closed.bit_of(&node) else { return };
                    // Here most moves lead to a closed node, and a branch is cheaper than a vain push.
                    if close_early && closed.contains(bit) {
                        return;
                    }
                    match cost.plus(price).and_then(|cost| cost.plus(estimate(node))) {
                        None => overflowed.push(node),
                        Some(next_key) if next_key < key => consistent = false,
                        Some(next_key) => {
                            if close_early {
                                closed.insert(bit);
                            }
                            let is_open = close_early || !closed.contains(bit);
                            queue.push_if(is_open, next_key, Step { node, previous });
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

    /// After a run to the end: whether a `wanted` node can be reached at a total that does not fit.
    ///
    /// Costs no longer matter here, only reach. This is what tells an overflow from "no path".
    #[cold]
    pub(super) fn beyond(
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
