//! grid-core beside `pathfinding` and flat arrays. Each search runs once across the whole map with four
//! neighbours and fresh buffers, and those of `point_to_point` on many pairs of cells.
//!
//! `cargo bench -p grid-core`, with `GRID_MAPS=/a/one.map:/a/two.map` for Moving AI maps.

mod maps;
mod point_to_point;
mod rivals;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use grid_core::{Neighbours::Four, bfs, cell_costs, dijkstra, flood};

use maps::Map;
use rivals::{Flat, Pathfinding};

/// Runs a search. It gives a number that all rivals must agree on: cells reached, path length, or cost.
type Run<'a> = Box<dyn FnMut() -> usize + 'a>;

/// Prepares one search on a map, for grid-core, `pathfinding` and flat arrays.
type Rivals = fn(&Map) -> [Run<'_>; 3];

const SEARCHES: [(&str, Rivals); 5] = [
    ("flood", |map| across(map, our_flood, Pathfinding::flood, Flat::flood)),
    ("bfs", |map| across(map, our_bfs, Pathfinding::bfs, Flat::bfs)),
    ("dijkstra", |map| across(map, our_dijkstra, Pathfinding::dijkstra, Flat::dijkstra)),
    ("4-way", point_to_point::four_ways),
    ("8-way", point_to_point::eight_ways),
];

fn across(
    map: &Map,
    ours: fn(&Map) -> usize,
    by_pathfinding: fn(&Pathfinding) -> usize,
    by_flat: fn(&Flat) -> usize,
) -> [Run<'_>; 3] {
    let (pathfinding, flat) = (Pathfinding::new(map), Flat::new(map));
    [
        Box::new(move || ours(map)),
        Box::new(move || by_pathfinding(&pathfinding)),
        Box::new(move || by_flat(&flat)),
    ]
}

fn our_flood(map: &Map) -> usize {
    flood(&map.open, Four, [map.start]).count()
}

fn our_bfs(map: &Map) -> usize {
    bfs(&map.open, Four, [map.start], [map.goal]).expect("there is a path").len()
}

fn our_dijkstra(map: &Map) -> usize {
    let moves = cell_costs(&map.costs, Four, |&cost| (cost != 0).then_some(u32::from(cost)));
    let path = dijkstra(&moves, [map.start], |pos| pos == map.goal);
    black_box(path).expect("the cost fits").expect("there is a path").cost as usize
}

fn main() {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    let (maps, mut table) = (maps::all(), String::new());
    for (search, rivals) in SEARCHES {
        let mut speed_ups = Vec::new();
        for map in &maps {
            let [ours, pathfinding, flat] =
                race(&mut criterion, &format!("{search}/{}", map.name), rivals(map));
            speed_ups.push([pathfinding / ours, flat / ours]);
            table += &row(search, &map.name, [pathfinding / ours, flat / ours]);
        }
        let mean = |rival: usize| {
            speed_ups
                .iter()
                .map(|of_map| of_map[rival])
                .product::<f64>()
                .powf(1.0 / maps.len() as f64)
        };
        table += &row(search, "geometric mean", [mean(0), mean(1)]);
    }
    println!(
        "\nSpeed-ups, from each one's fastest run:\n{:26} {:>12} {:>12}\n{table}",
        "", "pathfinding", "flat arrays"
    );
}

/// Benchmarks each rival, and returns the seconds of its fastest run: NaN if it was filtered out.
fn race(criterion: &mut Criterion, name: &str, rivals: [Run<'_>; 3]) -> [f64; 3] {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    let (mut names, mut agreed) = (["grid-core", "pathfinding", "flat"].into_iter(), None);
    rivals.map(|mut run| {
        let (rival, mut fastest) = (names.next().expect("each rival has a name"), f64::NAN);
        let mut time_one = |_| {
            let started = Instant::now();
            let result = run();
            let elapsed = started.elapsed();
            assert_eq!(*agreed.get_or_insert(result), result, "{rival} differs on {name}");
            fastest = fastest.min(elapsed.as_secs_f64());
            elapsed
        };
        group.bench_function(rival, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(&mut time_one).sum())
        });
        fastest
    })
}

fn row(search: &str, map: &str, [pathfinding, flat]: [f64; 2]) -> String {
    format!("{search:9} {map:16} {pathfinding:11.1}x {flat:11.2}x\n")
}
