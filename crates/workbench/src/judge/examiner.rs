//! Running the program on inputs, several at once, with the result that one at a time would give.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use super::{Ending, Limits, Program, RunId, SMALL, Trial, Verdict};
use crate::generate::{Draft, Generate, cell_count, text_of};
use crate::puzzle::answers;

/// Runs on small boards are remembered, as evidence for naming a mistake.
const MAX_REMEMBERED_RUNS: usize = 2000;

/// What a run gets beyond three times a usual one, when it is only meant to show an endless loop.
const SHORT_MARGIN: Duration = Duration::from_millis(50);

/// A trial, with its input in a form that can be edited.
#[derive(Clone)]
pub(crate) struct Attempt<D> {
    pub(crate) drafts: Vec<D>,
    pub(crate) trial: Trial,
    pub(crate) limits: Limits,
    /// Whether no other run was going on meanwhile.
    pub(crate) was_alone: bool,
}

impl<D> Attempt<D> {
    /// Whether none of its boards is large enough to be slow or to fill anything.
    pub(crate) fn has_small_boards(&self) -> bool
    where
        D: Draft,
    {
        are_small(&self.drafts)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.trial.verdict()
    }
}

pub(super) fn are_small(drafts: &[impl Draft]) -> bool {
    drafts.iter().all(|draft| draft.cells().size().area() <= SMALL)
}

pub(crate) fn fingerprint(drafts: &[impl Draft]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(drafts)
}

/// Runs the program on inputs of puzzle `P`, and remembers how that went.
pub(crate) struct Examiner<P: Generate> {
    pub(crate) program: Program,
    /// The full limits.
    pub(crate) limits: Limits,
    /// How many runs may go on at once.
    jobs: usize,
    /// The runs on small boards.
    pub(crate) history: Vec<Attempt<P::Draft>>,
    /// The time of each run that ended by itself.
    times: Vec<Duration>,
}

struct Running<D> {
    id: RunId,
    drafts: Vec<D>,
    input: Vec<u8>,
    limits: Limits,
}

impl<P: Generate> Examiner<P> {
    pub(crate) fn new(program: Program, limits: Limits, jobs: usize) -> Self {
        Self { program, limits, jobs: jobs.max(1), history: Vec::new(), times: Vec::new() }
    }

    /// From now on, runs one at a time, since runs may disturb each other through a file that they
    /// share. Tells whether that is a change.
    pub(crate) fn stop_running_in_parallel(&mut self) -> bool {
        self.history.retain(|attempt| attempt.was_alone);
        std::mem::replace(&mut self.jobs, 1) > 1
    }

    pub(crate) fn knows_the_usual_time(&self) -> bool {
        !self.times.is_empty()
    }

    /// Limits under which an endless loop shows quickly: a few times a usual run.
    pub(crate) fn short_limits(&self) -> Limits {
        let (mut times, full) = (self.times.clone(), self.limits.time);
        times.sort_unstable();
        let usual = times.get(times.len() / 2).copied().unwrap_or(full / 20);
        self.limits.shortened(3 * usual + SHORT_MARGIN)
    }

    /// Runs one input, with nothing else running.
    pub(crate) async fn run(&mut self, drafts: &[P::Draft], limits: Limits) -> Attempt<P::Draft> {
        let running = self.start(drafts.to_vec(), limits);
        self.finish(running, true).await
    }

    /// Runs `inputs`, and gives each attempt to `look` in their order, until it returns something.
    ///
    /// Later inputs may have been started by then, but their outcomes are ignored.
    pub(crate) async fn find_map<T>(
        &mut self,
        inputs: impl IntoIterator<Item = Vec<P::Draft>>,
        limits: Limits,
        mut look: impl FnMut(Attempt<P::Draft>) -> Option<T>,
    ) -> Option<T> {
        let (mut inputs, mut running) = (inputs.into_iter().fuse(), VecDeque::new());
        let found = loop {
            for drafts in inputs.by_ref().take(self.jobs - running.len()) {
                running.push_back(self.start(drafts, limits));
            }
            let next = running.pop_front()?;
            if let Some(found) = look(self.finish(next, self.jobs == 1).await) {
                break found;
            }
        };
        running.iter().for_each(|run| self.program.cancel(run.id));
        for run in running {
            self.program.outcome(run.id).await;
        }
        Some(found)
    }

    fn start(&self, drafts: Vec<P::Draft>, limits: Limits) -> Running<P::Draft> {
        let input = text_of::<P>(&drafts);
        Running { id: self.program.start(input.clone(), &drafts, limits), drafts, input, limits }
    }

    async fn finish(&mut self, running: Running<P::Draft>, was_alone: bool) -> Attempt<P::Draft> {
        let Running { id, drafts, input, limits } = running;
        let (outcome, expected) = (self.program.outcome(id).await, answers::<P>(&input));
        let (cases, cells) = (drafts.len(), cell_count(&drafts));
        let trial = Trial { input, cases, cells, expected, outcome };
        let attempt = Attempt { drafts, trial, limits, was_alone };
        self.remember(&attempt);
        attempt
    }

    fn remember(&mut self, attempt: &Attempt<P::Draft>) {
        let outcome = &attempt.trial.outcome;
        if outcome.ending == Ending::Excused {
            return;
        }
        if !attempt.verdict().is_a_limit() {
            self.times.push(outcome.cpu_time);
        }
        if attempt.has_small_boards() {
            if self.history.len() == MAX_REMEMBERED_RUNS {
                self.history.drain(..MAX_REMEMBERED_RUNS / 2);
            }
            // What is not an answer can be megabytes long, and is no evidence.
            let mut kept = attempt.clone();
            kept.trial.outcome.stdout.truncate(16 * 1024);
            kept.trial.outcome.stdout.shrink_to_fit();
            kept.trial.outcome.stderr = Vec::new();
            self.history.push(kept);
        }
    }
}
