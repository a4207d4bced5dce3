//! The queries by hand, over flat arrays.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::black_box;
use std::{iter, mem};

use grid_core::Pos;

use crate::map::{self, Map, SIDE, from_thirds, in_thirds, uneven_estimate};

const START: usize = map::START.row * SIDE + map::START.col;
const GOAL: usize = map::GOAL.row * SIDE + map::GOAL.col;
const UNSEEN: u32 = u32::MAX;

fn four(at: usize) -> [usize; 4] {
    [at - SIDE, at - 1, at + 1, at + SIDE]
}

fn eight(at: usize) -> [usize; 8] {
    let (up, down) = (at - SIDE, at + SIDE);
    [up - 1, up, up + 1, at - 1, at + 1, down - 1, down, down + 1]
}

fn path(parents: &[u32]) -> Vec<usize> {
    iter::successors(Some(GOAL), |&at| (at != START).then(|| parents[at] as usize)).collect()
}

/// How many cells can be reached from `source`, over the steps that are `allowed`.
fn count_reached(source: usize, allowed: impl Fn(usize, usize) -> bool) -> u64 {
    let (mut seen, mut queue, mut count) = (vec![false; SIDE * SIDE], VecDeque::from([source]), 0);
    seen[source] = true;
    while let Some(at) = queue.pop_front() {
        count += 1;
        for to in four(at) {
            if allowed(at, to) && !mem::replace(&mut seen[to], true) {
                queue.push_back(to);
            }
        }
    }
    count
}

/// Textbook A* over the open cells. `total` gives the cost after a step, from the cost before and the
/// step's two cells. Returns the cost and the parent of each cell.
fn search<const WAYS: usize>(
    map: &Map,
    (source, goal): (usize, Option<usize>),
    around: impl Fn(usize) -> [usize; WAYS],
    total: impl Fn(u64, u8, u8) -> u64,
    estimate: impl Fn(usize) -> u64,
) -> (Vec<u64>, Vec<u32>) {
    let cells = map.costs.as_slice();
    let (mut costs, mut parents) = (vec![u64::MAX; cells.len()], vec![UNSEEN; cells.len()]);
    let mut heap = BinaryHeap::from([Reverse((estimate(source), source))]);
    costs[source] = 0;
    while let Some(Reverse((key, at))) = heap.pop().filter(|&Reverse((_, at))| Some(at) != goal) {
        if key > costs[at] + estimate(at) {
            continue;
        }
        for to in around(at) {
            let cost = total(costs[at], cells[at], cells[to]);
            if cells[to] != 0 && cost < costs[to] {
                (costs[to], parents[to]) = (cost, at as u32);
                heap.push(Reverse((cost + estimate(to), to)));
            }
        }
    }
    (costs, parents)
}

fn entering(cost: u64, _: u8, to: u8) -> u64 {
    cost + u64::from(to)
}

fn cost_with_path((costs, parents): (Vec<u64>, Vec<u32>)) -> u64 {
    black_box(path(&parents));
    costs[GOAL]
}

pub(crate) fn reach(map: &Map) -> u64 {
    count_reached(START, |_, to| map.costs.as_slice()[to] != 0)
}

pub(crate) fn bfs(map: &Map) -> u64 {
    let cells = map.costs.as_slice();
    let (mut parents, mut queue) = (vec![UNSEEN; cells.len()], VecDeque::from([START]));
    parents[START] = START as u32;
    while let Some(at) = queue.pop_front().filter(|&at| at != GOAL) {
        for to in four(at) {
            if cells[to] != 0 && parents[to] == UNSEEN {
                parents[to] = at as u32;
                queue.push_back(to);
            }
        }
    }
    black_box(path(&parents)).len() as u64
}

pub(crate) fn astar(map: &Map) -> u64 {
    let estimate = |at| uneven_estimate(Pos::new(at / SIDE, at % SIDE)).into();
    cost_with_path(search(map, (START, Some(GOAL)), four, entering, estimate))
}

pub(crate) fn eight_ways(map: &Map) -> u64 {
    cost_with_path(search(map, (START, Some(GOAL)), eight, entering, |_| 0))
}

pub(crate) fn floats(map: &Map) -> u64 {
    let total = |bits, _, to| (f64::from_bits(bits) + in_thirds(to)).to_bits();
    from_thirds(f64::from_bits(cost_with_path(search(
        map,
        (START, Some(GOAL)),
        four,
        total,
        |_| 0,
    ))))
}

pub(crate) fn best_cells(map: &Map) -> u64 {
    let (costs, _) = search(map, (START, None), four, entering, |_| 0);
    let cells = map.costs.as_slice();
    count_reached(GOAL, |to, from| costs[from].checked_add(cells[to].into()) == Some(costs[to]))
}

pub(crate) fn flow(map: &Map) -> u64 {
    let leaving = |cost, from, _| cost + u64::from(from);
    black_box(search(map, (GOAL, None), four, leaving, |_| 0)).0[START]
}
