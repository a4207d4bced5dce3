//! Looking around the cursor without moving it.

use alloc::{string::String, vec::Vec};
use core::mem;

use super::format::Format;
use super::input::Symbol;
use super::limits::MAX_BLANKS;
use super::line::{Line, MAX_LINE};
use super::place::Excerpt;
use super::scanner::{Mark, Scanner};
use super::{Place, Source};

/// How many characters an excerpt shows on each side of its place.
const CONTEXT: usize = 36;

/// How many bytes from the cursor on may be looked at: three words, however they are spaced.
const LOOK_AHEAD: usize = 3 * (MAX_BLANKS + MAX_LINE);

impl<F: Format, R: Source> Scanner<F, R> {
    /// The rest of the line at the cursor.
    pub(super) fn peek_line(&mut self) -> Line {
        self.peek_words(usize::MAX)
    }

    /// Up to `max` words of the line at the cursor.
    pub fn peek_words(&mut self, max: usize) -> Line {
        self.line_at(&mut self.input.offset(), max)
    }

    /// Up to `max` lines from `mark` on that are not blank, if they are near enough to the cursor. It
    /// does not wait for someone who is typing.
    pub fn lines_from(&mut self, Mark { mut offset, .. }: Mark, max: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut line = self.line_at(&mut offset, usize::MAX);
        loop {
            lines.extend(Some(line).filter(|line| !line.0.is_empty()));
            if lines.len() == max
                || self.interactive
                || !matches!(self.symbol_if_near(offset).0, Symbol::LineEnd(_))
            {
                return lines;
            }
            offset += 1;
            line = self.line_behind_margin(&mut offset);
        }
    }

    /// The line that starts at `offset`, which moves past it.
    pub(super) fn line_behind_margin(&mut self, offset: &mut u64) -> Line {
        *offset += self.margin_at(*offset).map_or(0, |margin| margin.bytes as u64);
        self.line_at(offset, usize::MAX)
    }

    /// Up to `max` words of the line from `offset`, which moves past them.
    fn line_at(&mut self, offset: &mut u64, max: usize) -> Line {
        let (mut text, mut words, mut spaced) = (String::new(), 1, false);
        loop {
            let (symbol, bytes) = self.symbol_if_near(*offset);
            match symbol {
                Symbol::End | Symbol::LineEnd(_) => return Line(text),
                Symbol::Visible(_) if text.len() >= MAX_LINE => return Line(text),
                Symbol::Space(_) if words == max && !text.is_empty() => return Line(text),
                Symbol::Space(_) => spaced = !text.is_empty(),
                Symbol::ZeroWidth(_) => {}
                Symbol::Visible(symbol) => {
                    if mem::take(&mut spaced) {
                        text.push(' ');
                        words += 1;
                    }
                    text.push(symbol);
                }
            }
            *offset += bytes as u64;
        }
    }

    /// The character at `offset`, or the end if that is too far from the cursor.
    pub(super) fn symbol_if_near(&mut self, offset: u64) -> (Symbol, usize) {
        let is_near =
            self.input.can_look_back_to(offset) && offset < self.input.offset() + LOOK_AHEAD as u64;
        if is_near { self.input.symbol_at(offset) } else { (Symbol::End, 0) }
    }

    /// `mark` with the text around it.
    pub fn place(&mut self, mark: Mark) -> Place {
        let excerpt =
            self.text_before(mark).map(|before| Excerpt { before, after: self.text_from(mark) });
        Place { line: mark.line, column: mark.column, excerpt }
    }

    fn text_before(&self, mark: Mark) -> Option<String> {
        let bytes = self.input.bytes_before(mark.offset, char::MAX.len_utf8() * (CONTEXT + 1))?;
        let line = bytes.rsplit(|byte| matches!(byte, b'\r' | b'\n')).next()?;
        let text =
            String::from_utf8_lossy(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line));
        let hidden = text.chars().count().saturating_sub(CONTEXT);
        Some((hidden > 0).then_some('…').into_iter().chain(text.chars().skip(hidden)).collect())
    }

    fn text_from(&mut self, mark: Mark) -> String {
        let (mut text, mut offset) = (String::new(), mark.offset);
        for shown in 0..=CONTEXT {
            let (
                Symbol::Visible(symbol) | Symbol::Space(symbol) | Symbol::ZeroWidth(symbol),
                bytes,
            ) = self.input.symbol_at(offset)
            else {
                break;
            };
            text.push(if shown < CONTEXT { symbol } else { '…' });
            offset += bytes as u64;
        }
        text
    }
}
