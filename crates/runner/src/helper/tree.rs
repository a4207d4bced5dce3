//! The processes of one job.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::job::{Exit, Job, Stream, Usage};
use crate::meter::Sample;
use crate::os::{self, Descendants, Reaping};

/// How long killed processes may take to end. One that has become another user's never will.
const PATIENCE: Duration = Duration::from_secs(30);

const PAUSE: Duration = Duration::from_micros(500);

/// What a job prints to. Reading it never blocks.
pub(super) struct Pipe {
    pub(super) stream: Stream,
    pub(super) file: File,
}

pub(super) struct Tree {
    /// The process that we started. It leads a process group of its own.
    first: Pid,
    descendants: Descendants,
    /// The last processor time seen of each process, also of those that are gone.
    times: HashMap<Pid, Duration>,
}

impl Tree {
    pub(super) fn start(job: &Job, stdin: &File) -> io::Result<(Self, Vec<Pipe>)> {
        let (stdout, its_stdout) = pipe(Stream::Stdout)?;
        let (stderr, its_stderr) = pipe(Stream::Stderr)?;
        let mut command = job.invocation.to_command();
        command.stdin(stdin.try_clone()?).stdout(its_stdout).stderr(its_stderr).process_group(0);
        os::prepare(&mut command, job.allowance.stack);
        if let Some(access) = &job.access {
            os::confine(&mut command, access)?;
        }
        let first = Pid::from_child(&command.spawn()?);
        Ok((
            Self { first, descendants: Descendants::of(first), times: HashMap::new() },
            vec![stdout, stderr],
        ))
    }

    /// Leaves it a zombie, so that no stranger can get the number of its group before we kill that.
    pub(super) fn has_first_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.first), options), Ok(None))
    }

    pub(super) fn sample(&mut self) -> Sample {
        let mut sample = Sample::default();
        for process in self.descendants.processes() {
            self.times.insert(process.pid, process.usage.cpu_time);
            sample.usage.cpu_time += process.usage.cpu_time + process.children_time;
            sample.usage.memory += process.usage.memory;
            sample.usage.stack = sample.usage.stack.max(process.usage.stack);
            sample.is_runnable |= process.is_runnable;
        }
        // The system forgets the time of a child whose parent ignores SIGCHLD.
        sample.usage.cpu_time = sample.usage.cpu_time.max(self.times.values().sum());
        sample
    }

    /// Whether the first process is the only one.
    pub(super) fn is_alone(&mut self) -> bool {
        self.descendants.count() == 1
    }

    pub(super) fn deepest_thread_stack(&mut self) -> u64 {
        let processes = self.descendants.processes().into_iter();
        processes.map(|process| os::deepest_thread_stack(process.pid)).max().unwrap_or(0)
    }

    /// Ends every process. Gives the exit of the first, and the system's account of them all.
    pub(super) fn end(mut self) -> (Exit, Usage) {
        self.descendants.kill();
        let _ = kill_process_group(self.first, Signal::KILL);
        let (mut exit, mut total) = (Exit::Signal(Signal::KILL.as_raw()), Usage::default());
        let deadline = Instant::now() + PATIENCE;
        loop {
            match os::reap() {
                Reaping::Ended { pid, exit: its_exit, usage } => {
                    if pid == self.first {
                        exit = its_exit;
                    }
                    total.cpu_time += usage.cpu_time;
                    total.memory = total.memory.max(usage.memory);
                }
                Reaping::NoneEnded if Instant::now() < deadline => {
                    self.descendants.kill();
                    thread::sleep(PAUSE);
                }
                Reaping::NoneEnded | Reaping::NoChildren => return (exit, total),
            }
        }
    }
}

/// Our end and the program's end.
fn pipe(stream: Stream) -> io::Result<(Pipe, io::PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((Pipe { stream, file: OwnedFd::from(reader).into() }, writer))
}
