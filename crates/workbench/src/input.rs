//! Opening an input, reading its cases, and saying what is wrong with it.

use std::error::Error as _;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use grid_core::internal::Audit;
use grid_core::text::{ErrorKind, Hint, ReadError, Reader};

use crate::diagnostic::Diagnostic;
use crate::{Console, Error, Puzzle};

/// How much of an input's start is kept, to try as the other puzzle's.
const KEPT: usize = 4096;

/// The paths to read: standard input, if none are given.
pub(crate) fn or_stdin(paths: &[PathBuf]) -> impl Iterator<Item = &Path> {
    paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("-")))
}

/// A file or standard input.
pub(crate) struct Input<'a> {
    pub(crate) name: String,
    source: Box<dyn Read>,
    is_terminal: bool,
    console: &'a Console,
    /// The first bytes that were read.
    start: Vec<u8>,
}

impl<'a> Input<'a> {
    /// Opens `path`, or standard input for `-`.
    pub(crate) fn open(path: &Path, console: &'a Console) -> Result<Self, Error> {
        let (name, is_terminal, source): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            ("<stdin>".to_owned(), io::stdin().is_terminal(), Box::new(io::stdin().lock()))
        } else {
            let file =
                File::open(path).map_err(|error| Diagnostic::of_file("read", path, &error))?;
            (path.display().to_string(), file.is_terminal(), Box::new(file))
        };
        Ok(Self { name, source, is_terminal, console, start: Vec::new() })
    }

    /// Gives `take` each case and its number, until it breaks, and reports the warnings on the way.
    /// Returns the number of cases read.
    pub(crate) fn for_each_case<P: Puzzle>(
        &mut self,
        mut take: impl FnMut(u64, P::Case) -> Result<ControlFlow<()>, Error>,
    ) -> Result<u64, Error> {
        let (name, console, is_terminal) = (self.name.clone(), self.console, self.is_terminal);
        let mut reader = Reader::<P, _>::new(&mut *self).interactive(is_terminal);
        let mut count = 0;
        loop {
            let case = reader.next();
            for warning in reader.take_warnings() {
                console.tell(&Diagnostic::warning(warning.kind()).at(&name, warning.place()));
            }
            match case {
                Some(Ok(case)) => {
                    count += 1;
                    if take(count, case)?.is_break() {
                        return Ok(count);
                    }
                }
                Some(Err(error)) => return Err(self.diagnose::<P>(&error).into()),
                None => return Ok(count),
            }
        }
    }

    /// What the judge would not give, and the error that ended the reading, if any.
    pub(crate) fn audit<P: Puzzle>(&mut self) -> Result<(Audit, Option<Diagnostic>), Error> {
        match Reader::<P, _>::new(&mut *self).audit() {
            (_, Some(error)) if matches!(error.kind(), ErrorKind::Io) => {
                Err(self.diagnose::<P>(&error).into())
            }
            (audit, error) => Ok((audit, error.map(|error| self.diagnose::<P>(&error)))),
        }
    }

    fn diagnose<P: Puzzle>(&self, error: &ReadError<P::Fault>) -> Diagnostic {
        if let Some(failure) = error.source().and_then(|source| source.downcast_ref()) {
            return Diagnostic::of_file("read", Path::new(&self.name), failure);
        }
        let hint = if self.suits::<P::Other, _>(error) {
            Some(format!("this looks like input for the other puzzle: try `{}`", P::Other::NAME))
        } else if let Some(hint @ Hint::SizesSwapped) = error.hint() {
            Some(format!("{hint}: {}", P::SIZE_LINE))
        } else {
            matches!(error.kind(), ErrorKind::MissingSize).then(|| P::SIZE_LINE.to_owned())
        };
        let case = error.case().map_or(String::new(), |case| format!("case {case}: "));
        Diagnostic::error(format!("{case}{}", error.kind()))
            .at(&self.name, error.place())
            .hints(hint)
    }

    /// Whether the start of the input gets further as puzzle `P` than it did before `error`.
    fn suits<P: Puzzle, Fault>(&self, error: &ReadError<Fault>) -> bool {
        match Reader::<P, _>::new(&self.start[..]).next() {
            Some(Ok(_)) => true,
            // What has been typed so far ends with a whole line.
            Some(Err(other)) if self.is_terminal => {
                matches!(other.kind(), ErrorKind::TooFewRows { .. })
                    && other.place().line() >= error.place().line()
            }
            // What was kept of a large board ends within its rows.
            Some(Err(other)) if self.start.len() == KEPT => {
                let is_cut_off = matches!(
                    other.kind(),
                    ErrorKind::TooFewRows { .. } | ErrorKind::RowLength { .. }
                );
                let is_at_end = other.place().excerpt().is_some_and(|(_, after)| after.is_empty());
                is_cut_off && is_at_end && other.place().line() > error.place().line() + 1
            }
            _ => false,
        }
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Whoever feeds us may be waiting for the answers so far. A failure shows again later.
        let _ = self.console.flush();
        let count = self.source.read(buffer)?;
        self.start.extend_from_slice(&buffer[..count.min(KEPT - self.start.len())]);
        Ok(count)
    }
}
