//! Classifying many bytes at once, with vector (SIMD) instructions where the processor has them.
//!
//! A target has at most one vector back end, and the portable one. Building with
//! `--cfg grid_core_backend="portable"` makes that the only choice, so that it can be timed.
//!
//! The only `unsafe` in the libraries is in the vector back ends.

mod byte_class;
mod byte_flags;
mod byte_set;
mod portable;
#[cfg(test)]
mod tests;

// Any other target gets the stand-in, `vector.rs`. So does x86-64 without SSE2, such as a kernel's: it
// has no vector registers to build AVX2 code for.
#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "avx2.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "neon.rs"
)]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "wasm.rs")]
#[allow(unsafe_code)]
mod vector;

use alloc::vec::Vec;

pub use byte_class::ByteClass;
pub(crate) use byte_flags::ByteFlags;
pub use byte_set::ByteSet;
use vector::Vector;

/// A way to classify bytes that this processor supports. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Option<Vector>);

impl Backend {
    /// The back end that runs everywhere.
    pub const PORTABLE: Self = Self(None);

    /// The fastest back end.
    #[inline]
    pub fn best() -> Self {
        if cfg!(grid_core_backend = "portable") { Self::PORTABLE } else { Self(Vector::detect()) }
    }

    /// Every back end, for tests.
    pub fn all() -> impl Iterator<Item = Self> {
        core::iter::once(Self::PORTABLE).chain(Vector::detect().map(|vector| Self(Some(vector))))
    }

    /// Chooses the back end once for a whole loop. `work` gets it as a constant, inside a function that
    /// may use all its instructions. That holds only for code that is marked `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            Some(vector) => vector.run(
                #[inline(always)]
                move || work(Self(Some(vector))),
            ),
            None => work(Self::PORTABLE),
        }
    }

    /// How many bytes at the start of `bytes` are in `class`.
    #[inline(always)]
    pub(crate) fn span(self, bytes: &[u8], class: &ByteClass) -> usize {
        match self.0 {
            Some(vector) => vector.span(bytes, &class.set),
            None => portable::span(bytes, class),
        }
    }

    /// A word whose bit `i` tells whether `bytes[i]` is in `class`.
    #[inline(always)]
    pub(crate) fn members(self, bytes: &[u8; 64], class: &ByteClass) -> u64 {
        match self.0 {
            Some(vector) => vector.members(bytes, &class.set),
            None => portable::members(bytes, class),
        }
    }

    /// Appends to `list` each `bytes[i]` for which bit `i` of `places` is set.
    #[inline(always)]
    pub(crate) fn compress(self, places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
        match self.0 {
            Some(vector) => vector.compress(places, bytes, list),
            None => portable::compress(places, bytes, list),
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
    #[inline(always)]
    pub(crate) fn select(self, places: u64, bytes: &[u8; 64], sets: [&ByteFlags; 2]) -> [u64; 2] {
        match self.0 {
            Some(vector) => {
                let [first, second] = sets;
                [
                    vector.deposit(vector.members(bytes, &first.set), places),
                    vector.deposit(vector.members(bytes, &second.set), places),
                ]
            }
            None => portable::select(places, bytes, sets),
        }
    }
}

/// What a vector back end does. A value proves that the processor has its instructions.
trait Instructions: Copy {
    /// The proof, if the processor has the instructions.
    fn detect() -> Option<Self>;

    /// A word whose bit `i` tells whether `bytes[i]` is in `set`.
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> u64;

    /// See [`Backend::run`].
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// See [`Backend::span`].
    #[inline(always)]
    fn span(self, bytes: &[u8], set: &ByteSet) -> usize {
        portable::span_by(
            bytes,
            set,
            #[inline(always)]
            |chunk| self.members(chunk, set).trailing_ones() as usize,
        )
    }

    /// See [`Backend::compress`].
    #[inline(always)]
    fn compress(self, places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
        portable::compress(places, bytes, list);
    }

    /// Moves the lowest of `bits` to the lowest set bit of `places`, the next to the next, and so on.
    #[inline(always)]
    fn deposit(self, bits: u64, places: u64) -> u64 {
        portable::deposit(bits, places)
    }
}
