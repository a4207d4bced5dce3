//! The catalogues of mistakes, and the test set that they promise.

use grid_core::text::Reader;
use gridsolve_workbench::AnyPuzzle;
use gridsolve_workbench::judge::Outcome;
use gridsolve_workbench::mistakes::{Mistakes, Prediction, Suspect};
use gridsolve_workbench::puzzles::heist::Heist;
use gridsolve_workbench::puzzles::icemaze::IceMaze;
use gridsolve_workbench::view::View;

use crate::planted::icemaze::{Mistake as I, OneWay};
use crate::planted::list::PLANTED;
use crate::planted::{Solver, WAYS, settings};
use crate::seeds;

pub(crate) fn drafts<P: View>(input: &[u8]) -> Vec<P::Draft> {
    let mut reader = Reader::<P::Format, _>::new(input);
    std::iter::from_fn(|| Some(P::draft_of(&reader.next()?.unwrap(), reader.format()))).collect()
}

fn right_answers(output: &str) -> Prediction {
    Prediction::Answers(output.lines().map(|line| line.parse().unwrap()).collect())
}

#[test]
fn each_wrong_solver_has_an_example_on_which_it_must_fail() {
    fn check<P: Mistakes>() {
        for suspect in Suspect::<P>::all() {
            let mut examples = suspect.mistake.examples();
            assert!(examples.any(|cases| suspect.must_fail(&cases)), "{:?}", suspect.flaw);
        }
    }
    check::<Heist>();
    check::<IceMaze>();
}

/// The solver with no flaw is checked on the way, since everything else is measured against it.
#[test]
fn the_test_set_fails_every_wrong_solver_of_the_catalogue() {
    fn check<P: View>(puzzle: &P, seed: u64) {
        let mut unexposed: Vec<_> = P::MISTAKES.iter().flat_map(|it| it.suspects()).collect();
        for test in puzzle.suite() {
            let data = test.data(seed);
            let (cases, right) = (drafts::<P>(&data.input), right_answers(&data.output));
            if data.input.len() < 100_000 {
                assert_eq!(P::predict(None, 0, &cases), right, "{}", test.name);
            }
            unexposed.retain(|suspect| suspect.predictions(&cases).take(16).any(|it| it == right));
        }
        let flaws: Vec<_> = unexposed.iter().map(|suspect| suspect.flaw).collect();
        assert!(flaws.is_empty(), "seed {seed} lets these pass: {flaws:?}");
    }
    for seed in seeds() {
        check(&Heist, seed);
        check(&IceMaze, seed);
    }
}

fn assert_the_test_set_fails(puzzle: &dyn AnyPuzzle, mut solvers: Vec<&dyn Solver>, seed: u64) {
    let limits = settings(puzzle, seed).limits;
    for test in puzzle.suite() {
        if !solvers.is_empty() {
            let data = test.data(seed);
            let is_right = |Outcome { stdout, .. }| stdout == data.output.as_bytes();
            solvers.retain(|solver| is_right(solver.run(&data.input, limits)));
        }
    }
    assert!(solvers.is_empty(), "seed {seed} lets these pass: {solvers:?}");
}

#[test]
fn the_test_set_fails_every_planted_mistake() {
    for puzzle in gridsolve_workbench::puzzles::PUZZLES {
        let planted = PLANTED.iter().filter(|planted| planted.puzzle.name() == puzzle.name());
        for seed in seeds() {
            assert_the_test_set_fails(*puzzle, planted.clone().map(|it| it.solver).collect(), seed);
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
        assert_the_test_set_fails(&IceMaze, solvers.iter().map(|it| it as _).collect(), seed);
    }
}

#[test]
fn a_maze_of_tied_routes_has_several_slides_and_a_fast_detour_has_more_than_it_must() {
    for seed in 0..20 {
        for test in IceMaze
            .suite()
            .iter()
            .filter(|it| it.name.contains("tied") || it.name.contains("detour"))
        {
            let input = test.data(seed).input;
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
