//! What stands above the input: a title, a code fence, or rows that have lost their size.
//!
//! The danger is in the heist, where every letter is a cell. `Sample Input` could be a row, and rows
//! without a size could be a title above the key line `0`, which would then read as "no cases".

use super::format::Format;
use super::limits::{Limit, MAX_TITLE};
use super::line::Line;
use super::scanner::{Outcome, Scanner};
use super::{ErrorKind, Place, Source, WarningKind};

/// A line of title that is made of cells alone.
struct Doubtful {
    place: Place,
    line: Line,
}

impl<F: Format, R: Source> Scanner<F, R> {
    /// Moves to the first number. If that may be a row of digits instead, returns its place.
    pub(super) fn skip_preamble(&mut self) -> Outcome<Option<Place>, F> {
        if self.input.detect_utf16() {
            self.breach(self.mark(), "the file is UTF-16: it must be ASCII");
        }
        if !self.find_text()? {
            return Err(self.error(self.text_end, ErrorKind::Empty));
        }
        let start = self.mark();
        let mut doubtful: Option<Doubtful> = None;
        loop {
            let line = self.peek_line();
            if let Some(above) = doubtful.take()
                && is_row_above::<F>(&above.line, &line)
            {
                return Err(self.missing_size(above.place));
            }
            let is_row = line.width_as_row::<F>().is_some();
            if line.leading_numbers() > 0 && is_row {
                return Ok(self.starts_with_rows(&line).then(|| self.place(self.mark())));
            }
            if !is_row && starts_the_input(&line) {
                return Ok(None);
            }
            let place = self.place(self.mark());
            if is_row && !could_be_prose::<F>(&line) {
                return Err(self.missing_size(place));
            }
            if self.mark() == start {
                self.warn(WarningKind::Title, place.clone());
            }
            doubtful = is_row.then_some(Doubtful { place, line });
            if !self.skip_title_line(start.offset + MAX_TITLE as u64)? {
                return doubtful.map_or(Ok(None), |last| Err(self.missing_size(last.place)));
            }
        }
    }

    /// The error for rows at `place` without a size. They were no title after all.
    pub(super) fn missing_size(&mut self, place: Place) -> super::ReadError<F::Fault> {
        self.warnings.retain(|warning| warning.place.line < place.line);
        self.error_at(place, ErrorKind::MissingSize)
    }

    /// Whether the lines from `first`, which is at the cursor, are rows of one width.
    fn starts_with_rows(&mut self, first: &Line) -> bool {
        if first.is_a_size() {
            return false;
        }
        let lines = self.lines_from(self.mark(), 3);
        lines.len() > 1
            && lines.iter().all(|line| line.width_as_row::<F>() == first.width_as_row::<F>())
    }

    /// Moves to the next line with text, and tells whether there is one.
    fn skip_title_line(&mut self, last_offset: u64) -> Outcome<bool, F> {
        // The title is one breach, whatever white space it holds.
        let audit = self.audit.take();
        let outcome = self.pass_rest_of_line(last_offset).and_then(|()| self.find_text());
        self.audit = audit;
        outcome
    }

    fn pass_rest_of_line(&mut self, last_offset: u64) -> Outcome<(), F> {
        while self.find_text_in_line()?.is_some() {
            if self.mark().offset >= last_offset {
                return Err(self.error(self.mark(), ErrorKind::Limit(Limit::Title)));
            }
            self.pass_symbol();
        }
        Ok(())
    }
}

/// Whether a line is meant as the input's first, if perhaps a faulty one: `3 4` and `3x4` are, but
/// `9328 Keys` and `1번` are titles.
fn starts_the_input(line: &Line) -> bool {
    let text = line.0.trim_start_matches(['-', '+']);
    let has_a_word = text.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() > 1);
    line.leading_numbers() >= 2 || (text.starts_with(|c: char| c.is_ascii_digit()) && !has_a_word)
}

/// Whether a line of cells could be words instead, such as `Input`, `**Input**` or `My input.`
fn could_be_prose<F: Format>(line: &Line) -> bool {
    let is_one_word = line.words().count() == 1;
    let bold = line.0.strip_prefix("**").and_then(|text| text.strip_suffix("**"));
    let text = bold.or(line.0.strip_suffix('.').filter(|_| !is_one_word)).unwrap_or(&line.0);
    ('a'..='z').all(|letter| F::CELLS.contains_char(letter))
        && text.chars().all(|c| c.is_ascii_alphabetic() || c == ' ')
        && text.split(' ').any(|word| word.len() > 1)
}

/// Whether a doubtful line is shown to be a row by the line `below` it: another row, or a key line.
fn is_row_above<F: Format>(doubtful: &Line, below: &Line) -> bool {
    doubtful.width_as_row::<F>() == below.width_as_row::<F>()
        || (below.0 == "0" && doubtful.words().count() == 1)
}
