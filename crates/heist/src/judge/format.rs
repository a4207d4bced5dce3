//! What the shared reader needs to know about the heist.
//!
//! Every letter is a cell here. So `Sample Input` could be a row. And rows without a size could be a
//! title above the key line `0`, which would then be read as "no cases".

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use grid_core::Grid;
use grid_core::internal::{ByteSet, Format, Line, Scanner, Side};

use super::key_line::read_keys;
use super::{Fault, ReadError, Source};
use crate::cell::CELLS;
use crate::{Building, Case, KeySet};

/// The format, and how far an input has been read.
#[derive(Debug, Default)]
pub struct Heist {
    cases_read: u64,
    /// The number of cases, if the input gives one.
    count: Option<u64>,
    keys_as_written: Vec<u8>,
}

impl Format for Heist {
    type Case = Case;
    type Fault = Fault;

    const CELLS: ByteSet = CELLS;
    const CELLS_IN_WORDS: &'static str = "a cell ('.', '*', '$' or a letter)";
    const SIDES: [Side; 2] = [Side::Height, Side::Width];
    const JUDGE_SIDES: RangeInclusive<usize> = 2..=100;
    const JUDGE_CASES: Option<RangeInclusive<usize>> = Some(1..=100);

    fn next_case<R: Source>(
        &mut self,
        scanner: &mut Scanner<Self, R>,
    ) -> Result<Option<Case>, ReadError> {
        if !self.has_another_case(scanner)? {
            return scanner.finish().map(|()| None);
        }
        let size = scanner.size()?;
        let mut builder = Building::builder(size, scanner.backend());
        scanner.rows(size, &mut builder)?;
        let keys = read_keys(scanner, size, &mut self.keys_as_written)?;
        self.cases_read += 1;
        Ok(Some(Case { building: Building::from_builder(builder), keys }))
    }

    fn follows_a_board(lines: &[Line]) -> bool {
        let [line, below @ ..] = lines else { return false };
        let is_a_key_word =
            line.first_word().parse::<KeySet>().is_ok() && line.words().count() == 1;
        // A word of small letters may also be a row, if more of the board follows it.
        line.first_word() == "0"
            || line.is_a_size()
            || (is_a_key_word && below.iter().all(Line::is_a_size))
    }

    /// Such as `IN`, `**Input**` or `input.txt`.
    fn could_be_a_title(line: &Line) -> bool {
        let has_only_letters = line.words().flat_map(str::chars).all(|c| c.is_ascii_alphabetic());
        line.has_a_word() || (has_only_letters && line.words().any(|word| word.len() > 1))
    }

    /// It could be the key line.
    fn could_end_a_case(line: &Line) -> bool {
        line.as_str().bytes().all(|byte| byte.is_ascii_lowercase())
    }

    /// `0` is the key line. But a last `0` under several words is the count of an empty input.
    fn continues_a_case(above: &Line, below: &[Line]) -> bool {
        let is_a_title = above.has_a_word() && above.words().count() > 1;
        matches!(below, [first, ..] if first.as_str() == "0") && !(is_a_title && below.len() == 1)
    }
}

impl Heist {
    /// The keys of the last case in the order of the input, each once. A [`KeySet`] has no order, but
    /// a faulty program may depend on it.
    pub fn keys_as_written(&self) -> &[u8] {
        &self.keys_as_written
    }

    /// Appends one case: its board, then `keys` in the order given, or `0` if there are none.
    pub fn write_case(cells: &Grid<u8>, keys: &[u8], text: &mut Vec<u8>) {
        Self::write_board(cells, text);
        text.extend_from_slice(if keys.is_empty() { b"0" } else { keys });
        text.push(b'\n');
    }

    /// Moves to the next case, if there is one.
    fn has_another_case<R: Source>(
        &mut self,
        scanner: &mut Scanner<Self, R>,
    ) -> Result<bool, ReadError> {
        // No cell is a digit, so a size is two numbers and a count with a size is three.
        let starts_with_size =
            |scanner: &mut Scanner<Self, R>| scanner.peek_words(3).leading_numbers() == 2;
        if self.cases_read == 0 {
            if starts_with_size(scanner) {
                scanner.violation(scanner.mark(), "the number of cases is missing");
            } else {
                self.count = Some(scanner.case_count()?);
            }
        }
        if self.count == Some(self.cases_read) {
            return Ok(false);
        }
        scanner.begin_case(self.cases_read + 1);
        match (self.count, scanner.find_text()?) {
            (Some(count), false) => Err(scanner.too_few_cases(count, self.cases_read)),
            (Some(_), true) => Ok(true),
            (None, has_text) => Ok(has_text && starts_with_size(scanner)),
        }
    }
}
