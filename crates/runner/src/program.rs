//! Running the user's program, and ending whatever it starts.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::capture::Capture;
use crate::{Ending, Outcome, platform};

/// How often a running program is checked on.
const TICK: Duration = Duration::from_millis(5);

/// How much of the end of standard error is kept.
const STDERR_KEPT: usize = 4096;

/// A program that prints more is stopped. It leaves room for a good deal of debugging.
const MAX_OUTPUT: usize = 8 << 20;

/// A program that is still printing this much at its time limit has endless output, not a hang.
const ENDLESS_AT_THE_LIMIT: usize = 4096;

/// A command to run again and again. When it is dropped, nothing that it started is left.
#[derive(Debug)]
pub struct Program {
    program: OsString,
    args: Vec<OsString>,
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl Program {
    /// Also takes over Ctrl-C, which would otherwise leave the program running.
    ///
    /// # Errors
    ///
    /// If the signals cannot be taken over.
    pub fn new(program: OsString, args: Vec<OsString>) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for &number in platform::SIGNALS {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        platform::adopt_orphans();
        Ok(Self { program, args, signal })
    }

    /// The signal that asked us to stop, if one has.
    pub fn signal(&self) -> Option<u8> {
        u8::try_from(self.signal.load(Relaxed)).ok().filter(|&signal| signal != 0)
    }

    pub(crate) fn run(&self, input: &[u8], limit: Duration) -> io::Result<Outcome> {
        // A file, as a judge gives: unlike a pipe, it cannot block us if the program never reads it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.program);
        command.args(&self.args).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        platform::isolate(&mut command);

        let (started, mut child) = (Instant::now(), command.spawn()?);
        let stdout = Capture::start(child.stdout.take(), |bytes| bytes.len() <= MAX_OUTPUT);
        let stderr = Capture::start(child.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_KEPT));
            true
        });
        let status = self.wait(&mut child, &stdout, || started.elapsed() >= limit);
        let elapsed = started.elapsed();
        platform::end(&mut child);

        let (stdout, stderr) = (stdout.finish(), stderr.finish());
        let ending = match status? {
            _ if stdout.len() > MAX_OUTPUT => Ending::TooMuchOutput,
            None if stdout.len() > ENDLESS_AT_THE_LIMIT + input.len() => Ending::TooMuchOutput,
            None => Ending::TimedOut,
            Some(status) if status.success() => Ending::Exited,
            Some(status) => Ending::Crashed(status.to_string()),
        };
        Ok(Outcome { ending, stdout, stderr, elapsed })
    }

    /// Waits for `child` to end by itself. Gives up when it prints too much or `is_late`.
    fn wait(
        &self,
        child: &mut Child,
        stdout: &Capture,
        is_late: impl Fn() -> bool,
    ) -> io::Result<Option<ExitStatus>> {
        let mut pause = Duration::from_micros(20);
        loop {
            // Its output closes as it ends, a moment before its status is there.
            let is_closed = stdout.is_closed_within(TICK);
            if self.signal().is_some() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let status = child.try_wait()?;
            if status.is_some() || is_late() || stdout.bytes().len() > MAX_OUTPUT {
                return Ok(status);
            }
            if is_closed {
                thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        platform::end_orphans();
    }
}
