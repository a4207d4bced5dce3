//! The back end for any processor.

use alloc::vec::Vec;

use super::ByteSet;
use crate::tile::ones;

#[inline]
pub(super) fn span(bytes: &[u8], set: &ByteSet) -> usize {
    bytes.iter().take_while(|&&byte| set.contains(byte)).count()
}

pub(super) fn classify<const N: usize>(bytes: &[u8; 64], sets: &[ByteSet; N]) -> [u64; N] {
    sets.map(|set| bytes.iter().rfold(0, |word, &byte| word << 1 | u64::from(set.contains(byte))))
}

pub(super) fn compress(places: u64, bytes: &[u8; 64], list: &mut Vec<u8>) {
    list.extend(ones(places).map(|bit| bytes[bit]));
}

pub(super) fn select<const N: usize>(
    places: u64,
    bytes: &[u8; 64],
    sets: &[ByteSet; N],
) -> [u64; N] {
    let placed = ones(places).zip(bytes);
    sets.map(|set| {
        placed.clone().fold(0, |word, (bit, &byte)| word | u64::from(set.contains(byte)) << bit)
    })
}
