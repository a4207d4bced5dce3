//! The tiles where the flood was turned away, by the keys that might let it on.

use alloc::{vec, vec::Vec};

use grid_core::internal::ones;

use crate::{Building, Key, KeySet};

/// A tile is sorted under its letters only when a key is found, and only once. Those that come after
/// the last key, which in a large building are nearly all, are never sorted.
pub(crate) struct Waiting {
    /// For every 64 tiles, a word for each key. Bits, unlike lists, stay small among many doors.
    by_key: Vec<u64>,
    /// A bit for each tile that is sorted or unsorted.
    added: Vec<u64>,
    unsorted: Vec<u32>,
}

impl Waiting {
    pub(crate) fn new(tiles: usize) -> Self {
        Self { by_key: Vec::new(), added: vec![0; tiles.div_ceil(64)], unsorted: Vec::new() }
    }

    #[inline]
    pub(crate) fn add(&mut self, tile: usize) {
        let (added, bit) = (&mut self.added[tile / 64], 1 << (tile % 64));
        if *added & bit == 0 {
            *added |= bit;
            self.unsorted.push(tile as u32);
        }
    }

    /// Files each new tile under the letters of its doors and keys.
    pub(crate) fn sort(&mut self, building: &Building) {
        if self.by_key.is_empty() {
            self.by_key = vec![0; Key::COUNT * self.added.len()];
        }
        for tile in self.unsorted.drain(..).map(|tile| tile as usize) {
            for &letter in building.letters_in(tile) {
                self.by_key[tile / 64 * Key::COUNT + Key::of_ascii(letter).index()] |=
                    1 << (tile % 64);
            }
        }
    }

    /// The sorted tiles that have a letter of one of `keys`.
    pub(crate) fn under(&self, keys: KeySet) -> impl Iterator<Item = usize> {
        self.by_key.chunks(Key::COUNT).enumerate().flat_map(move |(group, by_key)| {
            let tiles = keys.iter().fold(0, |tiles, key| tiles | by_key[key.index()]);
            ones(tiles).map(move |bit| 64 * group + bit)
        })
    }
}
