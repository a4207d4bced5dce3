//! A program that waits just before its own code, and is forked for each run.
//!
//! It finds the number of a socket in [`VARIABLE`]. Each request on that is the arguments of a run, each
//! with a zero byte after it, and then a line end. The reply is three numbers: the copy's status as `wait`
//! gives it, its microseconds of processor time, and its `ru_maxrss`.
//!
//! All copies share the standard streams. A copy that does anything but end soon and alone is the last:
//! its run has no account, and is made again in a fresh process.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};

use super::input;
use super::tree::{Pipe, Tree};
use crate::job::{Exit, Job, Usage};
use crate::os;

const VARIABLE: &str = "GRIDSOLVE_FORK";

pub(super) struct Original {
    job: Job,
    pub(super) tree: Tree,
    pub(super) pipes: Vec<Pipe>,
    pub(super) stdin: File,
    pub(super) channel: UnixStream,
}

impl Original {
    pub(super) fn start(job: &Job, arguments: &[String], folder: &Path) -> io::Result<Self> {
        let (stdin, (channel, its_end)) = (os::unnamed_file(folder)?, UnixStream::pair()?);
        channel.set_nonblocking(true)?;
        fcntl_setfd(&its_end, FdFlags::empty())?;
        let invocation =
            job.invocation.clone().args(arguments).env(VARIABLE, its_end.as_raw_fd().to_string());
        let (tree, pipes) = Tree::start(&Job { invocation, ..job.clone() }, &stdin)?;
        Ok(Self { job: job.clone(), tree, pipes, stdin, channel })
    }

    /// Whether a copy would be what `job` asks for. Other limits are not set in the process itself.
    pub(super) fn suits(&self, job: &Job) -> bool {
        self.job.allowance.stack == job.allowance.stack
    }

    pub(super) fn fork(&mut self, arguments: &[String], mut input: &File) -> io::Result<()> {
        self.stdin.set_len(0)?;
        self.stdin.rewind()?;
        io::copy(&mut input, &mut self.stdin)?;
        input::make_unread(&self.stdin)?;
        let request: String = arguments.iter().flat_map(|it| [it, "\0"]).chain(["\n"]).collect();
        self.channel.write_all(request.as_bytes())
    }

    /// How the copy has ended, if it has.
    pub(super) fn reply(&mut self) -> Option<(Exit, Usage)> {
        let mut bytes = [0; 64];
        let length = self.channel.read(&mut bytes).ok()?;
        let mut numbers = str::from_utf8(&bytes[..length]).ok()?.split(' ').map(str::parse::<u32>);
        let [status, micros, max_rss] = [(); 3].map(|()| numbers.next()?.ok());
        Some(os::ending(status? as i32, Duration::from_micros(micros?.into()), max_rss?.into()))
    }
}
