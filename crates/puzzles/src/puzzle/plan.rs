//! Which inputs are tried, and in what order.
//!
//! A mistake that first shows on a large board often cannot be cut down, so the order is by size: the
//! rules' boards, some small inputs, the thin extremes, more small inputs, and the large ones.
//!
//! ```text
//! | rules | first batch of small | thin | the other small | large |
//! ```

use std::iter;

use grid_core::text::limits::MAX_CELLS;
use gridsolve_inputs::{Dice, Shape};
use gridsolve_judge::sort_by_rank;
use gridsolve_judge::{DrawnInput, Searchable, size_of};

use super::variation::exposing_cases;
use crate::generate::{Family, Recipe, Scale};
use crate::rules::RULES;
use crate::{Draft, Puzzle, Suspect};

/// How often each thin extreme is tried, if an input holds one case. It lies another way round each time.
const EDGE_REPEATS: usize = 6;

/// A growing recipe starts at about this side.
const FIRST_GROWING_SIDE: usize = 10;

/// An input made to a recipe, perhaps at one of its smaller sizes.
struct Extreme {
    recipe: &'static Recipe,
    shape: Shape,
}

pub(super) struct Plan<'a> {
    puzzle: &'a Puzzle,
    examples: Vec<Vec<Draft>>,
    /// How many small inputs there are in all, and before the thin extremes.
    small: usize,
    first_batch: usize,
    thin: Vec<Extreme>,
    large: Vec<Extreme>,
    families: Vec<&'static Family>,
    suspects: Vec<Suspect>,
}

impl<'a> Plan<'a> {
    /// A plan of `tries` inputs, or of as many more as the essential extremes take.
    pub(super) fn new(puzzle: &'a Puzzle, tries: usize) -> Self {
        let mut extremes: Vec<_> =
            puzzle.recipes.iter().flat_map(|it| extremes_of(puzzle, it)).collect();
        if tries < 2 * extremes.len() {
            let essential = puzzle.recipes.iter().filter(|recipe| recipe.is_essential);
            extremes = essential.map(|recipe| Extreme { recipe, shape: recipe.shape }).collect();
        }
        let others = tries.saturating_sub(extremes.len()).max(1);
        let (thin, mut large): (Vec<_>, Vec<_>) =
            extremes.into_iter().partition(|extreme| extreme.recipe.scale == Scale::Edge);
        sort_by_rank(&mut large, Extreme::rank);

        let mut examples = example_inputs(puzzle);
        examples.truncate(others);
        let small = others - examples.len();
        let first_batch = small.div_ceil(4).min(150);
        let (families, suspects) = (puzzle.small_families(), puzzle.suspects().collect());
        Self { puzzle, examples, small, first_batch, thin, large, families, suspects }
    }

    pub(super) fn len(&self) -> usize {
        self.examples.len() + self.small + self.thin.len() + self.large.len()
    }

    pub(super) fn input(&self, number: usize, mut dice: Dice) -> DrawnInput<Draft> {
        let of_rules = |cases| DrawnInput { cases, family: RULES, is_full_size: false };
        let Some(index) = number.checked_sub(self.examples.len()) else {
            return of_rules(self.examples[number].clone());
        };
        let thin = index.checked_sub(self.first_batch).and_then(|index| self.thin.get(index));
        let large = index.checked_sub(self.small + self.thin.len()).map(|index| &self.large[index]);
        let max_cases = self.puzzle.format.max_cases;
        let (family, shape, scale) = match thin.or(large) {
            Some(&Extreme { recipe, shape }) => (recipe.family, shape, recipe.scale),
            // With one case a run, random boards alone are too seldom hard enough. An input that
            // exposes a known mistake may expose others of its kind.
            None if max_cases == 1 && index % 3 == 2 && !self.suspects.is_empty() => {
                let suspect = self.suspects[index / 3 % self.suspects.len()];
                return of_rules(exposing_cases(self.puzzle, suspect, &mut dice));
            }
            None => {
                let shape = Shape { cases: Some(max_cases), ..Shape::default() };
                (self.families[index % self.families.len()], shape, Scale::Small)
            }
        };
        let cases = family.drafts(dice, shape).collect();
        DrawnInput { cases, family: family.info, is_full_size: scale == Scale::Full }
    }
}

/// The rules' boards from the simplest, as many in an input as fit. The very first is alone,
/// since a program that cannot do even that is best shown one case.
fn example_inputs(puzzle: &Puzzle) -> Vec<Vec<Draft>> {
    let mut examples: Vec<Vec<Draft>> = Vec::new();
    if puzzle.max_cases() > 1 {
        let probes = puzzle.rules.iter().flat_map(|rule| puzzle.probes(rule));
        examples.extend(probes.map(|probe| probe.input));
    } else {
        // With one case a run, the other turns wait until something has failed.
        examples.extend(puzzle.rules.iter().flat_map(|rule| rule.examples()));
        sort_by_rank(&mut examples, |cases| size_of(cases));
    }
    let mut inputs: Vec<Vec<Draft>> = Vec::new();
    for example in examples {
        match &mut inputs[..] {
            [_, .., last] if last.len() + example.len() <= puzzle.max_cases() => {
                last.extend(example)
            }
            _ => inputs.push(example),
        }
    }
    inputs
}

fn extremes_of(puzzle: &Puzzle, recipe: &'static Recipe) -> Vec<Extreme> {
    let shapes = match recipe.scale {
        Scale::Small => Vec::new(),
        _ if recipe.is_growing => shapes_up_to(recipe),
        Scale::Edge if puzzle.max_cases() == 1 => vec![recipe.shape; EDGE_REPEATS],
        _ => vec![recipe.shape],
    };
    shapes.into_iter().map(|shape| Extreme { recipe, shape }).collect()
}

/// The recipe's shape and ever smaller ones, each with a little over half the cells of the one before.
fn shapes_up_to(recipe: &Recipe) -> Vec<Shape> {
    let smaller = |shape: &Shape| {
        let [rows, cols] = [shape.rows?, shape.cols?];
        let is_thin = rows.min(cols) < FIRST_GROWING_SIDE;
        let shrunk = |side: usize| match side {
            ..FIRST_GROWING_SIDE => side,
            _ if is_thin => side * 3 / 5,
            _ => side * 3 / 4,
        };
        let smaller = Shape { rows: Some(shrunk(rows)), cols: Some(shrunk(cols)), ..*shape };
        (shrunk(rows.max(cols)) >= FIRST_GROWING_SIDE).then_some(smaller)
    };
    iter::successors(Some(recipe.shape), smaller).collect()
}

impl Extreme {
    /// Its place among the large inputs: by the size of a board, and the slow full-size ones last.
    fn rank(&self) -> usize {
        let (Shape { rows, cols, .. }, family) = (self.shape, self.recipe.family);
        let area = rows.unwrap_or(*family.rows.end()) * cols.unwrap_or(*family.cols.end());
        if self.recipe.scale == Scale::Full { MAX_CELLS + area } else { area }
    }
}
