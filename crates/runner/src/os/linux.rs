//! Linux: orphans come to the helper, and `/proc` tells the rest.

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, io};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{self, Pid, Signal};

use super::Process;
use crate::job::Usage;

pub(super) const MAXRSS_UNIT: u64 = 1024;

/// Unlike 0, this limit also keeps a crash from being piped to a slow crash reporter.
pub(super) const NO_CORE_DUMP: u64 = 1;

/// None are needed: the stack's size is set when the program starts.
pub(crate) const STACK_LINKER_FLAGS: &[&str] = &[];

/// On newer kernels, a program at a random address may land in an older sanitizer's own memory.
pub(crate) const SANITIZER_FLAGS: &[&str] = &["-no-pie"];

/// In the flags of a process: it was forked, and has not started another program since.
const PF_FORKNOEXEC: u64 = 0x40;

/// The largest guard below a thread's stack: four pages of 64 KiB.
const MAX_GUARD: u64 = 256 << 10;

/// This path holds even if the file is replaced while we run.
pub(crate) fn own_binary() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Whether the system can run a file that begins with `start`. WSL also runs Windows programs.
pub(crate) fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"#!")
        || start.starts_with(b"\x7fELF")
        || (start.starts_with(b"MZ") && env::var_os("WSL_DISTRO_NAME").is_some())
}

/// A file in memory is faster, and keeps its access time however the disk is mounted.
pub(crate) fn unnamed_file(folder: &Path) -> io::Result<File> {
    let in_memory = memfd_create("input", MemfdFlags::CLOEXEC);
    in_memory.map(File::from).or_else(|_| tempfile::tempfile_in(folder))
}

/// The machine's memory, or less if a container or a service manager gives us less.
pub(crate) fn total_memory() -> Option<u64> {
    let machine = kilobytes(&fs::read_to_string("/proc/meminfo").ok()?, "MemTotal:")?;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let files = Path::new(group).ancestors().map(|group| group.join("memory.max"));
    let limits = files.chain(["memory/memory.limit_in_bytes".into()]).filter_map(|file| {
        fs::read_to_string(Path::new("/sys/fs/cgroup").join(file)).ok()?.trim().parse().ok()
    });
    limits.chain([machine]).min()
}

/// The resident bytes of the fullest thread stack. It is too slow to ask at each sample.
///
/// Nothing labels such a stack, but it lies right above a small guard that cannot be accessed.
pub(crate) fn deepest_thread_stack(pid: Pid) -> u64 {
    let mappings = fs::read(format!("/proc/{pid}/smaps")).unwrap_or_default();
    let (mut guard_end, mut is_stack, mut deepest) = (None, false, 0);
    for line in String::from_utf8_lossy(&mappings).lines() {
        if let Some(range) = address_range(line) {
            is_stack = guard_end == Some(range.start);
            let is_guard = line.contains(" ---p ") && range.end - range.start <= MAX_GUARD;
            guard_end = is_guard.then_some(range.end);
        } else if is_stack && let Some(bytes) = kilobytes(line, "Rss:") {
            deepest = deepest.max(bytes);
        }
    }
    deepest
}

/// Of a line such as `7f00-7f80 rw-p ...`.
fn address_range(line: &str) -> Option<Range<u64>> {
    let (start, end) = line.split_once(' ')?.0.split_once('-')?;
    Some(u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?)
}

/// Makes us the parent of any process below us that outlives its own.
pub(crate) fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// A last resort, for when the helper itself is killed.
pub(super) fn end_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

/// The processes of a job: all that are below the helper.
pub(crate) struct Descendants {
    helper: Pid,
}

impl Descendants {
    pub(crate) fn of(_first: Pid) -> Self {
        Self { helper: process::getpid() }
    }

    /// Parents come first, so a child that is waited for meanwhile is never counted twice.
    pub(crate) fn processes(&mut self) -> Vec<Process> {
        let mut processes = Vec::new();
        let mut waiting = children(self.helper, &[self.helper]);
        while let Some(pid) = waiting.pop() {
            let threads = numbered_entries(&format!("/proc/{pid}/task"));
            processes.extend(measure(pid, &threads));
            waiting.extend(children(pid, &threads));
        }
        processes
    }

    /// It is faster than measuring them.
    pub(crate) fn count(&mut self) -> usize {
        let own = children(self.helper, &[self.helper]);
        own.iter().map(|&child| 1 + children(child, &[child]).len()).sum()
    }

    /// Kills our own children, whose numbers no stranger can get before we reap them. Their
    /// children become ours, for the next call.
    pub(crate) fn kill(&mut self) {
        for child in children(self.helper, &[self.helper]) {
            let _ = process::kill_process(child, Signal::KILL);
        }
    }
}

fn measure(pid: Pid, threads: &[Pid]) -> Option<Process> {
    let stat = Stat::read(&format!("/proc/{pid}/stat"))?;
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let is_runnable = |thread: &Pid| {
        Stat::read(&format!("/proc/{pid}/task/{thread}/stat")).is_some_and(|stat| stat.is_runnable)
    };
    let memory = if stat.is_fork { unshared_memory(pid, &stat) } else { None };
    let usage = Usage {
        cpu_time: stat.own_time,
        memory: memory.or_else(|| kilobytes(&status, "VmRSS:")).unwrap_or(0),
        stack: kilobytes(&status, "VmStk:").unwrap_or(0),
    };
    let is_runnable = stat.is_runnable || threads.iter().any(is_runnable);
    Some(Process { pid, usage, children_time: stat.children_time, is_runnable })
}

/// What a forked process adds to its parent's memory.
fn unshared_memory(pid: Pid, stat: &Stat) -> Option<u64> {
    let adds_nothing = |stat: &Stat| {
        // After `vfork`, the two have the very same memory.
        let parent = Stat::read(&format!("/proc/{}/stat", stat.parent));
        stat.resident_pages == 0
            || parent.is_some_and(|it| it.resident_pages == stat.resident_pages)
    };
    if adds_nothing(stat) {
        return Some(0);
    }
    let pages = fs::read_to_string(format!("/proc/{pid}/smaps_rollup"));
    // It may have started another program meanwhile, or ended. Its old size was then its parent's.
    match Stat::read(&format!("/proc/{pid}/stat")) {
        Some(now) if now.is_fork && !adds_nothing(&now) => {
            kilobytes(&pages.ok()?, "Private_Dirty:")
        }
        _ => Some(0),
    }
}

fn children(pid: Pid, threads: &[Pid]) -> Vec<Pid> {
    static ARE_LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if !*ARE_LISTED {
        let is_child = |other: &Pid| {
            Stat::read(&format!("/proc/{other}/stat")).is_some_and(|stat| stat.parent == pid)
        };
        return numbered_entries("/proc").into_iter().filter(is_child).collect();
    }
    let list = |thread| fs::read_to_string(format!("/proc/{pid}/task/{thread}/children")).ok();
    let lists: String = threads.iter().filter_map(list).collect();
    lists.split_whitespace().filter_map(parse_pid).collect()
}

/// The parts of a `stat` file that we use. See `man 5 proc`.
struct Stat {
    is_runnable: bool,
    parent: Pid,
    is_fork: bool,
    own_time: Duration,
    children_time: Duration,
    resident_pages: u64,
}

impl Stat {
    fn read(path: &str) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is a name in brackets, which may hold anything.
        let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3).copied();
        let count = |number| field(number)?.parse::<u64>().ok();
        let time = |ticks: u64| {
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
        };
        Some(Self {
            is_runnable: field(3)? == "R",
            parent: parse_pid(field(4)?)?,
            is_fork: count(9)? & PF_FORKNOEXEC != 0,
            own_time: time(count(14)? + count(15)?),
            children_time: time(count(16)? + count(17)?),
            resident_pages: count(24)?,
        })
    }
}

fn numbered_entries(folder: &str) -> Vec<Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?)).collect()
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&number| number > 0)?)
}

/// The bytes in a line such as `VmRSS:  1024 kB`.
fn kilobytes(text: &str, label: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
