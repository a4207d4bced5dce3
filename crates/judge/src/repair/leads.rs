//! Edits that mend some inputs and spoil hardly any. One slip is often made in several places.
//!
//! Such an edit alone misleads as often as it helps, so it is only built upon, and never shown.

use std::time::Duration;

use super::Workshop;
use crate::mutants::{Fate, Known};
use crate::{Result, Searchable};

/// How many inputs edits are compared on.
const INPUTS: usize = 60;

/// Two mistakes cancel out on some inputs, which mending one of them spoils.
const MAX_SPOILT: usize = 2;

/// How far apart the two places of one slip may be.
const MAX_LINES_APART: usize = 4;

/// An edit after which the program fails fewer inputs.
pub(super) struct Lead {
    pub(super) edits: Vec<usize>,
    /// How many inputs it still fails, and the shortest of those.
    failures: usize,
    pub(super) shortest: Known,
}

impl<P: Searchable> Workshop<'_, P> {
    /// The leads among the `candidates`, the best first, as far as the schema's `time` goes.
    pub(super) async fn leads_among(
        &mut self,
        candidates: Vec<Vec<usize>>,
        time: Duration,
    ) -> Result<Vec<Lead>> {
        let mut leads = Vec::new();
        for edits in candidates {
            while self.inputs.len() < INPUTS && self.add_inputs().await? {}
            let unmended = self.inputs.iter().filter(|it| it.fate != Fate::Right).count();
            // Any edit mends an input or two by chance.
            let fewer = 1..=unmended * 5 / 6;
            if self.schema.time.get() < time
                && let Some(failed) = self.failures_with(&edits).await
                && fewer.contains(&failed.len())
                && let Some(&shortest) = failed.iter().min_by_key(|it| it.input.len())
            {
                leads.push(Lead { edits, failures: failed.len(), shortest: shortest.clone() });
            }
        }
        leads.sort_by_key(|it| it.failures);
        Ok(leads)
    }

    /// Each of the `mutants` with the same edit a few lines on, as in the loops over the rows and the columns.
    /// One of them alone often mends nothing.
    pub(super) fn repeated_slips(&self, mutants: &[usize]) -> Vec<Vec<usize>> {
        let all = &self.schema.mutants;
        let with_its_twin = |&one: &usize| {
            let last_line = self.code.line_of(&all[one]) + MAX_LINES_APART;
            let is_a_twin = |&it: &usize| {
                self.code.do_the_same(&all[one], &all[it]) && !self.schema.clash(one, it)
            };
            let twin = (one..all.len()).find(is_a_twin)?;
            (self.code.line_of(&all[twin]) <= last_line).then(|| vec![one, twin])
        };
        mutants.iter().filter_map(with_its_twin).collect()
    }

    /// `None` if the `edits` spoil too many inputs.
    async fn failures_with(&self, edits: &[usize]) -> Option<Vec<&Known>> {
        let (right, wrong): (Vec<_>, Vec<_>) =
            self.inputs.iter().partition(|it| it.fate == Fate::Right);
        let mut failed = Vec::new();
        for known in right.into_iter().take(INPUTS).chain(wrong) {
            if !self.passes(edits, known).await {
                failed.push(known);
                if known.fate == Fate::Right && failed.len() > MAX_SPOILT {
                    return None;
                }
            }
        }
        Some(failed)
    }
}
