//! Classifying bytes many at a time. The only `unsafe` in the libraries is in this module.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;

use alloc::vec::Vec;

/// A set of ASCII bytes, laid out for a vector table look-up: the low four bits of a byte pick an
/// entry, and the next three a bit in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByteSet([u8; 16]);

impl ByteSet {
    /// The set of `bytes`, which must be ASCII.
    pub const fn of(bytes: &[u8]) -> Self {
        Self([0; 16]).with(bytes)
    }

    /// This set and `bytes`, which must be ASCII.
    #[must_use]
    pub const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0[(*byte % 16) as usize] |= 1 << (*byte / 16);
            bytes = rest;
        }
        self
    }

    /// Takes out `byte`, which must be ASCII.
    #[inline]
    pub fn remove(&mut self, byte: u8) {
        self.0[usize::from(byte % 16)] &= !(1 << (byte / 16));
    }

    /// Whether `byte` is in the set.
    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        u32::from(self.0[usize::from(byte % 16)]) >> (byte / 16) & 1 != 0
    }

    /// Whether `symbol` is in the set.
    #[inline]
    pub(crate) fn contains_char(&self, symbol: char) -> bool {
        u8::try_from(symbol).is_ok_and(|byte| self.contains(byte))
    }
}

/// A way to classify bytes that this processor supports. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Backend {
    /// The one that runs everywhere.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The fastest one.
    #[inline]
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self(Kind::Avx2(avx2));
        }
        Self::PORTABLE
    }

    /// Every one, for tests.
    pub fn all() -> impl Iterator<Item = Self> {
        core::iter::once(Self::PORTABLE)
            .chain(Some(Self::best()).filter(|&best| best != Self::PORTABLE))
    }

    /// How many bytes at the start of `bytes` are in `set`.
    #[inline]
    pub fn span(self, bytes: &[u8], set: &ByteSet) -> usize {
        match self.0 {
            Kind::Portable => portable::span(bytes, set),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.span(bytes, set),
        }
    }

    /// For each of `sets`, a word whose bit `i` tells whether `bytes[i]` is in it.
    #[inline]
    pub fn classify<const N: usize>(self, bytes: &[u8; 64], sets: &[ByteSet; N]) -> [u64; N] {
        match self.0 {
            Kind::Portable => portable::classify(bytes, sets),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.classify(bytes, sets),
        }
    }

    /// Appends to `list` each `bytes[i]` for which bit `i` of `places` is set.
    #[inline]
    pub fn compress(self, places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
        match self.0 {
            Kind::Portable => portable::compress(places, bytes, list),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.compress(places, bytes, list),
        }
    }

    /// For each of `sets`, the bits of `places` whose bytes are in it, where the lowest bit has `bytes[0]`, the next
    /// set bit has `bytes[1]`, and so on.
    #[inline]
    pub fn select<const N: usize>(
        self,
        places: u64,
        bytes: &[u8; 64],
        sets: &[ByteSet; N],
    ) -> [u64; N] {
        match self.0 {
            Kind::Portable => portable::select(places, bytes, sets),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.select(places, bytes, sets),
        }
    }
}
