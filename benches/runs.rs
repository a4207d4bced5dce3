//! How many runs of a program `stress` spends, over all planted mistakes. It measures no time.
//!
//! `cargo bench --bench runs` uses five seeds, and `-- 20` twenty.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../crates/problems/tests/suite/planted/mod.rs"]
mod planted;

use gridsolve_judge::stress::{Finding, stress};
use gridsolve_puzzles::{HEIST, ICE_MAZE, Puzzle};
use planted::list::PLANTED;
use planted::{Solver, heist, icemaze, settings};

fn find(puzzle: &Puzzle, solver: &dyn Solver, seed: u64) -> Finding {
    stress(puzzle, settings(puzzle, seed))
        .finish_with(|run| solver.run(&run.input, run.limits))
        .unwrap()
}

fn main() {
    let seeds = 1..=std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(5);
    let right: [(&Puzzle, &dyn Solver); 2] =
        [(&HEIST, &heist::Mistake::Sound), (&ICE_MAZE, &icemaze::Mistake::Sound)];
    for (puzzle, right) in right {
        println!(
            "\n{:36} {:>8}  runs/cells on each seed; * if it got a hint",
            puzzle.name, "smallest"
        );
        let mut runs = Vec::new();
        for planted in PLANTED.iter().filter(|planted| planted.puzzle.name == puzzle.name) {
            print!("{:36} {:8}", format!("{:?}", planted.solver), planted.smallest);
            for found in seeds.clone().map(|seed| find(puzzle, planted.solver, seed)) {
                let cells =
                    found.failed_trial().map_or("none".into(), |trial| trial.size.to_string());
                let has_a_hint = !found.hints().is_empty();
                print!(" {:>4}/{:5}", found.runs, cells + if has_a_hint { "*" } else { "" });
                runs.push(found.runs);
            }
            println!();
        }
        runs.sort_unstable();
        let to_clear = seeds.clone().map(|seed| find(puzzle, right, seed).runs).max().unwrap();
        let (median, worst) = (runs[runs.len() / 2], runs[runs.len() - 1]);
        println!("median {median}, at worst {worst}, to clear a right program {to_clear}");
    }
}
