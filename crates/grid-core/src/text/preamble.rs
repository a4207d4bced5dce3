//! What stands above the input: a title, a code fence, or rows that have lost their size.
//!
//! The danger is in the heist, where every letter is a cell. `Sample Input` could be a row, and rows
//! without a size could be a title above the key line `0`, which would then read as "no cases".

use super::format::Format;
use super::limits::{Limit, MAX_TITLE};
use super::line::Line;
use super::scanner::{Outcome, Scanner};
use super::{ErrorKind, Place, Source, WarningKind};

/// The last lines of a title, if they could also be a board.
struct Doubtful {
    place: Place,
    last: Line,
    /// Whether two are as wide as each other, or the last could be the keys of those above it.
    are_like_a_case: bool,
}

impl Doubtful {
    fn and<F: Format>(above: Option<Self>, last: Line, place: Place) -> Self {
        let Some(above) = above else { return Self { place, last, are_like_a_case: false } };
        let is_as_wide = last
            .width_as_row::<F>()
            .is_some_and(|width| above.last.width_as_row::<F>() == Some(width));
        let are_like_a_case = above.are_like_a_case
            || is_as_wide
            || last.0.bytes().all(|byte| byte.is_ascii_lowercase());
        Self { place: above.place, last, are_like_a_case }
    }

    /// Whether they are a board, given the `lines` from the first number on. A board is followed by
    /// its keys or by the next size, never by a count.
    fn are_a_board(&self, lines: &[Line]) -> bool {
        match lines {
            [zero] if zero.0 == "0" => !(has_a_word(&self.last) && self.last.words().count() > 1),
            [zero, ..] if zero.0 == "0" => true,
            [first, ..] => self.are_like_a_case && first.leading_numbers() == 2,
            [] => true,
        }
    }
}

impl<F: Format, R: Source> Scanner<F, R> {
    /// Moves to the first number. If that may be a row of digits instead, returns its place.
    pub(super) fn skip_preamble(&mut self) -> Outcome<Option<Place>, F> {
        if self.input.detect_utf16() {
            self.violation(self.mark(), "the file is UTF-16: it must be ASCII");
        }
        if !self.find_text()? {
            return Err(self.error(self.text_end, ErrorKind::Empty));
        }
        let start = self.mark();
        let mut doubtful: Option<Doubtful> = None;
        loop {
            let line = self.peek_line();
            let is_row = line.width_as_row::<F>().is_some();
            let is_start =
                if is_row { line.leading_numbers() > 0 } else { starts_the_input(&line) };
            if is_start {
                return match doubtful {
                    Some(above) if above.are_a_board(&self.lines_from(self.mark(), 2)) => {
                        Err(self.missing_size(above.place))
                    }
                    _ => {
                        Ok((is_row && self.starts_with_rows(&line))
                            .then(|| self.place(self.mark())))
                    }
                };
            }
            let place = self.place(self.mark());
            if is_row && !could_be_prose::<F>(&line) {
                return Err(self.missing_size(place));
            }
            if self.mark() == start {
                self.warn(WarningKind::Title, place.clone());
            }
            let is_doubtful = is_row || is_nearly_a_row::<F>(&line);
            doubtful = is_doubtful.then(|| Doubtful::and::<F>(doubtful, line, place));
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
        // The title is one violation, whatever white space it holds.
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
/// `9328 Keys`, `1번` and `1)` are titles.
fn starts_the_input(line: &Line) -> bool {
    let text = line.0.trim_start_matches(['-', '+']);
    let has_letters = text.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() > 1);
    let is_a_heading = has_letters || text.ends_with(['.', ')', ':']);
    line.leading_numbers() >= 2 || (text.starts_with(|c: char| c.is_ascii_digit()) && !is_a_heading)
}

/// Whether a line of cells could be words instead, such as `IN`, `**Input**` or `input.txt`.
fn could_be_prose<F: Format>(line: &Line) -> bool {
    let are_letters_alone = line.0.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
    ('a'..='z').all(|letter| F::CELLS.contains_char(letter))
        && (has_a_word(line) || (are_letters_alone && line.words().any(|word| word.len() > 1)))
}

/// Whether a line has four letters together, all but the first of them small.
fn has_a_word(line: &Line) -> bool {
    let is_a_word = |letters: &[u8]| {
        letters[0].is_ascii_alphabetic() && letters[1..].iter().all(u8::is_ascii_lowercase)
    };
    line.0.as_bytes().windows(4).any(is_a_word)
}

/// Whether a line could be a row with a slip in it, or with `#` for its walls.
fn is_nearly_a_row<F: Format>(line: &Line) -> bool {
    let strangers = line.0.chars().filter(|&symbol| symbol != '#' && F::cell(symbol).is_none());
    !has_a_word(line) && strangers.count() <= usize::from(line.0.len() > 2)
}
