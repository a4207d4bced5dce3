//! The back end for 64-bit ARM processors, with NEON: 16 bytes at a time.

use core::arch::aarch64::*;

use super::{ByteSet, Instructions};

/// This file is built only for targets that always have NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector;

impl Instructions for Vector {
    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> u64 {
        // SAFETY: the target has NEON.
        unsafe { members(bytes, set) }
    }
}

/// NEON has no instruction that takes one bit of each byte. So each byte keeps only the bit for its
/// place among eight, and three rounds of pairwise addition join those eight.
#[inline]
#[target_feature(enable = "neon")]
fn members(bytes: &[u8; 64], set: &ByteSet) -> u64 {
    let powers_of_two = vcreate_u8(u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    let places = vcombine_u8(powers_of_two, powers_of_two);
    // Bytes beyond ASCII pick one of the zeros, so they are in no set.
    let bit_of_high_nibble = vcombine_u8(powers_of_two, vcreate_u8(0));
    // SAFETY: each array is as long as its load, and these loads need no alignment.
    let (bytes, table) = unsafe { (vld1q_u8_x4(bytes.as_ptr()), vld1q_u8(set.0.as_ptr())) };
    // This is the look-up that `ByteSet` describes.
    let look_up = |bytes| {
        let entries = vqtbl1q_u8(table, vandq_u8(bytes, vdupq_n_u8(0x0F)));
        let bits = vqtbl1q_u8(bit_of_high_nibble, vshrq_n_u8::<4>(bytes));
        vandq_u8(vtstq_u8(entries, bits), places)
    };
    let low_pairs = vpaddq_u8(look_up(bytes.0), look_up(bytes.1));
    let high_pairs = vpaddq_u8(look_up(bytes.2), look_up(bytes.3));
    let fours = vpaddq_u8(low_pairs, high_pairs);
    vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
}
