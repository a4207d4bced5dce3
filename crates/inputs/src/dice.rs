//! Random numbers that are the same on every platform.
//!
//! Only the generator's raw stream is promised to be stable, so ranges and shuffles are done here.

use std::ops::RangeInclusive;

use grid_core::{Grid, Pos, Size};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// A seeded random number generator.
#[derive(Clone, Debug)]
pub struct Dice(Pcg64);

impl Dice {
    /// The dice for the input with this `index` among those of one `seed`.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut stream = Pcg64::new(u128::from(seed) << 64 | u128::from(index), 0);
        // Neighbouring states need a few steps to look unrelated.
        stream.advance(4);
        Self(stream)
    }

    /// Sets aside the next `draws` numbers, and returns dice that will give them.
    pub fn split_off(&mut self, draws: usize) -> Self {
        let front = self.clone();
        self.0.advance(draws as u128);
        front
    }

    /// New dice, whose numbers have nothing to do with the next ones of these.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64(), self.0.next_u64())
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in `range`.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let offset = (u128::from(self.0.next_u64()) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
        low.wrapping_add_unsigned(offset as u64)
    }

    /// True in so many of a hundred throws.
    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// `items` in a random order.
    pub fn shuffled<T: Copy>(&mut self, items: &[T]) -> Vec<T> {
        let mut items = items.to_vec();
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    /// A cell of a board of `size`.
    pub fn cell(&mut self, size: Size) -> Pos {
        Pos::new(self.below(size.rows), self.below(size.cols))
    }

    /// Independent cells. Each kind has a weight, and is any one of its characters.
    pub fn noise(&mut self, size: Size, kinds: &[(usize, &[u8])]) -> Grid<u8> {
        let table: Vec<&[u8]> =
            kinds.iter().flat_map(|&(weight, kind)| std::iter::repeat_n(kind, weight)).collect();
        Grid::from_fn(size, |_| {
            let kind = self.pick(&table);
            self.pick(kind)
        })
    }

    /// Turns this share of the border of `cells` into `fence`.
    pub fn fence(&mut self, cells: &mut Grid<u8>, fence: u8, percent: usize) {
        let size = cells.size();
        for (_, cell) in cells.iter_mut().filter(|&(pos, _)| size.is_border(pos)) {
            *cell = if self.percent(percent) { fence } else { *cell };
        }
    }

    /// `cells` as they are or mirrored, so that no corner is favoured.
    pub fn mirrored(&mut self, cells: Grid<u8>) -> Grid<u8> {
        let cells = if self.percent(50) { cells.mirrored_left_right() } else { cells };
        if self.percent(50) { cells.mirrored_top_bottom() } else { cells }
    }
}
