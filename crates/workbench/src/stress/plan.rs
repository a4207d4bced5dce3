//! Which inputs are tried, and in what order.
//!
//! A mistake that first shows on a large board often cannot be cut down, so the order is by size: the
//! catalogue's examples, some small inputs, the thin extremes, more small inputs, and the large ones.
//!
//! ```text
//! | examples | first batch of small | thin | the other small | large |
//! ```

use std::iter;

use grid_core::text::limits::MAX_CELLS;

use super::Stress;
use crate::generate::{Dice, Family, FamilyInfo, Recipe, Scale, Shape, cell_count, small_families};
use crate::mistakes::{Suspect, exposing_cases, turned};
use crate::puzzle::max_cases;
use crate::sorting::sort_by_rank;

/// How often each thin extreme is tried, if an input holds one case. It lies another way round each time.
const EDGE_REPEATS: usize = 6;

/// A ladder starts at about this side.
const LADDER_START: usize = 10;

/// What the catalogue's inputs are counted as.
const CATALOGUE: FamilyInfo =
    FamilyInfo { name: "known-mistakes", about: "a known mistake shows here" };

/// One input of a stress test.
pub(super) enum Step<'a, P: Stress> {
    Example(&'a [P::Draft]),
    /// A fresh input that exposes a known mistake, and so perhaps others of its kind.
    Variation(Suspect<P>),
    Drawn {
        family: &'static Family<P>,
        shape: Shape,
        scale: Scale,
    },
}

impl<P: Stress> Step<'_, P> {
    pub(super) fn drafts(&self, mut dice: Dice) -> Vec<P::Draft> {
        match *self {
            Self::Example(cases) => cases.to_vec(),
            Self::Variation(suspect) => exposing_cases(suspect, &mut dice),
            Self::Drawn { family, shape, .. } => family.drafts(dice, shape).collect(),
        }
    }

    pub(super) fn family(&self) -> FamilyInfo {
        match self {
            Self::Example(_) | Self::Variation(_) => CATALOGUE,
            Self::Drawn { family, .. } => family.info,
        }
    }

    pub(super) fn is_full_size(&self) -> bool {
        matches!(self, Self::Drawn { scale: Scale::Full, .. })
    }
}

/// An input made to a recipe, or to one rung of its ladder.
struct Extreme<P: Stress> {
    recipe: &'static Recipe<P>,
    shape: Shape,
}

pub(super) struct Plan<P: Stress> {
    examples: Vec<Vec<P::Draft>>,
    /// How many small inputs there are in all, and before the thin extremes.
    small: usize,
    first_batch: usize,
    thin: Vec<Extreme<P>>,
    large: Vec<Extreme<P>>,
    families: Vec<&'static Family<P>>,
    suspects: Vec<Suspect<P>>,
}

impl<P: Stress> Plan<P> {
    /// A plan of `tries` inputs, or of as many more as the essential extremes take.
    pub(super) fn new(tries: usize) -> Self {
        let mut extremes: Vec<_> = P::SUITE.iter().flat_map(extremes_of).collect();
        if tries < 2 * extremes.len() {
            let essential = P::SUITE.iter().filter(|recipe| recipe.is_essential);
            extremes = essential.map(|recipe| Extreme { recipe, shape: recipe.shape }).collect();
        }
        let others = tries.saturating_sub(extremes.len()).max(1);
        let (thin, mut large): (Vec<_>, Vec<_>) =
            extremes.into_iter().partition(|extreme| extreme.recipe.scale == Scale::Edge);
        sort_by_rank(&mut large, Extreme::rank);

        let mut examples = example_inputs::<P>();
        examples.truncate(others);
        let small = others - examples.len();
        let first_batch = small.div_ceil(4).min(150);
        let (families, suspects) = (small_families::<P>(), Suspect::all().collect());
        Self { examples, small, first_batch, thin, large, families, suspects }
    }

    pub(super) fn len(&self) -> usize {
        self.examples.len() + self.small + self.thin.len() + self.large.len()
    }

    pub(super) fn step(&self, number: usize) -> Step<'_, P> {
        let Some(index) = number.checked_sub(self.examples.len()) else {
            return Step::Example(&self.examples[number]);
        };
        let thin = index.checked_sub(self.first_batch).and_then(|index| self.thin.get(index));
        let large = index.checked_sub(self.small + self.thin.len()).map(|index| &self.large[index]);
        if let Some(&Extreme { recipe, shape }) = thin.or(large) {
            return Step::Drawn { family: recipe.family, shape, scale: recipe.scale };
        }
        // With one case a run, random boards alone are too seldom hard enough.
        if max_cases::<P>() == 1 && index % 3 == 2 && !self.suspects.is_empty() {
            return Step::Variation(self.suspects[index / 3 % self.suspects.len()]);
        }
        let family = self.families[index % self.families.len()];
        let shape = Shape { cases: Some(max_cases::<P>()), ..Shape::default() };
        Step::Drawn { family, shape, scale: Scale::Small }
    }
}

/// The catalogue's examples from the smallest, as many in an input as fit. The very first is alone,
/// since a program that cannot do even that is best shown one case.
fn example_inputs<P: Stress>() -> Vec<Vec<P::Draft>> {
    let symmetries = if max_cases::<P>() > 1 { 8 } else { 1 };
    let mut examples: Vec<Vec<P::Draft>> = Vec::new();
    for example in P::MISTAKES.iter().flat_map(|mistake| mistake.examples()) {
        for example in (0..symmetries).map(|symmetry| turned(&example, symmetry)) {
            if !examples.contains(&example) {
                examples.push(example);
            }
        }
    }
    sort_by_rank(&mut examples, |cases| cell_count(cases));
    let mut inputs: Vec<Vec<P::Draft>> = Vec::new();
    for example in examples {
        match &mut inputs[..] {
            [_, .., last] if last.len() + example.len() <= max_cases::<P>() => last.extend(example),
            _ => inputs.push(example),
        }
    }
    inputs
}

fn extremes_of<P: Stress>(recipe: &'static Recipe<P>) -> Vec<Extreme<P>> {
    let shapes = match recipe.scale {
        Scale::Small => Vec::new(),
        _ if recipe.is_a_ladder => ladder(recipe),
        Scale::Edge if max_cases::<P>() == 1 => vec![recipe.shape; EDGE_REPEATS],
        _ => vec![recipe.shape],
    };
    shapes.into_iter().map(|shape| Extreme { recipe, shape }).collect()
}

/// The recipe's shape and ever smaller ones, each with a little over half the cells of the one before.
fn ladder<P: Stress>(recipe: &Recipe<P>) -> Vec<Shape> {
    let rung = |shape: &Shape| {
        let [rows, cols] = [shape.rows?, shape.cols?];
        let is_thin = rows.min(cols) < LADDER_START;
        let shrunk = |side: usize| match side {
            ..LADDER_START => side,
            _ if is_thin => side * 3 / 5,
            _ => side * 3 / 4,
        };
        let smaller = Shape { rows: Some(shrunk(rows)), cols: Some(shrunk(cols)), ..*shape };
        (shrunk(rows.max(cols)) >= LADDER_START).then_some(smaller)
    };
    iter::successors(Some(recipe.shape), rung).collect()
}

impl<P: Stress> Extreme<P> {
    /// Its place among the large inputs: by the size of a board, and the slow full-size ones last.
    fn rank(&self) -> usize {
        let (Shape { rows, cols, .. }, family) = (self.shape, self.recipe.family);
        let area = rows.unwrap_or(*family.rows.end()) * cols.unwrap_or(*family.cols.end());
        if self.recipe.scale == Scale::Full { MAX_CELLS + area } else { area }
    }
}
