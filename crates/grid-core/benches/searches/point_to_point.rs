//! A path for each of a map's queries. All who can keep their buffers from one query to the next do.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::iter::successors;

use grid_core::{Bfs, Neighbours, OctileMap, OctileSearch, Pos};
use pathfinding::prelude::{Matrix, astar, bfs};

use crate::Run;
use crate::maps::Map;

const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// Runs `query` on each pair of cells, and adds up the numbers of cells on the paths.
fn each<'a>(map: &'a Map, mut query: impl FnMut(Pos, Pos) -> Option<usize> + 'a) -> Run<'a> {
    Box::new(move || map.queries.iter().filter_map(|&(start, goal)| query(start, goal)).sum())
}

fn matrix(map: &Map) -> Matrix<bool> {
    let size = map.open.size();
    Matrix::from_fn(size.rows, size.cols, |cell| map.open.contains(Pos::from(cell)))
}

pub(crate) fn four_ways(map: &Map) -> [Run<'_>; 3] {
    let (mut search, open, mut flat) = (Bfs::new(), matrix(map), Flat::new(map));
    [
        each(map, move |start, goal| {
            Some(search.path(&map.open, Neighbours::Four, [start], [goal])?.len())
        }),
        each(map, move |start, goal| {
            let steps =
                |&from: &(usize, usize)| open.neighbours(from, false).filter(|&to| open[to]);
            Some(bfs(&(start.row, start.col), steps, |&at| Pos::from(at) == goal)?.len())
        }),
        each(map, move |start, goal| flat.bfs(start, goal)),
    ]
}

pub(crate) fn eight_ways(map: &Map) -> [Run<'_>; 3] {
    let (octile, mut search) = (OctileMap::new(&map.open), OctileSearch::new());
    let (open, mut flat) = (matrix(map), Flat::new(map));
    [
        each(map, move |start, goal| Some(search.path(&octile, start, goal)?.cells().count())),
        each(map, move |start, goal| {
            let steps = |&from: &(usize, usize)| {
                let open = &open;
                let is_clear = move |&to: &(usize, usize)| {
                    open[to] && open[(from.0, to.1)] && open[(to.0, from.1)]
                };
                open.neighbours(from, true)
                    .filter(is_clear)
                    .map(move |to| (to, estimate(Pos::from(from), Pos::from(to))))
            };
            let left = |&at: &(usize, usize)| estimate(Pos::from(at), goal);
            Some(astar(&(start.row, start.col), steps, left, |&at| Pos::from(at) == goal)?.0.len())
        }),
        each(map, move |start, goal| flat.astar(start, goal)),
    ]
}

fn estimate(from: Pos, to: Pos) -> u64 {
    let (steps, diagonal_steps) = (from.chebyshev(to), from.manhattan(to) - from.chebyshev(to));
    (steps - diagonal_steps) as u64 * STRAIGHT + diagonal_steps as u64 * DIAGONAL
}

/// A map as one array inside a wall. A cell's entries count only if it was seen in this query.
struct Flat {
    open: Vec<bool>,
    stride: usize,
    query: u32,
    seen_in: Vec<u32>,
    parents: Vec<u32>,
    costs: Vec<u64>,
    queue: VecDeque<u32>,
    /// Among equal totals, the entry that has come farthest goes first.
    heap: BinaryHeap<(Reverse<u64>, u64, u32)>,
}

impl Flat {
    fn new(map: &Map) -> Self {
        let (rows, stride) = (map.open.size().rows + 2, map.open.size().cols + 2);
        let mut open = vec![false; rows * stride];
        map.open.iter().for_each(|pos| open[(pos.row + 1) * stride + pos.col + 1] = true);
        let (seen_in, parents, costs) =
            (vec![0; open.len()], vec![0; open.len()], vec![0; open.len()]);
        Self {
            open,
            stride,
            query: 0,
            seen_in,
            parents,
            costs,
            queue: VecDeque::new(),
            heap: BinaryHeap::new(),
        }
    }

    fn begin(&mut self, start: Pos, goal: Pos) -> [usize; 2] {
        let ends = [start, goal].map(|pos| (pos.row + 1) * self.stride + pos.col + 1);
        self.query += 1;
        (self.seen_in[ends[0]], self.costs[ends[0]]) = (self.query, 0);
        ends
    }

    fn cells_on_the_path(&self, [start, goal]: [usize; 2]) -> usize {
        successors(Some(goal), |&at| (at != start).then(|| self.parents[at] as usize)).count()
    }

    fn bfs(&mut self, start: Pos, goal: Pos) -> Option<usize> {
        let ends = self.begin(start, goal);
        self.queue.clear();
        self.queue.push_back(ends[0] as u32);
        while self.seen_in[ends[1]] != self.query {
            let at = self.queue.pop_front()? as usize;
            for to in [at - self.stride, at - 1, at + 1, at + self.stride] {
                if self.open[to] && self.seen_in[to] != self.query {
                    (self.seen_in[to], self.parents[to]) = (self.query, at as u32);
                    self.queue.push_back(to as u32);
                }
            }
        }
        Some(self.cells_on_the_path(ends))
    }

    fn astar(&mut self, start: Pos, goal: Pos) -> Option<usize> {
        let (ends, stride) = (self.begin(start, goal), self.stride);
        self.heap.clear();
        self.heap.push((Reverse(0), 0, ends[0] as u32));
        loop {
            let (_, cost, from) = self.heap.pop()?;
            let at = from as usize;
            if at == ends[1] {
                return Some(self.cells_on_the_path(ends));
            } else if cost > self.costs[at] {
                continue;
            }
            for row in [at - stride, at, at + stride] {
                for (to, beside) in [(row - 1, at - 1), (row, at), (row + 1, at + 1)] {
                    let cost = cost + if row == at || beside == at { STRAIGHT } else { DIAGONAL };
                    let is_clear = self.open[to] && self.open[row] && self.open[beside];
                    if is_clear && (self.seen_in[to] != self.query || cost < self.costs[to]) {
                        (self.seen_in[to], self.costs[to], self.parents[to]) =
                            (self.query, cost, from);
                        let left = estimate(Pos::new(to / stride - 1, to % stride - 1), goal);
                        self.heap.push((Reverse(cost + left), cost, to as u32));
                    }
                }
            }
        }
    }
}
