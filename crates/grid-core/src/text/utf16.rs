//! UTF-16, as PowerShell's `>` writes it, turned into UTF-8.

use alloc::vec::Vec;

use super::source::{Failure, Source};

pub(super) struct Utf16 {
    to_unit: fn([u8; 2]) -> u16,
    /// Bytes that were read and are not decoded yet.
    raw: Vec<u8>,
}

impl Utf16 {
    /// A decoder, if `start` starts with a UTF-16 byte order mark. It takes over those bytes.
    pub(super) fn detect(start: &[u8]) -> Option<Self> {
        let to_unit = match start {
            [0xFF, 0xFE, ..] => u16::from_le_bytes,
            [0xFE, 0xFF, ..] => u16::from_be_bytes,
            _ => return None,
        };
        Some(Self { to_unit, raw: start.to_vec() })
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
