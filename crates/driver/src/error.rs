//! What ends a command early.

use std::io;

use gridsolve_judge::Diagnostic;
use gridsolve_runner as runner;

/// What ends a command early.
#[derive(Debug)]
pub enum Error {
    /// Something could not be done.
    Fault(Diagnostic),
    /// Nobody reads the results any more, which is no fault.
    ClosedPipe,
    /// This signal asked us to stop.
    Interrupted(u8),
}

impl Error {
    /// A failure to write to standard output.
    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Diagnostic::cannot("write", "the output", &error).into(),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Fault(diagnostic)
    }
}

impl From<runner::Error> for Error {
    fn from(error: runner::Error) -> Self {
        match error {
            runner::Error::Interrupted(signal) => Self::Interrupted(signal),
            runner::Error::Compile { messages } => {
                Diagnostic::error("the program does not compile").quoting(messages).into()
            }
            runner::Error::Other { message, hints, details } => {
                Diagnostic::error(message).quoting(details).hints(hints).into()
            }
        }
    }
}
