//! The seed of a run.

use std::hash::{BuildHasher, RandomState};

use gridsolve_workbench::Diagnostic;

use crate::console::Console;

/// `seed`, or else a fresh one, which is reported so that the run can be repeated.
pub(crate) fn seed_or_fresh(seed: Option<u64>, console: &Console) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        console.tell(&Diagnostic::note(format!("using --seed {seed}")));
        seed
    })
}
