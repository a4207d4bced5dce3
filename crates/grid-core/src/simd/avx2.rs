//! The back end for x86-64 processors with AVX2, BMI1, BMI2 and POPCNT: 32 bytes at a time.

use alloc::vec::Vec;
use core::arch::x86_64::*;

use super::{ByteSet, Instructions};

/// Proof that the processor has those features: only [`Instructions::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector(());

impl Instructions for Vector {
    /// Without `std` the processor cannot be asked, so the compiler's flags decide.
    #[inline]
    fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        let supported = std::is_x86_feature_detected!("avx2")
            && std::is_x86_feature_detected!("bmi1")
            && std::is_x86_feature_detected!("bmi2")
            && std::is_x86_feature_detected!("popcnt");
        #[cfg(not(feature = "std"))]
        let supported = cfg!(all(
            target_feature = "avx2",
            target_feature = "bmi1",
            target_feature = "bmi2",
            target_feature = "popcnt"
        ));
        supported.then_some(Self(()))
    }

    #[inline(always)]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> u64 {
        let halves = bytes.as_chunks().0;
        // SAFETY: `self` proves that the processor has the features.
        let (low, high) = unsafe { (non_members(&halves[0], set), non_members(&halves[1], set)) };
        !(u64::from(low) | u64::from(high) << 32)
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn compress(self, places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { compress(places, bytes, list) }
    }

    #[inline(always)]
    fn deposit(self, bits: u64, places: u64) -> u64 {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { _pdep_u64(bits, places) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Packs eight bytes at a time. `pdep` (parallel bit deposit) widens eight bits of `places` to a mask
/// of bytes, and `pext` (parallel bit extract) moves those bytes together. Each word is written whole,
/// and the next word overwrites its unused end.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn compress(places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
    let (start, count) = (list.len(), places.count_ones() as usize);
    if count <= FEW {
        return compress_few(places, bytes, list);
    }
    list.extend_from_slice(bytes);
    let (room, mut kept) = (&mut list[start..][..64], 0);
    for (&word, places) in bytes.as_chunks().0.iter().zip(places.to_le_bytes()) {
        let mask = _pdep_u64(places.into(), 0x0101_0101_0101_0101) * 0xFF;
        room[kept..][..8].copy_from_slice(&_pext_u64(u64::from_le_bytes(word), mask).to_le_bytes());
        kept += places.count_ones() as usize;
    }
    list.truncate(start + count);
}

/// The most bytes that [`compress_few`] takes.
const FEW: usize = 4;

/// Always copies [`FEW`] bytes and drops the extra ones: the processor cannot predict their number.
#[inline(always)]
fn compress_few(mut places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
    let end = list.len() + places.count_ones() as usize;
    let mut few = [0; FEW];
    for byte in &mut few {
        *byte = bytes[places.trailing_zeros() as usize % 64];
        places &= places.wrapping_sub(1);
    }
    list.extend_from_slice(&few);
    list.truncate(end);
}

/// A bit for each of `bytes` that is not in `set`. This is the look-up that [`ByteSet`] describes.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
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
