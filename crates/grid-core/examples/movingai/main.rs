//! Prints the shortest length for each query of a Moving AI benchmark, or `inf` if there is no path.
//!
//! `cargo run --release -p grid-core --example movingai -- MAP SCEN`

mod map;
mod scenario;

use std::cell::LazyCell;
use std::env;
use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use grid_core::{OctileMap, OctilePath, OctileSearch};
use scenario::Query;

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
    let terrain = map::read(map)?;
    let queries = scenario::read(scenario, terrain.land.size())?;
    let (land, water) =
        (OctileMap::new(&terrain.land), LazyCell::new(|| OctileMap::new(&terrain.water)));

    let (mut search, mut lengths) = (OctileSearch::new(), BufWriter::new(io::stdout().lock()));
    for Query { line, start, goal } in queries {
        if ![start, goal]
            .iter()
            .all(|&pos| terrain.land.contains(pos) || terrain.water.contains(pos))
        {
            return Err(format!(
                "{scenario}:{line}: expected a start and a goal on passable cells"
            )
            .into());
        }
        let map = if terrain.land.contains(start) { &land } else { &*water };
        let length = search.path(map, start, goal).map_or(f64::INFINITY, OctilePath::length);
        writeln!(lengths, "{length:.5}")?;
    }
    Ok(lengths.flush()?)
}
