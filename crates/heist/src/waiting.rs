//! The tiles where the flood was turned away, by the keys that might let it on.

use alloc::{vec, vec::Vec};

use grid_core::internal::ones;

use crate::{Building, Key, KeySet};

/// Sets of tiles as bits, which unlike lists stay small among many doors.
///
/// A tile is sorted under its letters only once, and only if a key was found after it was added. In a
/// large building nearly all tiles come after the last key, and are never sorted.
pub(crate) struct Waiting {
    /// Every tile that was added.
    added: Vec<u64>,
    /// Those that had been when the last key was found.
    due: Vec<u64>,
    sorted: Vec<u64>,
    /// For every 64 tiles, a word for each key.
    by_key: Vec<u64>,
}

impl Waiting {
    pub(crate) fn new(tiles: usize) -> Self {
        let added = vec![0; tiles.div_ceil(64)];
        Self { added, due: Vec::new(), sorted: Vec::new(), by_key: Vec::new() }
    }

    #[inline]
    pub(crate) fn add_if(&mut self, is_waiting: bool, tile: usize) {
        self.added[tile / 64] |= u64::from(is_waiting) << (tile % 64);
    }

    pub(crate) fn note_new_key(&mut self) {
        self.due.clone_from(&self.added);
    }

    /// Files each tile that is due under the letters of its doors and keys.
    pub(crate) fn sort(&mut self, building: &Building) {
        self.sorted.resize(self.due.len(), 0);
        self.by_key.resize(Key::COUNT * self.due.len(), 0);
        for (group, by_key) in self.by_key.chunks_mut(Key::COUNT).enumerate() {
            for bit in ones(self.due[group] & !self.sorted[group]) {
                for &letter in building.letters_in(64 * group + bit) {
                    by_key[Key::of_ascii(letter).index()] |= 1 << bit;
                }
            }
        }
        self.sorted.clone_from(&self.due);
    }

    /// The sorted tiles that have a letter of one of `keys`.
    pub(crate) fn under(&self, keys: KeySet) -> impl Iterator<Item = usize> {
        self.by_key.chunks(Key::COUNT).enumerate().flat_map(move |(group, by_key)| {
            let tiles = keys.iter().fold(0, |tiles, key| tiles | by_key[key.index()]);
            ones(tiles).map(move |bit| 64 * group + bit)
        })
    }
}
