//! Windows: a job object holds a run's processes, measures them, and ends them if we die.

mod crash;
mod executable;
mod job_object;
mod launcher;
mod machine;

use std::ffi::c_int;
use std::io;

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

pub(crate) use crash::describe;
pub(crate) use executable::*;
pub(crate) use launcher::Launcher;
pub(crate) use machine::total_memory;

pub(crate) const TEMP_VARIABLE: &str = "TMP";

pub(crate) fn interrupt_signals() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM, SIGBREAK].into_iter()
}

fn check(is_success: c_int) -> io::Result<()> {
    if is_success != 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
