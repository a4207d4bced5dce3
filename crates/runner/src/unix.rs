//! Ending processes on Linux and macOS.

use std::ffi::c_int;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub(crate) const SIGNALS: &[c_int] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// Gives the program a process group of its own, which its children inherit.
pub(crate) fn isolate(command: &mut Command) {
    command.process_group(0);
}

/// Ends `child` and its group. Failure means that they have ended already.
pub(crate) fn end(child: &mut Child) {
    let group = Pid::from_child(child);
    let _ = kill_process_group(group, Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
    // Its children have become ours, where orphans are adopted.
    while rustix::process::waitpgid(group, WaitOptions::empty()).is_ok() {}
}

/// On Linux, makes us the parent of any process that outlives its own, even in another group.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Ends the processes that were adopted, and those that this leaves without a parent in turn.
pub(crate) fn end_orphans() {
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
