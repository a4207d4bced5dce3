//! macOS: `libproc` tells about processes, but orphans go to `launchd`, so we must remember them.

use std::collections::HashMap;
use std::ffi::{CStr, c_int, c_void};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, io, mem, ptr};

use rustix::process::{Pid, Signal, kill_process};

use super::Process;
use crate::job::Usage;

pub(super) const MAXRSS_UNIT: u64 = 1;

pub(super) const NO_CORE_DUMP: u64 = 0;

/// A limit can raise the stack only to 64 MiB. The linker allows 512 MiB on ARM.
pub(crate) const STACK_LINKER_FLAGS: &[&str] = &["-Wl,-stack_size,0x20000000"];

pub(crate) const SANITIZER_FLAGS: &[&str] = &[];

/// The most processes that one listing gives.
const MAX_LISTED: usize = 4096;

pub(crate) fn own_binary() -> io::Result<PathBuf> {
    env::current_exe()
}

/// Whether a file that begins with `start` is a script, or a Mach-O file for one processor or many.
pub(crate) fn is_program(start: &[u8]) -> bool {
    let magics: [&[u8]; 3] = [b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba"];
    magics.iter().any(|magic| start.starts_with(magic))
}

pub(crate) fn unnamed_file(folder: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder)
}

pub(crate) fn total_memory() -> Option<u64> {
    system_number(c"hw.memsize")
}

/// Not measured here.
pub(crate) fn deepest_thread_stack(_pid: Pid) -> u64 {
    0
}

/// macOS has no way to do it.
pub(crate) fn adopt_orphans() {}

/// macOS has no way to do it.
pub(super) fn end_with_parent() {}

/// The processes of a job: its group, their descendants, and any that were ever seen among those.
pub(crate) struct Descendants {
    first: Pid,
    /// When each one started, which tells it from a stranger that has its number later.
    known: HashMap<Pid, u64>,
}

impl Descendants {
    pub(crate) fn of(first: Pid) -> Self {
        Self { first, known: HashMap::new() }
    }

    pub(crate) fn processes(&mut self) -> Vec<Process> {
        let mut waiting = list(libc::proc_listpgrppids, self.first);
        waiting.push(self.first);
        let is_same = |pid, start| account(pid).is_some_and(|it| it.ri_proc_start_abstime == start);
        let known = mem::take(&mut self.known).into_iter();
        waiting.extend(known.filter_map(|(pid, start)| is_same(pid, start).then_some(pid)));
        let mut processes = Vec::new();
        while let Some(pid) = waiting.pop() {
            if let Some(account) = account(pid)
                && self.known.insert(pid, account.ri_proc_start_abstime).is_none()
            {
                processes.push(measure(pid, &account));
                waiting.extend(list(libc::proc_listchildpids, pid));
            }
        }
        processes
    }

    pub(crate) fn count(&mut self) -> usize {
        self.processes().len()
    }

    pub(crate) fn kill(&mut self) {
        for process in self.processes() {
            let _ = kill_process(process.pid, Signal::KILL);
        }
    }
}

fn measure(pid: Pid, account: &libc::rusage_info_v2) -> Process {
    let cpu_time = duration(account.ri_user_time + account.ri_system_time);
    // The resident size leaves out pages that the system has compressed.
    let memory = account.ri_resident_size.max(account.ri_phys_footprint);
    Process {
        pid,
        usage: Usage { cpu_time, memory, stack: 0 },
        children_time: duration(account.ri_child_user_time + account.ri_child_system_time),
        is_runnable: has_runnable_thread(pid),
    }
}

fn account(pid: Pid) -> Option<libc::rusage_info_v2> {
    // SAFETY: all zeros is a valid `rusage_info_v2`, and that is the type that this flavour fills.
    unsafe {
        let mut account: libc::rusage_info_v2 = mem::zeroed();
        let buffer = (&raw mut account).cast();
        (libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V2, buffer) == 0)
            .then_some(account)
    }
}

fn has_runnable_thread(pid: Pid) -> bool {
    let size = size_of::<libc::proc_taskinfo>() as c_int;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes at most `size` bytes.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let buffer = (&raw mut task).cast();
        libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, buffer, size) == size
            && task.pti_numrunning > 0
    }
}

type Lister = unsafe extern "C" fn(libc::pid_t, *mut c_void, c_int) -> c_int;

fn list(lister: Lister, of: Pid) -> Vec<Pid> {
    let mut pids: [libc::pid_t; MAX_LISTED] = [0; MAX_LISTED];
    // SAFETY: both of libproc's listers write at most the given number of bytes.
    unsafe { lister(of.as_raw_pid(), pids.as_mut_ptr().cast(), size_of_val(&pids) as c_int) };
    pids.into_iter().filter_map(Pid::from_raw).collect()
}

/// The times are in the clock's own ticks. `mach_timebase_info` would be wrong under Rosetta.
fn duration(ticks: u64) -> Duration {
    static TICKS_PER_SECOND: LazyLock<u64> =
        LazyLock::new(|| system_number(c"hw.tbfrequency").unwrap_or(1_000_000_000));
    Duration::try_from_secs_f64(ticks as f64 / *TICKS_PER_SECOND as f64).unwrap_or_default()
}

fn system_number(name: &CStr) -> Option<u64> {
    let (mut number, mut len) = (0_u64, size_of::<u64>());
    // SAFETY: the name ends in NUL, `number` has room for `len` bytes, and nothing is set.
    let status = unsafe {
        libc::sysctlbyname(name.as_ptr(), (&raw mut number).cast(), &mut len, ptr::null_mut(), 0)
    };
    (status == 0).then_some(number)
}
