//! A window that slides over the input, and the characters in it.
//!
//! Nothing here depends on how the source splits its bytes: what may be looked at is fixed by
//! distances from the cursor, not by what happens to be in the buffer.

use alloc::{vec, vec::Vec};

use super::limits::MAX_TITLE;
use super::source::{Failure, Source};
use super::utf16::{ByteOrder, Utf16};

/// Small, because a fresh page of memory costs more than a read.
const BUFFER: usize = 32 * 1024;

/// How many bytes before the cursor can still be looked at.
const LOOK_BACK: usize = 1024;

/// How far the cursor may move and still go back to the start: a little past the longest title.
const MAX_REWIND: u64 = MAX_TITLE as u64 + 4096;

/// How many bytes, at least, are looked at to tell UTF-16 from ASCII with a stray zero byte.
const MIN_SAMPLE: u64 = 64;

const CTRL_Z: u8 = 0x1A;

/// A character of the input, sorted by what it means to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    End,
    /// CR or LF.
    LineEnd(char),
    Space(char),
    /// Dropped wherever it stands, as are a byte order mark and the marks for writing direction.
    ZeroWidth(char),
    /// Anything else. A byte that is not UTF-8 comes as U+FFFD.
    Visible(char),
}

impl Symbol {
    #[inline]
    fn of(symbol: char) -> Self {
        match symbol {
            '\n' | '\r' => Self::LineEnd(symbol),
            '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}' => Self::ZeroWidth(symbol),
            '\u{061C}'
            | '\u{200E}'
            | '\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2066}'..='\u{2069}' => Self::ZeroWidth(symbol),
            _ if symbol.is_whitespace() => Self::Space(symbol),
            _ => Self::Visible(symbol),
        }
    }
}

pub(super) struct Input<R> {
    source: R,
    utf16: Option<Utf16>,
    /// UTF-8, filled up to `end`.
    buffer: Vec<u8>,
    cursor: usize,
    end: usize,
    /// How many bytes have left the buffer.
    dropped: u64,
    exhausted: bool,
    /// A failure first looks like the end of the input. The reader then reports it instead of its result.
    pub(super) failure: Option<Failure>,
}

impl<R: Source> Input<R> {
    pub(super) fn new(source: R) -> Self {
        let buffer = vec![0; BUFFER];
        Self {
            source,
            utf16: None,
            buffer,
            cursor: 0,
            end: 0,
            dropped: 0,
            exhausted: false,
            failure: None,
        }
    }

    /// Looks for a UTF-16 byte order mark at the start, and tells whether the input is UTF-16.
    pub(super) fn detect_utf16(&mut self) -> bool {
        if matches!(self.byte_at(0), Some(0xFE | 0xFF)) && self.byte_at(1).is_some() {
            self.decode_as(ByteOrder::of_mark(self.buffered()));
        }
        self.utf16.is_some()
    }

    /// Looks for UTF-16 without a mark in the bytes up to `last`, and tells whether it found that.
    /// The cursor must be at the start.
    pub(super) fn detect_unmarked_utf16(&mut self, last: u64) -> bool {
        // Without a zero byte nothing more is read, since someone may be typing.
        if self.utf16.is_some() || (0..=last).all(|offset| self.byte_at(offset) != Some(0)) {
            return false;
        }
        let sample: Vec<u8> =
            (0..=last.max(MIN_SAMPLE)).map_while(|offset| self.byte_at(offset)).collect();
        self.decode_as(ByteOrder::guess(&sample));
        self.utf16.is_some()
    }

    /// Reads the input as UTF-16 from its start, if there is an `order`.
    fn decode_as(&mut self, order: Option<ByteOrder>) {
        if let Some(order) = order {
            self.utf16 = Some(Utf16::new(order, self.buffered()));
            (self.end, self.exhausted) = (0, false);
        }
    }

    /// Moves the cursor back to the start, unless that is too far or the source has failed.
    pub(super) fn rewind(&mut self) -> bool {
        let can_rewind = self.offset() <= MAX_REWIND && self.failure.is_none();
        if can_rewind {
            self.cursor = 0;
        }
        can_rewind
    }

    /// The cursor, in bytes of UTF-8 from the start.
    #[inline]
    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.cursor as u64
    }

    /// The bytes from the cursor on that have arrived. Never waits for more.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.cursor..self.end]
    }

    /// Moves the cursor over bytes that have been looked at.
    #[inline]
    pub(super) fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Up to `max` bytes before `offset`, unless they are too far behind the cursor.
    pub(super) fn bytes_before(&self, offset: u64, max: usize) -> Option<&[u8]> {
        let start = offset.saturating_sub(max as u64);
        let index = |offset: u64| (offset - self.dropped) as usize;
        self.can_look_back_to(start).then(|| &self.buffer[index(start)..index(offset)])
    }

    pub(super) fn can_look_back_to(&self, offset: u64) -> bool {
        offset + LOOK_BACK as u64 >= self.offset()
    }

    /// The character at `offset`, which must not be too far behind the cursor, and its length.
    #[inline]
    pub(super) fn symbol_at(&mut self, offset: u64) -> (Symbol, usize) {
        match self.byte_at(offset) {
            None => (Symbol::End, 0),
            Some(CTRL_Z) if self.ends_after(offset) => (Symbol::End, 0),
            Some(byte) if byte.is_ascii() => (Symbol::of(char::from(byte)), 1),
            Some(byte) => self.wide_symbol_at(offset, byte),
        }
    }

    #[cold]
    fn wide_symbol_at(&mut self, offset: u64, first: u8) -> (Symbol, usize) {
        let mut bytes = [first, 0, 0, 0];
        for length in 2..=4 {
            let Some(byte) = self.byte_at(offset + length as u64 - 1) else { break };
            bytes[length - 1] = byte;
            match str::from_utf8(&bytes[..length]).map(str::parse) {
                Ok(Ok(symbol)) => return (Symbol::of(symbol), length),
                Err(error) if error.error_len().is_none() => {}
                _ => break,
            }
        }
        // The Windows code pages have the no-break space as this one byte.
        (Symbol::of(if first == 0xA0 { '\u{A0}' } else { char::REPLACEMENT_CHARACTER }), 1)
    }

    /// Whether only a little white space follows the byte at `offset`.
    #[cold]
    fn ends_after(&mut self, offset: u64) -> bool {
        let mut after = (1..=16).map(|distance| self.byte_at(offset + distance));
        after.find(|byte| !byte.is_some_and(|byte| byte.is_ascii_whitespace())) == Some(None)
    }

    #[inline]
    fn byte_at(&mut self, offset: u64) -> Option<u8> {
        while offset >= self.dropped + self.end as u64 {
            if self.exhausted {
                return None;
            }
            self.refill();
        }
        Some(self.buffer[(offset - self.dropped) as usize])
    }

    #[cold]
    fn refill(&mut self) {
        let unwanted = self.cursor.saturating_sub(LOOK_BACK);
        if self.end > self.buffer.len() / 2 && unwanted > 0 && self.offset() > MAX_REWIND {
            self.buffer.copy_within(unwanted..self.end, 0);
            self.dropped += unwanted as u64;
            self.cursor -= unwanted;
            self.end -= unwanted;
        }
        if self.buffer.len() - self.end < BUFFER / 4 {
            // Only a look ahead over a long run of white space needs this.
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        let room = &mut self.buffer[self.end..];
        let outcome = match &mut self.utf16 {
            Some(decoder) => decoder.fill(&mut self.source, room),
            None => self.source.fill(room),
        };
        self.exhausted = !matches!(outcome, Ok(1..));
        match outcome {
            Ok(count) => self.end += count,
            Err(failure) => self.failure = Some(failure),
        }
    }
}
