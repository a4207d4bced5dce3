//! Counts the work of floods in debug builds, so that a test can limit it without measuring time.

use core::cell::Cell;

std::thread_local! {
    static VISITS: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn count_visit() {
    VISITS.set(VISITS.get() + 1);
}

/// How many times the floods on this thread have visited a tile of 8×8 cells.
pub fn flood_visits() -> u64 {
    VISITS.get()
}
