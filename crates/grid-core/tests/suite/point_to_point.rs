//! `OctileMap`, and `Bfs` between two cells.

use std::f64::consts::SQRT_2;

use grid_core::{Bfs, BitBoard, Grid, Neighbours, OctileMap, OctilePath, OctileSearch, Pos, Size};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::strategies::{around, grid, seeded};

fn is_a_move(open: &Grid<bool>, from: Pos, to: Pos) -> bool {
    from.chebyshev(to) == 1
        && open[to]
        && open[Pos::new(from.row, to.col)]
        && open[Pos::new(to.row, from.col)]
}

/// The length to each cell that can be reached, in billionths of a step.
fn lengths(open: &Grid<bool>, start: Pos, neighbours: Neighbours) -> Grid<Option<u64>> {
    let steps = |&from: &Pos| {
        let next = around(open.size(), from, neighbours).into_iter();
        next.filter(move |&to| is_a_move(open, from, to)).map(move |to| {
            (to, if from.manhattan(to) == 1 { 1_000_000_000 } else { 1_414_213_562 })
        })
    };
    let reached = dijkstra_all(&start, steps);
    let length =
        |pos| if pos == start { Some(0) } else { reached.get(&pos).map(|&(_, length)| length) };
    Grid::from_fn(open.size(), |pos| length(pos).filter(|_| open[start]))
}

#[track_caller]
fn assert_walkable(open: &Grid<bool>, path: &OctilePath, [start, goal]: [Pos; 2]) {
    let (cells, waypoints): (Vec<Pos>, _) = (path.cells().collect(), path.waypoints());
    assert_eq!([cells[0], cells[cells.len() - 1]], [start, goal]);
    assert!(cells.windows(2).all(|step| is_a_move(open, step[0], step[1])), "{path:?}");
    let walked: f64 = cells.windows(2).map(|step| (step[0].manhattan(step[1]) as f64).sqrt()).sum();
    assert!((walked - path.length()).abs() < 1e-6);
    let is_a_turn = |near: &&[Pos]| {
        near[0].row + near[2].row != 2 * near[1].row || near[0].col + near[2].col != 2 * near[1].col
    };
    let turns = cells.windows(3).filter(is_a_turn).map(|near| near[1]);
    assert!(
        [start]
            .into_iter()
            .chain(turns)
            .chain((start != goal).then_some(goal))
            .eq(waypoints.iter().copied())
    );
}

/// Boards around the boundaries of tiles and words, from empty to nearly blocked.
fn boards() -> impl Strategy<Value = Grid<bool>> {
    let side = || select(&[1, 2, 3, 7, 8, 9, 17, 30, 63, 64, 65, 129][..]);
    (side(), side(), select(&[0.6, 0.7, 0.8, 0.9, 0.97, 0.997][..])).prop_flat_map(
        |(rows, cols, share)| grid(Size::new(rows, cols), prop::bool::weighted(share)),
    )
}

fn cell(open: &Grid<bool>, index: Index) -> Pos {
    let (cols, index) = (open.size().cols, index.index(open.size().area()));
    Pos::new(index / cols, index % cols)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn octile_paths_are_shortest_on_boards_that_change(
        boards in [boards(), boards()],
        rounds in prop::collection::vec((any::<[Index; 12]>(), any::<Index>(), any::<[Index; 20]>()), 3),
    ) {
        let mut search = OctileSearch::new();
        for mut open in boards {
            let mut map = OctileMap::new(&BitBoard::from(&open));
            for (flips, start, goals) in &rounds {
                let start = cell(&open, *start);
                let expected = lengths(&open, start, Neighbours::Eight);
                for goal in goals.map(|goal| cell(&open, goal)) {
                    let path = search.path(&map, start, goal);
                    assert_eq!(path.is_some(), expected[goal].is_some(), "{start} to {goal} on {map:?}");
                    if let Some((path, length)) = path.zip(expected[goal]) {
                        assert!((path.length() - length as f64 / 1e9).abs() < 1e-5, "{path:?} on {map:?}");
                        assert_walkable(&open, path, [start, goal]);
                    }
                }
                for pos in flips.map(|flip| cell(&open, flip)) {
                    open[pos] = !open[pos];
                    map.set(pos, open[pos]);
                }
                assert!(open.iter().all(|(pos, &is_open)| map.get(pos) == Some(is_open)));
            }
        }
    }

    #[test]
    fn four_way_paths_are_shortest(boards in [boards(), boards()], start: Index, goals: [Index; 20]) {
        let mut search = Bfs::new();
        for open in boards {
            let (board, start) = (BitBoard::from(&open), cell(&open, start));
            let expected = lengths(&open, start, Neighbours::Four);
            for goal in goals.map(|goal| cell(&open, goal)) {
                let steps = expected[goal].map(|length| length as usize / 1_000_000_000);
                assert_eq!(search.distance(&board, Neighbours::Four, [start], [goal]), steps);
                let path = search.path(&board, Neighbours::Four, [start], [goal]);
                assert_eq!(path.map(|path| (path[0], path[path.len() - 1], path.len() - 1)), steps.map(|steps| (start, goal, steps)));
                assert!(path.unwrap_or_default().windows(2).all(|step| step[0].manhattan(step[1]) == 1 && open[step[1]]));
            }
        }
    }
}

/// Two halves, with a door at the bottom of the wall between them.
fn two_rooms(side: usize) -> (OctileMap, Pos) {
    let door = Pos::new(side - 1, side / 2);
    (
        OctileMap::new(&BitBoard::from_fn(Size::new(side, side), |pos| {
            pos.col != door.col || pos == door
        })),
        door,
    )
}

#[test]
fn warm_queries_allocate_nothing_even_after_a_change() {
    let ((mut map, door), mut search) = (two_rooms(200), OctileSearch::new());
    let mut round = || {
        for is_open in [false, true] {
            map.set(door, is_open);
            assert_eq!(search.path(&map, Pos::new(0, 0), Pos::new(0, 199)).is_some(), is_open);
        }
    };
    assert_ne!(allocation_counter::measure(&mut round).count_total, 0);
    assert_eq!(allocation_counter::measure(&mut round).count_total, 0);
}

#[test]
fn threads_share_a_map_that_has_just_changed() {
    let (mut map, door) = two_rooms(300);
    map.set(door, false);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(map.path(Pos::new(0, 0), Pos::new(0, 299)), None);
                assert_eq!(
                    map.path(Pos::new(0, 0), Pos::new(5, 5)).unwrap().length(),
                    5.0 * SQRT_2
                );
            });
        }
    });
}

#[test]
fn an_empty_map_and_cells_off_the_map_have_no_path() {
    for size in [Size::new(0, 0), Size::new(usize::MAX, 0), Size::new(2, 2)] {
        assert_eq!(
            OctileMap::new(&BitBoard::full(size)).path(Pos::new(0, 0), Pos::new(2, 0)),
            None
        );
    }
}
