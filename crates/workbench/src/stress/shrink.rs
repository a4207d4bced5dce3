//! Making a failing input small.
//!
//! A *descent* applies edits for as long as the input still fails. One descent often sticks at twice
//! the smallest size or more, so a *hunt* then looks for other failing inputs to descend from.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use super::edit::{Stage, measure};
use super::hunt::Hunt;
use super::pool::{Pool, fingerprint};
use super::{Failure, Progress, Stress, Trial};
use crate::generate::Draft;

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

pub(super) struct Shrinker<'a, P> {
    pool: &'a Pool<'a, P>,
    failure: Failure,
    limit: Duration,
    seed: u64,
    progress: &'a (dyn Fn(Progress) + Sync),
    budget: Budget,
    /// The inputs that are known not to fail in the way that is wanted.
    useless: HashSet<u64>,
    /// Ever smaller failing inputs.
    records: Vec<Trial>,
}

impl<'a, P: Stress> Shrinker<'a, P> {
    pub(super) fn new(
        pool: &'a Pool<'a, P>,
        failure: Failure,
        limit: Duration,
        seed: u64,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        Self {
            pool,
            failure,
            limit,
            seed,
            progress,
            budget: Budget::FULL,
            useless: HashSet::new(),
            records: Vec::new(),
        }
    }

    /// Ever smaller inputs that fail as `first` does.
    pub(super) fn shrink(mut self, first: Trial) -> io::Result<Vec<Trial>> {
        self.note(&first);
        self.descend(first)?;
        let mut hunt = Hunt::<P>::new(self.seed);
        while let Some(best) = self.records.last().map(|best| best.drafts.clone()) {
            let round = hunt.round(&best);
            let Some((index, found)) =
                self.first_failing(round.indices.clone(), round.most_cells, |index| {
                    round.input(index)
                })?
            else {
                break;
            };
            let before = measure::<P>(&best).0;
            self.note(&found);
            self.descend(found)?;
            hunt.record(index, self.records.last().is_some_and(|best| best.cells() < before));
        }
        Ok(self.records.split_off(1))
    }

    fn descend(&mut self, mut trial: Trial) -> io::Result<()> {
        loop {
            let before = measure::<P>(&trial.drafts);
            for stage in [Stage::Cases, Stage::Lines, Stage::Letters, Stage::Cells] {
                // The edit after the one that worked has moved into its place in the new list.
                let mut next = 0;
                loop {
                    let edits = stage.edits::<P>(&trial.drafts);
                    let edited = |index: usize| edits[index].apply::<P>(&trial.drafts);
                    let Some((index, smaller)) =
                        self.first_failing(next..edits.len(), trial.cells(), edited)?
                    else {
                        break;
                    };
                    // A cut changes which chunks there are, so the large ones are worth another try.
                    next = if smaller.cells() < trial.cells() * 3 / 4 { 0 } else { index };
                    trial = smaller;
                    self.note(&trial);
                }
            }
            if measure::<P>(&trial.drafts) == before {
                return Ok(());
            }
        }
    }

    /// The first input that `make` gives for `indices` and that fails in the right way. None has over
    /// `most_cells`.
    fn first_failing(
        &mut self,
        mut indices: std::ops::Range<usize>,
        most_cells: usize,
        make: impl Fn(usize) -> Option<Vec<Draft>> + Sync,
    ) -> io::Result<Option<(usize, Trial)>> {
        while let affordable @ 1.. = self.budget.runs_on(most_cells).min(indices.len()) {
            let batch = indices.start..indices.start + affordable;
            let is_new = |drafts: &Vec<Draft>| !self.useless.contains(&fingerprint(drafts));
            let scan =
                self.pool.scan(batch.clone(), self.limit, |index| make(index).filter(is_new))?;
            for pass in scan.passes {
                self.budget.spend(pass.cells);
                self.useless.insert(pass.fingerprint);
            }
            indices.start = batch.end;
            if let Some((index, trial)) = scan.failed {
                self.budget.spend(trial.cells());
                self.budget.stopped_runs -= usize::from(matches!(
                    trial.failure(),
                    Some(Failure::TimeOut | Failure::EndlessOutput)
                ));
                if trial.failure() == Some(self.failure) {
                    return Ok(Some((index, trial)));
                }
                self.useless.insert(fingerprint(&trial.drafts));
                indices.start = index + 1;
            }
        }
        Ok(None)
    }

    /// Keeps `trial` if it is the smallest so far.
    fn note(&mut self, trial: &Trial) {
        if self
            .records
            .last()
            .is_none_or(|best| measure::<P>(&trial.drafts) < measure::<P>(&best.drafts))
        {
            (self.progress)(Progress::Shrinking(trial.cells()));
            self.records.push(trial.clone());
        }
    }
}
