//! The back end for WebAssembly that is built with `-C target-feature=+simd128`: 16 bytes at a time.

use core::arch::wasm32::*;

use super::{ByteSet, Instructions};

/// A module with vector instructions does not load where they are missing, so there is nothing to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector;

impl Instructions for Vector {
    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> u64 {
        let quarters = bytes.as_chunks().0.iter();
        !quarters.rfold(0, |word, quarter| word << 16 | u64::from(non_members(quarter, set)))
    }
}

/// A bit for each of `bytes` that is not in `set`. This is the look-up that [`ByteSet`] describes.
#[inline(always)]
fn non_members(bytes: &[u8; 16], set: &ByteSet) -> u16 {
    // SAFETY: each array is as long as its load, and these loads need no alignment.
    let (bytes, table) =
        unsafe { (v128_load(bytes.as_ptr().cast()), v128_load(set.0.as_ptr().cast())) };
    // Bytes beyond ASCII pick one of the zeros, so they are in no set.
    let bit_of_high_nibble = u8x16(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
    let entries = u8x16_swizzle(table, v128_and(bytes, u8x16_splat(0x0F)));
    let bits = u8x16_swizzle(bit_of_high_nibble, u8x16_shr(bytes, 4));
    u8x16_bitmask(u8x16_eq(v128_and(entries, bits), u8x16_splat(0)))
}
