//! The solver: one flood from the border that resumes, and never starts again.
//!
//! To a thief who holds `a`, the cells `a` and `A` are plain floor. Every other letter *bars* the
//! flood. When the flood touches a barred cell, its tile waits under that letter; and if the cell is
//! a key, the thief now holds it. When the flood has run dry, the tiles that wait under a new key are
//! offered to it again.
//!
//! ```text
//! *A***      the flood touches A and waits,
//! *$*a.      then touches a, which releases A
//! *****
//! ```
//!
//! A key releases only the tiles that wait for it, so the time does not grow with the keys found.

use alloc::{vec, vec::Vec};

use grid_core::internal::{Backend, ByteSet, Gate, Stored, load, ones};
use grid_core::{Flood, Neighbours};

use crate::cell::LETTERS;
use crate::{Building, Key, KeySet};

impl Building {
    /// The most documents that a thief can take, starting outside with `keys`.
    ///
    /// # Complexity
    ///
    /// O(cells) time, however many keys he finds, and about a third of a byte of memory a cell.
    ///
    /// ```
    /// use heist::{Building, KeySet};
    ///
    /// let building: Building = "*A*B*\n*$*$*\n****a".parse()?;
    /// assert_eq!(building.solve(KeySet::EMPTY), 1);
    /// assert_eq!(building.solve("b".parse()?), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, keys: KeySet) -> usize {
        self.solve_with(keys, Backend::best())
    }

    #[doc(hidden)]
    pub fn solve_with(&self, keys: KeySet, backend: Backend) -> usize {
        let tiling = self.open.tiling();
        let mut thief = Thief::new(self, keys, backend);
        let mut flood = Flood::new(self.open.clone(), Neighbours::Four);
        tiling
            .border_tiles()
            .for_each(|(tile, origin)| flood.offer(tile, tiling.on_border(origin)));
        loop {
            let held = thief.keys;
            flood.run(&mut thief);
            if thief.keys == held {
                return (flood.into_reached() & &self.documents).count();
            }
            for key in thief.keys.difference(held).iter() {
                for tile in thief.waiting.under(key) {
                    let within_reach =
                        flood.beside_reached(tile) | tiling.on_border(tiling.origin(tile));
                    flood.offer(tile, within_reach & !thief.barred(tile));
                }
            }
        }
    }
}

struct Thief<'a> {
    building: &'a Building,
    lettered: &'a [Stored],
    backend: Backend,
    keys: KeySet,
    /// The letters, in both cases, of the keys that he lacks.
    barring: ByteSet,
    waiting: Waiting,
}

impl<'a> Thief<'a> {
    fn new(building: &'a Building, keys: KeySet, backend: Backend) -> Self {
        let lettered = building.lettered.tiles();
        let waiting = Waiting::new(lettered.len());
        let mut thief = Self { building, lettered, backend, keys, barring: LETTERS, waiting };
        keys.iter().for_each(|key| thief.take(key));
        thief
    }

    fn take(&mut self, key: Key) {
        self.keys.insert(key);
        self.barring.remove(key.letter() as u8);
        self.barring.remove(key.door_letter() as u8);
    }
}

impl Gate for Thief<'_> {
    /// One vector look-up answers for all the doors and keys of a tile together.
    #[inline]
    fn barred(&self, tile: usize) -> u64 {
        match load(&self.lettered[tile]) {
            0 => 0,
            lettered => {
                self.backend.select(lettered, self.building.letters_in(tile), &self.barring)
            }
        }
    }

    fn turned_away(&mut self, tile: usize, cells: u64) {
        for bit in ones(cells) {
            let letter = self.building.letter_at(tile, 1 << bit);
            self.waiting.add(Key::of_ascii(letter), tile);
            if letter.is_ascii_lowercase() {
                self.take(Key::of_ascii(letter));
            }
        }
    }

    fn filled(&mut self, _tile: usize, _cells: u64) {}
}

/// For each key, the tiles that wait for it. Bits, unlike lists, stay small when most cells are doors.
struct Waiting {
    words_per_key: usize,
    words: Vec<u64>,
}

impl Waiting {
    fn new(tiles: usize) -> Self {
        let words_per_key = tiles.div_ceil(64);
        Self { words_per_key, words: vec![0; Key::COUNT * words_per_key] }
    }

    fn add(&mut self, key: Key, tile: usize) {
        self.words[key.index() * self.words_per_key + tile / 64] |= 1 << (tile % 64);
    }

    fn under(&self, key: Key) -> impl Iterator<Item = usize> {
        let words = &self.words[key.index() * self.words_per_key..][..self.words_per_key];
        words
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }
}
