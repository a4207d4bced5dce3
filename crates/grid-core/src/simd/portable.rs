//! The back end for any processor. It works on the eight bytes of a `u64` at once, which is called
//! *SWAR*: SIMD within a register.

use alloc::vec::Vec;

use super::{ByteClass, ByteFlags, ByteSet};

const TOP_BITS: u64 = 0x8080_8080_8080_8080;

#[inline(always)]
pub(super) fn span(bytes: &[u8], class: &ByteClass) -> usize {
    span_by(
        bytes,
        &class.set,
        #[inline(always)]
        |word| (mark_members(word, class) ^ TOP_BITS).trailing_zeros() as usize / 8,
    )
}

/// The span of `bytes`, given a function for the span of `N` of them.
#[inline(always)]
pub(super) fn span_by<const N: usize>(
    bytes: &[u8],
    set: &ByteSet,
    span_of_chunk: impl Fn(&[u8; N]) -> usize,
) -> usize {
    let (chunks, tail) = bytes.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let span = span_of_chunk(chunk);
        if span < N {
            return N * index + span;
        }
    }
    N * chunks.len() + tail.iter().take_while(|&&byte| set.contains(byte)).count()
}

#[inline(always)]
pub(super) fn members(bytes: &[u8; 64], class: &ByteClass) -> u64 {
    let mut members = [0; 8];
    for (bits, word) in members.iter_mut().zip(bytes.as_chunks().0) {
        // The product has a copy of each byte's top bit in its own top byte, and no two copies collide.
        *bits = (mark_members(word, class).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8;
    }
    u64::from_le_bytes(members)
}

/// The bytes as a word, with 0x80 for each member of `class` and 0 for any other byte.
///
/// Adding `0x80 - edge` to an ASCII byte sets its top bit exactly if the byte is at least `edge`, and
/// never carries into the next byte. An exclusive or of those sums tells whether that happened an odd
/// number of times. For the digits, whose edges are 0x30 and 0x3A:
///
/// ```text
/// bytes           .     7     R
///                 2E    37    52
/// + 50            7E    87    A2
/// + 46            74    7D    98
/// top bits differ 00    80    00
/// ```
#[inline(always)]
fn mark_members(bytes: &[u8; 8], class: &ByteClass) -> u64 {
    let word = u64::from_le_bytes(*bytes);
    let sums = class.addends().iter().map(|addend| (word & !TOP_BITS) + addend);
    sums.fold(0, |odd, sum| odd ^ sum) & !word & TOP_BITS
}

#[inline(always)]
pub(super) fn compress(mut places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
    // With a known count, the list checks its room only once.
    let count = places.count_ones();
    list.extend((0..count).map(|_| {
        let byte = bytes[places.trailing_zeros() as usize % 64];
        places &= places.wrapping_sub(1);
        byte
    }));
}

/// These sets can have too many edges for [`mark_members`], so each byte is looked up alone.
#[inline(always)]
pub(super) fn select(mut places: u64, bytes: &[u8; 64], sets: [&ByteFlags; 2]) -> [u64; 2] {
    let mut words = [0; 2];
    for &byte in &bytes[..places.count_ones() as usize] {
        let place = take_lowest(&mut places);
        words[0] |= place & sets[0].mask(byte);
        words[1] |= place & sets[1].mask(byte);
    }
    words
}

#[inline(always)]
pub(super) fn deposit(mut bits: u64, mut places: u64) -> u64 {
    let mut word = 0;
    while bits != 0 && places != 0 {
        word |= take_lowest(&mut places) * (bits & 1);
        bits >>= 1;
    }
    word
}

/// Clears the lowest set bit of `word`, and returns it.
#[inline(always)]
fn take_lowest(word: &mut u64) -> u64 {
    let before = *word;
    *word &= before.wrapping_sub(1);
    before ^ *word
}
