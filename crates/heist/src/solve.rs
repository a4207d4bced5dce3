//! The solver: one flood from the border that resumes, and never starts again.
//!
//! To a thief who holds `a`, the cells `a` and `A` are plain floor. Every other letter *bars* the
//! flood. When the flood touches a barred cell, its tile waits for its letters; and if the cell is
//! a key, the thief now holds it. When the flood has run dry, the tiles that wait for a new key are
//! offered to it again.
//!
//! ```text
//! *A***      the flood touches A and waits,
//! *$*a.      then touches a, which releases A
//! *****
//! ```
//!
//! A key releases only the tiles that wait for it, so the time does not grow with the keys found.

use grid_core::internal::{Backend, ByteSet, Gate, Stored, load, ones};
use grid_core::{Flood, Neighbours};

use crate::cell::{KEYS, LETTERS};
use crate::waiting::Waiting;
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
            for tile in thief.waiting.under(thief.keys.difference(held)) {
                let within_reach =
                    flood.beside_reached(tile) | tiling.on_border(tiling.origin(tile));
                flood.offer(tile, within_reach & !thief.barred(tile));
            }
        }
    }
}

struct Thief<'a> {
    building: &'a Building,
    lettered: &'a [Stored],
    backend: Backend,
    keys: KeySet,
    /// The keys that he lacks, and those with their doors.
    lacking: ByteSet,
    barring: ByteSet,
    waiting: Waiting,
}

impl<'a> Thief<'a> {
    fn new(building: &'a Building, keys: KeySet, backend: Backend) -> Self {
        let lettered = building.lettered.tiles();
        let (lacking, waiting) = (const { ByteSet::of(KEYS) }, Waiting::new(lettered.len()));
        let mut thief =
            Self { building, lettered, backend, keys, lacking, barring: LETTERS, waiting };
        keys.iter().for_each(|key| thief.take(key));
        thief
    }

    fn take(&mut self, key: Key) {
        self.keys.insert(key);
        self.lacking.remove(key.letter() as u8);
        self.barring.remove(key.letter() as u8);
        self.barring.remove(key.door_letter() as u8);
    }

    /// The cells of `tile` whose letter is in `set`: one vector look-up for them all.
    #[inline]
    fn select(&self, tile: usize, set: &ByteSet) -> u64 {
        match load(&self.lettered[tile]) {
            0 => 0,
            lettered => self.backend.select(lettered, self.building.letters_from(tile), set),
        }
    }
}

impl Gate for Thief<'_> {
    #[inline]
    fn barred(&self, tile: usize) -> u64 {
        self.select(tile, &self.barring)
    }

    fn turned_away(&mut self, tile: usize, cells: u64) {
        self.waiting.add(tile);
        for bit in ones(cells & self.select(tile, &self.lacking)) {
            self.take(Key::of_ascii(self.building.letter_at(tile, 1 << bit)));
            self.waiting.sort(self.building);
        }
    }

    fn filled(&mut self, _tile: usize, _cells: u64) {}
}
