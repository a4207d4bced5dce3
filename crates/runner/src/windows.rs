//! Ending processes on Windows.

use std::ffi::c_int;
use std::process::{Child, Command};

pub(crate) const SIGNALS: &[c_int] = signal_hook::consts::TERM_SIGNALS;

pub(crate) fn isolate(_: &mut Command) {}

/// Ends `child` alone. Failure means that it has ended already.
pub(crate) fn end(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}

pub(crate) fn adopt_orphans() {}

pub(crate) fn end_orphans() {}
