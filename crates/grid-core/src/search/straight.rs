//! Eight-way paths that do not zigzag.
//!
//! A diagonal step costs the same as a straight one, so both of these are cheapest paths:
//!
//! ```text
//! . * . * .      . . . . .
//! S . * . G      S * * * G
//! ```
//!
//! Call the nodes of one cost a *level*, and those of a level whose paths have equally many diagonals a
//! *group*. The groups take their steps in turn, each its straight steps before its diagonal ones. On even
//! ground that makes the next level, again with the fewest diagonals first. So the first arrival at a
//! cell has the fewest.
//!
//! On uneven ground a level comes from several others, and is out of order. Paths are still cheapest and
//! mostly straight. Sorting each level would make them straightest, but it slows the search too much.

use alloc::vec::Vec;
use core::iter;
use core::ops::ControlFlow;

use super::engine::Engine;
use super::trail::{Step, Trail};
use super::{Moves, Node};
use crate::{Cost, Pos};

/// Whether a move changes both the row and the column.
#[inline(always)]
pub(super) fn is_diagonal(from: Pos, to: Pos) -> bool {
    from.row != to.row && from.col != to.col
}

/// Buffers for [`Engine::fewest_diagonals`].
#[derive(Clone)]
pub(super) struct Level<N, C> {
    /// The steps of one cost, each after its path's number of diagonals.
    steps: Vec<(u32, Step<N>)>,
    /// Diagonal steps and their totals, which wait until the straight ones have been taken.
    waiting: Vec<(C, Step<N>)>,
    /// The number of diagonals on the path to each step of the trail.
    diagonals: Vec<u32>,
}

impl<N: Node, C> Level<N, C> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), waiting: Vec::new(), diagonals: Vec::new() }
    }

    /// Makes the level out of `steps`, which come newest first as the queue gives them.
    #[inline]
    fn fill(&mut self, steps: impl Iterator<Item = Step<N>>, trail: &Trail<N>) {
        let diagonals_to = |step: Step<N>| {
            let previous = step.previous as usize;
            trail.get(previous).map_or(0, |from| {
                self.diagonals[previous] + u32::from(is_diagonal(from.node.pos(), step.node.pos()))
            })
        };
        self.steps.clear();
        self.steps.extend(steps.map(|step| (diagonals_to(step), step)));
        self.steps.reverse();
    }
}

impl<N: Node, C: Cost> Engine<N, C> {
    /// Like [`Self::first_arrival`], but on even ground the first arrival has the fewest diagonals.
    pub(super) fn fewest_diagonals<B>(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        mut settle: impl FnMut(N, C, &Trail<N>) -> ControlFlow<B>,
    ) -> Option<B> {
        self.start_closed(moves.size(), sources);
        let Self { queue, closed, trail, overflowed, level, .. } = self;
        level.waiting.clear();
        level.diagonals.clear();
        while let Some((cost, first)) = queue.pop() {
            level.fill(iter::successors(Some(first), |_| queue.pop_equal()), trail);
            for group in level.steps.chunk_by(|a, b| a.0 == b.0) {
                for &(diagonals, from) in group {
                    let previous = trail.record(from);
                    level.diagonals.push(diagonals);
                    if let ControlFlow::Break(value) = settle(from.node, cost, trail) {
                        return Some(value);
                    }
                    moves.for_each_move(
                        from.node,
                        #[inline(always)]
                        |node, move_cost| {
                            let Some(bit) = closed.bit_of(&node) else { return };
                            if closed.contains(bit) {
                                return;
                            }
                            let step = Step { node, previous };
                            match cost.plus(move_cost) {
                                None => overflowed.push(node),
                                Some(total) if is_diagonal(from.node.pos(), node.pos()) => {
                                    level.waiting.push((total, step));
                                }
                                Some(total) => {
                                    closed.insert(bit);
                                    queue.push_if(true, total, step);
                                }
                            }
                        },
                    );
                }
                queue.extend(level.waiting.drain(..).filter(|(_, step)| closed.close(&step.node)));
            }
        }
        None
    }
}
