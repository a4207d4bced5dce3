//! What `stress` finds blind, from a description and a reference, and in how many runs. It measures no time.
//!
//! `cargo bench --bench folders` uses five seeds, and `-- 20` twenty. A word picks the mistakes with it.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../crates/problems/tests/suite/planted/mod.rs"]
mod planted;

use planted::folder::{ICE_MAZE, find};
use planted::known::{Attempted, KNOWN, Mistake};
use planted::list::PLANTED;
use planted::shapes::SHAPES;
use planted::{Solver, icemaze};

#[derive(Default)]
struct Tally {
    runs: Vec<usize>,
    own_runs: Vec<usize>,
    found: usize,
    small: usize,
}

impl Tally {
    fn add(
        &mut self,
        description: &str,
        promises_a_way: bool,
        solvers: [&dyn Solver; 2],
        smallest: usize,
    ) {
        let name = format!("{:?}", solvers[1]);
        let is_a_word = |arg: &String| arg.starts_with(char::is_alphabetic);
        if std::env::args().skip(1).find(is_a_word).is_some_and(|word| !name.contains(&word)) {
            return;
        }
        print!("{name:36} {smallest:8}");
        let hunt = |seed| {
            let (finding, own_runs) = find(description, promises_a_way, solvers, seed);
            (finding.failed_trial().map(|trial| trial.size), finding.runs, own_runs)
        };
        let seeds = 1..=std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(5);
        let hunts: Vec<_> = std::thread::scope(|scope| {
            let threads: Vec<_> = seeds.map(|seed| scope.spawn(move || hunt(seed))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        for (cells, runs, own_runs) in hunts {
            self.found += usize::from(cells.is_some());
            let is_small = cells.is_some_and(|cells| smallest == 0 || cells <= 2 * smallest);
            let cells = cells.map_or("none".into(), |cells| cells.to_string());
            print!(" {:>4}/{:6}", runs, cells + if is_small { "" } else { "!" });

            self.small += usize::from(is_small);
            self.runs.push(runs);
            self.own_runs.push(own_runs);
        }
        println!();
    }

    fn print(mut self) {
        self.runs.sort_unstable();
        self.own_runs.sort_unstable();
        let (Self { runs, own_runs, found, small }, count) = (&self, self.runs.len());
        if let Some(worst) = runs.last() {
            println!("of {count}, {found} found and {small} within twice the smallest size");
            println!(
                "median {} runs and {} of the problem's own programs; at worst {worst}\n",
                runs[count / 2],
                own_runs[count / 2]
            );
        }
    }
}

fn main() {
    println!(
        "{:36} {:>8}  runs/cells on each seed; ! if not within twice the smallest",
        "", "smallest"
    );
    for problems in [&KNOWN[..], &SHAPES] {
        let mut tally = Tally::default();
        for known in problems {
            for &(mistake, smallest) in known.mistakes {
                let [right, wrong] = [Mistake::Sound, mistake].map(|it| Attempted(known, it));
                tally.add(known.description, known.promises_a_way, [&right, &wrong], smallest);
            }
        }
        tally.print();
    }

    let mut tally = Tally::default();
    for planted in PLANTED.iter().filter(|it| it.puzzle.name == "icemaze" && it.smallest <= 25) {
        tally.add(ICE_MAZE, false, [&icemaze::Mistake::Sound, planted.solver], planted.smallest);
    }
    tally.print();
}
