//! Running many inputs at once, with the result that one at a time would give.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::time::Duration;

use super::session::Program;
use super::{Failure, RunId, Trial};
use crate::generate::{Draft, Generate, cell_count, text_of};
use crate::puzzle::answers;

/// A run that did not fail.
pub(super) struct Pass {
    pub(super) index: usize,
    pub(super) fingerprint: u64,
    pub(super) cells: usize,
    pub(super) elapsed: Duration,
}

/// A trial, with its input in a form that can be edited.
#[derive(Clone)]
pub(super) struct Attempt<D> {
    pub(super) drafts: Vec<D>,
    pub(super) trial: Trial,
}

impl<D: Draft> Attempt<D> {
    pub(super) fn failure(&self) -> Option<Failure> {
        self.trial.failure()
    }

    pub(super) fn as_pass(&self, index: usize) -> Pass {
        let Trial { cells, ref outcome, .. } = self.trial;
        Pass { index, fingerprint: fingerprint(&self.drafts), cells, elapsed: outcome.elapsed }
    }
}

/// The runs up to the first that failed.
pub(super) struct Scan<D> {
    pub(super) passes: Vec<Pass>,
    pub(super) failed: Option<(usize, Attempt<D>)>,
}

pub(super) fn fingerprint(drafts: &[impl Draft]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(drafts)
}

struct Running<P: Generate> {
    id: RunId,
    drafts: Vec<P::Draft>,
    input: Vec<u8>,
}

impl<P: Generate> Running<P> {
    fn start(program: &Program, drafts: Vec<P::Draft>, limit: Duration) -> Self {
        let input = text_of::<P>(&drafts);
        Self { id: program.start(input.clone(), limit), drafts, input }
    }

    async fn finish(self, program: &Program) -> Attempt<P::Draft> {
        let Self { id, drafts, input } = self;
        let (outcome, expected) = (program.outcome(id).await, answers::<P>(&input));
        let (cases, cells) = (drafts.len(), cell_count(&drafts));
        Attempt { drafts, trial: Trial { input, cases, cells, expected, outcome } }
    }
}

impl Program {
    /// Runs one input, with nothing else running.
    pub(super) async fn run_alone<P: Generate>(
        &self,
        drafts: &[P::Draft],
        limit: Duration,
    ) -> Attempt<P::Draft> {
        Running::<P>::start(self, drafts.to_vec(), limit).finish(self).await
    }

    /// Runs the inputs that `make` gives for `indices`, until one fails.
    ///
    /// Later inputs may have been started by then, but their outcomes are ignored.
    pub(super) async fn scan<P: Generate>(
        &self,
        indices: Range<usize>,
        limit: Duration,
        make: impl Fn(usize) -> Option<Vec<P::Draft>>,
    ) -> Scan<P::Draft> {
        let mut inputs = indices.filter_map(|index| Some((index, make(index)?)));
        let mut running = VecDeque::new();
        let mut scan = Scan { passes: Vec::new(), failed: None };
        while scan.failed.is_none() {
            for (index, drafts) in inputs.by_ref().take(self.jobs - running.len()) {
                running.push_back((index, Running::<P>::start(self, drafts, limit)));
            }
            let Some((index, run)) = running.pop_front() else { break };
            let attempt = run.finish(self).await;
            match attempt.failure() {
                Some(_) => scan.failed = Some((index, attempt)),
                None => scan.passes.push(attempt.as_pass(index)),
            }
        }
        for (_, run) in running {
            self.outcome(run.id).await;
        }
        scan
    }
}
