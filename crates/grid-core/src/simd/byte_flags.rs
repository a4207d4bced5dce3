//! Sets of ASCII bytes that change, prepared for every back end.

use super::ByteSet;

/// A [`ByteSet`] that changes, with the table that the portable back end needs.
#[derive(Clone)]
pub(crate) struct ByteFlags {
    pub(super) set: ByteSet,
    /// -1 for each member, which widens to a word of ones, and 0 for any other byte.
    masks: [i8; 256],
}

impl ByteFlags {
    pub(crate) const EMPTY: Self = Self { set: ByteSet::EMPTY, masks: [0; 256] };

    /// Adds `byte`, which must be ASCII.
    #[inline]
    pub(crate) fn insert(&mut self, byte: u8) {
        self.set.insert(byte);
        self.masks[usize::from(byte)] = -1;
    }

    /// Takes out `byte`, which must be ASCII, and tells whether it was in the set.
    #[inline]
    pub(crate) fn remove(&mut self, byte: u8) -> bool {
        let was_in_set = self.contains(byte);
        self.set.remove(byte);
        self.masks[usize::from(byte)] = 0;
        was_in_set
    }

    #[inline]
    pub(crate) fn contains(&self, byte: u8) -> bool {
        self.mask(byte) != 0
    }

    /// All ones for a member, and otherwise 0.
    #[inline(always)]
    pub(super) fn mask(&self, byte: u8) -> u64 {
        i64::from(self.masks[usize::from(byte)]) as u64
    }
}
