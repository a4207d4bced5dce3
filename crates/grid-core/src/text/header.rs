//! The numbers above the cases and the boards.

use core::ops::RangeInclusive;

use super::audit::Rule;
use super::format::{Format, Side};
use super::limits::{Limit, MAX_DIGITS, MAX_SIDE};
use super::scanner::{Mark, Outcome, Scanner};
use super::{ErrorKind, ReadError, Source};
use crate::Size;

/// How many characters of a bad number an error quotes.
const MAX_QUOTED: usize = 20;

/// A number in the input, and where it starts.
#[derive(Clone, Copy)]
struct Number {
    value: u64,
    at: Mark,
}

impl<F: Format, R: Source> Scanner<F, R> {
    /// Reads the number of cases.
    ///
    /// # Errors
    ///
    /// If there is no such number.
    pub fn case_count(&mut self) -> Outcome<u64, F> {
        const NAME: &str = "the number of cases";
        let count = self.number(NAME, '\n')?;
        self.check_range(count, NAME, F::JUDGE_CASES.unwrap_or(1..=1));
        Ok(count.value)
    }

    /// Reads the two sides of a board.
    ///
    /// # Errors
    ///
    /// If they are missing, zero or too large.
    pub fn size(&mut self) -> Outcome<Size, F> {
        if self.find_text()? && self.peek_in_word()?.is_some_and(|first| !first.is_ascii_digit()) {
            let line = self.peek_line();
            if line.width_as_row::<F>().is_some() {
                return Err(self.error(self.mark(), ErrorKind::MissingSize));
            }
        }
        let first = self.side(F::SIDES[0], ' ')?.value as usize;
        let Number { value, at } = self.side(F::SIDES[1], '\n')?;
        let second = value as usize;
        let size = match F::SIDES[0] {
            Side::Height => Size::new(first, second),
            Side::Width => Size::new(second, first),
        };
        Limit::passed_by(size)
            .map_or(Ok(size), |limit| Err(self.error(at, ErrorKind::Limit(limit))))
    }

    fn side(&mut self, side: Side, separator: char) -> Outcome<Number, F> {
        let expected = match side {
            Side::Height => "the height (a number from 1 up)",
            Side::Width => "the width (a number from 1 up)",
        };
        let side = self.number(expected, separator)?;
        self.check_range(side, "a side", F::JUDGE_SIDES);
        if side.value == 0 {
            return Err(self.bad_number(side.at, expected));
        }
        if side.value > MAX_SIDE as u64 {
            return Err(self.error(side.at, ErrorKind::Limit(Limit::Side)));
        }
        Ok(side)
    }

    /// Notes a violation if the judge would not give `number`, which is called `name`.
    fn check_range(&mut self, number: Number, name: &'static str, range: RangeInclusive<usize>) {
        if !usize::try_from(number.value).is_ok_and(|value| range.contains(&value)) {
            let (min, max) = range.into_inner();
            self.violation(number.at, Rule::Range { name, min, max });
        }
    }

    /// Reads a number, after which the judge would put `separator`.
    fn number(&mut self, expected: &'static str, separator: char) -> Outcome<Number, F> {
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
                self.violation(at, "a leading zero");
            }
            (value, digits) = (10 * value + u64::from(digit), digits + 1);
            self.pass_symbol();
        }
        self.separator = Some(separator);
        Ok(Number { value, at })
    }

    #[cold]
    fn bad_number(&mut self, at: Mark, expected: &'static str) -> ReadError<F::Fault> {
        let line = self.lines_from(at, 1).pop().unwrap_or_default();
        let found = Some(line.first_word().chars().take(MAX_QUOTED).collect());
        self.error(at, ErrorKind::BadNumber { expected, found })
    }
}
