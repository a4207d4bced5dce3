//! The two output streams, and how a run ends.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anstyle::Style;

use crate::diagnostic::Diagnostic;

/// How a run ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It did what was asked.
    Done,
    /// It found a fault in the thing examined.
    Verdict,
    /// It could not do what was asked.
    Failed,
    /// This signal stopped it.
    Interrupted(u8),
}

/// What ends a command early.
#[derive(Debug)]
pub struct Error(Cause);

#[derive(Debug)]
enum Cause {
    Fault(Diagnostic),
    /// Nobody reads the results any more, which is no fault.
    ClosedPipe,
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Cause::Fault(diagnostic))
    }
}

impl Error {
    /// A failure to write to standard output.
    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self(Cause::ClosedPipe),
            _ => Diagnostic::error(format!("cannot write the output: {}", in_words(&error))).into(),
        }
    }
}

/// An I/O error without the system's number for it.
pub(crate) fn in_words(error: &io::Error) -> String {
    let text = error.to_string();
    let mut letters = text.split(" (os error").next().unwrap_or_default().chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Styles text, or leaves it plain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) colour: bool,
}

impl Palette {
    pub(crate) fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// One output stream.
pub struct Stream {
    /// Where the bytes go.
    pub sink: Box<dyn Write>,
    /// Whether they may be in colour.
    pub colour: bool,
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("colour", &self.colour).finish_non_exhaustive()
    }
}

/// Where a command puts its results and its messages.
pub struct Console {
    results: RefCell<BufWriter<Box<dyn Write>>>,
    messages: RefCell<Stream>,
    pub(crate) palette: Palette,
    status: Cell<Status>,
}

impl Console {
    /// A console with these streams for results and for messages.
    pub fn new(results: Stream, messages: Stream) -> Self {
        Self {
            palette: Palette { colour: results.colour },
            results: RefCell::new(BufWriter::new(results.sink)),
            messages: RefCell::new(messages),
            status: Cell::new(Status::Done),
        }
    }

    /// Writes results.
    ///
    /// # Errors
    ///
    /// If they cannot be written.
    pub fn print(&self, results: impl AsRef<[u8]>) -> Result<(), Error> {
        self.results.borrow_mut().write_all(results.as_ref()).map_err(Error::of_output)
    }

    /// Reports how a command ended, and returns the worst that happened in the run.
    pub fn conclude(self, outcome: Result<(), Error>) -> Status {
        let flushed = self.flush();
        if let Err(error) = outcome.and(flushed) {
            self.fail(error);
        }
        self.status.get()
    }

    pub(crate) fn flush(&self) -> Result<(), Error> {
        self.results.borrow_mut().flush().map_err(Error::of_output)
    }

    pub(crate) fn worsen(&self, status: Status) {
        self.status.set(self.status.get().max(status));
    }

    /// Reports an error, after which the run may go on.
    pub(crate) fn fail(&self, error: Error) {
        match error.0 {
            Cause::Fault(diagnostic) => {
                self.worsen(Status::Failed);
                self.tell(&diagnostic);
            }
            Cause::ClosedPipe => {}
        }
    }

    /// Writes a message, after the results so far.
    pub(crate) fn tell(&self, diagnostic: &Diagnostic) {
        // Results that cannot be written stay in the buffer, and fail again when the run ends. If a
        // message cannot be written, there is nobody left to tell.
        let _ = self.flush();
        let Stream { sink, colour } = &mut *self.messages.borrow_mut();
        let _ = sink.write_all(diagnostic.render(Palette { colour: *colour }).as_bytes());
    }
}

impl fmt::Debug for Console {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console").field("status", &self.status).finish_non_exhaustive()
    }
}
