//! The rules and the wrong solvers, and the test set that they promise.

use gridsolve_judge::testing::Test;
use gridsolve_judge::{Outcome, Problem, Searchable};
use gridsolve_puzzles::{ICE_MAZE, PUZZLES, Prediction, Puzzle};

use crate::planted::icemaze::{Mistake as I, OneWay};
use crate::planted::list::PLANTED;
use crate::planted::{Solver, WAYS, settings};
use crate::seeds;

fn right_answers(output: &str) -> Prediction {
    Prediction::Answers(output.lines().map(|line| line.parse().unwrap()).collect())
}

#[test]
fn each_wrong_solver_has_an_example_on_which_it_must_fail() {
    for suspect in PUZZLES.iter().flat_map(|puzzle| puzzle.suspects()) {
        let mut examples = suspect.rule.examples();
        assert!(examples.any(|cases| suspect.must_fail(&cases)), "{:?}", suspect.flaw);
    }
}

/// The solver with no flaw is checked on the way, since everything else is measured against it.
#[test]
fn the_test_set_fails_every_wrong_solver_of_the_catalogue() {
    fn check(puzzle: &Puzzle, seed: u64) {
        let catalogue = &puzzle.catalogue;
        let mut unexposed: Vec<_> = catalogue
            .mistakes
            .iter()
            .flat_map(|it| it.flaws)
            .copied()
            .chain(puzzle.suspects().map(|it| it.flaw))
            .collect();
        for Test { name, cases, .. } in puzzle.suite(seed) {
            let input = puzzle.text(&cases);
            let right = right_answers(&puzzle.answers(&input));
            if input.len() < 100_000 {
                assert_eq!((catalogue.right)(&cases), right, "{name}");
            }
            unexposed.retain(|flaw| {
                (0..flaw.styles().min(16)).any(|it| flaw.predict(it, &cases) == right)
            });
        }
        assert!(unexposed.is_empty(), "seed {seed} lets these pass: {unexposed:?}");
    }
    for seed in seeds() {
        PUZZLES.iter().for_each(|puzzle| check(puzzle, seed));
    }
}

fn assert_the_test_set_fails(puzzle: &Puzzle, mut solvers: Vec<&dyn Solver>, seed: u64) {
    let limits = settings(puzzle, seed).limits;
    for test in puzzle.suite(seed) {
        if !solvers.is_empty() {
            let input = puzzle.text(&test.cases);
            let output = puzzle.answers(&input);
            let is_right = |Outcome { stdout, .. }| stdout == output.as_bytes();
            solvers.retain(|solver| is_right(solver.run(&input, limits)));
        }
    }
    assert!(solvers.is_empty(), "seed {seed} lets these pass: {solvers:?}");
}

#[test]
fn the_test_set_fails_every_planted_mistake() {
    for puzzle in PUZZLES {
        let planted = PLANTED.iter().filter(|planted| planted.puzzle.name == puzzle.name);
        for seed in seeds() {
            assert_the_test_set_fails(puzzle, planted.clone().map(|it| it.solver).collect(), seed);
        }
    }
}

#[test]
fn the_test_set_fails_a_mistake_that_is_made_in_one_direction_only() {
    let mistakes =
        [I::EdgeStopsASlide, I::HoleStopsASlide, I::HoleIsSlidOver, I::FirstCellIsCharged];
    let solvers: Vec<_> =
        mistakes.into_iter().flat_map(|it| WAYS.map(|way| OneWay(it, way))).collect();
    for seed in 0..20 {
        assert_the_test_set_fails(&ICE_MAZE, solvers.iter().map(|it| it as _).collect(), seed);
    }
}

#[test]
fn a_maze_of_tied_routes_has_several_slides_and_a_fast_detour_has_more_than_it_must() {
    for seed in 0..20 {
        for test in ICE_MAZE
            .suite(seed)
            .iter()
            .filter(|it| it.name.contains("tied") || it.name.contains("detour"))
        {
            let input = ICE_MAZE.text(&test.cases);
            let slides = |input: &[u8]| {
                icemaze::judge::read(input).unwrap().explain().route.unwrap().slides.len()
            };
            let (header, rows) =
                input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap());
            let free_rows =
                rows.iter().map(|&cell| if cell.is_ascii_digit() { b'0' } else { cell });
            let fewest = slides(&header.iter().copied().chain(free_rows).collect::<Vec<_>>());
            let least = if test.name.contains("tied") { 3 } else { fewest + 1 };
            assert!(slides(&input) >= least, "{} with seed {seed}", test.name);
        }
    }
}

#[test]
fn every_board_of_a_rule_is_legal_and_in_the_rule_s_test() {
    for puzzle in PUZZLES {
        let suite = puzzle.suite(1);
        for rule in puzzle.rules {
            let test = suite.iter().find(|test| test.name.ends_with(rule.id)).unwrap();
            for probe in puzzle.probes(rule) {
                assert!(
                    puzzle.is_legal(&probe.input) && puzzle.is_legal(&probe.control),
                    "{}",
                    rule.id
                );
                let is_in_the_test =
                    test.cases.windows(probe.input.len()).any(|it| it == probe.input);
                assert!(
                    is_in_the_test
                        || puzzle.max_cases() == 1
                        || test.cases.len() == puzzle.max_cases(),
                    "{}",
                    rule.id
                );
            }
        }
    }
}
