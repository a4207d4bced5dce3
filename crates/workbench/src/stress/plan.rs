//! Which inputs are tried, and in what order.
//!
//! A mistake that first shows on a large board often cannot be cut down, so the order is by size: a
//! first batch of small inputs, the thin extremes, the other small inputs, and the large ones last.

use crate::generate::{Dice, Family, Generate, Recipe, Scale, Shape};
use crate::puzzle::max_cases;

/// How often each cheap extreme is tried. Each time it lies another way round.
const EDGE_REPEATS: usize = 8;
const MEDIUM_REPEATS: usize = 2;

/// One input of a stress test.
pub(super) struct Step<P: Generate> {
    pub(super) family: &'static Family<P>,
    shape: Shape,
}

impl<P: Generate> Step<P> {
    /// Its cases, as the input at `index` of the test with this `seed`.
    pub(super) fn drafts(&self, seed: u64, index: usize) -> Vec<P::Draft> {
        self.family.drafts(Dice::new(seed, index as u64), self.shape).collect()
    }
}

pub(super) struct Plan<P: Generate> {
    small_families: Vec<&'static Family<P>>,
    /// How many small inputs there are in all, and before the thin extremes.
    small: usize,
    first_batch: usize,
    thin: Vec<Step<P>>,
    large: Vec<Step<P>>,
}

impl<P: Generate> Plan<P> {
    /// A plan of `tries` inputs, or of as many more as the essential extremes take.
    pub(super) fn new(tries: usize) -> Self {
        let repeats = |recipe: &Recipe<P>| match recipe.scale {
            Scale::Small => 0,
            Scale::Edge => EDGE_REPEATS,
            Scale::Medium => MEDIUM_REPEATS,
            Scale::Full => 1,
        };
        let has_room = tries >= 2 * P::SUITE.iter().map(repeats).sum::<usize>();
        let steps = |is_thin: bool| -> Vec<Step<P>> {
            let recipes = P::SUITE.iter().filter(|recipe| (recipe.scale == Scale::Edge) == is_thin);
            let times = |recipe: &Recipe<P>| {
                if has_room { repeats(recipe) } else { recipe.is_essential.into() }
            };
            recipes
                .flat_map(|recipe| {
                    (0..times(recipe)).map(|_| Step { family: recipe.family, shape: recipe.shape })
                })
                .collect()
        };
        let (thin, large) = (steps(true), steps(false));
        let small = tries.saturating_sub(thin.len() + large.len()).max(1);
        let first_batch = small.div_ceil(10).min(300);
        Self { small_families: small_families::<P>(), small, first_batch, thin, large }
    }

    pub(super) fn len(&self) -> usize {
        self.small + self.thin.len() + self.large.len()
    }

    pub(super) fn step(&self, index: usize) -> Step<P> {
        let among = |steps: &[Step<P>], first: usize| {
            let &Step { family, shape } = steps.get(index.checked_sub(first)?)?;
            Some(Step { family, shape })
        };
        let extreme = among(&self.thin, self.first_batch)
            .or(among(&self.large, self.small + self.thin.len()));
        extreme.unwrap_or_else(|| {
            // Inputs grow to the most cases quickly, since one run can then try a hundred boards.
            let cases = index.saturating_mul(index).saturating_add(1).min(max_cases::<P>());
            let family = self.small_families[index % self.small_families.len()];
            Step { family, shape: Shape { cases: Some(cases), ..Shape::default() } }
        })
    }
}

/// The families of small inputs. One that the test set has twice is here twice.
pub(super) fn small_families<P: Generate>() -> Vec<&'static Family<P>> {
    P::SUITE
        .iter()
        .filter(|recipe| recipe.scale == Scale::Small)
        .map(|recipe| recipe.family)
        .collect()
}
