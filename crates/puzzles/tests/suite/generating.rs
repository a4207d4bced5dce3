//! The families.

use std::collections::BTreeSet;

use grid_core::internal::Format;
use grid_core::text::Reader;
use gridsolve_inputs::Shape;
use gridsolve_puzzles::{HEIST, ICE_MAZE, Puzzle};

use crate::input_of;

fn families_for(puzzle: &Puzzle, shape: Shape) -> Vec<&'static str> {
    let names = puzzle.families.iter().map(|family| family.info.name);
    names.filter(|&name| puzzle.generator(Some(name), shape).is_ok()).collect()
}

fn sized(rows: usize, cols: usize) -> Shape {
    Shape { rows: Some(rows), cols: Some(cols), cases: None }
}

fn assert_every_family_is_legal<F: Format>(puzzle: &Puzzle) {
    let sides = [2, 3, 4, 5, 6, 7, 10, 11, 16, 53];
    let shapes = sides
        .into_iter()
        .flat_map(|rows| sides.map(|cols| sized(rows, cols)))
        .chain([Shape::default(); 3]);
    for (seed, shape) in (0..).zip(shapes) {
        for family in families_for(puzzle, shape) {
            let input = input_of(puzzle, family, shape, seed);
            let (audit, error) = Reader::<F, _>::new(&input[..]).audit();
            assert!(
                audit.listed().is_empty() && error.is_none(),
                "{family} at {shape:?}: {audit:?} {error:?}"
            );
        }
    }
    for shape in [sized(1, 2), sized(2, 1), sized(1, 700), sized(700, 3)] {
        for family in families_for(puzzle, shape) {
            assert!(
                Reader::<F, _>::new(&input_of(puzzle, family, shape, 1)[..])
                    .all(|case| case.is_ok()),
                "{family}"
            );
        }
    }
}

#[test]
fn every_family_gives_what_the_judge_could_at_every_size() {
    assert_every_family_is_legal::<heist::judge::Heist>(&HEIST);
    assert_every_family_is_legal::<icemaze::judge::IceMaze>(&ICE_MAZE);
}

fn maze_answer(name: &str, shape: Shape, seed: u64) -> Option<u64> {
    icemaze::judge::read(&input_of(&ICE_MAZE, name, shape, seed)[..]).unwrap().solve()
}

#[test]
fn a_way_out_by_construction_is_there() {
    for (seed, name) in
        (0..2000).zip(["route", "route", "tall", "corridor", "lanes"].into_iter().cycle())
    {
        let least = match name {
            "corridor" => 4,
            "lanes" => 6,
            _ => 2,
        };
        let shape = sized(least + seed as usize % 11, least + seed as usize % 13);
        assert!(maze_answer(name, shape, seed).is_some(), "{name} at {shape:?} with seed {seed}");
    }
}

#[test]
fn a_rink_can_be_crossed() {
    for (seed, name) in (0..40).zip(["dense", "sparse", "holes", "free"].into_iter().cycle()) {
        assert!(maze_answer(name, sized(100, 100), seed).is_some(), "{name} with seed {seed}");
    }
}

#[test]
fn the_extremes_are_extreme() {
    assert!(maze_answer("corridor", Shape::default(), 1).unwrap() > 1_100_000);
    assert_eq!(maze_answer("sealed", Shape::default(), 1), None);
    let cases =
        |name| heist::judge::read(&input_of(&HEIST, name, Shape::default(), 1)[..]).unwrap();
    assert_eq!(cases("hoard")[0].solve(), 10_000);
    assert_eq!(cases("many").len(), 100);
    assert_eq!(cases("chain")[0].building.explain(heist::KeySet::EMPTY).stages.len(), 27);
}

#[test]
fn small_mazes_have_varied_answers() {
    let answers: Vec<_> =
        (0..200).map(|seed| maze_answer("detours", Shape::default(), seed)).collect();
    let stuck = answers.iter().filter(|answer| answer.is_none()).count();
    assert!((20..90).contains(&stuck) && BTreeSet::from_iter(answers).len() > 25);
}
