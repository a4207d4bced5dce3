//! Other inputs to shrink from, once a descent is stuck.
//!
//! They are smaller than the best so far, and of two kinds: a fresh case, or the best with a line cut out
//! and a few cells changed.

use gridsolve_judge::{Restarts, SMALL, Searchable, size_of};

use crate::Dice;

/// Keeps the restarts' dice apart from all others of a seed.
const FIRST_DICE: u64 = 1 << 63;

/// How a problem makes inputs near the best failing one.
pub trait Neighbours<C> {
    /// A case that is smaller than the `best`, and no mere edit of it.
    fn fresh(&self, best: &C, dice: &mut Dice) -> Option<C>;

    /// `cases`, from which a line was cut, with a few cells changed. They must be legal.
    fn changed(&self, cases: Vec<C>, dice: &mut Dice) -> Option<Vec<C>>;

    /// Makes either kind likelier to fail, if that can be told without a run.
    fn improve(&self, _cases: &mut Vec<C>, _: &mut Dice) {}
}

/// The restarts from `best`, which may take up to `patience` runs without success.
pub fn restarts<'a, P: Searchable>(
    problem: &'a P,
    best: &'a [P::Case],
    neighbours: impl Neighbours<P::Case> + 'a,
    seed: u64,
    patience: usize,
) -> Restarts<'a, P::Case> {
    let cuts = problem.cuts(best);
    let candidate = move |index: usize| {
        let dice = &mut Dice::new(seed, FIRST_DICE + index as u64);
        let mut cases = match best {
            [one] if size_of(best) > SMALL || index.is_multiple_of(3) => {
                vec![neighbours.fresh(one, dice)?]
            }
            _ if cuts.is_empty() => return None,
            _ => {
                // The cuts of one line are last in the list, and are the likeliest to keep what matters.
                let mut tries = (0..8).map(|_| dice.below(cuts.len()).max(dice.below(cuts.len())));
                neighbours.changed(tries.find_map(|cut| cuts[cut].apply(problem, best))?, dice)?
            }
        };
        neighbours.improve(&mut cases, dice);
        Some(cases)
    };
    Restarts { candidate: Box::new(candidate), patience }
}
