//! Floods, components and breadth-first search.

use std::collections::BTreeSet;

use grid_core::{
    Bfs, BitBoard, Flood, Grid, Neighbours, Pos, bfs, bfs_distances, components, flood,
};
use pathfinding::prelude as oracle;
use proptest::prelude::*;

use crate::strategies::{around, booleans, neighbours, positions, seeded};

#[derive(Debug)]
struct Query {
    open: Grid<bool>,
    neighbours: Neighbours,
    sources: Vec<Pos>,
    others: Vec<Pos>,
}

fn query() -> impl Strategy<Value = Query> {
    let parts = booleans()
        .prop_flat_map(|open| (positions(open.size()), positions(open.size()), Just(open)));
    (parts, neighbours()).prop_map(|((sources, others, open), neighbours)| Query {
        open,
        neighbours,
        sources,
        others,
    })
}

impl Query {
    /// Successors for `pathfinding`, in which `None` is one node before all the sources.
    fn successors(&self, from: &Option<Pos>) -> Vec<Option<Pos>> {
        let next =
            from.map_or(self.sources.clone(), |pos| around(self.open.size(), pos, self.neighbours));
        next.into_iter().filter(|&pos| self.open.get(pos) == Some(&true)).map(Some).collect()
    }

    fn reach(&self) -> BitBoard {
        BitBoard::from_cells(
            self.open.size(),
            oracle::bfs_reach(None, |from| self.successors(from)).flatten(),
        )
    }

    fn board(&self) -> BitBoard {
        BitBoard::from(&self.open)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_flood_reaches_what_pathfinding_does(query in query()) {
        assert_eq!(flood(&query.board(), query.neighbours, query.sources.clone()), query.reach());
    }

    #[test]
    fn a_resumed_flood_is_a_fresh_one(mut query in query(), every in 2..9_usize) {
        query.sources.retain(|&pos| query.open.get(pos) == Some(&true));
        let mut flood = Flood::new(query.board(), query.neighbours);
        flood.pour(query.sources.clone());
        let opened: Vec<Pos> = query.open.size().positions().step_by(every).chain(query.others.clone()).collect();
        flood.open(opened.clone());
        flood.pour(query.others.clone());

        opened.iter().for_each(|&pos| query.open.get_mut(pos).into_iter().for_each(|cell| *cell = true));
        query.sources.extend(&query.others);
        assert_eq!(flood.reached(), &query.reach());

        flood.reset();
        flood.pour(query.others.clone());
        query.sources = query.others.clone();
        assert_eq!(flood.reached(), &query.reach());
    }

    #[test]
    fn components_are_those_of_pathfinding(query in query()) {
        let cells: Vec<Pos> = query.board().iter().collect();
        let regions = oracle::connected_components(&cells, |&pos| query.successors(&Some(pos)).into_iter().flatten());
        let mut expected: Vec<BTreeSet<Pos>> = regions.into_iter().map(BTreeSet::from_iter).collect();
        expected.sort();

        let found = components(&query.board(), query.neighbours);
        assert!(found.sizes().iter().copied().eq(expected.iter().map(BTreeSet::len)));
        assert!(found.cells(0).eq(expected.first().into_iter().flatten().copied()));
        for (label, region) in expected.iter().enumerate() {
            assert!(region.iter().all(|&pos| found.label(pos) == Some(label)));
        }
        assert!(query.board().complement().iter().all(|pos| found.label(pos).is_none()));
    }

    #[test]
    fn distances_are_those_of_pathfinding(query in query()) {
        let expected = oracle::dijkstra_all(&None, |from| query.successors(from).into_iter().map(|to| (to, 1)));
        let expected = Grid::from_fn(query.open.size(), |pos| expected.get(&Some(pos)).map(|&(_, steps)| steps - 1));
        assert_eq!(bfs_distances(&query.board(), query.neighbours, query.sources), expected);
    }

    #[test]
    fn paths_are_as_short_as_pathfinding_s_in_used_buffers_too(queries in prop::collection::vec(query(), 3)) {
        let mut search = Bfs::new();
        for query in queries {
            let Query { neighbours, sources, others: goals, .. } = &query;
            let is_goal = |node: &Option<Pos>| node.is_some_and(|pos| goals.contains(&pos));
            let steps = oracle::bfs(&None, |from| query.successors(from), is_goal).map(|path| path.len() - 2);

            let (open, ends) = (query.board(), || (sources.clone(), goals.clone()));
            assert_eq!(search.distance(&open, *neighbours, ends().0, ends().1), steps);
            let path = search.path(&open, *neighbours, ends().0, ends().1);
            assert_eq!(path, bfs(&open, *neighbours, ends().0, ends().1).as_deref());
            assert_eq!(path.map(|path| path.len() - 1), steps);
            if let Some(path) = path {
                assert!(sources.contains(&path[0]) && goals.contains(&path[path.len() - 1]));
                assert!(path.windows(2).all(|step| query.successors(&Some(step[0])).contains(&Some(step[1]))));
            }
        }
    }
}
