//! Which labels are locked, and which keys unlock them.

use core::mem;

use super::Gate;
use super::waiting::{Buckets, Waiting};
use crate::simd::{Backend, ByteFlags, ByteSet};
use crate::{LabelBoard, Pos};

const LABELS: usize = LabelBoard::MAX_LABEL as usize + 1;

/// The gate of a [`LabelFlood`](super::LabelFlood).
#[derive(Clone)]
pub(super) struct Locks<'a> {
    pub(super) labels: &'a LabelBoard,
    locked: ByteFlags,
    /// The labels that will unlock others when they are reached.
    keys: ByteFlags,
    /// For each key, the labels that it unlocks.
    unlocks: [ByteSet; LABELS],
    /// Where the keys lie in the tile that is being visited.
    keys_in_tile: u64,
    waiting: Waiting,
    /// The labels that were unlocked since the waiting tiles were last offered again.
    unlocked: Buckets,
}

/// The cells of one tile whose labels matter now.
pub(super) struct SpecialCells {
    pub(super) locked: u64,
    keys: u64,
}

impl<'a> Locks<'a> {
    #[inline]
    pub(super) fn new(labels: &'a LabelBoard) -> Self {
        Self {
            labels,
            locked: ByteFlags::EMPTY,
            keys: ByteFlags::EMPTY,
            unlocks: [ByteSet::EMPTY; LABELS],
            keys_in_tile: 0,
            waiting: Waiting::new(labels.tile_count()),
            unlocked: Buckets::default(),
        }
    }

    #[inline]
    pub(super) fn lock(&mut self, label: u8) {
        self.locked.insert(label);
    }

    #[inline]
    pub(super) fn add_key(&mut self, key: u8, unlocks: u8) {
        self.keys.insert(key);
        self.unlocks[usize::from(key)].insert(unlocks);
    }

    #[inline]
    pub(super) fn unlock(&mut self, labels: ByteSet) {
        for label in labels.iter() {
            if self.locked.remove(label) {
                self.unlocked.insert(label);
                self.waiting.note_unlock();
            }
        }
    }

    pub(super) fn is_locked(&self, pos: Pos) -> bool {
        self.labels.get(pos).is_some_and(|label| self.locked.contains(label))
    }

    /// What was unlocked since the last call, if anything.
    pub(super) fn take_unlocked(&mut self) -> Option<Buckets> {
        if self.unlocked.is_empty() {
            return None;
        }
        self.waiting.sort(self.labels);
        Some(mem::take(&mut self.unlocked))
    }

    /// The tiles that may let the flood continue, given the result of [`Self::take_unlocked`].
    pub(super) fn tiles_waiting_for(&self, unlocked: Buckets) -> impl Iterator<Item = usize> {
        self.waiting.tiles_in(unlocked)
    }

    /// Finds the locked cells and the keys of `tile`, with one vector look-up for them all.
    #[inline(always)]
    pub(super) fn look_at(&self, tile: usize, backend: Backend) -> SpecialCells {
        if !self.labels.has_labels(tile) {
            return SpecialCells { locked: 0, keys: 0 };
        }
        let [locked, keys] = self.labels.select(backend, tile, [&self.locked, &self.keys]);
        SpecialCells { locked, keys }
    }

    #[cold]
    fn pick_up_keys(&mut self, tile: usize, cells: u64) {
        for key in self.labels.labels_at(tile, cells) {
            if self.keys.remove(key) {
                let labels = mem::take(&mut self.unlocks[usize::from(key)]);
                self.unlock(labels);
            }
        }
    }
}

impl Gate for Locks<'_> {
    #[inline(always)]
    fn blocked(&mut self, tile: usize, backend: Backend) -> u64 {
        let SpecialCells { locked, keys } = self.look_at(tile, backend);
        self.keys_in_tile = keys;
        locked
    }

    #[inline(always)]
    fn visited(&mut self, tile: usize, filled: u64, refused: u64) {
        self.waiting.add_if(refused != 0, tile);
        if filled & self.keys_in_tile != 0 {
            self.pick_up_keys(tile, filled & self.keys_in_tile);
        }
    }
}
