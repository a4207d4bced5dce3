//! The jump points that a search has found, and the order in which A* takes them.

use alloc::{vec, vec::Vec};
use core::iter;

use crate::{MonotoneQueue, Pos, Size};

/// Lengths are whole numbers. The ratio of these two is so close to √2 that it puts two paths in the
/// right order unless one has over 400,000 more diagonal steps, and then errs by a millionth of a step.
pub(super) const STRAIGHT: u64 = 470_832;
pub(super) const DIAGONAL: u64 = 665_857;

/// The queue's key is a total without its low bits: there are about four keys to a step. So nodes come
/// out only nearly in order, and now and then one is expanded twice. In return the queue stays in its
/// fast buckets.
const DROPPED_BITS: u32 = 17;

/// The direction of a straight move, or of none for the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Start,
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    row: u32,
    col: u32,
    /// The length of the best known path to it.
    pub(super) length: u64,
    parent: u32,
    pub(super) arrival: Arrival,
    is_queued: bool,
}

impl Node {
    #[inline(always)]
    pub(super) fn pos(&self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }
}

/// A *sparse set* (Briggs and Torczon, 1993): a cell's entry in `index_of` counts only if that node is
/// on this cell. So nothing needs clearing between searches, and the nodes lie close together.
#[derive(Clone, Default)]
pub(super) struct Nodes {
    nodes: Vec<Node>,
    index_of: Vec<u32>,
    cols: usize,
    queue: MonotoneQueue<u64, u32>,
    pub(super) goal: Pos,
    /// The node that is being expanded, which is the parent of those that are offered.
    current: u32,
    /// The length of the best known path to the goal, and the last node on it.
    best: u64,
    last: u32,
}

impl Nodes {
    pub(super) fn begin(&mut self, size: Size, start: Pos, goal: Pos) {
        if self.index_of.len() < size.area() {
            self.index_of = vec![0; size.area()];
        }
        self.nodes.clear();
        self.queue.clear();
        (self.cols, self.goal, self.current, self.best) = (size.cols, goal, 0, u64::MAX);
        self.offer(start, 0, Arrival::Start);
    }

    /// Notes a path of this `length` to `pos`, if it is the best so far.
    #[inline(always)]
    pub(super) fn offer(&mut self, pos: Pos, length: u64, arrival: Arrival) {
        let (row, col) = (pos.row as u32, pos.col as u32);
        let new = Node { row, col, length, parent: self.current, arrival, is_queued: true };
        let index = &mut self.index_of[pos.row * self.cols + pos.col];
        match self.nodes.get_mut(*index as usize) {
            Some(known) if (known.row, known.col) == (row, col) => {
                if known.length <= length {
                    return;
                }
                *known = new;
            }
            _ => {
                *index = self.nodes.len() as u32;
                self.nodes.push(new);
            }
        }
        self.queue.push((length + distance(pos, self.goal)) >> DROPPED_BITS, *index);
    }

    /// Notes a path of this `length` to the goal.
    #[cold]
    pub(super) fn offer_goal(&mut self, length: u64) {
        if length < self.best {
            (self.best, self.last) = (length, self.current);
        }
    }

    /// The next node to expand, while one could still lead to a shorter path.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Node> {
        loop {
            let (_, index) =
                self.queue.pop().filter(|&(key, _)| key <= self.best >> DROPPED_BITS)?;
            let node = &mut self.nodes[index as usize];
            let can_help =
                self.best == u64::MAX || node.length + distance(node.pos(), self.goal) < self.best;
            if core::mem::take(&mut node.is_queued) && can_help {
                self.current = index;
                return Some(*node);
            }
        }
    }

    /// The goal and the nodes of the best path, back to the start, if the goal was reached.
    pub(super) fn way_back(&self) -> Option<impl Iterator<Item = Pos>> {
        let parent = |&index: &u32| (index != 0).then(|| self.nodes[index as usize].parent);
        let nodes =
            iter::successors(Some(self.last), parent).map(|index| self.nodes[index as usize].pos());
        (self.best != u64::MAX).then(|| iter::once(self.goal).chain(nodes))
    }
}

/// The length of the shortest path on an empty map.
#[inline(always)]
fn distance(from: Pos, to: Pos) -> u64 {
    let (down, across) = (from.row.abs_diff(to.row) as u64, from.col.abs_diff(to.col) as u64);
    down.max(across) * STRAIGHT + down.min(across) * (DIAGONAL - STRAIGHT)
}
