//! Making a failing input small, by delta debugging (Zeller and Hildebrandt, 2002).
//!
//! A *descent* tries to take out large parts and then smaller ones, and keeps each edit after which
//! the input still fails. One descent often sticks at twice the smallest size or more, so a *hunt* then
//! looks for other failing inputs to descend from.

use super::Stress;
use super::edit::{Stage, Weight};
use super::hunt::Hunt;
use super::trier::{Hit, Trier};
use crate::generate::FamilyInfo;
use crate::judge::{Attempt, Confirmed, Examiner, Limits, Progress, Recheck};
use crate::puzzle::{max_cases, min_side};

/// One kind of edit is given up after this many runs without success, or runs on this many cells.
const PATIENCE_RUNS: usize = 60;
const PATIENCE_CELLS: usize = 600_000;

/// A descent ends this many runs after the best input last got clearly smaller.
const MAX_RUNS_WITHOUT_GAIN: usize = 300;

/// A hunt gets all of the puzzle's patience if the best has this many cells too many to be surely small.
const ROOM_FOR_FULL_PATIENCE: usize = 16;

/// What is left of shrinking when its records have been run again.
pub(crate) struct Shrunk<D> {
    /// `None` if nothing lighter than the first failure fails again.
    pub(crate) lightest: Option<Confirmed<D>>,
    /// Whether some record did not fail again.
    pub(crate) had_false_failure: bool,
}

/// Shrinks one failure.
pub(crate) struct Shrinker<'a, P: Stress> {
    pub(crate) examiner: &'a mut Examiner<P>,
    trier: Trier,
    /// Ever lighter failing inputs, from the first.
    records: Vec<Attempt<P::Draft>>,
    /// The run at which the best last got clearly smaller, and its cells then.
    last_gain: usize,
    cells_at_last_gain: usize,
    on_record: &'a dyn Fn(&Attempt<P::Draft>),
}

impl<'a, P: Stress> Shrinker<'a, P> {
    /// A shrinker for the failure `first`, which shows each lighter one to `on_record`.
    pub(crate) fn new(
        examiner: &'a mut Examiner<P>,
        first: Attempt<P::Draft>,
        on_record: &'a dyn Fn(&Attempt<P::Draft>),
    ) -> Self {
        let is_a_limit = first.verdict().is_a_limit();
        let mut limits = examiner.short_limits();
        if !is_a_limit {
            // A program that is slow, or sleeps a little, must still get to its wrong answer.
            let time = (4 * limits.time).max(10 * first.trial.outcome.cpu_time);
            limits = Limits { time: time.min(examiner.limits.time), ..examiner.limits };
        }
        let (trier, cells_at_last_gain) = (Trier::new(limits, is_a_limit), first.trial.cells);
        Self { examiner, trier, records: vec![first], last_gain: 0, cells_at_last_gain, on_record }
    }

    /// The lightest failing input so far.
    pub(crate) fn best(&self) -> &Attempt<P::Draft> {
        self.records.last().expect("the first failure is a record")
    }

    /// Takes out the cases that the failure does not need, and changes nothing in the others.
    pub(crate) async fn drop_cases(&mut self) {
        let alone = self.apply(Stage::OneCase, self.best().clone()).await;
        self.apply(Stage::Cases, alone).await;
    }

    /// Edits the best input for as long as that makes it lighter.
    pub(super) async fn descend(&mut self) {
        // A new record would have to run to the full limit again, for the sake of a few cells.
        let is_near_the_smallest = self.best().trial.cells <= 2 * min_side::<P>().pow(2);
        if !(is_near_the_smallest && self.best().verdict().is_a_limit()) {
            self.descend_from(self.best().clone()).await;
        }
    }

    /// Looks for other failing inputs that lead to a smaller one, until that has stopped paying.
    pub(super) async fn hunt(&mut self, origin: FamilyInfo, seed: u64) {
        let (mut next, hunt_start) = (0, self.trier.runs);
        loop {
            let best = self.best().drafts.clone();
            let cells = self.best().trial.cells;
            // The further the best is from the smallest board, the more there may be to gain.
            let room = cells.saturating_sub(2 * best.len() * min_side::<P>().pow(2));
            let patience =
                (P::PATIENCE * room.min(ROOM_FOR_FULL_PATIENCE)).div_ceil(ROOM_FOR_FULL_PATIENCE);
            let runs_left =
                (hunt_start.max(self.last_gain) + patience).saturating_sub(self.trier.runs);
            let Some(hunt) = Hunt::<P>::new(&best, origin, &self.examiner.history, seed) else {
                return;
            };
            let indices = next..next + 4 * runs_left * max_cases::<P>();
            let candidate = |index| hunt.candidate(index);
            let found =
                self.trier.first_failing(self.examiner, indices, runs_left, candidate).await;
            let Some(Hit { index, attempt }) = found else { return };
            next = index + 1;
            self.note(&attempt);
            self.descend_from(attempt).await;
        }
    }

    /// The lightest record after the first that fails again alone, with the full limits. That is nearly
    /// always the last. But a program that is only slow was shrunk too far, and then a binary search
    /// finds it.
    pub(crate) async fn confirm(self) -> Shrunk<P::Draft> {
        let Self { examiner, mut records, .. } = self;
        records.remove(0);
        let (mut confirmed, mut had_false_failure) = (None, false);
        let mut next = records.len().saturating_sub(1);
        while !records.is_empty() {
            let lighter = records.split_off(next + 1);
            match examiner.recheck(records.remove(next)).await {
                Recheck::Confirmed(again) if again.repeats.failed > 0 => {
                    (confirmed, records) = (Some(again), lighter);
                }
                _ => had_false_failure = true,
            }
            next = records.len() / 2;
        }
        Shrunk { lightest: confirmed, had_false_failure }
    }

    async fn descend_from(&mut self, mut attempt: Attempt<P::Draft>) {
        loop {
            let before = attempt.trial.cells;
            for stage in [Stage::Cases, Stage::Lines] {
                attempt = self.apply(stage, attempt).await;
            }
            let (cut, weight) = (attempt.trial.cells, Weight::of::<P>(&attempt.drafts));
            // Nobody reads a large board, so there simple cells matter only while the cuts go well.
            if attempt.has_small_boards() || cut < before / 2 {
                for stage in [Stage::Own, Stage::Cells] {
                    attempt = self.apply(stage, attempt).await;
                }
            }
            // Simpler cells may allow new cuts, and the other way round.
            if Weight::of::<P>(&attempt.drafts) == weight && cut > before * 9 / 10 {
                return;
            }
        }
    }

    /// Applies edits of one kind to `attempt` while it still fails.
    async fn apply(&mut self, stage: Stage, mut attempt: Attempt<P::Draft>) -> Attempt<P::Draft> {
        let mut next = 0;
        loop {
            let (edits, cells) = (stage.edits::<P>(&attempt.drafts), attempt.trial.cells);
            let edited = |index: usize| edits[index].apply::<P>(&attempt.drafts);
            let max_runs = (PATIENCE_CELLS / cells.max(1)).clamp(8, PATIENCE_RUNS);
            let max_runs = max_runs
                .min((self.last_gain + MAX_RUNS_WITHOUT_GAIN).saturating_sub(self.trier.runs));
            let found =
                self.trier.first_failing(self.examiner, next..edits.len(), max_runs, edited);
            let Some(Hit { index, attempt: lighter }) = found.await else { return attempt };
            // The edit after the one that worked has moved into its place in the new list. But a large
            // cut changes which chunks there are, so then the large ones are worth another try.
            next = if lighter.trial.cells < cells * 3 / 4 { 0 } else { index };
            attempt = lighter;
            self.note(&attempt);
        }
    }

    /// Keeps `attempt` if it is the lightest so far.
    fn note(&mut self, attempt: &Attempt<P::Draft>) {
        if Weight::of::<P>(&attempt.drafts) < Weight::of::<P>(&self.best().drafts) {
            self.examiner.program.report(Progress::Shrinking { cells: attempt.trial.cells });
            (self.on_record)(attempt);
            self.records.push(attempt.clone());
        }
        if attempt.trial.cells < self.cells_at_last_gain - self.cells_at_last_gain / 20 {
            (self.last_gain, self.cells_at_last_gain) = (self.trier.runs, attempt.trial.cells);
        }
    }
}
