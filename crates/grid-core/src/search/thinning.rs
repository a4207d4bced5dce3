//! Keeping the queue's memory in proportion to the nodes, however many moves lead to each.

use alloc::vec::Vec;

use super::Node;
use super::closed::Closed;
use super::trail::Step;
use crate::{Cost, MonotoneQueue};

/// A queue of up to this many entries is left alone. Few searches ever have a longer one.
pub(super) const SHORT_QUEUE: usize = 1 << 18;

/// How many times longer a queue may grow before it is thinned again. So thinning takes O(1) for each
/// entry that was pushed.
const GROWTH: usize = 4;

/// Buffers for [`Self::thin`].
#[derive(Clone)]
pub(super) struct Thinning<N: Node, C> {
    seen: Closed<N::State>,
    kept: Vec<(C, Step<N>)>,
}

impl<N: Node, C: Cost> Thinning<N, C> {
    pub(super) fn new() -> Self {
        Self { seen: Closed::new(), kept: Vec::new() }
    }

    /// Drops the entries that the search would skip: all but the first to come out for each open node.
    /// The others keep their order, so no result changes.
    ///
    /// Returns the length at which to thin the queue again.
    #[cold]
    #[inline(never)]
    pub(super) fn thin(
        &mut self,
        queue: &mut MonotoneQueue<C, Step<N>>,
        closed: &mut Closed<N::State>,
    ) -> usize {
        self.seen.reset(closed.size());
        while let Some((key, step)) = queue.pop() {
            if self.seen.close(&step.node)
                && closed.bit_of(&step.node).is_some_and(|bit| !closed.contains(bit))
            {
                self.kept.push((key, step));
            }
        }
        queue.clear();
        // Of equal keys, the last one in is the first one out.
        queue.extend(self.kept.drain(..).rev());
        SHORT_QUEUE.max(GROWTH * queue.len())
    }
}
