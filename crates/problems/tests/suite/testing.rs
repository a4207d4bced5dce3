//! The offline judge.

use std::rc::Rc;
use std::time::Duration;

use gridsolve_judge::language::Runtime;
use gridsolve_judge::testing::{SEED, test};
use gridsolve_judge::{Limits, MEGABYTE, Overrides, Problem, Subject, Verdict};
use gridsolve_puzzles::{HEIST, ICE_MAZE, Puzzle};

use crate::planted::list::{PLANTED, Told};
use crate::planted::settings;

#[test]
fn the_smallest_failure_is_that_of_the_rule_that_stress_reports() {
    for puzzle in gridsolve_puzzles::PUZZLES {
        // The full-size tests would take long and add nothing here.
        let tests =
            puzzle.suite(SEED).into_iter().filter(|test| puzzle.text(&test.cases).len() < 20_000);
        let tests: Rc<[_]> = tests.collect();
        for planted in PLANTED.iter().filter(|it| it.puzzle.name == puzzle.name && it.smallest < 20)
        {
            let session = test(puzzle, Rc::clone(&tests), settings(puzzle, 1).limits, 1);
            let results = session.finish_with(|run| planted.solver.run(&run.input, run.limits));
            let failure = results.unwrap().smallest_failure.unwrap().failure;
            assert!(failure.trial.cases <= 2 && failure.trial.verdict() != Verdict::Accepted);
            let is_told =
                !matches!(planted.told, Told::Rule(_)) || planted.told.is_among(&failure.hints);
            assert!(is_told, "{:?} was told {:?}", planted.solver, failure.hints);
        }
    }
}

#[test]
fn tidying_keeps_the_order_of_the_keys() {
    let paste = "Sample Input\r\n 2 2\r\n$ K\r\n* *\r\nmkm\r\n";
    let tidied = HEIST.tidy(gridsolve_puzzles::input("paste", paste.as_bytes(), false)).unwrap();
    assert_eq!((&tidied.text[..], tidied.warnings.len()), (&b"1\n2 2\n$K\n**\nmk\n"[..], 1));
}

#[test]
fn limits_are_the_judge_s_for_a_source_file_and_looser_for_a_command() {
    let limits = |puzzle: &Puzzle, subject| {
        let Limits { time, memory, stack, judge_time, .. } =
            Limits::new(puzzle.limits(), subject, Overrides::default());
        assert_eq!(stack, memory);
        (time.as_secs(), memory.map(|bytes| bytes / MEGABYTE), judge_time.is_some())
    };
    let runtimes = [Runtime::Native, Runtime::Jvm, Runtime::Script];
    let sources = |puzzle| runtimes.map(|runtime| limits(puzzle, Subject::Source(runtime)));
    assert_eq!(
        sources(&HEIST),
        [(1, Some(256), false), (3, Some(528), false), (5, Some(544), false)]
    );
    assert_eq!(
        sources(&ICE_MAZE),
        [(1, Some(1024), false), (3, Some(1024), true), (5, Some(1024), true)]
    );
    let commands = runtimes.map(|runtime| limits(&HEIST, Subject::Command(runtime)));
    assert_eq!(commands, [(2, None, false), (3, None, false), (5, None, false)]);

    let flags = Overrides { time: Some(Duration::from_secs(9)), megabytes: Some(7) };
    let set = Limits::new(HEIST.limits(), Subject::Command(Runtime::Script), flags);
    assert_eq!((set.time.as_secs(), set.memory), (9, Some(7 * MEGABYTE)));
}
