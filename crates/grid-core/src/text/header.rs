//! The numbers above the cases and the boards.

use core::ops::RangeInclusive;

use super::format::{Format, Side};
use super::limits::{Limit, MAX_DIGITS, MAX_SIDE};
use super::scanner::{Mark, Outcome, Scanner};
use super::{ErrorKind, ReadError, Source};
use crate::Size;

/// How much of a word that is no number an error quotes.
const QUOTED: usize = 20;

impl<F: Format, R: Source> Scanner<F, R> {
    /// Reads the number of cases. `judge` gives the counts that the judge uses, and that rule in words.
    ///
    /// # Errors
    ///
    /// If there is no such number.
    pub fn case_count(&mut self, judge: (RangeInclusive<u64>, &'static str)) -> Outcome<u64, F> {
        Ok(self.number("the number of cases", judge, '\n')?.0)
    }

    /// Reads the two sides of a board.
    ///
    /// # Errors
    ///
    /// If they are missing, zero or past the limits.
    pub fn size(&mut self) -> Outcome<Size, F> {
        if self.find_text()? && self.peek_in_word()?.is_some_and(|first| !first.is_ascii_digit()) {
            let line = self.peek_line();
            if line.width_as_row::<F>().is_some() {
                return Err(self.error(self.mark(), ErrorKind::MissingSize));
            }
        }
        let (first, _) = self.side(F::SIDES[0], ' ')?;
        let (second, at) = self.side(F::SIDES[1], '\n')?;
        let size = match F::SIDES[0] {
            Side::Height => Size::new(first, second),
            Side::Width => Size::new(second, first),
        };
        Limit::passed_by(size)
            .map_or(Ok(size), |limit| Err(self.error(at, ErrorKind::Limit(limit))))
    }

    fn side(&mut self, side: Side, separator: char) -> Outcome<(usize, Mark), F> {
        let expected = match side {
            Side::Height => "the height (a number from 1 up)",
            Side::Width => "the width (a number from 1 up)",
        };
        match self.number(expected, F::JUDGE_SIDES, separator)? {
            (0, at) => Err(self.bad_number(at, expected)),
            (length, at) if length > MAX_SIDE as u64 => {
                Err(self.error(at, ErrorKind::Limit(Limit::Side)))
            }
            (length, at) => Ok((length as usize, at)),
        }
    }

    /// Reads a number, after which the judge would put `separator`.
    fn number(
        &mut self,
        expected: &'static str,
        (judge_range, range_rule): (RangeInclusive<u64>, &'static str),
        separator: char,
    ) -> Outcome<(u64, Mark), F> {
        if !self.find_text()? {
            return Err(self.error(self.text_end, ErrorKind::BadNumber { expected, found: None }));
        }
        let at = self.mark();
        let (mut value, mut digits) = (0, 0);
        while let Some(symbol) = self.peek_in_word()? {
            let Some(digit) = symbol.to_digit(10) else {
                return Err(self.bad_number(at, expected));
            };
            if digits == MAX_DIGITS {
                return Err(self.error(at, ErrorKind::Limit(Limit::Digits)));
            }
            if digits == 1 && value == 0 {
                self.breach(at, "a leading zero");
            }
            (value, digits) = (10 * value + u64::from(digit), digits + 1);
            self.pass_symbol();
        }
        if !judge_range.contains(&value) {
            self.breach(at, range_rule);
        }
        self.separator = Some(separator);
        Ok((value, at))
    }

    #[cold]
    fn bad_number(&mut self, at: Mark, expected: &'static str) -> ReadError<F::Fault> {
        let line = self.lines_from(at, 1).pop().unwrap_or_default();
        let found = Some(line.first_word().chars().take(QUOTED).collect());
        self.error(at, ErrorKind::BadNumber { expected, found })
    }
}
