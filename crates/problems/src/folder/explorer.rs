//! Choosing small inputs that are worth a run of the judged program.
//!
//! Most random boards ask nothing of a program: there is no way out, or it is straight ahead. The
//! reference is cheap, so it answers many more boards than the program will see, and two kinds are
//! preferred: those with rare answers, and *intricate* ones, whose answer changes if only one kind of cell
//! is left on them. Further boards are made from those, which climbs towards long routes and other
//! extremes. This is a form of novelty search (Lehman and Stanley, 2011).

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use grid_core::Size;
use gridsolve_inputs::description::{Description, Design, Instance, PATTERNS, ROOMY};
use gridsolve_inputs::{Dice, Neighbours};
use gridsolve_judge::{Case, FamilyInfo, size_of};

/// A case, and where it came from.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) case: Instance,
    pub(super) family: FamilyInfo,
    /// The answer to the case that it was made from.
    parent_answer: Option<String>,
    pub(super) is_intricate: bool,
}

impl Candidate {
    pub(super) fn new(case: Instance, family: FamilyInfo) -> Self {
        Self { case, family, parent_answer: None, is_intricate: false }
    }
}

/// How many of a hundred new cases owe nothing to an earlier one.
const PERCENT_FRESH: usize = 25;

/// An intricate case gets this many turns for each turn of another.
const TURNS_OF_INTRICATE: usize = 4;

/// Cases, by their answers.
type Groups = BTreeMap<String, Vec<Candidate>>;

/// The cases that have been answered so far.
#[derive(Debug, Default)]
pub(super) struct Explorer {
    all: Groups,
    intricate: Groups,
    seen: HashSet<Instance>,
    /// Those that have not been chosen or passed over yet, with their answers.
    unchosen: Vec<(Candidate, String)>,
    /// How many cases had an answer.
    pub(super) answered: usize,
    /// Those that had none.
    pub(super) refused: Vec<Instance>,
}

/// A size of up to `max_area` cells, and mostly near that.
pub(super) fn size_up_to(max_area: usize, dice: &mut Dice) -> Size {
    let area = dice.within((max_area * 3 / 5).max(1)..=max_area);
    let short = if dice.percent(60) { area.isqrt() } else { dice.within(1..=area.isqrt()) };
    let size = Size::new(short, (max_area / short).min(area.div_ceil(short)));
    if dice.percent(50) { size } else { size.transposed() }
}

/// The same, of those that `description` allows.
pub(super) fn allowed_size(
    description: &Description,
    max_area: usize,
    dice: &mut Dice,
) -> Option<Size> {
    let mut sizes = (0..8).filter_map(|_| description.nearest_size(size_up_to(max_area, dice)));
    sizes.find(|size| size.area() <= max_area)
}

pub(super) fn fresh(
    description: &Description,
    max_area: usize,
    dice: &mut Dice,
) -> Option<Candidate> {
    let (design, size) = (Design::any(dice), allowed_size(description, max_area, dice)?);
    Some(Candidate::new(description.draw(&design, size.into())?, design.family.info))
}

/// One of the cases in `groups`, and its answer. Each answer is as likely as any other, and a new case
/// is likelier than an old one.
fn any_of<'a>(groups: &'a Groups, dice: &mut Dice) -> Option<(&'a Candidate, &'a String)> {
    let (answer, group) = groups.iter().nth(dice.below(groups.len()))?;
    Some((&group[dice.below(group.len()).max(dice.below(group.len()))], answer))
}

impl Explorer {
    /// Up to `count` cases that are new, of up to about `max_area` cells.
    pub(super) fn propose(
        &mut self,
        description: &Description,
        max_area: usize,
        count: usize,
        dice: &mut Dice,
    ) -> Vec<Candidate> {
        let tries = (0..3 * count).filter_map(|_| {
            if description.is_complete() && (self.all.is_empty() || dice.percent(PERCENT_FRESH)) {
                return fresh(description, max_area, dice);
            }
            let is_intricate = !self.intricate.is_empty() && dice.percent(80);
            let groups = if is_intricate { &self.intricate } else { &self.all };
            let rivals = (0..4).filter_map(|_| any_of(groups, dice));
            let (parent, answer) =
                rivals.min_by_key(|(it, _)| it.case.size().abs_diff(max_area))?;
            if dice.percent(if max_area > ROOMY { 55 } else { 20 }) {
                let case = description.resampled(
                    &parent.case,
                    allowed_size(description, max_area, dice)?,
                    dice,
                )?;
                return Some(Candidate::new(case, PATTERNS[0].info));
            }
            let case = description.mutated(&parent.case, max_area, dice)?;
            Some(Candidate {
                parent_answer: Some(answer.clone()),
                ..Candidate::new(case, parent.family)
            })
        });
        tries.filter(|candidate| self.seen.insert(candidate.case.clone())).take(count).collect()
    }

    /// The answer that most cases have, such as "no way out".
    pub(super) fn commonest_answer(&self) -> Option<&String> {
        self.all.iter().max_by_key(|(_, group)| group.len()).map(|(answer, _)| answer)
    }

    pub(super) fn note(&mut self, candidate: Candidate, answer: Option<String>) {
        let Some(answer) = answer else { return self.refused.push(candidate.case) };
        self.answered += 1;
        if candidate.is_intricate {
            self.intricate.entry(answer.clone()).or_default().push(candidate.clone());
        }
        self.all.entry(answer.clone()).or_default().push(candidate.clone());
        self.unchosen.push((candidate, answer));
    }

    /// Leaves those that were noted so far out of the next choice.
    pub(super) fn pass_over(&mut self) {
        self.unchosen.clear();
    }

    /// The `count` best of those that were noted since the last choice, the smallest first.
    ///
    /// The answers take turns, the rarest first. Among cases with one answer, those are best in which a
    /// small change has just made a difference.
    pub(super) fn choose(&mut self, count: usize) -> Vec<Candidate> {
        let mut pool = std::mem::take(&mut self.unchosen);
        pool.sort_by_key(|(it, answer)| {
            it.parent_answer.as_ref().is_none_or(|parent| parent == answer)
        });
        let (mut turns, mut ranked) = (BTreeMap::new(), Vec::new());
        for (candidate, answer) in pool {
            let commonness = self.all[&answer].len();
            let turn = turns.entry((candidate.is_intricate, answer)).or_insert(0);
            *turn += if candidate.is_intricate { 1 } else { TURNS_OF_INTRICATE };
            ranked.push(((*turn, commonness), candidate));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut chosen: Vec<_> = ranked.into_iter().take(count).map(|(_, it)| it).collect();
        chosen.sort_by_key(|candidate| candidate.case.size());
        chosen
    }

    /// A case with fewer than `area` cells.
    pub(super) fn any_below(&self, area: usize, dice: &mut Dice) -> Option<&Instance> {
        let mut cases = (0..20).filter_map(|_| Some(&any_of(&self.all, dice)?.0.case));
        cases.find(|case| case.size() < area)
    }
}

/// The cases near a failing input of this `size`.
pub(super) struct Neighbourhood<'a> {
    pub(super) explorer: &'a RefCell<Explorer>,
    pub(super) description: &'a Description,
    pub(super) size: usize,
}

impl Neighbours<Instance> for Neighbourhood<'_> {
    /// The cells of the `best` on a smaller board, or any smaller case.
    fn fresh(&self, best: &Instance, dice: &mut Dice) -> Option<Instance> {
        let smaller = Some(best.size() - 1).filter(|&it| it > 0)?;
        let case = if dice.percent(50) {
            let size = allowed_size(self.description, smaller, dice)?;
            self.description.resampled(best, size, dice)?
        } else {
            self.explorer.borrow().any_below(best.size(), dice)?.clone()
        };
        self.description.mutated(&case, smaller, dice)
    }

    fn changed(&self, mut cases: Vec<Instance>, dice: &mut Dice) -> Option<Vec<Instance>> {
        let room = self.size.saturating_sub(size_of(&cases) + 1);
        let largest = cases.iter_mut().max_by_key(|case| case.size())?;
        *largest = self.description.mutated(largest, largest.size() + room, dice)?;
        Some(cases)
    }
}
