//! The judge's format: the number of cases, then for each its height and width, its rows, and its
//! keys as one word, or `0` for none.
//!
//! The reader also takes input as people paste it: with any line ends and white space, as UTF-16,
//! under a title, or without the number of cases.
//!
//! ```
//! use heist::judge;
//!
//! let input = "1\n3 3\n*A*\n*$*\n***\na\n";
//! let cases = judge::read(input.as_bytes())?;
//! assert_eq!(judge::output(cases.iter().map(|case| case.solve())), "1\n");
//! assert_eq!(judge::input(&cases), input);
//! # Ok::<(), judge::ReadError>(())
//! ```

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;
use core::ops::RangeInclusive;

use grid_core::internal::{ByteSet, Format, Line, Scanner, Side};
pub use grid_core::text::{ErrorKind, Hint, Place, Source, Warning, WarningKind, limits};
use grid_core::{Grid, Size};

use crate::cell::OPEN;
use crate::{Building, Case, Key, KeySet};

/// An iterator over the cases of an input. It holds one case at a time.
///
/// Its methods are `new`, `interactive` and `take_warnings`, of [`grid_core::text::Reader`].
///
/// ```
/// use heist::judge::{Reader, WarningKind};
///
/// let mut reader = Reader::new("Sample Input\n2\n1 2\n$$\n0\n1 2\n$#\n0\n".as_bytes());
/// assert_eq!(reader.next().unwrap()?.solve(), 2);
/// assert_eq!(reader.take_warnings()[0].kind(), WarningKind::Title);
///
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!((error.case(), error.place().line(), error.place().column()), (Some(2), 7, 2));
/// # Ok::<(), heist::judge::ReadError>(())
/// ```
pub type Reader<R> = grid_core::text::Reader<Heist, R>;

/// Why an input cannot be read, and where.
///
/// Its facts are `kind`, `place`, `case` and `hint`, of [`grid_core::text::ReadError`].
pub type ReadError = grid_core::text::ReadError<Fault>;

/// Every case of an input. Use a [`Reader`] to get them one by one, or to see the warnings.
///
/// # Errors
///
/// If the input breaks the format, or the source fails.
pub fn read(source: impl Source) -> Result<Vec<Case>, ReadError> {
    Reader::new(source).collect()
}

/// `cases` as the judge would give them.
pub fn input(cases: &[Case]) -> String {
    let mut text = Vec::new();
    Heist::write_count(cases.len(), &mut text);
    for Case { building, keys } in cases {
        let cells = building.to_grid().map(|cell| cell.to_char() as u8);
        Heist::write_case(&cells, keys.to_string().as_bytes(), &mut text);
    }
    String::from_utf8(text).expect("cells and keys are ASCII")
}

/// `answers` as the judge expects them.
pub fn output(answers: impl IntoIterator<Item = usize>) -> String {
    answers.into_iter().map(|answer| format!("{answer}\n")).collect()
}

/// What can be wrong with a case's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The input ends after the rows.
    EndsBeforeKeys,
    /// A number other than `0` follows the rows.
    NumberForKeys,
    /// A capital stands among the keys.
    CapitalKey(char),
    /// Some other character stands among the keys.
    NotAKey(char),
    /// Spaces stand between the keys.
    SpacedKeys,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NO_KEYS: &str = "the key line is missing: expected the keys, or 0 for none";
        match self {
            Self::EndsBeforeKeys => write!(f, "{NO_KEYS}, found the end of the input"),
            Self::NumberForKeys => write!(f, "{NO_KEYS}, found another number"),
            Self::CapitalKey(found) => {
                write!(
                    f,
                    "keys are lower case: expected {:?}, found {found:?}",
                    found.to_ascii_lowercase()
                )
            }
            Self::NotAKey(found) => {
                write!(f, "expected keys (a to z), or 0 alone for none, found {found:?}")
            }
            Self::SpacedKeys => {
                f.write_str("expected the keys as one word, found spaces between them")
            }
        }
    }
}

/// The format, and how far an input has been read.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Heist {
    cases_read: u64,
    /// The number of cases, if the input gives one.
    count: Option<u64>,
}

impl Format for Heist {
    type Case = Case;
    type Fault = Fault;

    const CELLS: ByteSet = OPEN.with(b"*");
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
        let keys = read_keys(scanner, size)?;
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
}

impl Heist {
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

/// Reads the key line under a board of `size`.
fn read_keys<R: Source>(scanner: &mut Scanner<Heist, R>, size: Size) -> Result<KeySet, ReadError> {
    if !scanner.find_text()? {
        return Err(scanner.fault_at_end(Fault::EndsBeforeKeys));
    }
    let start = scanner.mark();
    read_key_word(scanner).map_err(|error| {
        // Letters alone are faulty keys, but with floor or walls among them they are one more row.
        let line = scanner.lines_from(start, 1).pop().unwrap_or_default();
        if line.starts_with_row::<Heist>(size.cols)
            && line.words().any(|word| word.contains(['.', '*', '$']))
        {
            let place = scanner.place(start);
            return scanner.too_many_rows(place, size);
        }
        error
    })
}

fn read_key_word<R: Source>(scanner: &mut Scanner<Heist, R>) -> Result<KeySet, ReadError> {
    let ahead = scanner.peek_words(1);
    if ahead.leading_numbers() > 0 && ahead.first_word() != "0" {
        return Err(scanner.fault(scanner.mark(), Fault::NumberForKeys));
    }
    let (mut keys, mut is_none) = (KeySet::EMPTY, false);
    scanner.word(|symbol| match Key::new(symbol) {
        _ if is_none => Err(Fault::NotAKey(symbol)),
        Some(key) => Ok((!keys.insert(key)).then_some("a repeated key")),
        None if symbol == '0' && keys.is_empty() => {
            is_none = true;
            Ok(None)
        }
        None if symbol.is_ascii_uppercase() => Err(Fault::CapitalKey(symbol)),
        None => Err(Fault::NotAKey(symbol)),
    })?;
    if scanner.find_text_in_line()?.is_some() {
        let next = scanner.peek_words(1);
        // After 0, a whole word can only be a remark.
        if continues_the_keys(next.first_word()) && (!is_none || next.first_word().len() == 1) {
            return Err(scanner.fault(scanner.mark(), Fault::SpacedKeys));
        }
    }
    Ok(keys)
}

/// Whether the word after the keys belongs with them, as `b`, `B` and `b,c` do. The next case's size
/// does not, nor does a remark such as `Output` or `answer:`.
fn continues_the_keys(word: &str) -> bool {
    let is_capitalised = matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    !is_capitalised
        && word.chars().all(|symbol| Heist::cell(symbol).is_some() || matches!(symbol, ',' | ';'))
}
