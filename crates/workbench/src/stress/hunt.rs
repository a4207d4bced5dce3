//! Other inputs to shrink from, once a descent is stuck.
//!
//! They are smaller than the best so far, and of two kinds: fresh boards, and the best with a line cut
//! out and a few cells changed. Where a run holds only one case, hill climbing first makes each more like
//! the best: it should ask as much of a program, and fail the same wrong solvers of the catalogue.

use grid_core::Size;

use super::Stress;
use super::edit::{Edit, Stage, is_legal};
use crate::generate::{Dice, Family, FamilyInfo, Shape, cell_count, small_families};
use crate::judge::{Attempt, SMALL};
use crate::mistakes::{Suspect, mutate};
use crate::puzzle::{max_cases, max_side, min_side};

/// The most cells of an input that a hunt starts from.
const MAX_CELLS: usize = 5000;

/// How many changes hill climbing tries.
const CLIMBING_STEPS: usize = 60;

/// A solver with less weight has failed with the program only by chance.
const MIN_WEIGHT: f64 = 0.1;

/// Keeps a hunt's dice apart from all others of a seed.
const FIRST_DICE: u64 = 1 << 63;

/// The inputs to try while the best stays as it is.
pub(super) struct Hunt<'a, P: Stress> {
    best: &'a [P::Draft],
    cuts: Vec<Edit<P::Draft>>,
    families: Vec<&'static Family<P>>,
    /// The family in which the program first failed.
    origin: Option<&'static Family<P>>,
    voters: Vec<Voter<P>>,
    demands: Vec<usize>,
    seed: u64,
}

struct Voter<P: Stress> {
    suspect: Suspect<P>,
    /// Of the inputs so far on which it fails, the share on which the program did too.
    weight: f64,
}

impl<'a, P: Stress> Hunt<'a, P> {
    /// A hunt, unless `best` is so large that its size is what makes it fail.
    pub(super) fn new(
        best: &'a [P::Draft],
        origin: FamilyInfo,
        history: &[Attempt<P::Draft>],
        seed: u64,
    ) -> Option<Self> {
        if cell_count(best) > MAX_CELLS {
            return None;
        }
        let voter = |suspect: Suspect<P>| {
            let exposed = history.iter().filter(|attempt| fails(suspect, &attempt.drafts));
            let (shared, all) = exposed.fold((0, 1), |(shared, all), attempt| {
                (shared + u32::from(attempt.trial.has_failed()), all + 1)
            });
            Voter { suspect, weight: f64::from(shared) / f64::from(all) }
        };
        let suspects =
            Suspect::all().filter(|&suspect| max_cases::<P>() == 1 && fails(suspect, best));
        let (cuts, families) = (Stage::Lines.edits::<P>(best), small_families::<P>());
        let origin = P::FAMILIES.iter().find(|family| family.info == origin);
        Some(Self {
            best,
            cuts,
            families,
            origin,
            voters: suspects.map(voter).filter(|voter| voter.weight > MIN_WEIGHT).collect(),
            demands: P::demands(&best[0]),
            seed,
        })
    }

    pub(super) fn candidate(&self, index: usize) -> Option<Vec<P::Draft>> {
        let mut dice = Dice::new(self.seed, FIRST_DICE + index as u64);
        let is_large = cell_count(self.best) > SMALL;
        let is_fresh = (is_large || index.is_multiple_of(3)) && self.best.len() == 1;
        let mut cases = if is_fresh { self.fresh(&mut dice) } else { self.mutated(&mut dice) }?;
        if max_cases::<P>() == 1 && !is_large {
            let mut likeness = self.likeness(&cases);
            for _ in 0..dice.below(CLIMBING_STEPS) {
                let mut changed = cases.clone();
                mutate::<P>(&mut changed[0], &mut dice);
                if is_legal::<P>(&changed)
                    && let new = self.likeness(&changed)
                    && new >= likeness
                {
                    (cases, likeness) = (changed, new);
                }
            }
        }
        Some(cases)
    }

    fn likeness(&self, cases: &[P::Draft]) -> f64 {
        let in_favour = self.voters.iter().filter(|voter| fails(voter.suspect, cases));
        let votes: f64 = in_favour.map(|voter| voter.weight * voter.weight).sum();
        let demands = P::demands(&cases[0]).into_iter().zip(&self.demands);
        let kept_up =
            demands.map(|(its, &best)| (its + 1).min(best + 1) as f64 / (best + 1) as f64);
        votes + kept_up.sum::<f64>() / 4.0
    }

    fn fresh(&self, dice: &mut Dice) -> Option<Vec<P::Draft>> {
        let most = cell_count(self.best) - 1;
        let (family, most) = match self.origin.filter(|_| dice.percent(50)) {
            Some(origin) => (origin, most),
            None => (dice.pick(&self.families), most.min(SMALL)),
        };
        let most = dice.within(most / 3..=most);
        let short_sides = min_side::<P>().max(family.min_side)..=most.isqrt();
        let short = (!short_sides.is_empty()).then(|| dice.within(short_sides))?;
        let size = Size::new(short, (most / short).min(max_side::<P>()));
        let Size { rows, cols } = if dice.percent(50) { size } else { size.transposed() };
        let shape = Shape { rows: Some(rows), cols: Some(cols), cases: Some(1) };
        Some(family.drafts(dice.fork(), shape).collect())
    }

    fn mutated(&self, dice: &mut Dice) -> Option<Vec<P::Draft>> {
        // The cuts of one line are last in the list, and are the likeliest to keep what matters.
        let mut tries = (0..8)
            .filter(|_| !self.cuts.is_empty())
            .map(|_| dice.below(self.cuts.len()).max(dice.below(self.cuts.len())));
        let mut cases = tries.find_map(|cut| self.cuts[cut].apply::<P>(self.best))?;
        for _ in 0..dice.within(1..=4) {
            let case = dice.below(cases.len());
            mutate::<P>(&mut cases[case], dice);
        }
        is_legal::<P>(&cases).then_some(cases)
    }
}

/// Whether `suspect` fails in its first style, which is quicker to tell than for all.
fn fails<P: Stress>(suspect: Suspect<P>, cases: &[P::Draft]) -> bool {
    P::predict(Some(suspect.flaw), 0, cases) != P::predict(None, 0, cases)
}
