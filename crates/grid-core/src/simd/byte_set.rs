//! Sets of ASCII bytes that fit in one vector register.

/// A set of ASCII bytes, laid out for a *nibble look-up* (`pshufb` on x86, `tbl` on ARM).
///
/// The low four bits of a byte pick one of 16 entries, and the next three pick a bit in it. `A` is
/// 0x41, so it is bit 4 of entry 1. One instruction looks up the entries of 16 or 32 bytes at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByteSet(pub(super) [u8; 16]);

impl ByteSet {
    /// No bytes.
    pub const EMPTY: Self = Self([0; 16]);
    pub(crate) const ASCII: Self = Self([u8::MAX; 16]);

    /// The set of `bytes`, which must be ASCII.
    pub const fn of(bytes: &[u8]) -> Self {
        Self::EMPTY.with(bytes)
    }

    /// This set and `bytes`, which must be ASCII.
    #[must_use]
    pub const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.insert(*byte);
            bytes = rest;
        }
        self
    }

    /// This set and the bytes from `first` to `last`, which must be ASCII.
    #[must_use]
    pub const fn with_range(mut self, mut first: u8, last: u8) -> Self {
        while first <= last {
            self.insert(first);
            first += 1;
        }
        self
    }

    /// Adds `byte`, which must be ASCII.
    #[inline]
    pub(crate) const fn insert(&mut self, byte: u8) {
        self.0[(byte % 16) as usize] |= 1 << (byte / 16);
    }

    /// Takes out `byte`, which must be ASCII.
    #[inline]
    pub(super) fn remove(&mut self, byte: u8) {
        self.0[usize::from(byte % 16)] &= !(1 << (byte / 16));
    }

    #[inline]
    pub(crate) const fn contains(&self, byte: u8) -> bool {
        self.0[(byte % 16) as usize] as u32 >> (byte / 16) & 1 != 0
    }

    #[inline]
    pub(crate) fn contains_char(&self, symbol: char) -> bool {
        u8::try_from(symbol).is_ok_and(|byte| self.contains(byte))
    }

    /// The bytes, entry by entry.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        let mut bits = u128::from_le_bytes(self.0);
        core::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
            bits &= bits - 1;
            let (entry, bit) = (index / 8, index % 8);
            Some(16 * bit + entry)
        })
    }
}
