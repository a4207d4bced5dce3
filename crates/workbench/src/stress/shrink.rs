//! Making a failing input small, by delta debugging (Zeller and Hildebrandt, 2002).
//!
//! A *descent* tries to take out large parts and then smaller ones, and keeps each edit after which
//! the input still fails.
//! One descent often sticks at twice
//! the smallest size or more, so a *hunt* then looks for other failing inputs to descend from.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use super::edit::{Stage, Weight};
use super::hunt::Hunt;
use super::scan::{Attempt, fingerprint};
use super::session::Program;
use super::{Failure, Progress, Stress};

/// What shrinking may spend. It is not counted in time, so that a seed gives the same result again.
struct Budget {
    runs: usize,
    cells: usize,
    /// Runs that had to be stopped, which cost far more than the others.
    stopped_runs: usize,
}

impl Budget {
    const FULL: Self = Self { runs: 4000, cells: 30_000_000, stopped_runs: 150 };

    /// How many runs on inputs of this many `cells` are left.
    fn runs_on(&self, cells: usize) -> usize {
        if self.stopped_runs == 0 { 0 } else { self.runs.min(self.cells / cells) }
    }

    fn spend(&mut self, cells: usize) {
        self.runs = self.runs.saturating_sub(1);
        self.cells = self.cells.saturating_sub(cells);
    }
}

pub(super) struct Shrinker<'a, P: Stress> {
    program: &'a Program,
    failure: Failure,
    limit: Duration,
    seed: u64,
    budget: Budget,
    /// The inputs that are known not to fail in the way that is wanted.
    useless: HashSet<u64>,
    /// Ever smaller failing inputs.
    records: Vec<Attempt<P::Draft>>,
}

impl<'a, P: Stress> Shrinker<'a, P> {
    pub(super) fn new(program: &'a Program, failure: Failure, limit: Duration, seed: u64) -> Self {
        Self {
            program,
            failure,
            limit,
            seed,
            budget: Budget::FULL,
            useless: HashSet::new(),
            records: Vec::new(),
        }
    }

    /// Ever smaller inputs that fail as `first` does.
    pub(super) async fn shrink(mut self, first: Attempt<P::Draft>) -> Vec<Attempt<P::Draft>> {
        self.note(&first);
        self.descend(first).await;
        let mut hunt = Hunt::<P>::new(self.seed);
        while let Some(best) = self.records.last().map(|best| best.drafts.clone()) {
            let round = hunt.round(&best);
            let Some((index, found)) = self
                .first_failing(round.indices.clone(), round.max_cells, |index| round.input(index))
                .await
            else {
                break;
            };
            let before = Weight::of::<P>(&best).cells;
            self.note(&found);
            self.descend(found).await;
            hunt.record(index, self.records.last().is_some_and(|best| best.trial.cells < before));
        }
        self.records.split_off(1)
    }

    async fn descend(&mut self, mut attempt: Attempt<P::Draft>) {
        loop {
            let before = Weight::of::<P>(&attempt.drafts);
            for stage in [Stage::Cases, Stage::Lines, Stage::Own, Stage::Cells] {
                // The edit after the one that worked has moved into its place in the new list.
                let mut next = 0;
                loop {
                    let edits = stage.edits::<P>(&attempt.drafts);
                    let edited = |index: usize| edits[index].apply::<P>(&attempt.drafts);
                    let Some((index, smaller)) =
                        self.first_failing(next..edits.len(), attempt.trial.cells, edited).await
                    else {
                        break;
                    };
                    // A cut changes which chunks there are, so the large ones are worth another try.
                    next =
                        if smaller.trial.cells < attempt.trial.cells * 3 / 4 { 0 } else { index };
                    attempt = smaller;
                    self.note(&attempt);
                }
            }
            if Weight::of::<P>(&attempt.drafts) == before {
                return;
            }
        }
    }

    /// The first input that `make` gives for `indices` and that fails in the right way. None has over
    /// `max_cells`.
    async fn first_failing(
        &mut self,
        mut indices: Range<usize>,
        max_cells: usize,
        make: impl Fn(usize) -> Option<Vec<P::Draft>>,
    ) -> Option<(usize, Attempt<P::Draft>)> {
        while let affordable @ 1.. = self.budget.runs_on(max_cells).min(indices.len()) {
            let batch = indices.start..indices.start + affordable;
            let is_new = |drafts: &Vec<P::Draft>| !self.useless.contains(&fingerprint(drafts));
            let scan = self
                .program
                .scan::<P>(batch.clone(), self.limit, |index| make(index).filter(is_new))
                .await;
            for pass in scan.passes {
                self.budget.spend(pass.cells);
                self.useless.insert(pass.fingerprint);
            }
            indices.start = batch.end;
            if let Some((index, attempt)) = scan.failed {
                self.budget.spend(attempt.trial.cells);
                self.budget.stopped_runs -= usize::from(matches!(
                    attempt.failure(),
                    Some(Failure::TimeOut | Failure::EndlessOutput)
                ));
                if attempt.failure() == Some(self.failure) {
                    return Some((index, attempt));
                }
                self.useless.insert(fingerprint(&attempt.drafts));
                indices.start = index + 1;
            }
        }
        None
    }

    /// Keeps `attempt` if it is the smallest so far.
    fn note(&mut self, attempt: &Attempt<P::Draft>) {
        if self
            .records
            .last()
            .is_none_or(|best| Weight::of::<P>(&attempt.drafts) < Weight::of::<P>(&best.drafts))
        {
            self.program.report(Progress::Shrinking { cells: attempt.trial.cells });
            self.records.push(attempt.clone());
        }
    }
}
