//! The iterator over an input's cases.

use core::{fmt, mem};

use alloc::vec::Vec;

use super::audit::Audit;
use super::format::Format;
use super::scanner::{Outcome, Scanner};
use super::{ErrorKind, ReadError, Source, Warning};
use crate::simd::Backend;

/// An iterator over the cases of an input in judge format `F`. Each puzzle crate names its own, as
/// `judge::Reader`, and has an example there.
///
/// It holds one case at a time, and ends after the first error. Its time is in proportion to the
/// bytes read.
pub struct Reader<F, R> {
    scanner: Scanner<F, R>,
    format: F,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Fresh,
    Reading,
    Ended,
}

impl<F: Format, R: Source> Reader<F, R> {
    /// A reader of `source`. Nothing is read before the first case is asked for.
    pub fn new(source: R) -> Self {
        Self { scanner: Scanner::new(source), format: F::default(), progress: Progress::Fresh }
    }

    /// Says whether someone is typing the input. If so, the reader ends with the last line of the
    /// last case, and does not wait to see whether text follows.
    #[must_use]
    pub fn interactive(mut self, interactive: bool) -> Self {
        self.scanner.interactive = interactive;
        self
    }

    /// The warnings since the last call. The one about text after the last case may come only
    /// when the iterator ends.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        mem::take(&mut self.scanner.warnings)
    }

    fn read_case(&mut self) -> Outcome<Option<F::Case>, F> {
        loop {
            match self.try_case() {
                Err(error) if self.progress == Progress::Fresh => self.scanner.retry(error)?,
                outcome => return outcome,
            }
            self.format = F::default();
        }
    }

    fn try_case(&mut self) -> Outcome<Option<F::Case>, F> {
        let maybe_rows = match self.progress {
            Progress::Fresh => self.scanner.skip_preamble()?,
            _ => None,
        };
        let outcome = self.format.next_case(&mut self.scanner);
        outcome.map_err(|error| maybe_rows.map_or(error, |place| self.scanner.missing_size(place)))
    }
}

#[doc(hidden)]
impl<F: Format, R: Source> Reader<F, R> {
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.scanner.backend = backend;
        self
    }

    /// The format, with what it has noted of the last case.
    pub fn format(&self) -> &F {
        &self.format
    }

    /// Reads the whole input, and returns what the judge would not give, up to any error.
    pub fn audit(mut self) -> (Audit, Option<ReadError<F::Fault>>) {
        self.scanner.audit = Some(Audit::default());
        let error = self.find_map(Result::err);
        (self.scanner.audit.unwrap_or_default(), error)
    }
}

impl<F: Format, R: Source> Iterator for Reader<F, R> {
    type Item = Result<F::Case, ReadError<F::Fault>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.progress == Progress::Ended {
            return None;
        }
        let mut outcome = self.read_case();
        if let failure @ Some(_) = self.scanner.input.failure.take() {
            let mut error = self.scanner.error(self.scanner.mark(), ErrorKind::Io);
            error.0.failure = failure;
            outcome = Err(error);
        }
        self.progress =
            if matches!(outcome, Ok(Some(_))) { Progress::Reading } else { Progress::Ended };
        outcome.transpose()
    }
}

impl<F: Format, R: Source> core::iter::FusedIterator for Reader<F, R> {}

impl<F, R> fmt::Debug for Reader<F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("scanner", &self.scanner).finish_non_exhaustive()
    }
}
