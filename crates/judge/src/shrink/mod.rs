//! Making a failing input small, by delta debugging (Zeller and Hildebrandt, 2002).
//!
//! A *descent* tries to take out large parts and then smaller ones, and keeps each edit after which
//! the input still fails. One descent often sticks at twice the smallest size or more, so it then
//! *restarts* from other failing inputs.

mod trier;

use trier::{Hit, Trier};

use crate::confirm::{Confirmed, Recheck};
use crate::search::edit::{Weight, drop_cases, keep_one_case};
use crate::{Attempt, Examiner, FamilyInfo, Pass, Progress, Restarts, Result, Searchable};

pub(crate) use trier::fingerprint;

/// One kind of edit is given up after this many runs without success, or runs of this size in all.
const PATIENCE_RUNS: usize = 60;
const PATIENCE_SIZE: usize = 600_000;

/// A descent ends this many runs after the best input last got clearly smaller.
const MAX_RUNS_WITHOUT_GAIN: usize = 300;

/// Restarts get all of their patience if the best is this much too large to be surely small.
const ROOM_FOR_FULL_PATIENCE: usize = 16;

/// What is left of shrinking when its records have been run again.
pub(crate) struct Shrunk<C> {
    /// `None` if nothing lighter than the first failure fails again.
    pub(crate) lightest: Option<Confirmed<C>>,
    /// Whether some record did not fail again.
    pub(crate) had_false_failure: bool,
}

/// Is shown each lighter failure, and how many runs there have been.
type OnRecord<'a, C> = &'a dyn Fn(&Attempt<C>, usize);

/// Shrinks one failure.
pub(crate) struct Shrinker<'a, 'p, P: Searchable> {
    pub(crate) examiner: &'a mut Examiner<'p, P>,
    trier: Trier,
    /// Ever lighter failing inputs, from the first.
    records: Vec<Attempt<P::Case>>,
    /// The run at which the best last got clearly smaller, and its size then.
    last_gain: usize,
    size_at_last_gain: usize,
    on_record: OnRecord<'a, P::Case>,
}

#[derive(Clone, Copy)]
enum Edits<P: Searchable> {
    Cuts,
    Of(Pass<P>),
}

impl<'a, 'p, P: Searchable> Shrinker<'a, 'p, P> {
    pub(crate) fn new(
        examiner: &'a mut Examiner<'p, P>,
        first: Attempt<P::Case>,
        on_record: OnRecord<'a, P::Case>,
    ) -> Self {
        let is_a_limit = first.verdict().is_a_limit();
        let limits = examiner.limits_near(&first);
        let (trier, size_at_last_gain) = (Trier::new(limits, is_a_limit), first.trial.size);
        Self { examiner, trier, records: vec![first], last_gain: 0, size_at_last_gain, on_record }
    }

    /// The lightest failing input so far.
    pub(crate) fn best(&self) -> &Attempt<P::Case> {
        self.records.last().expect("the first failure is a record")
    }

    /// Takes out the cases that the failure does not need, and changes nothing in the others.
    pub(crate) async fn drop_cases(&mut self) -> Result<()> {
        let mut attempt = self.best().clone();
        for pass in [keep_one_case, drop_cases] {
            self.apply(Edits::Of(pass), &mut attempt).await?;
        }
        Ok(())
    }

    /// Edits the best input for as long as that makes it lighter.
    pub(crate) async fn descend(&mut self) -> Result<()> {
        // A new record would have to run to the full limit again, for the sake of very little.
        let is_near_the_smallest = self.best().trial.size <= 2 * self.examiner.problem.min_size();
        if is_near_the_smallest && self.best().verdict().is_a_limit() {
            return Ok(());
        }
        self.descend_from(self.best().clone()).await
    }

    /// Looks for other failing inputs that lead to a smaller one, until that has stopped paying.
    pub(crate) async fn restart(&mut self, origin: FamilyInfo) -> Result<()> {
        let (problem, mut next, start) = (self.examiner.problem, 0, self.trier.runs);
        loop {
            let best = self.best().cases.clone();
            let Some(Restarts { candidate, patience }) =
                problem.restarts(&best, origin, self.examiner)
            else {
                return Ok(());
            };
            // The further the best is from the smallest case, the more there may be to gain.
            let room = self.best().trial.size.saturating_sub(2 * best.len() * problem.min_size());
            let patience =
                (patience * room.min(ROOM_FOR_FULL_PATIENCE)).div_ceil(ROOM_FOR_FULL_PATIENCE);
            let runs_left = (start.max(self.last_gain) + patience).saturating_sub(self.trier.runs);
            let indices = next..next + 4 * runs_left * problem.max_cases();
            let found = self.trier.first_failing(self.examiner, indices, runs_left, &candidate);
            let Some(Hit { index, attempt }) = found.await? else { return Ok(()) };
            next = index + 1;
            self.note(&attempt);
            self.descend_from(attempt).await?;
        }
    }

    /// The lightest record after the first that fails again alone, with the full limits. That is nearly
    /// always the last. But a program that is only slow was shrunk too far, and then a binary search
    /// finds it.
    pub(crate) async fn confirm(self) -> Result<Shrunk<P::Case>> {
        let Self { examiner, mut records, .. } = self;
        records.remove(0);
        let (mut confirmed, mut had_false_failure) = (None, false);
        let mut next = records.len().saturating_sub(1);
        while !records.is_empty() {
            let lighter = records.split_off(next + 1);
            match examiner.recheck(records.remove(next)).await? {
                Recheck::Confirmed(again) if again.repeats.failed > 0 => {
                    (confirmed, records) = (Some(again), lighter);
                }
                _ => had_false_failure = true,
            }
            next = records.len() / 2;
        }
        Ok(Shrunk { lightest: confirmed, had_false_failure })
    }

    async fn descend_from(&mut self, mut attempt: Attempt<P::Case>) -> Result<()> {
        let problem = self.examiner.problem;
        loop {
            let before = attempt.trial.size;
            for edits in [Edits::Of(drop_cases), Edits::Cuts] {
                self.apply(edits, &mut attempt).await?;
            }
            let (cut, weight) = (attempt.trial.size, Weight::of(problem, &attempt.cases));
            // Nobody reads a large case, so there simplicity matters only while the cuts go well.
            if attempt.has_small_cases() || cut < before / 2 {
                for &pass in problem.simplifications() {
                    self.apply(Edits::Of(pass), &mut attempt).await?;
                }
            }
            // A simpler input may allow new cuts, and the other way round.
            let has_hardly_shrunk = cut == before || cut > before * 9 / 10;
            if Weight::of(problem, &attempt.cases) == weight && has_hardly_shrunk {
                return Ok(());
            }
        }
    }

    /// Applies edits of one kind to `attempt` while it still fails.
    async fn apply(&mut self, kind: Edits<P>, attempt: &mut Attempt<P::Case>) -> Result<()> {
        let (problem, mut next) = (self.examiner.problem, 0);
        loop {
            let edits = match kind {
                Edits::Cuts => problem.cuts(&attempt.cases),
                Edits::Of(pass) => pass(problem, &attempt.cases),
            };
            let edited = |index: usize| edits[index].apply(problem, &attempt.cases);
            let size = attempt.trial.size;
            let max_runs = (PATIENCE_SIZE / size.max(1)).clamp(8, PATIENCE_RUNS);
            let max_runs = max_runs
                .min((self.last_gain + MAX_RUNS_WITHOUT_GAIN).saturating_sub(self.trier.runs));
            let found =
                self.trier.first_failing(self.examiner, next..edits.len(), max_runs, &edited);
            let Some(Hit { index, attempt: lighter }) = found.await? else { return Ok(()) };
            // The edit after the one that worked has moved into its place in the new list. But a large
            // cut changes which chunks there are, so then the large ones are worth another try.
            next = if lighter.trial.size < size * 3 / 4 { 0 } else { index };
            *attempt = lighter;
            self.note(attempt);
        }
    }

    /// Keeps `attempt` if it is the lightest so far.
    fn note(&mut self, attempt: &Attempt<P::Case>) {
        let (problem, size) = (self.examiner.problem, attempt.trial.size);
        if Weight::of(problem, &attempt.cases) < Weight::of(problem, &self.best().cases) {
            self.examiner.runs.report(Progress::Shrinking { size, unit: attempt.trial.unit });
            (self.on_record)(attempt, self.examiner.run_count);
            self.records.push(attempt.clone());
        }
        if size < self.size_at_last_gain - self.size_at_last_gain / 20 {
            (self.last_gain, self.size_at_last_gain) = (self.trier.runs, size);
        }
    }
}
