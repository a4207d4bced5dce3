//! Classifying many bytes at once, with vector (SIMD) instructions where the processor has them.
//!
//! The only `unsafe` in the libraries is in this module.

// A target without SSE2, such as a kernel's, has no vector registers to build AVX2 code for.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
mod byte_set;
mod portable;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub use byte_set::ByteSet;

/// A way to classify bytes that this processor supports. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(avx2::Avx2),
}

impl Backend {
    /// The back end that runs everywhere.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The fastest back end.
    #[inline]
    pub fn best() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self(Kind::Avx2(avx2));
        }
        Self::PORTABLE
    }

    /// Every back end, for tests.
    pub fn all() -> impl Iterator<Item = Self> {
        core::iter::once(Self::PORTABLE)
            .chain(Some(Self::best()).filter(|&best| best != Self::PORTABLE))
    }

    /// How many bytes at the start of `bytes` are in `set`.
    #[inline]
    pub(crate) fn span(self, bytes: &[u8], set: &ByteSet) -> usize {
        match self.0 {
            Kind::Portable => portable::span(bytes, set),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx2(avx2) => avx2.span(bytes, set),
        }
    }

    /// For each of `sets`, a word whose bit `i` tells whether `bytes[i]` is in it.
    #[inline]
    pub(crate) fn classify<const N: usize>(
        self,
        bytes: &[u8; 64],
        sets: &[ByteSet; N],
    ) -> [u64; N] {
        match self.0 {
            Kind::Portable => portable::classify(bytes, sets),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx2(avx2) => avx2.classify(bytes, sets),
        }
    }

    /// Appends to `list` each `bytes[i]` for which bit `i` of `places` is set.
    #[inline]
    pub(crate) fn compress(self, places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
        match self.0 {
            Kind::Portable => portable::compress(places, bytes, list),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx2(avx2) => avx2.compress(places, bytes, list),
        }
    }

    /// For each of `sets`, the bits of `places` whose bytes are in it. The lowest set bit has
    /// `bytes[0]`, the next has `bytes[1]`, and so on. So it undoes [`compress`](Self::compress):
    ///
    /// ```text
    /// places       0 1 0 1 1 0     lowest bit first
    /// bytes          A   b A
    /// set {A}      0 1 0 0 1 0
    /// ```
    #[inline]
    pub(crate) fn select<const N: usize>(
        self,
        places: u64,
        bytes: &[u8; 64],
        sets: &[ByteSet; N],
    ) -> [u64; N] {
        match self.0 {
            Kind::Portable => portable::select(places, bytes, sets),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Avx2(avx2) => avx2.select(places, bytes, sets),
        }
    }
}
