//! Prints the shortest length for each query of a Moving AI benchmark: A* in reused buffers.
//!
//! `cargo run --release -p grid-core --example movingai -- MAP SCEN`
//!
//! Moves go eight ways. A diagonal costs √2, and needs both cells beside it to be passable.

mod map;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use grid_core::{BitBoard, Neighbours, Pos, Search, moves_from_fn};

// Costs are integers. 1393/985 is √2 to within four parts in ten million.
const STRAIGHT: u64 = 985;
const DIAGONAL: u64 = 1393;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let [_, map, scenario] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: movingai MAP SCEN".into());
    };
    let open = &map::read(map)?;
    let queries = fs::read_to_string(scenario).map_err(|error| format!("{scenario}: {error}"))?;
    let moves = moves_from_fn(open.size(), |from: Pos| {
        let is_clear = move |to: &Pos| {
            [*to, Pos::new(from.row, to.col), Pos::new(to.row, from.col)]
                .iter()
                .all(|&pos| open.contains(pos))
        };
        open.size()
            .neighbours(from, Neighbours::Eight)
            .filter(is_clear)
            .map(move |to| (to, octile(from, to)))
    });

    let (mut search, mut lengths) = (Search::new(), io::stdout().lock());
    let is_query =
        |&(_, line): &(usize, &str)| !line.trim().is_empty() && !line.starts_with("version");
    for (number, line) in (1..).zip(queries.lines()).filter(is_query) {
        let (start, goal) = ends(line, open)
            .ok_or(format!("{scenario}:{number}: expected a start and a goal on passable cells"))?;
        let Some(path) =
            search.astar(&moves, [start], |pos| octile(pos, goal), |pos| pos == goal)?
        else {
            writeln!(lengths, "inf")?;
            continue;
        };
        let step_length = |step: &[Pos]| (step[0].manhattan(step[1]) as f64).sqrt();
        writeln!(
            lengths,
            "{:.5}",
            path.nodes.windows(2).map(step_length).fold(0.0, |sum, step| sum + step)
        )?;
    }
    Ok(())
}

/// The cost from `from` to `to` on an empty map.
fn octile(from: Pos, to: Pos) -> u64 {
    let (steps, diagonals) =
        (from.chebyshev(to) as u64, (from.manhattan(to) - from.chebyshev(to)) as u64);
    (steps - diagonals) * STRAIGHT + diagonals * DIAGONAL
}

/// A query's start and goal. Its last fields are their x and y, and then the published length.
fn ends(line: &str, open: &BitBoard) -> Option<(Pos, Pos)> {
    let [_, _, _, _, .., start_x, start_y, goal_x, goal_y, _] =
        line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let cell = |x: &str, y: &str| {
        Some(Pos::new(y.parse().ok()?, x.parse().ok()?)).filter(|&pos| open.contains(pos))
    };
    Some((cell(start_x, start_y)?, cell(goal_x, goal_y)?))
}
