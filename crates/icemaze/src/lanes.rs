//! The rows or the columns of a maze, called *lanes*, with four bits a cell.
//!
//! One `u64` holds 16 cells, and ordinary arithmetic works on all of them at once. This is called
//! *SWAR*: SIMD within a register. The code of ice is its time, 0 to 9. The three *obstacles* have the
//! codes whose two top bits are set. A slide over `3 1 R 7` is read like this:
//!
//! ```text
//! cell                    3    1    R    7
//! code                    0011 0001 1110 0111
//! both top bits set?      0    0    1    0       the first 1 is the obstacle, after 2 cells
//! the cells before it     0011 0001 0000 0000    their sum, 4, is the time
//! ```
//!
//! Every lane has holes at both ends. Falling off the edge is then the same as falling into a hole, and
//! no slide tests for the edge.

use alloc::{vec, vec::Vec};
use core::num::NonZeroU64;
use core::ops::Range;

use grid_core::internal::reserve_towards;
use grid_core::{Pos, Size};

pub(crate) const HOLE: u8 = pack(*b"H0");
pub(crate) const EXIT: u8 = pack(*b"E0");
pub(crate) const ROCK: u8 = pack(*b"R0");

/// The cells in a word.
pub(crate) const WORD: usize = 16;

type Word = [u8; 8];

/// The lowest bit of every cell in a word.
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
/// The lower cell of every byte in a word.
const LOW_CELLS: u64 = 0x0F0F_0F0F_0F0F_0F0F;
const HOLES: Word = (LOWEST_BITS * HOLE as u64).to_le_bytes();

/// Packs the codes of two cells into one byte.
///
/// A code is the low four bits of the character. A letter has bit 6 set, which is copied into the two
/// top bits of its code. So `7` (0x37) gives 7, `H` (0x48) 12, `E` (0x45) 13 and `R` (0x52) 14.
const fn pack(characters: [u8; 2]) -> u8 {
    let characters = u16::from_le_bytes(characters);
    let letters = characters & 0x4040;
    let codes = characters & 0x0F0F | letters >> 3 | letters >> 4;
    (codes | codes >> 4) as u8
}

/// Lanes of one length. Each starts a word, and has at least one hole after it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Lanes {
    /// The number of lanes, and their length.
    size: Size,
    words_per_lane: usize,
    /// A word of holes, the lanes, and another word of holes.
    words: Vec<Word>,
}

/// Ice up to an obstacle, or to the end of the word that was looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) cells: u32,
    pub(crate) time: u32,
    /// The code of the obstacle after it, or 0 if none was seen.
    pub(crate) obstacle: u8,
}

impl Run {
    /// No ice, and then the edge.
    pub(crate) const EDGE: Self = Self { cells: 0, time: 0, obstacle: HOLE };

    /// This run, which met no obstacle, and the `next` after it.
    #[inline]
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            cells: self.cells + next.cells,
            time: self.time + next.time,
            obstacle: next.obstacle,
        }
    }

    /// The run up through the lowest `cells` cells of `word`. The rest of the word must be zero.
    #[inline(always)]
    fn upwards(word: u64, cells: u32) -> Self {
        let Some(obstacles) = obstacles(word) else { return Self::all_ice(word, cells) };
        let first = obstacles.trailing_zeros();
        let ice = word & !(u64::MAX << first);
        Self { cells: first / 4, time: total_time(ice), obstacle: (word >> first) as u8 & 0x0F }
    }

    /// The run down through the highest `cells` cells of `word`. The rest of the word must be zero.
    #[inline(always)]
    fn downwards(word: u64, cells: u32) -> Self {
        let Some(obstacles) = obstacles(word) else { return Self::all_ice(word, cells) };
        let first = obstacles.ilog2();
        let rest = word >> first;
        Self { cells: 15 - first / 4, time: total_time(rest >> 4), obstacle: rest as u8 & 0x0F }
    }

    #[inline(always)]
    fn all_ice(word: u64, cells: u32) -> Self {
        Self { cells, time: total_time(word), obstacle: 0 }
    }
}

/// The lowest bit of each obstacle in `word`, if it has any.
#[inline(always)]
fn obstacles(word: u64) -> Option<NonZeroU64> {
    NonZeroU64::new((word >> 1 & word) >> 2 & LOWEST_BITS)
}

/// The sum of a word of ice, as a *horizontal add*.
///
/// First the two cells of each byte are added. Multiplying by 0x0101…01 then adds every byte into the
/// top one, as 123 × 111 = 13653 has 1 + 2 + 3 in its middle digit. The sum is at most 144, so it fits.
#[inline(always)]
fn total_time(ice: u64) -> u32 {
    let pairs = (ice & LOW_CELLS) + (ice >> 4 & LOW_CELLS);
    (pairs.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
}

impl Lanes {
    /// Room for lanes of `size`, with none in it yet.
    pub(crate) fn new(size: Size) -> Self {
        Self { size, words_per_lane: size.cols / WORD + 1, words: vec![HOLES] }
    }

    /// Adds the next lane, from digits, `H`, `E` and `R`.
    pub(crate) fn push(&mut self, characters: &[u8]) {
        let (start, all) = (self.words.len(), self.word_count());
        // The word of holes at the end comes with the last lane.
        let end = start + self.words_per_lane + usize::from(start + self.words_per_lane + 1 == all);
        reserve_towards(&mut self.words, end - start, all);
        self.words.resize(end, HOLES);
        let bytes = self.words[start..].as_flattened_mut();
        let (pairs, odd) = characters.as_chunks::<2>();
        for (byte, &pair) in bytes.iter_mut().zip(pairs) {
            *byte = pack(pair);
        }
        if let [last] = *odd {
            bytes[pairs.len()] = pack([last, b'H']);
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn words_per_lane(&self) -> usize {
        self.words_per_lane
    }

    /// The index of the cell `along` a `lane`, among all cells and padding.
    #[inline(always)]
    pub(crate) fn index(&self, lane: usize, along: usize) -> usize {
        (1 + lane * self.words_per_lane) * WORD + along
    }

    /// The code at `pos`, whose row is the lane.
    #[inline]
    pub(crate) fn code(&self, pos: Pos) -> u8 {
        let index = self.index(pos.row, pos.col);
        self.words.as_flattened()[index / 2] >> (index % 2 * 4) & 0x0F
    }

    /// The run over the 15 or 16 cells after the one at `index`.
    #[inline(always)]
    pub(crate) fn run_after(&self, index: usize) -> Run {
        let first = index + 1;
        let (byte, skipped) = (first / 2, first as u32 % 2);
        Run::upwards(self.word_at(byte) >> (4 * skipped), WORD as u32 - skipped)
    }

    /// The run backwards over the 15 or 16 cells before the one at `index`.
    #[inline(always)]
    pub(crate) fn run_before(&self, index: usize) -> Run {
        let (end, skipped) = (index.div_ceil(2), index as u32 % 2);
        let word = self.word_at(end - size_of::<Word>());
        Run::downwards(word << (4 * skipped), WORD as u32 - skipped)
    }

    /// The run over these `cells`, all ice, of the word that holds the cell at `index`.
    #[inline(always)]
    pub(crate) fn ice(&self, index: usize, cells: Range<usize>) -> Run {
        let from = |cell: usize| u64::MAX.unbounded_shl(4 * cell as u32);
        let word =
            u64::from_le_bytes(self.words[index / WORD]) & from(cells.start) & !from(cells.end);
        Run::all_ice(word, cells.len() as u32)
    }

    /// The same cells, in lanes along the other axis.
    pub(crate) fn transposed(&self) -> Self {
        let mut other = Self::new(self.size.transposed());
        other.words.resize(other.word_count(), HOLES);
        for (down, lanes) in
            self.words[1..self.words.len() - 1].chunks(WORD * self.words_per_lane).enumerate()
        {
            for across in 0..self.size.cols.div_ceil(WORD) {
                let mut block = [u64::from_le_bytes(HOLES); WORD];
                for (word, lane) in block.iter_mut().zip(lanes.chunks(self.words_per_lane)) {
                    *word = u64::from_le_bytes(lane[across]);
                }
                transpose(&mut block);
                for (lane, word) in (across * WORD..self.size.cols).zip(block) {
                    other.words[1 + lane * other.words_per_lane + down] = word.to_le_bytes();
                }
            }
        }
        other
    }

    fn word_count(&self) -> usize {
        self.size.rows * self.words_per_lane + 2
    }

    #[inline(always)]
    fn word_at(&self, byte: usize) -> u64 {
        let bytes = &self.words.as_flattened()[byte..byte + size_of::<Word>()];
        u64::from_le_bytes(bytes.try_into().expect("that is a word"))
    }
}

/// Exchanges the rows and columns of 16×16 cells with *delta swaps*. The first round swaps the top
/// right and bottom left quarters. The next does so inside each quarter, and so on down to single cells.
#[inline(always)]
fn transpose(block: &mut [u64; WORD]) {
    const ROUNDS: [(usize, u64); 4] = [
        (8, 0x0000_0000_FFFF_FFFF),
        (4, 0x0000_FFFF_0000_FFFF),
        (2, 0x00FF_00FF_00FF_00FF),
        (1, LOW_CELLS),
    ];
    for (side, left_halves) in ROUNDS {
        for rows in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differs = (*upper >> (4 * side) ^ *lower) & left_halves;
                *lower ^= differs;
                *upper ^= differs << (4 * side);
            }
        }
    }
}
