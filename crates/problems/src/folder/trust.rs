//! What one search has seen of the cases that it made up: how far the validator is needed, and is enough.

/// A validator that has taken so many cases of one round, and never refused one, sees only those that are chosen.
const ENOUGH_TO_TRUST: usize = 40;

/// After the reference has failed on so many legal cases, the problem promises more than its validator checks.
const MAX_FAULTS: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trust {
    /// How many cases of this round had an answer. A promise may matter only from some size on.
    pub(super) answered: usize,
    /// How many cases of any round had none, and how many of those made the reference crash or hang.
    pub(super) unanswered: usize,
    pub(super) faults: usize,
}

impl Trust {
    pub(super) fn are_cases_surely_legal(self) -> bool {
        self.answered >= ENOUGH_TO_TRUST && self.unanswered == 0
    }

    /// If so, the reference's answers to other such cases mean nothing either.
    pub(super) fn is_validator_too_lax(self) -> bool {
        self.faults >= MAX_FAULTS
    }
}
