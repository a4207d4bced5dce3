//! All the best paths, against a list of them.

use std::collections::BTreeSet;

use grid_core::*;
use proptest::prelude::*;

use crate::graphs::{Graph, Place, graph};
use crate::strategies::seeded;

/// The pairs of different nodes between which a move is the end of a cheapest path.
fn tight_moves(graph: &Graph) -> BTreeSet<(Place, Place)> {
    let costs = graph.costs_from(&graph.sources);
    let is_tight = |&&(from, to, cost): &&(Place, Place, u64)| {
        from != to
            && costs.get(&from).is_some_and(|before| costs.get(&to) == Some(&(before + cost)))
    };
    graph.moves.iter().filter(is_tight).map(|m| (m.0, m.1)).collect()
}

/// The nodes of the best paths and their number, found by growing each path back from its goal.
fn list_best_paths(graph: &Graph) -> (BTreeSet<Place>, Result<u128, CountError>) {
    let (tight, least) = (tight_moves(graph), graph.cost_to_goal(&graph.sources));
    let costs = graph.costs_from(&graph.sources).into_iter();
    let goals = costs.filter(|&(place, cost)| graph.is_goal(place) && Some(cost) == least);
    let mut tails: Vec<Vec<Place>> = goals.map(|(goal, _)| vec![goal]).collect();
    let (mut nodes, mut count) = (BTreeSet::new(), Ok(0));
    while let Some(tail) = tails.pop() {
        nodes.insert(tail[0]);
        count = count.map(|count| count + u128::from(graph.sources.contains(&tail[0])));
        for &(from, _) in tight.iter().filter(|m| m.1 == tail[0]) {
            if tail.contains(&from) {
                count = Err(CountError::FreeCycle);
            } else {
                tails.push([&[from], &tail[..]].concat());
            }
        }
    }
    (nodes, count)
}

fn with_many_ties() -> impl Strategy<Value = Graph> {
    prop_oneof![graph(0..2), graph(0..4), graph(1..3)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..seeded() })]

    #[test]
    fn questions_about_one_node(graph in with_many_ties()) {
        let (costs, tight) = (graph.costs_from(&graph.sources), tight_moves(&graph));
        let paths = dijkstra_paths(&graph, graph.sources.clone()).unwrap();
        assert!(paths.iter().is_sorted_by_key(|(_, cost)| cost) && paths.iter().len() == costs.len());
        assert!(paths.iter().all(|(place, cost)| costs[&place] == cost));
        for place in graph.moves.iter().flat_map(|m| [m.0, m.1]) {
            let cost = costs.get(&place).copied();
            assert_eq!(paths.cost(place), cost);
            let path = paths.path(place).map(|path| (path.nodes.last().copied(), path.cost, graph.walk(&path.nodes)));
            assert_eq!(path, cost.map(|cost| (Some(place), cost, cost)));

            let mut before: Vec<Place> = paths.predecessors(place).collect();
            before.sort();
            assert!(tight.iter().filter(|m| m.1 == place).map(|m| m.0).eq(before));
        }
    }

    #[test]
    fn questions_about_the_goals(graph in with_many_ties()) {
        let (nodes, count) = list_best_paths(&graph);
        let (least, is_goal) = (graph.cost_to_goal(&graph.sources), |place| graph.is_goal(place));
        let all = dijkstra_paths(&graph, graph.sources.clone()).unwrap();
        let near = dijkstra_paths_until(&graph, graph.sources.clone(), is_goal).unwrap();
        assert!(all.iter().filter(|&(_, cost)| least.is_none_or(|least| cost <= least)).eq(near.iter()));
        for paths in [all, near] {
            assert_eq!(paths.best_path(is_goal).map(|path| graph.checked_cost(&path)), least);
            assert_eq!(paths.count_best_paths(is_goal), count);
            let mut found = paths.nodes_on_best_paths(is_goal);
            found.sort();
            assert!(nodes.iter().eq(&found));
            if graph.is_small() {
                let cells = BitBoard::from_cells(graph.size, nodes.iter().map(|place| place.0));
                assert_eq!(paths.cells_on_best_paths(is_goal), cells);
            }
        }
    }
}

#[test]
fn a_count_fits_until_it_overflows() {
    let ground = Grid::new(Size::new(70, 70), 1_u32);
    let moves = cell_costs(&ground, Neighbours::Four, |&cost| Some(cost));
    let paths = dijkstra_paths(&moves, [Pos::new(0, 0)]).unwrap();
    let count = |row, col| paths.count_best_paths(|pos| pos == Pos::new(row, col));
    // 131 choose 65, and then twice that.
    assert_eq!(count(65, 66), Ok(188_694_833_082_770_476_622_296_176_145_946_360_850));
    assert_eq!(count(66, 66), Err(CountError::Overflow));
    assert_eq!(count(69, 69), Err(CountError::Overflow));
}

#[test]
fn a_cost_beyond_the_goal_need_not_fit() {
    let tolls = Grid::new(Size::new(1, 4), 100_u8);
    let moves = cell_costs(&tolls, Neighbours::Four, |&toll| Some(toll));
    let until = |col| dijkstra_paths_until(&moves, [Pos::new(0, 0)], |pos| pos.col == col);
    assert_eq!(until(2).unwrap().cost(Pos::new(0, 2)), Some(200));
    assert_eq!(until(3).unwrap_err(), SearchError::Overflow);
}
