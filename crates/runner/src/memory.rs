//! Keeping runs from taking the machine's memory.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::job::GIB;
use crate::os;

/// The machine's memory, or a modest guess.
static TOTAL: LazyLock<u64> = LazyLock::new(|| os::total_memory().unwrap_or(4 * GIB));

/// The limit of a run that was given none.
pub(crate) fn default_limit() -> u64 {
    (*TOTAL / 2).min(2 * GIB)
}

/// The most that one run gets, whatever its limit says.
pub(crate) fn max_limit() -> u64 {
    *TOTAL / 4 * 3
}

/// The memory that runs at the same time may hold together.
#[derive(Debug)]
pub(crate) struct Budget {
    size: u64,
    used: AtomicU64,
    runs: AtomicU64,
}

impl Budget {
    pub(crate) fn for_this_machine() -> Self {
        Self::new((*TOTAL / 4).min(4 * GIB))
    }

    fn new(size: u64) -> Self {
        Self { size, used: AtomicU64::new(0), runs: AtomicU64::new(0) }
    }

    pub(crate) fn join(&self) -> Share<'_> {
        self.runs.fetch_add(1, Relaxed);
        Share { budget: self, held: 0 }
    }
}

/// One run's part of a [`Budget`], given back when it is dropped.
pub(crate) struct Share<'a> {
    budget: &'a Budget,
    held: u64,
}

impl Share<'_> {
    /// Notes that the run now holds `bytes`. Says whether it must make room for the others.
    pub(crate) fn is_too_large_at(&mut self, bytes: u64) -> bool {
        let Budget { size, used, runs } = self.budget;
        used.fetch_sub(self.held, Relaxed);
        self.held = bytes;
        let others = used.fetch_add(bytes, Relaxed);
        others > 0 && others + bytes > *size && bytes > size / runs.load(Relaxed)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.held, Relaxed);
        self.budget.runs.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::Budget;

    #[test]
    fn only_a_large_run_among_others_makes_room() {
        let budget = Budget::new(100);
        let (mut large, mut small) = (budget.join(), budget.join());
        assert!(!small.is_too_large_at(20) && !large.is_too_large_at(80));
        assert!(!small.is_too_large_at(30) && large.is_too_large_at(80));
        drop(small);
        assert!(!large.is_too_large_at(500));
    }
}
