//! Fresh inputs on which a wrong solver is wrong.
//!
//! Some mistakes show on one random board in thousands. So these inputs come from a random walk: it
//! starts at one that exposes the solver, and keeps each small change after which it still does.

use grid_core::{Grid, Pos, Size};
use gridsolve_inputs::edits::Boards;
use gridsolve_inputs::{Dice, Shape};
use gridsolve_judge::Searchable;

use crate::rules::turned;
use crate::{Draft, Prediction, Puzzle, Suspect};

/// How many random boards are tried before a walk starts at an example instead.
const DRAWS: usize = 4;

/// The most changes that one walk tries.
const MAX_STEPS: usize = 80;

/// The longest side that a walk grows a board to.
const MAX_SIDE: usize = 9;

/// A few cases, usually one, on which `suspect` is wrong.
pub(crate) fn exposing_cases(puzzle: &Puzzle, suspect: Suspect, dice: &mut Dice) -> Vec<Draft> {
    let examples: Vec<_> = suspect.rule.examples().collect();
    let drawn =
        (0..DRAWS).map(|_| random_case(puzzle, dice)).find(|cases| exposes(puzzle, suspect, cases));
    let mut cases = drawn.unwrap_or_else(|| {
        let exposing: Vec<_> =
            examples.iter().filter(|cases| exposes(puzzle, suspect, cases)).collect();
        if exposing.is_empty() { examples[0].clone() } else { dice.pick(&exposing).clone() }
    });
    for _ in 0..dice.within(MAX_STEPS / 8..=MAX_STEPS) {
        let mut changed = cases.clone();
        let case = dice.below(changed.len());
        match dice.below(8) {
            0 => changed = turned(&changed, dice.below(8)),
            1 => insert_line(puzzle, &mut changed[case].cells, dice),
            _ => mutate(puzzle, &mut changed[case], dice),
        }
        if puzzle.is_legal(&changed) && exposes(puzzle, suspect, &changed) {
            cases = changed;
        }
    }
    cases
}

fn exposes(puzzle: &Puzzle, suspect: Suspect, cases: &[Draft]) -> bool {
    suspect.must_fail(cases)
        && (suspect.flaw.predict(0, cases) != Prediction::Unknown
            || is_hard_to_guess(puzzle, cases))
}

/// A program that misreads the board often still prints "none" or "no way out" where that is right.
fn is_hard_to_guess(puzzle: &Puzzle, cases: &[Draft]) -> bool {
    let Prediction::Answers(answers) = (puzzle.catalogue.right)(cases) else { return false };
    !answers.iter().any(|answer| puzzle.catalogue.common_answers.contains(answer))
}

fn random_case(puzzle: &Puzzle, dice: &mut Dice) -> Vec<Draft> {
    let family = dice.pick(&puzzle.small_families());
    let sides = puzzle.format.min_side.max(family.min_side)..=MAX_SIDE;
    let rows = dice.within(sides.clone());
    let cols = if dice.percent(25) { rows } else { dice.within(sides) };
    let shape = Shape { rows: Some(rows), cols: Some(cols), cases: Some(1) };
    family.drafts(dice.fork(), shape).collect()
}

/// Changes a cell or two, or something else of the puzzle's own.
pub(crate) fn mutate(puzzle: &Puzzle, draft: &mut Draft, dice: &mut Dice) {
    if dice.percent(15) {
        (puzzle.shrinking.own_mutation)(draft, dice);
    }
    let cells = &mut draft.cells;
    let (here, there) = (dice.cell(cells.size()), dice.cell(cells.size()));
    if puzzle.is_unique(cells[here]) || dice.percent(40) {
        (cells[here], cells[there]) = (cells[there], cells[here]);
    } else {
        cells[here] = dice.pick(puzzle.shrinking.mutations);
    }
}

fn insert_line(puzzle: &Puzzle, cells: &mut Grid<u8>, dice: &mut Dice) {
    let is_a_column = dice.percent(50);
    let old = if is_a_column { cells.transposed() } else { cells.clone() };
    let Size { rows, cols } = old.size();
    if rows < MAX_SIDE {
        let new_row = dice.below(rows + 1);
        let new =
            Grid::from_fn(Size::new(rows + 1, cols), |Pos { row, col }| match row == new_row {
                true => dice.pick(puzzle.shrinking.mutations),
                false => old[Pos::new(row - usize::from(row > new_row), col)],
            });
        *cells = if is_a_column { new.transposed() } else { new };
    }
}
