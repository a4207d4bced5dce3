//! Edits that mend some inputs and spoil hardly any, as when a program has several slips.
//!
//! On so few inputs, such edits mislead as often as they help. So they are only built upon, and never shown.

use std::time::Duration;

use super::{BUDGET, Workshop};
use crate::mutants::{Fate, Known};
use crate::{Hint, Result, Searchable};

/// How many inputs edits are compared on.
const INPUTS: usize = 60;

/// Two mistakes cancel out on some inputs, which mending one of them spoils.
const MAX_SPOILT: usize = 2;

/// Any edit mends an input or two by chance. A lead mends one in so many.
const MENDS_ONE_IN: usize = 6;

/// Edits after which the program fails fewer inputs.
pub(super) struct Lead {
    edits: Vec<usize>,
    /// The share of the inputs that it still fails, in percent.
    failures: usize,
}

/// The inputs that a lead passes, and those that it fails, the shortest first.
struct Record {
    passed: Vec<Known>,
    failed: Vec<Known>,
}

impl<P: Searchable> Workshop<'_, P> {
    /// The `candidates` that do better than the program, as far as the schema's `time` goes.
    pub(super) async fn first_leads(
        &mut self,
        candidates: Vec<Vec<usize>>,
        time: Duration,
    ) -> Result<Vec<Lead>> {
        // A record takes time, above all where the program hangs.
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let mut record = self.record(&[]).await?;
        Ok(self.leads_among(candidates, &mut record, time).await)
    }

    /// Takes one of the `steps` after another from the best of the `leads`, until that gives a repair.
    pub(super) async fn follow(
        &mut self,
        mut leads: Vec<Lead>,
        steps: &[Vec<usize>],
    ) -> Result<Option<Hint>> {
        while self.schema.time.get() < BUDGET
            && self.has_time(Duration::ZERO)
            && let Some(best) = (0..leads.len()).min_by_key(|&it| leads[it].failures)
        {
            let Lead { edits, .. } = leads.remove(best);
            let mut record = self.record(&edits).await?;
            let Some(shortest) = record.failed.first() else { continue };
            let passing = self.passing(&edits, steps, shortest, BUDGET).await;
            if let hint @ Some(_) = self.first_repair(&passing).await? {
                return Ok(hint);
            }
            leads.extend(self.leads_among(passing, &mut record, BUDGET).await);
        }
        Ok(None)
    }

    /// How the program does with some `edits`.
    async fn record(&mut self, edits: &[usize]) -> Result<Record> {
        while self.inputs.len() < INPUTS && self.add_inputs().await? {}
        let (mut passed, mut failed) = (Vec::new(), Vec::new());
        for known in self.inputs.iter().take(2 * INPUTS) {
            let passes = match edits {
                [] => known.fate == Fate::Right,
                _ => self.passes(edits, known).await,
            };
            if passes { &mut passed } else { &mut failed }.push(known.clone());
        }
        failed.sort_by_key(|it| it.input.len());
        Ok(Record { passed, failed })
    }

    /// The `candidates` that do better than a `record`, as far as the schema's `time` goes.
    async fn leads_among(
        &self,
        candidates: Vec<Vec<usize>>,
        record: &mut Record,
        time: Duration,
    ) -> Vec<Lead> {
        let (mut leads, inputs) = (Vec::new(), record.passed.len() + record.failed.len());
        for edits in candidates.into_iter().take_while(|_| self.schema.time.get() < time) {
            if let Some(failures) = self.failures_with(&edits, record).await {
                leads.push(Lead { edits, failures: 100 * failures / inputs });
            }
        }
        leads
    }

    /// `None` as soon as the `edits` are seen to spoil too many inputs, or to mend too few.
    async fn failures_with(&self, edits: &[usize], record: &mut Record) -> Option<usize> {
        let spoilt = self.spoilt(edits, &mut record.passed, MAX_SPOILT).await?;
        let mut mended = 0;
        for (tried, known) in record.failed.iter().enumerate() {
            mended += usize::from(self.passes(edits, known).await);
            if tried > MENDS_ONE_IN * (mended + 1) {
                return None;
            }
        }
        let failures = record.failed.len() + spoilt - mended;
        (MENDS_ONE_IN * failures <= (MENDS_ONE_IN - 1) * record.failed.len()).then_some(failures)
    }

    /// How many of the `passed` inputs fail after some `edits`. `None` as soon as that is more than is `allowed`.
    pub(super) async fn spoilt(
        &self,
        edits: &[usize],
        passed: &mut [Known],
        allowed: usize,
    ) -> Option<usize> {
        let mut spoilt = 0;
        for at in 0..passed.len() {
            if !self.passes(edits, &passed[at]).await {
                // The next edit may well spoil it too.
                passed[..=at].rotate_right(1);
                spoilt += 1;
                if spoilt > allowed {
                    return None;
                }
            }
        }
        Some(spoilt)
    }
}
