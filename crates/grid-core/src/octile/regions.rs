//! Which cells are connected, so that a search for a goal out of reach can end at once.
//!
//! This is run-based connected-component labelling. A *run* is a stretch of open cells in a row, and
//! union-find joins the runs that touch. Since no move cuts a corner, diagonals connect nothing more.
//!
//! ```text
//! . . # .      0 0 # 1      run 2 touches runs 0 and 1,
//! # . . .      # 2 2 2      so all three get the label 0
//! ```
//!
//! After a change, the next search that needs the labels makes them again. It has only a shared
//! reference to the map, so they are atomics, and `state` lets one thread write them.

use alloc::vec::Vec;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicU8, AtomicU32};

use super::lanes::Lanes;
use crate::tile::ones;

const CURRENT: u8 = 0;
const OUTDATED: u8 = 1;
const BEING_MADE: u8 = 2;

pub(super) struct Regions {
    state: AtomicU8,
    /// How many runs the map has now.
    runs: usize,
    /// For each word of the rows, how many runs start before it.
    runs_before: Vec<AtomicU32>,
    /// For each run, the first run of its region.
    labels: Vec<AtomicU32>,
}

impl Regions {
    pub(super) fn new(rows: &Lanes) -> Self {
        let runs = rows.real_words().map(|word| run_starts(rows, word).count_ones() as usize).sum();
        let regions = Self::outdated(rows.real_words().end, runs);
        regions.label(rows);
        regions
    }

    fn outdated(words: usize, runs: usize) -> Self {
        let zeros = |count| (0..count).map(|_| AtomicU32::new(0)).collect();
        Self {
            state: AtomicU8::new(OUTDATED),
            runs,
            runs_before: zeros(words),
            labels: zeros(runs),
        }
    }

    /// Notes that the cell at `bit` has just opened or closed. Labelling then needs no allocation.
    pub(super) fn note_flip(&mut self, rows: &Lanes, bit: usize) {
        let open_beside = isize::from(rows.is_open(bit - 1)) + isize::from(rows.is_open(bit + 1));
        let new_runs = if rows.is_open(bit) { 1 - open_beside } else { open_beside - 1 };
        self.runs = self.runs.wrapping_add_signed(new_runs);
        self.labels.resize_with(self.runs.max(self.labels.len()), AtomicU32::default);
        *self.state.get_mut() = OUTDATED;
    }

    /// How many nodes a search should expand before it asks [`Self::are_apart`]. Outdated labels are
    /// made again only for a search that has already cost about as much.
    pub(super) fn worth_asking_after(&self) -> usize {
        match self.state.load(Relaxed) {
            CURRENT => 0,
            _ => (self.runs + self.runs_before.len()) / 8,
        }
    }

    /// Whether no path joins these open cells. While another thread labels, the answer is "no".
    pub(super) fn are_apart(&self, rows: &Lanes, bits: [usize; 2]) -> bool {
        if self.state.load(Relaxed) == OUTDATED
            && self.state.compare_exchange(OUTDATED, BEING_MADE, Acquire, Relaxed).is_ok()
        {
            self.label(rows);
        }
        let label_at = |bit| self.parent(self.run_at(rows, bit));
        self.state.load(Acquire) == CURRENT && label_at(bits[0]) != label_at(bits[1])
    }

    fn label(&self, rows: &Lanes) {
        let mut runs = 0;
        for word in rows.real_words() {
            self.runs_before[word].store(runs, Relaxed);
            for _ in ones(run_starts(rows, word)) {
                self.labels[runs as usize].store(runs, Relaxed);
                runs += 1;
            }
            let touching = rows.open_word(word) & rows.open_word(word - rows.stride() / 64);
            for bit in ones(touching & !(touching << 1)).map(|place| 64 * word + place) {
                let [below, above] =
                    [bit, bit - rows.stride()].map(|bit| self.root(self.run_at(rows, bit)));
                self.labels[below.max(above) as usize].store(below.min(above), Relaxed);
            }
        }
        // A run's parent comes before it, so one pass in order takes each to its root.
        for run in 0..runs {
            self.labels[run as usize].store(self.parent(self.parent(run)), Relaxed);
        }
        self.state.store(CURRENT, Release);
    }

    #[inline]
    fn run_at(&self, rows: &Lanes, bit: usize) -> u32 {
        let started = run_starts(rows, bit / 64) << (63 - bit % 64);
        self.runs_before[bit / 64].load(Relaxed) + started.count_ones() - 1
    }

    #[inline]
    fn parent(&self, run: u32) -> u32 {
        self.labels[run as usize].load(Relaxed)
    }

    /// Finds the root with *path halving*: each run on the way is pointed at its grandparent.
    #[inline]
    fn root(&self, mut run: u32) -> u32 {
        loop {
            let grandparent = self.parent(self.parent(run));
            if grandparent == run {
                return run;
            }
            self.labels[run as usize].store(grandparent, Relaxed);
            run = grandparent;
        }
    }
}

impl Clone for Regions {
    /// Another thread may be writing the labels, so the copy makes its own.
    fn clone(&self) -> Self {
        Self::outdated(self.runs_before.len(), self.runs)
    }
}

/// The first cell of each run in a word.
#[inline]
fn run_starts(rows: &Lanes, word: usize) -> u64 {
    let open = rows.open_word(word);
    open & !(open << 1 | rows.open_word(word - 1) >> 63)
}
