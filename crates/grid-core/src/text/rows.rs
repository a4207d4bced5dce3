//! The rows of a board.
//!
//! A *clean* row is a run of plain cells of the right length with a line end after it. One vector
//! scan checks all of that, and the puzzle gets the row straight from the buffer. Any other row, and
//! one that has not fully arrived, takes the slow path, which copies it and can say what is wrong.

use alloc::vec::Vec;

use super::format::{Format, Rows};
use super::limits::{Limit, MAX_SIDE};
use super::scanner::{Mark, Outcome, Scanner};
use super::{ErrorKind, Hint, ReadError, Source};
use crate::simd::{Backend, ByteClass};
use crate::{Pos, Size};

/// A row on the slow path.
struct Row<'a> {
    index: usize,
    size: Size,
    /// A row that starts a line has that line to itself.
    owns_line: bool,
    cells: &'a mut Vec<u8>,
    /// Where the first word ended, and its length, if the row went on after it.
    first_word: Option<WordEnd>,
}

#[derive(Clone, Copy)]
struct WordEnd {
    end: Mark,
    length: usize,
}

impl<F: Format, R: Source> Scanner<F, R> {
    const PLAIN_CELLS: ByteClass = ByteClass::new(F::PLAIN_CELLS);

    /// Reads the rows of a board of `size` into `rows`.
    ///
    /// # Errors
    ///
    /// If there are too few, or one is not a row of that board.
    pub fn rows(&mut self, size: Size, rows: &mut impl Rows<F::Fault>) -> Outcome<(), F> {
        let mut cells = Vec::new();
        let mut index = 0;
        while index < size.rows {
            if !self.find_text()? {
                return Err(self.error(
                    self.text_end,
                    ErrorKind::TooFewRows { expected: size.rows, found: index },
                ));
            }
            let clean = if self.audit.is_none() {
                // Only `find_text` passes a margin.
                let max = if self.margin.is_some() { 1 } else { size.rows - index };
                self.backend.run(
                    #[inline(always)]
                    |backend| self.clean_rows(max, size.cols, rows, backend),
                )
            } else {
                0
            };
            if clean == 0 {
                let row = Row {
                    index,
                    size,
                    owns_line: self.starts_line(),
                    cells: &mut cells,
                    first_word: None,
                };
                self.untidy_row(row, rows)?;
            }
            index += clean.max(1);
        }
        Ok(())
    }

    /// Reads up to `max` rows for as long as they are clean, and counts them. The line end of the
    /// board's last row is left, so that nothing looks past it.
    #[inline(always)]
    fn clean_rows(
        &mut self,
        max: usize,
        width: usize,
        rows: &mut impl Rows<F::Fault>,
        backend: Backend,
    ) -> usize {
        for count in 0..max {
            let text = self.input.buffered();
            let line_end = match text.get(width..) {
                Some([b'\n', ..]) => 1,
                Some([b'\r', b'\n', ..]) => 2,
                _ => return count,
            };
            if backend.span(text, &Self::PLAIN_CELLS) != width {
                return count;
            }
            rows.push_row(&text[..width]);
            self.pass_text(width, width);
            if count + 1 < max {
                self.pass_line_end(line_end);
            }
        }
        max
    }

    fn untidy_row(&mut self, mut row: Row<'_>, rows: &mut impl Rows<F::Fault>) -> Outcome<(), F> {
        let start = self.mark();
        match self.fill_row(&mut row, rows).and_then(|()| self.end_row(&row)) {
            Ok(()) => {
                rows.push_row(row.cells);
                Ok(())
            }
            Err(error) => Err(self.diagnose(error, start, &row)),
        }
    }

    /// Reads cells until the row is full.
    fn fill_row(&mut self, row: &mut Row<'_>, rows: &mut impl Rows<F::Fault>) -> Outcome<(), F> {
        row.cells.clear();
        while row.cells.len() < row.size.cols {
            if self.peek_in_word()?.is_none() {
                row.first_word
                    .get_or_insert(WordEnd { end: self.text_end, length: row.cells.len() });
            }
            let Some(symbol) = self.find_text_in_line()? else {
                return Err(self.error(self.text_end, row.has_length(row.cells.len())));
            };
            let text = self.input.buffered();
            let span = self.backend.run(
                #[inline(always)]
                |backend| backend.span(text, &Self::PLAIN_CELLS),
            );
            let plain = span.min(row.size.cols - row.cells.len());
            if plain > 0 {
                row.cells.extend_from_slice(&text[..plain]);
                self.pass_text(plain, plain);
            } else {
                row.cells.push(self.unusual_cell(
                    symbol,
                    Pos::new(row.index, row.cells.len()),
                    rows,
                )?);
            }
        }
        self.separator = Some('\n');
        Ok(())
    }

    /// Reads `symbol`, which is at the cursor and is not a plain cell.
    fn unusual_cell(
        &mut self,
        symbol: char,
        pos: Pos,
        rows: &mut impl Rows<F::Fault>,
    ) -> Outcome<u8, F> {
        let at = self.mark();
        let Some(mut cell) = F::cell(symbol) else {
            return Err(
                self.error(at, ErrorKind::BadCell { expected: F::CELLS_IN_WORDS, found: symbol })
            );
        };
        if char::from(cell) != symbol {
            self.violation(at, "a small letter where a capital must be");
        }
        if !F::PLAIN_CELLS.contains(cell) {
            cell = rows.special_cell(cell, pos).map_err(|fault| self.fault(at, fault))?;
        }
        self.pass_symbol();
        Ok(cell)
    }

    /// Checks that nothing follows a full row in its word, or in its line if it owns the line.
    fn end_row(&mut self, row: &Row<'_>) -> Outcome<(), F> {
        let Some(found) = self.peek_in_row(row.owns_line)? else { return Ok(()) };
        let place = self.place(self.mark());
        let kind = match self.pass_cells(row.owns_line, MAX_SIDE)? {
            0 => ErrorKind::BadCell { expected: "the end of the row", found },
            extra if row.size.cols + extra > MAX_SIDE => ErrorKind::Limit(Limit::Side),
            extra => row.has_length(row.size.cols + extra),
        };
        Err(self.error_at(place, kind))
    }

    /// Looks for a more likely cause than the `error` in the row from `start`.
    #[cold]
    fn diagnose(
        &mut self,
        mut error: ReadError<F::Fault>,
        start: Mark,
        row: &Row<'_>,
    ) -> ReadError<F::Fault> {
        if !matches!(error.kind(), ErrorKind::RowLength { .. } | ErrorKind::BadCell { .. }) {
            return error;
        }
        if F::follows_a_board(&self.lines_from(start, 2)) {
            return self
                .error(start, ErrorKind::TooFewRows { expected: row.size.rows, found: row.index });
        }
        if let (false, Some(WordEnd { end, length: length @ 2.. })) =
            (row.owns_line, row.first_word)
        {
            // The row was short, and continued into the next one.
            error = self.error(end, row.has_length(length));
        }
        if matches!(*error.kind(), ErrorKind::RowLength { row: 0, found, .. } if found == row.size.rows)
            && self.next_row_fits_swapped(row)
        {
            error.0.hint = Some(Hint::SizesSwapped);
        }
        error
    }

    /// Whether the second row, as far as it can be seen, is also as long as the board is high.
    fn next_row_fits_swapped(&mut self, row: &Row<'_>) -> bool {
        if !row.owns_line || row.size.cols == 1 || self.interactive {
            return true;
        }
        self.find_text().is_ok() && self.read_as_row(row.size.rows).is_ok_and(|fits| fits)
    }

    /// Reads on from the cursor, and tells whether that was a row of `width` cells. It is either the
    /// rest of the line or, after other text, one word.
    ///
    /// # Errors
    ///
    /// If there is too much white space.
    pub fn read_as_row(&mut self, width: usize) -> Outcome<bool, F> {
        let owns_line = self.starts_line();
        let in_word = self.pass_cells(false, width)?;
        if in_word == width && !owns_line {
            return Ok(self.peek_in_word()?.is_none());
        }
        Ok(in_word + self.pass_cells(true, width - in_word)? == width
            && self.find_text_in_line()?.is_none())
    }

    /// The error for one more row, at `place`, under a board of `size`.
    #[cold]
    pub fn too_many_rows(&self, place: super::Place, size: Size) -> ReadError<F::Fault> {
        self.error_at(place, ErrorKind::TooManyRows { expected: size.rows })
    }

    /// Passes up to `max` cells, and counts them.
    fn pass_cells(&mut self, across_spaces: bool, max: usize) -> Outcome<usize, F> {
        let mut count = 0;
        while count < max && self.peek_in_row(across_spaces)?.and_then(F::cell).is_some() {
            self.pass_symbol();
            count += 1;
        }
        Ok(count)
    }

    fn peek_in_row(&mut self, across_spaces: bool) -> Outcome<Option<char>, F> {
        if across_spaces { self.find_text_in_line() } else { self.peek_in_word() }
    }
}

impl Row<'_> {
    fn has_length<P>(&self, found: usize) -> ErrorKind<P> {
        ErrorKind::RowLength { row: self.index, expected: self.size.cols, found }
    }
}
