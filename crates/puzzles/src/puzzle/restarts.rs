//! A puzzle's inputs near the best failing one.
//!
//! Where a run holds only one case, hill climbing first makes each more like the best: it should ask as much
//! of a program, and fail the same wrong solvers.

use grid_core::Size;
use gridsolve_inputs::{Dice, Neighbours, Shape};
use gridsolve_judge::{Attempt, Case, FamilyInfo, SMALL, Searchable, size_of};

use super::variation::mutate;
use crate::generate::Family;
use crate::{Draft, Puzzle, Suspect};

/// The most cells of an input that is worth a restart.
const MAX_CELLS: usize = 5000;

/// How many changes hill climbing tries.
const CLIMBING_STEPS: usize = 60;

/// A solver with less weight has failed with the program only by chance.
const MIN_WEIGHT: f64 = 0.1;

/// The inputs to try while the best stays as it is.
pub(super) struct Neighbourhood<'a> {
    puzzle: &'a Puzzle,
    is_climbing: bool,
    families: Vec<&'static Family>,
    /// The family in which the program first failed.
    origin: Option<&'static Family>,
    voters: Vec<Voter>,
    demands: Vec<usize>,
}

struct Voter {
    suspect: Suspect,
    /// Of the inputs so far on which it fails, the share on which the program did too.
    weight: f64,
}

impl<'a> Neighbourhood<'a> {
    /// `None` if `best` is so large that its size is what makes it fail.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        best: &'a [Draft],
        origin: FamilyInfo,
        history: &[Attempt<Draft>],
    ) -> Option<Self> {
        if size_of(best) > MAX_CELLS {
            return None;
        }
        let voter = |suspect: Suspect| {
            let exposed = history.iter().filter(|attempt| fails(puzzle, suspect, &attempt.cases));
            let (shared, all) = exposed.fold((0, 1), |(shared, all), attempt| {
                (shared + u32::from(attempt.trial.has_failed()), all + 1)
            });
            Voter { suspect, weight: f64::from(shared) / f64::from(all) }
        };
        let suspects = puzzle
            .suspects()
            .filter(|&suspect| puzzle.max_cases() == 1 && fails(puzzle, suspect, best));

        let origin = puzzle.families.iter().find(|family| family.info == origin);
        Some(Self {
            puzzle,
            is_climbing: puzzle.max_cases() == 1 && size_of(best) <= SMALL,
            families: puzzle.small_families(),
            origin,
            voters: suspects.map(voter).filter(|voter| voter.weight > MIN_WEIGHT).collect(),
            demands: (puzzle.shrinking.demands)(&best[0]),
        })
    }

    fn likeness(&self, cases: &[Draft]) -> f64 {
        let in_favour = self.voters.iter().filter(|voter| fails(self.puzzle, voter.suspect, cases));
        let votes: f64 = in_favour.map(|voter| voter.weight * voter.weight).sum();
        let demands = (self.puzzle.shrinking.demands)(&cases[0]).into_iter().zip(&self.demands);
        let kept_up =
            demands.map(|(its, &best)| (its + 1).min(best + 1) as f64 / (best + 1) as f64);
        votes + kept_up.sum::<f64>() / 4.0
    }
}

impl Neighbours<Draft> for Neighbourhood<'_> {
    fn fresh(&self, best: &Draft, dice: &mut Dice) -> Option<Draft> {
        let most = best.size() - 1;
        let (family, most) = match self.origin.filter(|_| dice.percent(50)) {
            Some(origin) => (origin, most),
            None => (dice.pick(&self.families), most.min(SMALL)),
        };
        let most = dice.within(most / 3..=most);
        let short_sides = self.puzzle.format.min_side.max(family.min_side)..=most.isqrt();
        let short = (!short_sides.is_empty()).then(|| dice.within(short_sides))?;
        let size = Size::new(short, (most / short).min(self.puzzle.format.max_side));
        let Size { rows, cols } = if dice.percent(50) { size } else { size.transposed() };
        let shape = Shape { rows: Some(rows), cols: Some(cols), cases: Some(1) };
        family.drafts(dice.fork(), shape).next()
    }

    fn changed(&self, mut cases: Vec<Draft>, dice: &mut Dice) -> Option<Vec<Draft>> {
        for _ in 0..dice.within(1..=4) {
            let case = dice.below(cases.len());
            mutate(self.puzzle, &mut cases[case], dice);
        }
        self.puzzle.is_legal(&cases).then_some(cases)
    }

    fn improve(&self, cases: &mut Vec<Draft>, dice: &mut Dice) {
        if !self.is_climbing {
            return;
        }
        let mut likeness = self.likeness(cases);
        for _ in 0..dice.below(CLIMBING_STEPS) {
            let mut changed = cases.clone();
            mutate(self.puzzle, &mut changed[0], dice);
            if self.puzzle.is_legal(&changed)
                && let new = self.likeness(&changed)
                && new >= likeness
            {
                (*cases, likeness) = (changed, new);
            }
        }
    }
}

/// Whether `suspect` fails in its first style, which is quicker to tell than for all.
fn fails(puzzle: &Puzzle, suspect: Suspect, cases: &[Draft]) -> bool {
    suspect.flaw.predict(0, cases) != (puzzle.catalogue.right)(cases)
}
