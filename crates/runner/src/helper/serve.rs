//! The helper process's own side.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, mem, process};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::SIGCHLD;

use super::forking::Original;
use super::input::{self, StdinFile};
use super::tree::{Pipe, Tree};
use super::wire::{self, CHUNK, Reply, Request};
use crate::job::{Account, Allowance, Job};
use crate::meter::Meter;
use crate::os;

/// More chunks than a pipe can hold. It bounds the reading if a process got away and prints on.
const MAX_LAST_CHUNKS: usize = 32;

/// A run that takes longer gains little from a fork. The first copy also waits for its original to start.
const PATIENCE_WITH_A_COPY: Duration = Duration::from_millis(300);
const PATIENCE_WITH_THE_FIRST: Duration = Duration::from_secs(1);

pub(crate) fn serve_if_asked() {
    let mut args = env::args_os().skip(1);
    if args.next().is_some_and(|first| first == super::FLAG)
        && let Some(folder) = args.next().map(PathBuf::from)
    {
        // Serving ends when the pipes close, whether the runner is done or was killed.
        let served = Helper::new().and_then(|mut helper| {
            let served = helper.serve(&folder);
            helper.original.map(|it| it.tree.end());
            served
        });
        if served.is_err_and(|error| is_runner_gone(&error)) && is_workspace(&folder) {
            let _ = fs::remove_dir_all(folder);
        }
        process::exit(0);
    }
}

fn is_runner_gone(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::BrokenPipe)
}

/// Anyone can type our flag, and must not lose a folder by it.
fn is_workspace(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(crate::job::WORKSPACE_PREFIX)
}

struct Helper {
    /// Not buffered, so that `poll` sees all that is unread.
    requests: File,
    replies: File,
    /// Gets a byte whenever a child ends.
    child_ended: UnixStream,
    buffer: Vec<u8>,
    /// A helper that forks is used for nothing else, since all processes below it belong to one job.
    original: Option<Original>,
}

impl Helper {
    fn new() -> io::Result<Self> {
        os::adopt_orphans();
        // The runner decides when we end. A handler, unlike ignoring, is not passed on to programs.
        for signal in os::interrupt_signals() {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let (child_ended, notifier) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(SIGCHLD, notifier)?;
        Ok(Self {
            requests: io::stdin().as_fd().try_clone_to_owned()?.into(),
            replies: io::stdout().as_fd().try_clone_to_owned()?.into(),
            child_ended,
            buffer: vec![0; CHUNK],
            original: None,
        })
    }

    fn serve(&mut self, folder: &Path) -> io::Result<()> {
        let (mut input, mut raw) = (StdinFile::new(folder), Vec::new());
        loop {
            match wire::receive(&mut self.requests, &mut raw)? {
                Request::Input => input.append(&raw),
                Request::Start(job) => {
                    let stdin = mem::replace(&mut input, StdinFile::new(folder)).finish();
                    let reply = match (stdin, &job.arguments_of_a_copy) {
                        (Ok(stdin), None) => self.run(&job, &stdin)?,
                        (Ok(stdin), Some(arguments)) => {
                            self.run_copy(&job, arguments, &stdin, folder)?
                        }
                        (Err(error), _) => Reply::InputFailed(error.raw_os_error()),
                    };
                    wire::send(&mut self.replies, &reply, &[])?;
                }
                Request::Stop => {}
            }
        }
    }

    fn run(&mut self, job: &Job, stdin: &File) -> io::Result<Reply> {
        let (mut tree, mut pipes) = match Tree::start(job, stdin) {
            Ok(started) => started,
            Err(error) => return Ok(Reply::StartFailed(error.raw_os_error())),
        };
        let mut meter = Meter::start(job.allowance);
        let watched = self.watch(&mut tree, &mut pipes, &mut meter, None);
        let thread_stack = meter.exceeded().map_or(0, |_| tree.deepest_thread_stack());
        let (exit, total) = tree.end();
        watched?;
        self.relay_the_rest(&mut pipes)?;
        let account = meter.finish(exit, total, input::was_read(stdin));
        Ok(Reply::Ended(Account { thread_stack, ..account }))
    }

    fn run_copy(
        &mut self,
        job: &Job,
        arguments: &[String],
        input: &File,
        folder: &Path,
    ) -> io::Result<Reply> {
        self.original.take_if(|it| !it.suits(job)).map(|it| it.tree.end());
        let kept = self.original.take();
        let patience = if kept.is_some() { PATIENCE_WITH_A_COPY } else { PATIENCE_WITH_THE_FIRST };
        let Ok(mut original) = kept.map_or_else(|| Original::start(job, arguments, folder), Ok)
        else {
            return Ok(Reply::ForkFailed);
        };
        // The samples have the time of all copies so far, so the clock limits this one.
        let mut meter = Meter::start(Allowance { cpu_time: Duration::MAX, ..job.allowance });
        let deadline = Instant::now() + patience.min(job.allowance.cpu_time);
        let watched = original.fork(arguments, input).map_or(Ok(()), |()| {
            let Original { tree, pipes, channel, .. } = &mut original;
            self.watch(tree, pipes, &mut meter, Some((channel, deadline)))
        });
        let account = original.reply().filter(|_| original.tree.is_alone()).map(|(exit, usage)| {
            Meter::start(job.allowance).finish(exit, usage, input::was_read(&original.stdin))
        });
        let Some(account) = account.filter(|it| it.exceeded.is_none() && watched.is_ok()) else {
            original.tree.end();
            return watched.map(|()| Reply::ForkFailed);
        };
        let relayed = self.relay_the_rest(&mut original.pipes);
        self.original = Some(original);
        relayed.map(|()| Reply::Ended(account))
    }

    /// Returns when the first process has ended, a limit is exceeded, or the runner says so. For a
    /// `copy`, it also returns when that channel has a reply, or that deadline has passed.
    fn watch(
        &mut self,
        tree: &mut Tree,
        pipes: &mut Vec<Pipe>,
        meter: &mut Meter,
        copy: Option<(&UnixStream, Instant)>,
    ) -> io::Result<()> {
        let (channel, deadline) = copy.unzip();
        while !tree.has_first_ended() && meter.exceeded().is_none() {
            let [has_request, has_reply] =
                self.wait_for_news(pipes, channel, meter.until_next_sample())?;
            if has_request {
                return wire::receive::<Request>(&mut self.requests, &mut Vec::new()).map(drop);
            } else if has_reply || deadline.is_some_and(|it| Instant::now() > it) {
                break;
            }
            self.relay(pipes)?;
            if meter.until_next_sample().is_zero() {
                let sample = tree.sample();
                meter.record(&sample);
                wire::send(&mut self.replies, &Reply::Tick(sample.usage.memory), &[])?;
            }
        }
        Ok(())
    }

    /// Sleeps until anything happens. Says whether the runner has sent a request or is gone, and whether
    /// the `channel` has anything.
    fn wait_for_news(
        &mut self,
        pipes: &[Pipe],
        channel: Option<&UnixStream>,
        patience: Duration,
    ) -> io::Result<[bool; 2]> {
        let sources = [self.requests.as_fd(), self.child_ended.as_fd()]
            .into_iter()
            .chain(channel.map(AsFd::as_fd));
        let sources = sources.chain(pipes.iter().map(|pipe| pipe.file.as_fd()));
        let mut polled: Vec<_> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        match poll(&mut polled, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let is_ready = |at: usize| !polled[at].revents().is_empty();
        let news = [is_ready(0), channel.is_some() && is_ready(2)];
        if is_ready(1) {
            let _ = self.child_ended.read(&mut self.buffer);
        }
        Ok(news)
    }

    fn relay_the_rest(&mut self, pipes: &mut Vec<Pipe>) -> io::Result<()> {
        for _ in 0..MAX_LAST_CHUNKS {
            if !self.relay(pipes)? {
                break;
            }
        }
        Ok(())
    }

    /// Passes on a chunk from each pipe, and drops the closed ones. Says whether any had a chunk.
    fn relay(&mut self, pipes: &mut Vec<Pipe>) -> io::Result<bool> {
        let mut has_relayed = false;
        for mut pipe in mem::take(pipes) {
            match pipe.file.read(&mut self.buffer) {
                Ok(0) => continue,
                Ok(count) => {
                    let reply = Reply::Printed(pipe.stream);
                    wire::send(&mut self.replies, &reply, &self.buffer[..count])?;
                    has_relayed = true;
                }
                // It is empty for now.
                Err(_) => {}
            }
            pipes.push(pipe);
        }
        Ok(has_relayed)
    }
}
