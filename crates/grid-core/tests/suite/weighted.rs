//! Dijkstra's search and A*.

use std::hash::Hash;
use std::ops::ControlFlow;

use grid_core::{
    Direction, Grid, Moves, Neighbours, Node, Path, Pos, Search, SearchError, Size, astar,
    cell_costs, dijkstra, dijkstra_costs, flow_field, moves_from_fn,
};
use pathfinding::prelude as oracle;
use proptest::prelude::*;

use crate::strategies::{around, grid, neighbours, positions, seeded, size};

/// A board of costs with walls, and some sources and goals.
fn query(
    cost: BoxedStrategy<u64>,
) -> impl Strategy<Value = (Grid<Option<u64>>, Vec<Pos>, Vec<Pos>)> {
    let cell = prop::option::weighted(0.8, cost);
    size().prop_flat_map(move |size| (grid(size, cell.clone()), positions(size), positions(size)))
}

fn any_cost() -> BoxedStrategy<u64> {
    prop_oneof![5 => 0..10_u64, 1 => 0..9000_u64, 1 => 0..1_u64 << 40].boxed()
}

fn steps(costs: &Grid<Option<u64>>, neighbours: Neighbours, from: Pos) -> Vec<(Pos, u64)> {
    around(costs.size(), from, neighbours)
        .into_iter()
        .filter_map(|to| Some((to, costs[to]?)))
        .collect()
}

/// The least cost by `pathfinding`, in which `None` is one node before all the sources.
fn least_cost<N: Node + Eq + Hash>(
    size: Size,
    sources: &[N],
    successors: impl Fn(N) -> Vec<(N, u64)>,
    is_goal: impl Fn(N) -> bool,
) -> Option<u64> {
    let next = |from: &Option<N>| {
        let moves = from.map_or(sources.iter().map(|&source| (source, 0)).collect(), &successors);
        moves
            .into_iter()
            .filter(|(to, _)| size.contains(to.pos()))
            .map(|(to, cost)| (Some(to), cost))
    };
    oracle::dijkstra(&None, next, |node| node.is_some_and(&is_goal)).map(|(_, cost)| cost)
}

/// Checks that `path` is made of `successors`, from a source to a goal, at the least cost.
#[track_caller]
fn assert_cheapest<N: Node + Eq + Hash>(
    path: Option<&Path<N, u64>>,
    size: Size,
    sources: &[N],
    successors: impl Fn(N) -> Vec<(N, u64)>,
    is_goal: impl Fn(N) -> bool,
) {
    assert_eq!(path.map(|path| path.cost), least_cost(size, sources, &successors, &is_goal));
    if let Some(Path { cost, nodes, .. }) = path {
        assert!(sources.contains(&nodes[0]) && is_goal(nodes[nodes.len() - 1]));
        let price = |step: &[N]| {
            successors(step[0]).into_iter().filter(|m| m.0 == step[1]).map(|m| m.1).min()
        };
        assert_eq!(nodes.windows(2).map(price).sum::<Option<u64>>(), Some(*cost));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn cell_costs_in_used_buffers(queries in prop::collection::vec(query(any_cost()), 2), neighbours in neighbours()) {
        let mut search = Search::new();
        for (costs, sources, goals) in queries {
            let moves = cell_costs(&costs, neighbours, |&cost| cost);
            let is_goal = |pos| goals.contains(&pos);
            let cost = search.dijkstra_cost(&moves, sources.clone(), is_goal).unwrap();
            let path = search.dijkstra(&moves, sources.clone(), is_goal).unwrap();
            assert_eq!(cost, path.map(|path| path.cost));
            assert_cheapest(path, costs.size(), &sources, |from| steps(&costs, neighbours, from), is_goal);
        }
    }

    #[test]
    fn an_estimate_changes_no_cost((costs, sources, goals) in query((2..10_u64).boxed()), neighbours in neighbours()) {
        let moves = cell_costs(&costs, neighbours, |&cost| cost);
        let estimate = |pos: Pos| goals.iter().map(|&goal| 2 * pos.chebyshev(goal) as u64).min().unwrap_or(0);
        let is_goal = |pos| goals.contains(&pos);
        let path = astar(&moves, sources.clone(), estimate, is_goal).unwrap();
        assert_cheapest(path.as_ref(), costs.size(), &sources, |from| steps(&costs, neighbours, from), is_goal);
        let cost = Search::new().astar_cost(&moves, sources, estimate, is_goal);
        assert_eq!(cost, Ok(path.map(|path| path.cost)));
    }

    #[test]
    fn moves_with_a_heading_and_leaps((costs, sources, goals) in query(any_cost())) {
        let successors = |(pos, heading): (Pos, Direction)| {
            let mut next = vec![((pos, heading.turn_left()), 1000), ((pos, heading.turn_right()), 7)];
            let ahead = pos.step(heading).and_then(|to| Some(((to, heading), (*costs.get(to)?)?)));
            next.extend(ahead.into_iter().chain(pos.offset(2, 1).map(|to| ((to, heading), 5000))));
            next
        };
        let sources: Vec<_> = sources.into_iter().map(|pos| (pos, Direction::Right)).collect();
        let is_goal = |(pos, heading)| goals.contains(&pos) && heading == Direction::Up;
        let path = dijkstra(&moves_from_fn(costs.size(), successors), sources.clone(), is_goal).unwrap();
        assert_cheapest(path.as_ref(), costs.size(), &sources, successors, is_goal);
    }

    #[test]
    fn every_cost_and_the_tree_behind_it((costs, sources, _) in query(any_cost())) {
        let Some(&source) = sources.iter().find(|&&pos| costs.size().contains(pos)) else { return Ok(()) };
        let tree = oracle::dijkstra_all(&source, |&from| steps(&costs, Neighbours::Four, from));
        let least = |pos| if pos == source { Some(0) } else { tree.get(&pos).map(|&(_, cost)| cost) };
        let moves = cell_costs(&costs, Neighbours::Four, |&cost| cost);
        assert_eq!(dijkstra_costs(&moves, [source]), Ok(Grid::from_fn(costs.size(), least)));

        let mut visited = Vec::new();
        Search::new().visit(&moves, [source, source], |visit| {
            let through_previous = visit.previous.map_or(Some(0), |from| Some(least(from)? + costs[visit.node]?));
            assert_eq!(through_previous, Some(visit.cost));
            visited.push(visit.cost);
            ControlFlow::<()>::Continue(())
        }).unwrap();
        assert!(visited.is_sorted() && visited.len() == tree.len() + 1);
    }

    #[test]
    fn a_total_that_does_not_fit_is_told_from_no_path((costs, sources, goals) in query((0..40_u64).boxed())) {
        let is_goal = |pos| goals.contains(&pos);
        let wide = least_cost(costs.size(), &sources, |from| steps(&costs, Neighbours::Four, from), is_goal);
        let expected = wide.map(|cost| u8::try_from(cost).map_err(|_| SearchError::Overflow)).transpose();

        let narrow = cell_costs(&costs, Neighbours::Four, |cost| cost.map(|cost| cost as u8));
        let mut search = Search::new();
        assert_eq!(search.dijkstra_cost(&narrow, sources.clone(), is_goal), expected);
        assert_eq!(search.astar_cost(&narrow, sources.clone(), |_| 0, is_goal), expected);
        let relaxed = search.astar_relaxed(&narrow, sources.clone(), |_| 0, is_goal);
        assert_eq!(relaxed.map(|path| path.map(|path| path.cost)), expected);

        let narrow = cell_costs(&costs, Neighbours::Eight, |cost| cost.map(|cost| cost as u8));
        let path = dijkstra(&narrow, sources.clone(), is_goal);
        assert_eq!(path.map(|path| path.map(|path| path.cost)), search.dijkstra_cost(&narrow, sources, is_goal));
    }

    #[test]
    fn eight_way_paths_have_the_fewest_diagonals(
        (costs, sources, goals) in prop_oneof![query(Just(3).boxed()), query((1..4_u64).boxed())],
    ) {
        // One unit of cost outweighs any number of diagonals.
        const UNIT: u64 = 1 << 20;
        let diagonal = |from: Pos, to: Pos| u64::from(from.manhattan(to) == 2);
        let ranked = |from| {
            let steps = steps(&costs, Neighbours::Eight, from).into_iter();
            steps.map(|(to, cost)| (to, cost * UNIT + diagonal(from, to))).collect()
        };
        let rank = |path: Path<Pos, u64>| {
            path.cost * UNIT + path.nodes.windows(2).map(|step| diagonal(step[0], step[1])).sum::<u64>()
        };
        let is_goal = |pos| goals.contains(&pos);
        let best = least_cost(costs.size(), &sources, ranked, is_goal);

        let moves = cell_costs(&costs, Neighbours::Eight, |&cost| cost);
        let found = dijkstra(&moves, sources.clone(), is_goal).unwrap().map(rank);
        if costs.as_slice().iter().flatten().all(|&cost| cost == 3) {
            assert_eq!(found, best);
        }
        let field = flow_field(&moves, goals.clone()).unwrap();
        assert_eq!(sources.iter().filter_map(|&pos| field.path(pos)).map(rank).min(), best);
    }

    #[test]
    fn a_flow_field_agrees_with_a_search_from_each_cell((costs, starts, goals) in query(any_cost()), neighbours in neighbours()) {
        let field = flow_field(&cell_costs(&costs, neighbours, |&cost| cost), goals.clone()).unwrap();
        for start in starts {
            let successors = |from| steps(&costs, neighbours, from);
            assert_cheapest(field.path(start).as_ref(), costs.size(), &[start], successors, |pos| goals.contains(&pos));
        }
    }
}

fn corridor(cost: u128) -> impl Moves<Node = Pos, Cost = u128> {
    moves_from_fn(Size::new(1, 4), move |from: Pos| [(Pos::new(0, from.col + 1), cost)])
}

#[test]
fn the_largest_total_fits_and_one_more_does_not() {
    let cost_of =
        |step| Search::new().dijkstra_cost(&corridor(step), [Pos::new(0, 0)], |pos| pos.col == 3);
    assert_eq!(cost_of(u128::MAX / 3), Ok(Some(u128::MAX)));
    assert_eq!(cost_of(u128::MAX / 3 + 1), Err(SearchError::Overflow));
    assert_eq!(dijkstra_costs(&corridor(u128::MAX), [Pos::new(0, 0)]), Err(SearchError::Overflow));
}

#[test]
fn even_ground_is_crossed_in_a_straight_line() {
    let (from, to) = (Pos::new(3, 0), Pos::new(3, 12));
    let line: Vec<Pos> = (0..=12).map(|col| Pos::new(3, col)).collect();
    for cost in [0, 1, 5000_u32] {
        let ground = Grid::new(Size::new(7, 13), cost);
        let moves = cell_costs(&ground, Neighbours::Eight, |&cost| Some(cost));
        assert_eq!(dijkstra(&moves, [from], |pos| pos == to).unwrap().unwrap().nodes, line);
        if cost > 0 {
            let estimate = |pos: Pos| cost * pos.chebyshev(to) as u32;
            assert_eq!(
                astar(&moves, [from], estimate, |pos| pos == to).unwrap().unwrap().nodes,
                line
            );
        }
    }
}

#[test]
fn an_inconsistent_estimate_is_reported() {
    let estimate = |pos: Pos| [3, 0, 1, 0][pos.col];
    let outcome = astar(&corridor(1), [Pos::new(0, 0)], estimate, |pos| pos.col == 3);
    assert_eq!(outcome, Err(SearchError::InconsistentEstimate));
}

#[test]
fn many_states_on_a_large_board_stay_apart_and_small() {
    // A layer for each state would take 12 GB.
    let walk = moves_from_fn(Size::new(1000, 1000), |(pos, count): (Pos, u32)| {
        [((Pos::new(pos.row, (pos.col + 1) % 1000), count + 1), 1_u32), ((pos, count), 0)]
    });
    let mut cost = None;
    let memory = allocation_counter::measure(|| {
        let path = dijkstra(&walk, [(Pos::new(0, 0), 0)], |(_, count)| count == 100_000);
        cost = path.unwrap().map(|path| path.cost);
    });
    assert!(cost == Some(100_000) && memory.bytes_max < 400 << 20, "{cost:?} in {memory:?}");
}
