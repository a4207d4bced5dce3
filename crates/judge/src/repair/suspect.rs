//! One of several mistakes: a line whose edit mends many inputs, and spoils none of far more.
//!
//! An edit of a right line often mends a few inputs by chance. But among hundreds, it then spoils one too.

use std::collections::{HashMap, HashSet};
use std::iter::once;
use std::time::Duration;

use super::Workshop;
use crate::mutants::{Change, Fate, Known};
use crate::{Failure, Hint, HintKind, Phrase, Result, Searchable, tr};

/// The processor time after which no further edit is tried, beyond that for a repair.
const TIME: Duration = Duration::from_secs(8);

/// The inputs that the program must pass, and how many of them must have another answer than the commonest.
/// A program that always prints 0 has nothing to spoil.
const MIN_PASSED: usize = 100;
const MIN_UNCOMMON: usize = 30;

/// How many failing inputs are used, and how many of them an edit must mend.
const MAX_FAILED: usize = 48;
const MIN_MENDED: usize = 8;

/// To narrow a right bound can mend one in four of them.
const MENDS_ONE_IN: usize = 3;

impl<P: Searchable> Workshop<'_, P> {
    /// The hint on the line of the best such edit among the `mutants`.
    pub(super) async fn suspect_line(&mut self, mutants: &[usize]) -> Result<Option<Hint>> {
        // After a fault in memory, any edit may pass by luck.
        if self.may_hang() || self.failure.hints.iter().any(Hint::is_a_finding) {
            return Ok(None);
        }
        let end = self.schema.time.get() + TIME;
        while self.schema.time.get() + TIME / 2 < end && self.add_inputs().await? {}
        let mut seen = HashSet::new();
        let inputs = self
            .inputs
            .iter()
            .filter(|it| matches!(it.fate, Fate::Right | Fate::Wrong) && seen.insert(&it.input));
        let (mut passed, mut failed): (Vec<_>, Vec<_>) =
            inputs.cloned().partition(|it| it.fate == Fate::Right);
        // The inputs that have refuted edits stand in front by now, and are the hardest to mend.
        let Failure { trial, tried, .. } = self.failure;
        let place = |it: &Known| once(trial).chain(tried).position(|own| own.input == it.input);
        failed.sort_by_cached_key(|it| place(it).unwrap_or(usize::MAX));
        failed.truncate(MAX_FAILED);
        if failed.len() < MIN_MENDED || !are_telling(&passed) {
            return Ok(None);
        }

        let (mut best, mut to_beat) =
            (None, MIN_MENDED.max(failed.len().div_ceil(MENDS_ONE_IN)) - 1);
        let plain = mutants.iter().filter(|&&it| self.is_plain(it));
        for &edit in plain.take_while(|_| self.schema.time.get() < end) {
            if let Some(mended) =
                self.mended_without_harm(edit, &mut passed, &failed, to_beat).await
            {
                (best, to_beat) = (Some(edit), mended);
            }
        }
        let line = best.map(|it| self.code.line_of(&self.schema.mutants[it]));
        Ok(line.and_then(|it| self.code.listing.line(it)).map(|line| {
            let text = tr!(
                "After a small edit of line {line}, the program passes {mended} of {failed} inputs that it \
                 fails now, and still all {passed} that it passes:",
                line = line.number,
                mended = to_beat,
                failed = failed.len(),
                passed = passed.len()
            );
            let advice = Phrase(
                "The usual cause is a mistake on this line or near it, and another one elsewhere.",
            );
            Hint::at(HintKind::SuspectLine, &text, &line).and(advice)
        }))
    }

    /// How many `failed` inputs an `edit` mends, if that is more than the number `to_beat`, and it spoils none.
    async fn mended_without_harm(
        &self,
        edit: usize,
        passed: &mut [Known],
        failed: &[Known],
        to_beat: usize,
    ) -> Option<usize> {
        // Most edits are dropped after a few runs, and nearly all before the last step.
        let (first, later) = failed.split_at(MIN_MENDED);
        self.spoilt(&[edit], &mut passed[..2], 0).await?;
        let early = Some(self.count_passes(edit, first).await).filter(|&it| it > 0)?;
        self.spoilt(&[edit], &mut passed[..MIN_PASSED / 3], 0).await?;
        let mended =
            Some(early + self.count_passes(edit, later).await).filter(|&it| it > to_beat)?;
        self.spoilt(&[edit], passed, 0).await.and(Some(mended))
    }

    async fn count_passes(&self, edit: usize, inputs: &[Known]) -> usize {
        let mut count = 0;
        for known in inputs {
            count += usize::from(self.passes(&[edit], known).await);
        }
        count
    }

    /// Edits of names and indexes are so many that some would get through by chance.
    fn is_plain(&self, edit: usize) -> bool {
        let mutant = &self.schema.mutants[edit];
        match mutant.change {
            Change::Token => !self.code.replaces_a_variable(mutant),
            Change::Name | Change::Swap | Change::Pair | Change::Offset => false,
            _ => true,
        }
    }
}

/// Whether a wrong edit would spoil one of the inputs that are `passed`.
fn are_telling(passed: &[Known]) -> bool {
    let mut counts = HashMap::<_, usize>::new();
    passed.iter().for_each(|it| *counts.entry(&it.answer).or_default() += 1);
    let commonest = counts.into_values().max().unwrap_or(0);
    passed.len() >= MIN_PASSED && passed.len() - commonest >= MIN_UNCOMMON
}
