//! A comment or quote mark that stands before every line, such as `// ` or `> > `.
//!
//! The scanner passes it like indentation, so lines and columns stay those of the real text. The first
//! line without it ends the input.

use alloc::string::String;

use super::format::Format;
use super::input::Symbol;
use super::label::starts_with_label_and_row;
use super::line::Line;
use super::scanner::{Outcome, Scanner};
use super::{ErrorKind, Place, Source};

pub(super) struct Margin {
    /// Its characters, without the spaces between them.
    marks: String,
    /// The offset of the first line that has it. The lines above are a title.
    start: u64,
    /// The last line on which it was passed.
    passed_on: Option<u64>,
    /// Where it was first passed, until the warning is given.
    pub(super) first_place: Option<Place>,
}

impl Margin {
    pub(super) fn new(marks: String, start: u64) -> Self {
        Self { marks, start, passed_on: None, first_place: None }
    }

    /// The same margin, for a new reading.
    pub(super) fn restarted(self) -> Self {
        Self::new(self.marks, self.start)
    }
}

/// The marks that `line` starts with, without spaces, and the rest of it.
pub(super) fn split_marks<F: Format>(line: &Line) -> (String, Line) {
    let is_a_mark = |symbol: char| {
        let is_text = symbol.is_alphanumeric() || F::cell(symbol).is_some();
        !is_text && !symbol.is_control() && symbol != char::REPLACEMENT_CHARACTER
    };
    let rest = line.0.trim_start_matches(is_a_mark);
    (line.0[..line.0.len() - rest.len()].replace(' ', ""), Line(rest.into()))
}

/// How much of a line a margin takes up.
#[derive(Default)]
pub(super) struct Extent {
    pub(super) bytes: usize,
    symbols: usize,
}

impl<F: Format, R: Source> Scanner<F, R> {
    /// Moves from the visible character at the cursor to the next that is behind the margin, and
    /// tells whether there is one.
    #[cold]
    pub(super) fn pass_margins(&mut self) -> Outcome<bool, F> {
        loop {
            let at = self.mark();
            let Some(margin) = &self.margin else { return Ok(true) };
            if at.offset < margin.start || margin.passed_on == Some(at.line) {
                return Ok(true);
            }
            let is_first = margin.passed_on.is_none();
            let Some(extent) = self.margin_at(at.offset) else { return Ok(false) };
            let place = is_first.then(|| self.place(at));
            if let Some(margin) = &mut self.margin {
                margin.passed_on = Some(at.line);
                margin.first_place = margin.first_place.take().or(place);
            }
            self.pass_indentation(extent.bytes, extent.symbols);
            if !self.find_any_text()? {
                return Ok(false);
            }
        }
    }

    /// The margin of the line that starts at `offset`, with the spaces around it. An empty line may
    /// have only a part of it.
    pub(super) fn margin_at(&mut self, offset: u64) -> Option<Extent> {
        let mut extent = Extent::default();
        let mut matched = 0;
        loop {
            let margin = self.margin.as_ref().filter(|margin| offset >= margin.start)?;
            let wanted = margin.marks[matched..].chars().next();
            let (symbol, bytes) = self.symbol_if_near(offset + extent.bytes as u64);
            match symbol {
                Symbol::Space(_) | Symbol::ZeroWidth(_) => {}
                Symbol::Visible(found) if wanted == Some(found) => matched += found.len_utf8(),
                Symbol::Visible(_) if wanted.is_some() => return None,
                _ => return Some(extent),
            }
            extent.bytes += bytes;
            extent.symbols += 1;
        }
    }

    /// Tells whether text without the margin stands at the cursor, after the last case.
    ///
    /// If that is an input too, the one with the margin may have been commented out, which is an error.
    pub(super) fn find_unmarked_text(&mut self) -> Outcome<bool, F> {
        if self.margin.is_none() || !self.find_any_text()? {
            return Ok(false);
        }
        let lines = self.lines_from(self.mark(), 2);
        // Its size may stand under a count, and behind other marks.
        let has_a_size = |line| split_marks::<F>(line).1.leading_numbers() >= 2;
        if lines.iter().any(has_a_size) || starts_with_label_and_row::<F>(&lines) {
            return Err(self.error(self.mark(), ErrorKind::TwoInputs));
        }
        Ok(true)
    }
}
