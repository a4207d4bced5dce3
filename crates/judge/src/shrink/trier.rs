//! Finding the first of many candidate inputs that fails, in few runs.
//!
//! Where an input can hold many cases, candidates are *packed*: a hundred go into one run, and only a
//! case with a wrong answer is then run alone. If the run gives no answers, a binary search finds the
//! case. This is group testing.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use crate::{Attempt, Case, Examiner, Limits, Result, Searchable, Verdict, size_of};

/// The largest size of a pack, so that a slow language does not run out of time on it.
const MAX_PACKED_SIZE: usize = 50_000;

/// How many cases may look wrong in a pack and pass alone, before packs are no longer believed.
const MAX_FALSE_ALARMS: usize = 3;

/// What shrinking may spend. It is not counted in time, so that a seed gives the same result again.
struct Budget {
    runs: usize,
    size: usize,
    /// Runs that had to be stopped, which cost far more than the others.
    stopped_runs: usize,
}

impl Budget {
    const FULL: Self = Self { runs: 800, size: 8_000_000, stopped_runs: 40 };

    fn is_spent(&self) -> bool {
        self.runs == 0 || self.size == 0 || self.stopped_runs == 0
    }

    fn spend<C: Case>(&mut self, attempt: &Attempt<C>) {
        self.runs = self.runs.saturating_sub(1);
        self.size = self.size.saturating_sub(attempt.trial.size);
        self.stopped_runs = self.stopped_runs.saturating_sub(attempt.verdict().is_a_limit().into());
    }
}

/// A candidate that fails.
pub(super) struct Hit<C> {
    pub(super) index: usize,
    pub(super) attempt: Attempt<C>,
}

/// Tries candidates, within a budget, and none twice.
pub(super) struct Trier {
    limits: Limits,
    /// Whether a run that had to be stopped counts as failing.
    wants_a_limit: bool,
    budget: Budget,
    /// The inputs that are known not to fail.
    passing: HashSet<u64>,
    false_alarms: usize,
    /// How many runs have been spent.
    pub(super) runs: usize,
}

impl Trier {
    pub(super) fn new(limits: Limits, wants_a_limit: bool) -> Self {
        let (budget, passing) = (Budget::FULL, HashSet::new());
        Self { limits, wants_a_limit, budget, passing, false_alarms: 0, runs: 0 }
    }

    /// The first failing input that `make` gives for `indices`, if it comes within about `max_runs`.
    pub(super) async fn first_failing<P: Searchable>(
        &mut self,
        examiner: &mut Examiner<'_, P>,
        indices: Range<usize>,
        max_runs: usize,
        make: &dyn Fn(usize) -> Option<Vec<P::Case>>,
    ) -> Result<Option<Hit<P::Case>>> {
        let max_cases = examiner.problem.max_cases();
        let (last_run, mut seen, mut offered) =
            (self.runs + max_runs, self.passing.clone(), Vec::new());
        let mut candidates = indices
            .filter_map(|index| {
                let cases = make(index)?;
                let print = fingerprint(&cases);
                seen.insert(print).then(|| offered.push((print, index))).map(|()| cases)
            })
            .peekable();

        let attempt = loop {
            if self.runs >= last_run || self.budget.is_spent() {
                return Ok(None);
            }
            let Some(next) = candidates.peek() else { return Ok(None) };
            let is_single = next.len() == 1;
            let can_pack = max_cases > 1 && self.false_alarms < MAX_FALSE_ALARMS;
            let found = if is_single && can_pack {
                let (mut pack, mut size) = (Vec::new(), 0);
                while pack.len() < max_cases
                    && size < MAX_PACKED_SIZE
                    && let Some(cases) = candidates.next_if(|cases| cases.len() == 1)
                {
                    size += size_of(&cases);
                    pack.extend(cases);
                }
                self.first_in_pack(examiner, pack).await?
            } else {
                self.first_of(examiner, candidates.by_ref().take(last_run - self.runs)).await?
            };
            if let Some(attempt) = found {
                break attempt;
            }
        };
        drop(candidates);
        let print = fingerprint(&attempt.cases);
        Ok(offered
            .into_iter()
            .find(|&(its, _)| its == print)
            .map(|(_, index)| Hit { index, attempt }))
    }

    /// Runs each of `inputs` by itself.
    async fn first_of<P: Searchable>(
        &mut self,
        examiner: &mut Examiner<'_, P>,
        inputs: impl IntoIterator<Item = Vec<P::Case>>,
    ) -> Result<Option<Attempt<P::Case>>> {
        let limits = self.limits;
        let look = |attempt: Attempt<P::Case>| {
            if self.note(&attempt) {
                Some(Some(attempt))
            } else {
                self.budget.is_spent().then_some(None)
            }
        };
        Ok(examiner.find_map(inputs, limits, look).await?.flatten())
    }

    async fn first_in_pack<P: Searchable>(
        &mut self,
        examiner: &mut Examiner<'_, P>,
        mut pack: Vec<P::Case>,
    ) -> Result<Option<Attempt<P::Case>>> {
        let mut attempt = examiner.run(&pack, self.limits).await?;
        if self.note(&attempt) && pack.len() == 1 {
            return Ok(Some(attempt));
        }
        // Binary search. The fault is always in `pack`, and `attempt` is the last run that failed: it
        // is on `pack` itself, or on a larger one.
        while attempt.trial.wrong_cases().is_none() && pack.len() > 1 {
            let second_half = pack.split_off(pack.len() / 2);
            let half = examiner.run(&pack, self.limits).await?;
            self.note(&half);
            if half.trial.has_failed() { attempt = half } else { pack = second_half }
        }
        let suspects = match attempt.trial.wrong_cases() {
            Some(wrong) => {
                wrong.into_iter().map(|case| vec![attempt.cases[case].clone()]).collect()
            }
            None => vec![pack],
        };
        if suspects.is_empty() {
            self.passing.extend(attempt.cases.chunks(1).map(fingerprint));
        }
        for suspect in suspects.into_iter().take(MAX_FALSE_ALARMS) {
            let alone = examiner.run(&suspect, self.limits).await?;
            if self.note(&alone) {
                return Ok(Some(alone));
            }
            self.false_alarms += usize::from(!alone.trial.has_failed());
        }
        Ok(None)
    }

    /// Pays for a run, and tells whether it failed in a way that is wanted.
    fn note<C: Case>(&mut self, attempt: &Attempt<C>) -> bool {
        self.runs += 1;
        self.budget.spend(attempt);
        let verdict = attempt.verdict();
        let is_wanted =
            verdict != Verdict::Accepted && (self.wants_a_limit || !verdict.is_a_limit());
        if !is_wanted {
            self.passing.insert(fingerprint(&attempt.cases));
        }
        is_wanted
    }
}

pub(crate) fn fingerprint(cases: &[impl Case]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(cases)
}
