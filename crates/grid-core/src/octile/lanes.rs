//! The rows or the columns of a map as bits, with the places where a straight scan must stop.
//!
//! A scan stops at a wall, and at a *jump point*: a cell beside which a wall has just ended. Only there
//! can a shortest path turn in a way that an earlier turn could not match. Scanning to the right:
//!
//! ```text
//! above    . # # . . . . .
//! lane     . . . . . . # .
//! below    . . . . # . . .
//! stops    0 0 0 1 0 1 1 0
//! ```
//!
//! The stops are kept for both directions, so a scan is one count of zeros for each 64 cells.

use alloc::{vec, vec::Vec};

use crate::BitBoard;
use crate::tile::{SIDE, TilePlace};

/// How many closed lanes lie before the first and after the last, so that nothing tests for the edge.
const MARGIN: usize = 2;

/// 64 cells of a lane.
#[derive(Clone, Copy)]
struct Word {
    open: u64,
    forward_stops: u64,
    backward_stops: u64,
}

/// All lanes in one long row of bits. Each starts a word, and has at least one closed cell after it.
#[derive(Clone)]
pub(super) struct Lanes {
    words: Vec<Word>,
    words_per_lane: usize,
}

impl Lanes {
    pub(super) fn of_rows(open: &BitBoard) -> Self {
        // A board without cells may still claim any number of rows.
        let size = if open.size().is_empty() { crate::Size::default() } else { open.size() };
        let words_per_lane = size.cols / 64 + 1;
        let closed = Word { open: 0, forward_stops: u64::MAX, backward_stops: u64::MAX };
        let words = vec![closed; (size.rows + 2 * MARGIN) * words_per_lane];
        let mut lanes = Self { words, words_per_lane };
        for TilePlace { tile, origin } in open.tiling().tiles() {
            for (row, &cells) in (origin.row..size.rows).zip(&open.tiles()[tile][..SIDE]) {
                let bit = lanes.bit(row, origin.col);
                lanes.words[bit / 64].open |= u64::from(cells) << (bit % 64);
            }
        }
        lanes.real_words().for_each(|word| lanes.find_stops(word));
        lanes
    }

    /// The number of the cell `along` a `lane`.
    #[inline(always)]
    pub(super) fn bit(&self, lane: usize, along: usize) -> usize {
        (lane + MARGIN) * self.stride() + along
    }

    /// The distance from a bit to the one beside it in the next lane.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        64 * self.words_per_lane
    }

    /// The indices of the words that are not in the margins.
    pub(super) fn real_words(&self) -> core::ops::Range<usize> {
        MARGIN * self.words_per_lane..self.words.len() - MARGIN * self.words_per_lane
    }

    #[inline(always)]
    pub(super) fn open_word(&self, word: usize) -> u64 {
        self.words[word].open
    }

    #[inline(always)]
    pub(super) fn is_open(&self, bit: usize) -> bool {
        self.open_word(bit / 64) >> (bit % 64) & 1 != 0
    }

    /// Opens a closed cell, or closes an open one.
    pub(super) fn flip(&mut self, bit: usize) {
        self.words[bit / 64].open ^= 1 << (bit % 64);
        for middle in [bit - self.stride(), bit, bit + self.stride()] {
            for word in (middle - 1) / 64..=(middle + 1) / 64 {
                if self.real_words().contains(&word) {
                    self.find_stops(word);
                }
            }
        }
    }

    fn find_stops(&mut self, word: usize) {
        let closed = !self.open_word(word);
        let (mut forward_stops, mut backward_stops) = (closed, closed);
        for beside in [word - self.words_per_lane, word + self.words_per_lane] {
            let open = self.open_word(beside);
            forward_stops |= open & !(open << 1 | self.open_word(beside - 1) >> 63);
            backward_stops |= open & !(open >> 1 | self.open_word(beside + 1) << 63);
        }
        self.words[word] = Word { open: !closed, forward_stops, backward_stops };
    }

    /// Scans from the cell `from`, which is left out, by `STEP`: 1 or -1.
    #[inline(always)]
    pub(super) fn scan<const STEP: isize>(&self, from: usize) -> Stop {
        let mut bit = from.wrapping_add_signed(STEP);
        loop {
            let (word, place) = (&self.words[bit / 64], bit % 64);
            let (ahead, to_next_word) = match STEP {
                1 => (word.forward_stops >> place, 64 - place),
                _ => (word.backward_stops << (63 - place), place + 1),
            };
            if ahead != 0 {
                let skipped =
                    if STEP == 1 { ahead.trailing_zeros() } else { ahead.leading_zeros() };
                let stop = bit.wrapping_add_signed(STEP * skipped as isize);
                let steps = if STEP == 1 { stop - from } else { from - stop };
                return Stop { steps, is_jump_point: word.open >> (stop % 64) & 1 != 0 };
            }
            bit = bit.wrapping_add_signed(STEP * to_next_word as isize);
        }
    }
}

/// Where a scan ends.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) steps: usize,
    /// If not, it is a wall.
    pub(super) is_jump_point: bool,
}
