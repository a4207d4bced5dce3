//! Any other Unix system, with only what POSIX offers.
//!
//! Nothing is measured until a job has ended, so all its time counts as idle until then. Only its
//! process group is ended.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};

use rustix::process::{Pid, Signal, kill_process};

use super::Process;

pub(super) const MAXRSS_UNIT: u64 = 1024;
pub(super) const NO_CORE_DUMP: u64 = 0;
pub(crate) const STACK_LINKER_FLAGS: &[&str] = &[];
pub(crate) const SANITIZER_FLAGS: &[&str] = &[];

pub(crate) fn own_binary() -> io::Result<PathBuf> {
    env::current_exe()
}

pub(crate) fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"#!") || start.starts_with(b"\x7fELF")
}

pub(crate) fn unnamed_file(folder: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder)
}

pub(crate) fn total_memory() -> Option<u64> {
    None
}

pub(crate) fn deepest_thread_stack(_pid: Pid) -> u64 {
    0
}

pub(crate) fn adopt_orphans() {}

pub(super) fn end_with_parent() {}

pub(crate) struct Descendants {
    first: Pid,
}

impl Descendants {
    pub(crate) fn of(first: Pid) -> Self {
        Self { first }
    }

    pub(crate) fn processes(&mut self) -> Vec<Process> {
        Vec::new()
    }

    pub(crate) fn count(&mut self) -> usize {
        self.processes().len()
    }

    pub(crate) fn kill(&mut self) {
        let _ = kill_process(self.first, Signal::KILL);
    }
}
