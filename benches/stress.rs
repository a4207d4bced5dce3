//! How long `gridsolve stress` takes on compiled programs, with default settings.
//!
//! `cargo bench --bench stress`. This program also plays each of those, with a solver from the tests.

#[allow(dead_code, reason = "the tests use the other mistakes")]
#[path = "../crates/problems/tests/suite/planted/mod.rs"]
mod planted;

use std::io::{self, Read};
use std::process::Command;
use std::time::Instant;
use std::{env, thread};

use planted::{Clock, Solver, heist, icemaze};

/// Each program's puzzle, name, and solver.
type Program = (&'static str, &'static str, fn(&[u8]) -> String);

const PROGRAMS: [Program; 7] = [
    ("heist", "no-return-to-a-door", |input| answer(heist::Mistake::NoReturnToADoor, input)),
    ("heist", "keys-last-between-cases", |input| {
        answer(heist::Mistake::KeysLastBetweenCases, input)
    }),
    ("heist", "right", |input| answer(heist::Mistake::Sound, input)),
    ("icemaze", "first-sight-of-the-exit", |input| {
        answer(icemaze::Mistake::FirstSightOfTheExit, input)
    }),
    ("icemaze", "closed-when-queued", |input| answer(icemaze::Mistake::ClosedWhenQueued, input)),
    ("icemaze", "hangs-in-a-free-loop", |input| answer(icemaze::Mistake::FreeLoopNeverEnds, input)),
    ("icemaze", "right", |input| answer(icemaze::Mistake::EverySlideIsWalked, input)),
];

fn answer(solver: impl Solver, input: &[u8]) -> String {
    solver.answer(input, &mut Clock::until(u64::MAX)).unwrap()
}

fn main() {
    if let Some(index) = env::args().nth(1).and_then(|arg| arg.parse::<usize>().ok()) {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input).unwrap();
        return print!("{}", PROGRAMS[index].2(&input));
    }
    let folder = tempfile::tempdir().unwrap();
    println!("Seconds for seeds 1 to 3, on {} cores:", thread::available_parallelism().unwrap());
    for (index, (puzzle, name, _)) in PROGRAMS.into_iter().enumerate() {
        let seconds = ["1", "2", "3"].map(|seed| {
            let mut stress = Command::new(env!("CARGO_BIN_EXE_gridsolve"));
            stress.current_dir(&folder).args(["stress", puzzle, "--seed", seed, "--"]);
            let started = Instant::now();
            let output =
                stress.arg(env::current_exe().unwrap()).arg(index.to_string()).output().unwrap();
            assert_eq!(output.status.code(), Some(i32::from(name != "right")), "{puzzle} {name}");
            started.elapsed().as_secs_f64()
        });
        println!("{puzzle:8} {name:24} {seconds:5.1?}");
    }
}
