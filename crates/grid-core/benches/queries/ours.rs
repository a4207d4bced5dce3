//! The queries with grid-core.

use std::hint::black_box;

use grid_core::Neighbours::{self, Eight, Four};
use grid_core::{
    FloatCost, Moves, Pos, astar_relaxed, bfs_by, cell_costs, dijkstra, dijkstra_paths, flood_by,
    flow_field, steps_from_fn,
};

use crate::map::{GOAL, Map, START, from_thirds, in_thirds, uneven_estimate};

fn steps(map: &Map) -> impl Moves<Node = Pos> {
    let size = map.costs.size();
    steps_from_fn(size, move |from| size.neighbours(from, Four).filter(|&to| map.costs[to] != 0))
}

fn tolls(map: &Map, neighbours: Neighbours) -> impl Moves<Node = Pos, Cost = u32> {
    cell_costs(&map.costs, neighbours, |&cost| (cost != 0).then_some(u32::from(cost)))
}

fn is_goal(pos: Pos) -> bool {
    pos == GOAL
}

pub(crate) fn reach(map: &Map) -> u64 {
    flood_by(&steps(map), [START]).count() as u64
}

pub(crate) fn bfs(map: &Map) -> u64 {
    black_box(bfs_by(&steps(map), [START], is_goal)).expect("there is a path").len() as u64
}

pub(crate) fn astar(map: &Map) -> u64 {
    let path = astar_relaxed(&tolls(map, Four), [START], uneven_estimate, is_goal);
    black_box(path).expect("the cost fits").expect("there is a path").cost.into()
}

pub(crate) fn eight_ways(map: &Map) -> u64 {
    let path = dijkstra(&tolls(map, Eight), [START], is_goal);
    black_box(path).expect("the cost fits").expect("there is a path").cost.into()
}

pub(crate) fn floats(map: &Map) -> u64 {
    let moves =
        cell_costs(&map.costs, Four, |&cost| FloatCost::new(in_thirds(cost)).filter(|_| cost != 0));
    let path = black_box(dijkstra(&moves, [START], is_goal));
    from_thirds(path.expect("the cost fits").expect("there is a path").cost.get())
}

/// The number of cells on any best path.
pub(crate) fn best_cells(map: &Map) -> u64 {
    let paths = dijkstra_paths(&tolls(map, Four), [START]).expect("the costs fit");
    paths.cells_on_best_paths(is_goal).count() as u64
}

pub(crate) fn flow(map: &Map) -> u64 {
    let field = black_box(flow_field(&tolls(map, Four), [GOAL])).expect("the costs fit");
    field.cost(START).expect("there is a path").into()
}
