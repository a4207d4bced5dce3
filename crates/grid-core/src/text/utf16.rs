//! UTF-16, as PowerShell's `>` writes it, turned into UTF-8.

use alloc::vec::Vec;

use super::source::{Failure, Source};

/// Which byte of a 16-bit unit comes first.
#[derive(Clone, Copy)]
pub(super) enum ByteOrder {
    LittleEndian,
    BigEndian,
}

impl ByteOrder {
    /// The order that a byte order mark at the `start` gives.
    pub(super) fn of_mark(start: &[u8]) -> Option<Self> {
        match start {
            [0xFF, 0xFE, ..] => Some(Self::LittleEndian),
            [0xFE, 0xFF, ..] => Some(Self::BigEndian),
            _ => None,
        }
    }

    /// The order of a `sample` without a mark, if it is UTF-16. There, an ASCII character is its own
    /// byte and a zero, so such pairs outnumber those of two ASCII bytes.
    pub(super) fn guess(sample: &[u8]) -> Option<Self> {
        let (mut little, mut big, mut plain) = (0, 0, 0);
        for pair in sample.as_chunks().0 {
            match pair {
                [1..0x80, 0] => little += 1,
                [0, 1..0x80] => big += 1,
                [1..0x80, 1..0x80] => plain += 1,
                _ => {}
            }
        }
        let order = if little >= big { Self::LittleEndian } else { Self::BigEndian };
        (usize::max(little, big) > plain).then_some(order)
    }
}

pub(super) struct Utf16 {
    to_unit: fn([u8; 2]) -> u16,
    /// Bytes that were read and are not decoded yet.
    raw: Vec<u8>,
}

impl Utf16 {
    /// A decoder that takes over the bytes at the `start`, which were read already.
    pub(super) fn new(order: ByteOrder, start: &[u8]) -> Self {
        let to_unit = match order {
            ByteOrder::LittleEndian => u16::from_le_bytes,
            ByteOrder::BigEndian => u16::from_be_bytes,
        };
        Self { to_unit, raw: start.to_vec() }
    }

    /// Fills `buffer` as a [`Source`] does. `buffer` must have room for a character.
    pub(super) fn fill(
        &mut self,
        source: &mut impl Source,
        buffer: &mut [u8],
    ) -> Result<usize, Failure> {
        loop {
            let written = self.decode(buffer);
            if written > 0 {
                return Ok(written);
            }
            match source.fill(buffer)? {
                0 if self.raw.is_empty() => return Ok(0),
                0 => {
                    self.raw.clear();
                    return Ok(char::REPLACEMENT_CHARACTER.encode_utf8(buffer).len());
                }
                count => self.raw.extend_from_slice(&buffer[..count]),
            }
        }
    }

    /// Decodes the whole characters that fit in `buffer`.
    fn decode(&mut self, buffer: &mut [u8]) -> usize {
        let units = self.raw.as_chunks().0;
        let ends_mid_pair =
            units.last().is_some_and(|&unit| (0xD800..0xDC00).contains(&(self.to_unit)(unit)));
        let units = &units[..units.len() - usize::from(ends_mid_pair)];
        let (mut read, mut written) = (0, 0);
        for symbol in char::decode_utf16(units.iter().map(|&unit| (self.to_unit)(unit))) {
            let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
            if symbol.len_utf8() > buffer.len() - written {
                break;
            }
            written += symbol.encode_utf8(&mut buffer[written..]).len();
            read += 2 * symbol.len_utf16();
        }
        self.raw.drain(..read);
        written
    }
}
