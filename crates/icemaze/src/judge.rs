//! The judge's format: the maze's **width and then its height**, and its rows. The answer is the least
//! time, or `-1`.
//!
//! The reader also takes input as people paste it: with any line ends and white space, as UTF-16,
//! under a title or after a label, behind comment marks, or with its letters in lower case.
//!
//! ```
//! use icemaze::judge;
//!
//! let input = "4 2\nT12R\n00E0\n";
//! let maze = judge::read(input.as_bytes())?;
//! assert_eq!(judge::output(maze.solve()), "3\n");
//! assert_eq!(judge::input(&maze), input);
//! # Ok::<(), judge::ReadError>(())
//! ```

use alloc::{format, string::String, vec::Vec};
use core::mem;
use core::ops::RangeInclusive;

use grid_core::Size;
use grid_core::internal::{ByteSet, Format, Line, Scanner, Side};
pub use grid_core::text::{ErrorKind, Hint, Place, Source, Warning, WarningKind, limits};

use crate::maze::builder::Builder;
use crate::{Maze, MazeError};

/// An iterator over the one maze of an input. Unlike [`read`], it keeps the warnings.
///
/// Its methods are `new`, `interactive` and `take_warnings`, of [`grid_core::text::Reader`].
///
/// ```
/// use icemaze::judge::{Reader, WarningKind};
///
/// let mut reader = Reader::new("3 1\nT7E\nanswer: 7\n".as_bytes());
/// assert_eq!(reader.next().unwrap()?.solve(), Some(7));
/// let warning = &reader.take_warnings()[0];
/// assert_eq!((warning.kind(), warning.place().line()), (WarningKind::TrailingText, 3));
/// # Ok::<(), icemaze::judge::ReadError>(())
/// ```
pub type Reader<R> = grid_core::text::Reader<IceMaze, R>;

/// Why an input cannot be read, and where.
///
/// Its methods are `kind`, `place`, `case` and `hint`, of [`grid_core::text::ReadError`].
pub type ReadError = grid_core::text::ReadError<MazeError>;

/// The maze of an input. Use a [`Reader`] to see the warnings.
///
/// # Errors
///
/// If the input breaks the format, or the source fails.
pub fn read(source: impl Source) -> Result<Maze, ReadError> {
    Reader::new(source).next().expect("an input gives a maze or an error")
}

/// `maze` as the judge would give it.
pub fn input(maze: &Maze) -> String {
    let mut text = Vec::new();
    IceMaze::write_board(&maze.to_grid().map(|cell| cell.to_char() as u8), &mut text);
    String::from_utf8(text).expect("cells are ASCII")
}

/// `answer` as the judge expects it.
pub fn output(answer: Option<u64>) -> String {
    answer.map_or_else(|| "-1\n".into(), |time| format!("{time}\n"))
}

/// The format, and whether the maze has been read.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct IceMaze {
    is_read: bool,
}

impl Format for IceMaze {
    type Case = Maze;
    type Fault = MazeError;

    const CELLS: ByteSet = Self::PLAIN_CELLS.with(b"TE");
    const PLAIN_CELLS: ByteSet = ByteSet::of(b"0123456789RH");
    const CELLS_IN_WORDS: &'static str = "a cell (a digit, 'R', 'H', 'T' or 'E')";
    const SIDES: [Side; 2] = [Side::Width, Side::Height];
    const JUDGE_SIDES: RangeInclusive<usize> = 2..=500;
    const JUDGE_CASES: Option<RangeInclusive<usize>> = None;

    fn next_case<R: Source>(
        &mut self,
        scanner: &mut Scanner<Self, R>,
    ) -> Result<Option<Maze>, ReadError> {
        if mem::replace(&mut self.is_read, true) {
            return Ok(None);
        }
        scanner.begin_case(1);
        let size = scanner.size()?;
        let mut builder = Builder::new(size);
        scanner.rows(size, &mut builder)?;
        let maze = builder.finish().map_err(|fault| scanner.fault_at_end(fault));
        // An extra row is reported first, since it may hold the start or exit that is missing.
        read_below(scanner, size)?;
        maze.map(Some)
    }

    /// It could be the last row, typed in lower case and with a mistake.
    fn could_end_a_case(line: &Line) -> bool {
        line.as_str().bytes().all(|byte| byte.is_ascii_lowercase())
    }

    /// No width is `0`, so that line is ice.
    fn continues_a_case(_above: &Line, below: &[Line]) -> bool {
        matches!(below, [first, ..] if first.as_str() == "0")
    }
}

/// Looks at what follows a maze of `size`. One more row is an error, and other text a warning.
fn read_below<R: Source>(scanner: &mut Scanner<IceMaze, R>, size: Size) -> Result<(), ReadError> {
    if !scanner.find_trailing_text()? {
        return scanner.finish();
    }
    let place = scanner.place(scanner.mark());
    if !starts_a_second_input(scanner, size.cols) && scanner.read_as_row(size.cols)? {
        return Err(scanner.too_many_rows(place, size));
    }
    scanner.warn(WarningKind::TrailingText, place);
    Ok(())
}

/// Whether what looks like a row of `width` spaced digits is the size of a second input: it is followed
/// by a row of that width, and by a start unless that is too far ahead.
fn starts_a_second_input<R: Source>(scanner: &mut Scanner<IceMaze, R>, width: usize) -> bool {
    const MAX_LINES: usize = 16;
    let ahead = scanner.peek_words(3);
    if !ahead.is_a_size() || ahead.width_as_row::<IceMaze>() != Some(width) {
        return false;
    }
    let lines = scanner.lines_from(scanner.mark(), MAX_LINES);
    let [size, row, ..] = &lines[..] else { return false };
    let has_start = lines.iter().flat_map(Line::words).any(|word| word.contains(['T', 't']));
    size.first_word().parse().is_ok_and(|width| row.starts_with_row::<IceMaze>(width))
        && (has_start || lines.len() == MAX_LINES)
}
