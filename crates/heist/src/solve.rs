//! The solver: one flood from the border that resumes, and never starts again.
//!
//! A door whose key the thief lacks *bars* the flood, and a tile where the flood is turned away waits
//! for the keys of its doors. He takes each key as the flood fills its cell. When the flood has run
//! dry, the tiles that wait for a new key are offered to it again.
//!
//! ```text
//! *A***      the flood touches A and waits,
//! *$*a.      then fills a, which releases A
//! *****
//! ```
//!
//! A key releases only the tiles that wait for it, so the time does not grow with the keys found.

use grid_core::internal::{Backend, ByteSet, Gate, Stored, load, ones};
use grid_core::{Flood, Neighbours};

use crate::cell::{DOORS, KEYS};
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
            thief.waiting.sort(self);
            for tile in thief.waiting.under(thief.keys.difference(held)) {
                let within_reach =
                    flood.beside_reached(tile) | tiling.on_border(tiling.origin(tile));
                let [locked, _] = thief.look_at(tile);
                flood.offer(tile, within_reach & !locked);
            }
        }
    }
}

struct Thief<'a> {
    building: &'a Building,
    lettered: &'a [Stored],
    backend: Backend,
    keys: KeySet,
    /// The doors that are locked to him, and the keys that he lacks.
    lacking: [ByteSet; 2],
    /// Where such keys lie in the tile that is being visited.
    new_keys: u64,
    waiting: Waiting,
}

impl<'a> Thief<'a> {
    fn new(building: &'a Building, keys: KeySet, backend: Backend) -> Self {
        let lettered = building.lettered.tiles();
        let (lacking, waiting) =
            (const { [ByteSet::of(DOORS), ByteSet::of(KEYS)] }, Waiting::new(lettered.len()));
        let mut thief = Self { building, lettered, backend, keys, lacking, new_keys: 0, waiting };
        keys.iter().for_each(|key| thief.take(key));
        thief
    }

    fn take(&mut self, key: Key) {
        let [doors, keys] = &mut self.lacking;
        doors.remove(key.door_letter() as u8);
        keys.remove(key.letter() as u8);
        self.keys.insert(key);
    }

    /// The locked doors and the new keys of `tile`: one vector look-up for them all.
    #[inline]
    fn look_at(&self, tile: usize) -> [u64; 2] {
        match load(&self.lettered[tile]) {
            0 => [0, 0],
            lettered => {
                self.backend.select(lettered, self.building.letters_from(tile), &self.lacking)
            }
        }
    }

    #[cold]
    fn pick_up(&mut self, tile: usize, cells: u64) {
        for bit in ones(cells) {
            self.take(Key::of_ascii(self.building.letter_at(tile, 1 << bit)));
        }
        self.waiting.note_new_key();
    }
}

impl Gate for Thief<'_> {
    #[inline]
    fn barred(&mut self, tile: usize) -> u64 {
        let locked;
        [locked, self.new_keys] = self.look_at(tile);
        locked
    }

    #[inline]
    fn visited(&mut self, tile: usize, filled: u64, refused: u64) {
        self.waiting.add_if(refused != 0, tile);
        if filled & self.new_keys != 0 {
            self.pick_up(tile, filled & self.new_keys);
        }
    }
}
