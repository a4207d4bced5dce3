//! The judge's format: the number of cases, then for each its height and width, its rows, and its
//! keys as one word, or `0` for none.
//!
//! The reader also takes input as people paste it: with any line ends and white space, as UTF-16,
//! under a title or after a label, behind comment marks, or without the number of cases.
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

mod format;
mod key_line;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use grid_core::internal::Format;
pub use grid_core::text::{ErrorKind, Hint, Place, Source, Warning, WarningKind, limits};

use crate::Case;
#[doc(hidden)]
pub use format::Heist;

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
/// Its methods are `kind`, `place`, `case` and `hint`, of [`grid_core::text::ReadError`].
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
    answers.into_iter().map(|answer| alloc::format!("{answer}\n")).collect()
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
