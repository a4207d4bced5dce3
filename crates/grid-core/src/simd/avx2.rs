//! The back end for x86-64 processors with AVX2, BMI2 and POPCNT: 32 bytes at a time.

use alloc::vec::Vec;
use core::arch::x86_64::*;

use super::{ByteSet, portable};

/// Proof that the processor has AVX2, BMI2 and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    /// Without `std` the processor cannot be asked, so the compiler's flags decide.
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        let supported = std::is_x86_feature_detected!("avx2")
            && std::is_x86_feature_detected!("bmi2")
            && std::is_x86_feature_detected!("popcnt");
        #[cfg(not(feature = "std"))]
        let supported =
            cfg!(all(target_feature = "avx2", target_feature = "bmi2", target_feature = "popcnt"));
        supported.then_some(Self(()))
    }

    #[inline]
    pub(super) fn span(self, bytes: &[u8], set: &ByteSet) -> usize {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { span(bytes, set) }
    }

    #[inline]
    pub(super) fn classify<const N: usize>(
        self,
        bytes: &[u8; 64],
        sets: &[ByteSet; N],
    ) -> [u64; N] {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { classify(bytes, sets) }
    }

    #[inline]
    pub(super) fn compress(self, places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { compress(places, bytes, list) }
    }

    #[inline]
    pub(super) fn select<const N: usize>(
        self,
        places: u64,
        bytes: &[u8; 64],
        sets: &[ByteSet; N],
    ) -> [u64; N] {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { select(places, bytes, sets) }
    }
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
fn span(bytes: &[u8], set: &ByteSet) -> usize {
    let (chunks, tail) = bytes.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let non_members = non_members(chunk, set);
        if non_members != 0 {
            return 32 * index + non_members.trailing_zeros() as usize;
        }
    }
    32 * chunks.len() + portable::span(tail, set)
}

#[inline]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn classify<const N: usize>(bytes: &[u8; 64], sets: &[ByteSet; N]) -> [u64; N] {
    let mut words = [0; N];
    for (word, set) in words.iter_mut().zip(sets) {
        *word = members(bytes, set);
    }
    words
}

/// Packs eight bytes at a time. `pdep` (parallel bit deposit) widens eight bits of `places` to a mask
/// of bytes, and `pext` (parallel bit extract) moves those bytes together. Each word is written whole,
/// and the next word overwrites its unused end.
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn compress(places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
    let (start, mut kept) = (list.len(), 0);
    list.extend_from_slice(bytes);
    let room = &mut list[start..][..64];
    for (&word, places) in bytes.as_chunks().0.iter().zip(places.to_le_bytes()) {
        let mask = _pdep_u64(places.into(), 0x0101_0101_0101_0101) * 0xFF;
        room[kept..][..8].copy_from_slice(&_pext_u64(u64::from_le_bytes(word), mask).to_le_bytes());
        kept += places.count_ones() as usize;
    }
    list.truncate(start + kept);
}

/// `pdep` moves the result for each byte to the bit of `places` that it belongs to.
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn select<const N: usize>(places: u64, bytes: &[u8; 64], sets: &[ByteSet; N]) -> [u64; N] {
    let mut words = classify(bytes, sets);
    for word in &mut words {
        *word = _pdep_u64(*word, places);
    }
    words
}

#[inline]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn members(bytes: &[u8; 64], set: &ByteSet) -> u64 {
    let halves = bytes.as_chunks().0;
    !(u64::from(non_members(&halves[0], set)) | u64::from(non_members(&halves[1], set)) << 32)
}

/// A bit for each of `bytes` that is not in `set`. This is the look-up that [`ByteSet`] describes.
#[inline]
#[target_feature(enable = "avx2,bmi2,popcnt")]
fn non_members(bytes: &[u8; 32], set: &ByteSet) -> u32 {
    // SAFETY: each array is as long as its load, and these loads need no alignment.
    let (bytes, table) = unsafe {
        (_mm256_loadu_si256(bytes.as_ptr().cast()), _mm_loadu_si128(set.0.as_ptr().cast()))
    };
    // A shuffle gives zero for a byte whose top bit is set, so only ASCII can be in a set.
    let entries = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes);
    let high_nibbles = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(7));
    let powers_of_two = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    let hits = _mm256_and_si256(entries, _mm256_shuffle_epi8(powers_of_two, high_nibbles));
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(hits, _mm256_setzero_si256())) as u32
}
