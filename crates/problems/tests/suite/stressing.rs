//! The search, the shrinker and the hints, with default settings.

use std::cell::Cell;

use gridsolve_judge::stress::{Conclusion, Finding, stress};
use gridsolve_judge::{
    Crash, CrashKind, Ending, HintKind, Outcome, Palette, Request, Session, Settings, Step, Verdict,
};
use gridsolve_puzzles::{HEIST, ICE_MAZE, Puzzle};

use crate::planted::list::{PLANTED, Planted};
use crate::planted::{Solver, heist, icemaze, settings};
use crate::seeds;

/// Searches, and checks that the judge could give every input that the program sees.
fn find(
    puzzle: &Puzzle,
    settings: Settings,
    mut program: impl FnMut(&Request) -> Outcome,
) -> Finding {
    stress(puzzle, settings)
        .finish_with(|run| {
            let violations = puzzle
                .validate(gridsolve_puzzles::input("", &run.input[..], false), Palette::Plain);
            assert_eq!(violations.unwrap(), [""; 0]);
            program(run)
        })
        .unwrap()
}

fn stress_solver(puzzle: &Puzzle, solver: &dyn Solver, seed: u64) -> Finding {
    find(puzzle, settings(puzzle, seed), |run| solver.run(&run.input, run.limits))
}

fn hint(finding: &Finding, kind: HintKind) -> Option<&str> {
    finding.hints().iter().find(|hint| hint.kind == kind).map(|hint| hint.text.as_str())
}

/// What is wrong with how `planted` was reported, if anything.
fn complaint(planted: &Planted, finding: &Finding) -> Option<String> {
    let Some(trial) = finding.failed_trial() else { return Some("not found".into()) };
    let again = planted.solver.run(&trial.input, finding.settings.limits);
    let is_good = trial.verdict() == planted.verdict
        && again.stdout != trial.expected.as_bytes()
        && trial.size <= 2 * planted.smallest
        && planted.told.is_among(finding.hints());
    (!is_good).then(|| {
        format!("{:?} on {} cells, told {:?}", trial.verdict(), trial.size, finding.hints())
    })
}

fn assert_all_found_in_few_runs(puzzle: &Puzzle) {
    for seed in seeds() {
        let (mut runs, mut complaints) = (Vec::new(), Vec::new());
        for planted in PLANTED.iter().filter(|planted| planted.puzzle.name == puzzle.name) {
            let finding = stress_solver(puzzle, planted.solver, seed);
            complaints.extend(
                complaint(planted, &finding).map(|it| format!("{:?}: {it}", planted.solver)),
            );
            runs.push(finding.runs);
        }
        assert!(complaints.is_empty(), "seed {seed}: {complaints:#?}");
        runs.sort_unstable();
        assert!(
            runs[runs.len() / 2] <= 100 && runs[runs.len() - 1] <= 1500,
            "seed {seed}: {runs:?}"
        );
    }
}

#[test]
fn heist_mistakes_are_found_shrunk_and_explained_in_few_runs() {
    assert_all_found_in_few_runs(&HEIST);
}

#[test]
fn maze_mistakes_are_found_shrunk_and_explained_in_few_runs() {
    assert_all_found_in_few_runs(&ICE_MAZE);
}

#[test]
fn a_right_program_is_cleared_in_few_runs() {
    for seed in seeds() {
        let heist = stress_solver(&HEIST, &heist::Mistake::Sound, seed);
        let maze = stress_solver(&ICE_MAZE, &icemaze::Mistake::Sound, seed);
        assert!(heist.failed_trial().is_none() && maze.failed_trial().is_none());
        assert!(heist.runs <= 120 && maze.runs <= 600, "{} and {}", heist.runs, maze.runs);
    }
}

/// Answers the newest run first, and gives nonsense for those that were cancelled.
fn finish_out_of_order(mut session: Session<'_, Finding>, solver: &dyn Solver) -> Finding {
    let (mut running, mut cancelled) = (Vec::new(), Vec::new());
    loop {
        match session.step() {
            Step::Build(id, _) => session.tell_built(id, Err(String::new())),
            Step::Start(id, run) => running.push((id, run)),
            Step::Cancel(id) => cancelled.push(id),
            Step::Wait => {
                let (id, run) = running.pop().unwrap();
                let is_cancelled = cancelled.contains(&id);
                session.tell(
                    id,
                    if is_cancelled {
                        Outcome::default()
                    } else {
                        solver.run(&run.input, run.limits)
                    },
                );
            }
            Step::Done(finding) => return finding.unwrap(),
        }
    }
}

#[test]
fn the_number_of_jobs_and_the_order_of_outcomes_change_nothing() {
    let programs: [(&Puzzle, &dyn Solver); 3] = [
        (&ICE_MAZE, &icemaze::Mistake::ClosedWhenQueued),
        (&ICE_MAZE, &icemaze::Mistake::TableIsIndexedByHeight),
        (&HEIST, &heist::Mistake::FivePasses),
    ];
    for (puzzle, solver) in programs {
        let [alone, together] = [1, 5].map(|jobs| {
            let finding = finish_out_of_order(
                stress(puzzle, Settings { jobs, ..settings(puzzle, 7) }),
                solver,
            );
            finding.json()
        });
        assert_eq!(alone, together);
    }
}

#[test]
fn the_extremes_are_reached_however_few_the_tries() {
    let longest_input = Cell::new(0);
    find(&ICE_MAZE, Settings { tries: 1, ..settings(&ICE_MAZE, 1) }, |run| {
        longest_input.set(longest_input.get().max(run.input.len()));
        icemaze::Mistake::Sound.run(&run.input, run.limits)
    });
    assert_eq!(longest_input.get(), "500 500\n".len() + 500 * 501);
}

/// A right solver, except that the runs with these numbers end in `ending`.
fn failing_by_chance(jobs: usize, ending: &Ending, fails: fn(usize) -> bool) -> Finding {
    let mut runs = 0..;
    find(&HEIST, Settings { tries: 10, jobs, ..settings(&HEIST, 1) }, |run| {
        let outcome = heist::Mistake::Sound.run(&run.input, run.limits);
        if fails(runs.next().unwrap()) {
            Outcome { ending: ending.clone(), ..outcome }
        } else {
            outcome
        }
    })
}

#[test]
fn a_failure_counts_if_it_comes_again_or_happened_alone() {
    let crash = Ending::Crashed(Crash { how: "by chance".into(), kind: CrashKind::Other });
    for finding in [
        failing_by_chance(2, &crash, |run| run % 4 == 2),
        failing_by_chance(1, &crash, |run| run == 2),
    ] {
        assert_eq!(finding.failed_trial().unwrap().verdict(), Verdict::Crash);
        assert!(hint(&finding, HintKind::Unsteady).is_some());
    }
    for finding in [
        failing_by_chance(2, &crash, |run| run == 2),
        failing_by_chance(1, &Ending::OutOfTime, |run| run == 2),
    ] {
        assert!(matches!(finding.conclusion, Conclusion::Passed(_)));
        assert!(hint(&finding, HintKind::FailedOnlyOnce).is_some());
    }
}

#[test]
fn a_time_out_under_a_shorter_limit_is_not_given_as_the_result_so_far() {
    let settings = settings(&ICE_MAZE, 1);
    // Right, but a hundredth of the limit for each byte.
    let run = |run: &Request| {
        let cpu_time = settings.limits.time * run.input.len() as u32 / 100;
        let outcome =
            Outcome { cpu_time, ..icemaze::Mistake::Sound.run(&run.input, settings.limits) };
        if cpu_time > run.limits.time {
            Outcome { ending: Ending::OutOfTime, ..outcome }
        } else {
            outcome
        }
    };
    let mut session = stress(&ICE_MAZE, settings);
    loop {
        let Step::Start(id, request) = session.step() else { panic!("no limit was shortened") };
        let outcome = run(&request);
        let is_within_the_real_limit = outcome.cpu_time <= settings.limits.time;
        let misleads = outcome.ending == Ending::OutOfTime && is_within_the_real_limit;
        session.tell(id, outcome);
        if misleads {
            break;
        }
    }
    // The next step takes that outcome in.
    assert!(matches!(session.step(), Step::Start(..)));
    let finding = session.stop().unwrap();
    assert!(finding.failed_trial().unwrap().outcome.cpu_time > settings.limits.time);
}

#[test]
fn a_session_that_is_stopped_gives_the_smallest_failure_so_far() {
    let solver = heist::Mistake::TwentyDoorsWaitALetter;
    let stopped_after = |runs: usize| {
        let mut session = stress(&HEIST, settings(&HEIST, 1));
        for _ in 0..runs {
            let Step::Start(id, run) = session.step() else {
                panic!("it ended within {runs} runs")
            };
            session.tell(id, solver.run(&run.input, run.limits));
        }
        session.step();
        session.stop().map(|finding| finding.failed_trial().unwrap().clone())
    };
    let Conclusion::Failed(found) = stress_solver(&HEIST, &solver, 1).conclusion else { panic!() };
    let first = found.origin.number;
    assert!(stopped_after(first).is_none());
    let [early, late] = [first + 1, first + 12].map(|runs| stopped_after(runs).unwrap());
    assert!(early.size == found.origin.size && late.size < early.size);
    assert_eq!(late.verdict(), Verdict::WrongAnswer);
}
