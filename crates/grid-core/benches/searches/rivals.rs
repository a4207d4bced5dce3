//! The same searches with `pathfinding`, and by hand over flat arrays.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use grid_core::Pos;

use crate::maps::Map;

/// A map as its users would hold it for `pathfinding`: a `Matrix`, with successors as an iterator.
pub(crate) struct Pathfinding {
    costs: pathfinding::matrix::Matrix<u8>,
    start: (usize, usize),
    goal: (usize, usize),
}

impl Pathfinding {
    pub(crate) fn new(map: &Map) -> Self {
        let costs = pathfinding::matrix::Matrix::from_rows(map.costs.rows().map(<[u8]>::to_vec))
            .expect("the rows are even");
        Self { costs, start: (map.start.row, map.start.col), goal: (map.goal.row, map.goal.col) }
    }

    fn steps(&self, from: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        self.costs.neighbours(from, false).filter(|&to| self.costs[to] != 0)
    }

    pub(crate) fn flood(&self) -> usize {
        pathfinding::prelude::bfs_reach(self.start, |&from| self.steps(from)).count()
    }

    pub(crate) fn bfs(&self) -> usize {
        pathfinding::prelude::bfs(&self.start, |&from| self.steps(from), |&at| at == self.goal)
            .expect("there is a path")
            .len()
    }

    pub(crate) fn dijkstra(&self) -> usize {
        let moves =
            |&from: &(usize, usize)| self.steps(from).map(|to| (to, u32::from(self.costs[to])));
        pathfinding::prelude::dijkstra(&self.start, moves, |&at| at == self.goal)
            .expect("there is a path")
            .1 as usize
    }
}

/// A map as one array inside a wall, so that a neighbour is an addition.
pub(crate) struct Flat {
    costs: Vec<u8>,
    stride: u32,
    start: u32,
    goal: u32,
}

const UNSEEN: u32 = u32::MAX;

impl Flat {
    pub(crate) fn new(map: &Map) -> Self {
        let stride = map.costs.size().cols + 2;
        let index = |pos: Pos| (pos.row + 1) * stride + pos.col + 1;
        let mut costs = vec![0; (map.costs.size().rows + 2) * stride];
        map.costs.iter().for_each(|(pos, &cost)| costs[index(pos)] = cost);
        Self {
            costs,
            stride: stride as u32,
            start: index(map.start) as u32,
            goal: index(map.goal) as u32,
        }
    }

    fn around(&self, at: u32) -> [usize; 4] {
        [(at - self.stride) as usize, at as usize - 1, at as usize + 1, (at + self.stride) as usize]
    }

    fn path(&self, parents: &[u32]) -> Vec<u32> {
        std::iter::successors(Some(self.goal), |&at| {
            (at != self.start).then(|| parents[at as usize])
        })
        .collect()
    }

    pub(crate) fn flood(&self) -> usize {
        let (mut seen, mut queue, mut count) =
            (vec![false; self.costs.len()], VecDeque::from([self.start]), 0);
        seen[self.start as usize] = true;
        while let Some(at) = queue.pop_front() {
            count += 1;
            for to in self.around(at) {
                if self.costs[to] != 0 && !seen[to] {
                    seen[to] = true;
                    queue.push_back(to as u32);
                }
            }
        }
        count
    }

    pub(crate) fn bfs(&self) -> usize {
        let (mut parents, mut queue) =
            (vec![UNSEEN; self.costs.len()], VecDeque::from([self.start]));
        parents[self.start as usize] = self.start;
        while let Some(at) = queue.pop_front().filter(|&at| at != self.goal) {
            for to in self.around(at) {
                if self.costs[to] != 0 && parents[to] == UNSEEN {
                    parents[to] = at;
                    queue.push_back(to as u32);
                }
            }
        }
        std::hint::black_box(self.path(&parents)).len()
    }

    pub(crate) fn dijkstra(&self) -> usize {
        let (mut best, mut parents) =
            (vec![u32::MAX; self.costs.len()], vec![UNSEEN; self.costs.len()]);
        let mut heap = BinaryHeap::from([Reverse((0, self.start))]);
        best[self.start as usize] = 0;
        while let Some(Reverse((cost, at))) = heap.pop().filter(|&Reverse((_, at))| at != self.goal)
        {
            if cost > best[at as usize] {
                continue;
            }
            for to in self.around(at) {
                let cost = cost + u32::from(self.costs[to]);
                if self.costs[to] != 0 && cost < best[to] {
                    (best[to], parents[to]) = (cost, at);
                    heap.push(Reverse((cost, to as u32)));
                }
            }
        }
        std::hint::black_box(self.path(&parents));
        best[self.goal as usize] as usize
    }
}
