//! Textbook solvers with one planted mistake each, as programs that run in process.
//!
//! They share no code with the catalogue's solvers, and many of their mistakes are not in it.

pub(crate) mod folder;
pub(crate) mod heist;
pub(crate) mod icemaze;
pub(crate) mod known;
pub(crate) mod list;
pub(crate) mod shapes;

use std::time::Duration;

use gridsolve_judge::language::Runtime;
use gridsolve_judge::{
    Crash, CrashKind, Ending, Limits, Outcome, Overrides, Problem, Settings, Subject,
};
use gridsolve_puzzles::Puzzle;

/// The steps that stand for one second.
const STEPS_A_SECOND: f64 = 5e6;

/// The default settings for a compiled program, with one run at a time.
pub(crate) fn settings(puzzle: &Puzzle, seed: u64) -> Settings {
    let limits =
        Limits::new(puzzle.limits(), Subject::Source(Runtime::Native), Overrides::default());
    Settings { seed, tries: puzzle.tries, limits, jobs: 1 }
}

/// Counts a solver's steps, and stops it when they run out.
pub(crate) struct Clock {
    steps: u64,
    budget: u64,
}

impl Clock {
    pub(crate) fn until(budget: u64) -> Self {
        Self { steps: 0, budget }
    }

    fn tick(&mut self) -> Result<(), Ending> {
        self.steps += 1;
        if self.steps > self.budget { Err(Ending::OutOfTime) } else { Ok(()) }
    }
}

/// From an input's words to the output.
pub(crate) trait Solver: Sync + Sync + std::fmt::Debug {
    fn solve(
        &self,
        words: &mut dyn Iterator<Item = &str>,
        clock: &mut Clock,
    ) -> Result<String, Ending>;

    fn answer(&self, input: &[u8], clock: &mut Clock) -> Result<String, Ending> {
        self.solve(&mut str::from_utf8(input).unwrap().split_whitespace(), clock)
    }

    fn run(&self, input: &[u8], limits: Limits) -> Outcome {
        let mut clock = Clock::until((limits.time.as_secs_f64() * STEPS_A_SECOND) as u64);
        let (ending, stdout) = match self.answer(input, &mut clock) {
            Ok(output) => (Ending::Exited, output.into_bytes()),
            Err(ending) => (ending, Vec::new()),
        };
        let cpu_time = Duration::from_secs_f64(clock.steps as f64 / STEPS_A_SECOND);
        Outcome { ending, stdout, cpu_time, ..Outcome::default() }
    }
}

fn crash<T>() -> Result<T, Ending> {
    Err(Ending::Crashed(Crash { how: "index out of bounds".into(), kind: CrashKind::Other }))
}

fn number(words: &mut dyn Iterator<Item = &str>) -> usize {
    words.next().unwrap().parse().unwrap()
}

type Cell = (usize, usize);

/// The cell one step away, if it is on `board`.
fn step(board: &[&[u8]], (row, col): Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
    board.get(row)?.get(col).map(|_| (row, col))
}

pub(crate) const WAYS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
