//! The queries with `pathfinding`.

use std::hint::black_box;
use std::ops::Add;

use grid_core::Neighbours::{self, Eight, Four};
use grid_core::Pos;
use pathfinding::num_traits::Zero;
use pathfinding::prelude as pf;

use crate::map::{GOAL, Map, START, from_thirds, in_thirds, uneven_estimate};

fn steps(map: &Map, from: Pos, neighbours: Neighbours) -> impl Iterator<Item = Pos> {
    map.costs.size().neighbours(from, neighbours).filter(|&to| map.costs[to] != 0)
}

fn tolls(map: &Map, from: Pos, neighbours: Neighbours) -> impl Iterator<Item = (Pos, u32)> {
    steps(map, from, neighbours).map(|to| (to, map.costs[to].into()))
}

fn is_goal(pos: &Pos) -> bool {
    *pos == GOAL
}

pub(crate) fn reach(map: &Map) -> u64 {
    pf::bfs_reach(START, |&from| steps(map, from, Four)).count() as u64
}

pub(crate) fn bfs(map: &Map) -> u64 {
    pf::bfs(&START, |&from| steps(map, from, Four), is_goal).expect("there is a path").len() as u64
}

pub(crate) fn astar(map: &Map) -> u64 {
    let path =
        pf::astar(&START, |&from| tolls(map, from, Four), |&pos| uneven_estimate(pos), is_goal);
    path.expect("there is a path").1.into()
}

pub(crate) fn eight_ways(map: &Map) -> u64 {
    pf::dijkstra(&START, |&from| tolls(map, from, Eight), is_goal)
        .expect("there is a path")
        .1
        .into()
}

pub(crate) fn floats(map: &Map) -> u64 {
    let moves = |&from: &Pos| {
        steps(map, from, Four).map(|to| (to, Float(in_thirds(map.costs[to]).to_bits())))
    };
    let (_, Float(bits)) = pf::dijkstra(&START, moves, is_goal).expect("there is a path");
    from_thirds(f64::from_bits(bits))
}

pub(crate) fn best_cells(map: &Map) -> u64 {
    let tree = pf::dijkstra_all(&START, |&from| tolls(map, from, Four));
    let cost = |pos| tree.get(&pos).map_or(0, |&(_, cost)| cost);
    let before = |&to: &Pos| {
        steps(map, to, Four).filter(move |&from| cost(from) + u32::from(map.costs[to]) == cost(to))
    };
    pf::bfs_reach(GOAL, before).count() as u64
}

pub(crate) fn flow(map: &Map) -> u64 {
    let backwards =
        |&to: &Pos| steps(map, to, Four).map(move |from| (from, u32::from(map.costs[to])));
    black_box(pf::dijkstra_all(&GOAL, backwards))[&START].1.into()
}

/// The bits of a float that is not negative, since `pathfinding` needs costs that are `Ord`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Float(u64);

impl Add for Float {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self((f64::from_bits(self.0) + f64::from_bits(other.0)).to_bits())
    }
}

impl Zero for Float {
    fn zero() -> Self {
        Self(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}
