//! Running the user's program, and ending whatever it starts. All that differs by platform is here.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::{Ending, Outcome};

/// How often a running program is checked on.
const TICK: Duration = Duration::from_millis(5);

/// How long output may take to arrive after the program has ended.
const GRACE: Duration = Duration::from_millis(500);

/// How much of the end of standard error is kept.
const STDERR_KEPT: usize = 4096;

/// A program that prints more is stopped. It leaves room for a good deal of debugging.
const MOST_OUTPUT: usize = 8 << 20;

/// A program that is still printing this much at its time limit has endless output, not a hang.
const ENDLESS_AT_THE_LIMIT: usize = 4096;

/// A command to run again and again. When it is dropped, nothing that it started is left.
pub(super) struct Process<'a> {
    program: &'a OsString,
    args: &'a [OsString],
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl<'a> Process<'a> {
    /// Also takes over Ctrl-C, which would otherwise leave the program running.
    pub(super) fn new(program: &'a OsString, args: &'a [OsString]) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for &number in platform::SIGNALS {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        platform::adopt_orphans();
        Ok(Self { program, args, signal })
    }

    /// The signal that asked us to stop, if one has.
    pub(super) fn signal(&self) -> Option<u8> {
        u8::try_from(self.signal.load(Relaxed)).ok().filter(|&signal| signal != 0)
    }

    pub(super) fn run(&self, input: &[u8], limit: Duration) -> io::Result<Outcome> {
        // A file, as a judge gives: unlike a pipe, it cannot block us if the program never reads it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(self.program);
        command.args(self.args).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        platform::isolate(&mut command);

        let (started, mut child) = (Instant::now(), command.spawn()?);
        let stdout = Capture::start(child.stdout.take(), |bytes| bytes.len() <= MOST_OUTPUT);
        let stderr = Capture::start(child.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_KEPT));
            true
        });
        let status = self.wait(&mut child, &stdout, || started.elapsed() >= limit);
        let elapsed = started.elapsed();
        platform::end(&mut child);

        let (stdout, stderr) = (stdout.finish(), stderr.finish());
        let ending = match status? {
            _ if stdout.len() > MOST_OUTPUT => Ending::Flooded,
            None if stdout.len() > ENDLESS_AT_THE_LIMIT + input.len() => Ending::Flooded,
            None => Ending::TimedOut,
            Some(status) if status.success() => Ending::Exited,
            Some(status) => Ending::Crashed(status.to_string()),
        };
        Ok(Outcome { ending, stdout, stderr, elapsed })
    }

    /// Waits for `child` to end by itself. Gives up when it floods its output or `is_late`.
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
            if status.is_some() || is_late() || stdout.bytes().len() > MOST_OUTPUT {
                return Ok(status);
            }
            if is_closed {
                thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        platform::end_orphans();
    }
}

/// A pipe that a thread of its own keeps empty.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread ends.
    alive: Receiver<()>,
}

impl Capture {
    /// Reads `pipe` until it closes, or `go_on` says that the bytes so far are enough.
    fn start(
        pipe: Option<impl Read + Send + 'static>,
        go_on: impl Fn(&mut Vec<u8>) -> bool + Send + 'static,
    ) -> Self {
        let (bytes, (sender, alive)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let (shared, mut pipe) = (Arc::clone(&bytes), pipe.expect("the stream is piped"));
        thread::spawn(move || {
            let (_sender, mut buffer) = (sender, [0; 8192]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().expect("no reader panics");
                bytes.extend(&buffer[..count]);
                if !go_on(&mut bytes) {
                    break;
                }
            }
        });
        Self { bytes, alive }
    }

    fn bytes(&self) -> std::sync::MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().expect("no reader panics")
    }

    fn is_closed_within(&self, patience: Duration) -> bool {
        self.alive.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected)
    }

    /// What was read. A process that got away may hold the pipe open, so the wait is bounded.
    fn finish(self) -> Vec<u8> {
        self.is_closed_within(GRACE);
        std::mem::take(&mut self.bytes())
    }
}

#[cfg(unix)]
mod platform {
    use std::ffi::c_int;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    pub(super) const SIGNALS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];

    /// Gives the program a process group of its own, which its children inherit.
    pub(super) fn isolate(command: &mut Command) {
        command.process_group(0);
    }

    /// Ends `child` and its group. Failure means that they have ended already.
    pub(super) fn end(child: &mut Child) {
        let group = Pid::from_child(child);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = child.kill();
        let _ = child.wait();
        // Its children have become ours, where orphans are adopted.
        while rustix::process::waitpgid(group, WaitOptions::empty()).is_ok() {}
    }

    /// On Linux, makes us the parent of any process that outlives its own, even in another group.
    pub(super) fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    }

    /// Ends the processes that were adopted, and those that this leaves without a parent in turn.
    pub(super) fn end_orphans() {
        while let orphans @ [_, ..] = &children()[..] {
            for &orphan in orphans {
                if kill_process(orphan, Signal::KILL)
                    .and_then(|()| waitpid(Some(orphan), WaitOptions::empty()))
                    .is_err()
                {
                    return;
                }
            }
        }
    }

    /// Our child processes, where there is a `/proc` to tell.
    fn children() -> Vec<Pid> {
        let child = |entry: std::fs::DirEntry| {
            let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            // The name in brackets may hold spaces. After it come the state and the parent.
            let parent: u32 = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
            Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)
                .filter(|_| parent == std::process::id())
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(unix))]
mod platform {
    use std::ffi::c_int;
    use std::process::{Child, Command};

    pub(super) const SIGNALS: &[c_int] = signal_hook::consts::TERM_SIGNALS;

    pub(super) fn isolate(_: &mut Command) {}

    /// Ends `child` alone. Failure means that it has ended already.
    pub(super) fn end(child: &mut Child) {
        let _ = child.kill();
        let _ = child.wait();
    }

    pub(super) fn adopt_orphans() {}

    pub(super) fn end_orphans() {}
}
