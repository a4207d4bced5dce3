//! Windows: a job object holds a run's processes, measures them, and ends them if we die.

use std::ffi::c_int;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::os::windows::fs::FileExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use windows_sys::Win32::Foundation::{self as status, FILETIME, HANDLE};
use windows_sys::Win32::System::Diagnostics::Debug as debug;
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading as threading;

use crate::diagnosis::{Crash, CrashKind};
use crate::job::{Event, Exit, Failure, Job, Listener, Report, Stream, Usage};
use crate::memory::MIB;
use crate::meter::{Meter, Sample};

pub(crate) const TEMP_VARIABLE: &str = "TMP";

/// What may be left off the name of a program.
pub(crate) const PROGRAM_SUFFIXES: &[&str] = &["", ".exe", ".cmd", ".bat"];

pub(crate) const SEARCHES_CURRENT_FOLDER: bool = true;

/// The stack that a program gets if nobody asks for more.
pub(crate) const USUAL_STACK: u64 = MIB;

/// Another program's copy of GCC's libraries may come first on the `PATH`.
pub(crate) const LIBRARY_FLAGS: &[&str] = &["-static"];

/// None, since each linker has its own. See [`enlarge_stack`].
pub(crate) const STACK_LINKER_FLAGS: &[&str] = &[];

pub(crate) const SANITIZER_FLAGS: &[&str] = &[];

/// How long processes may take to end, and their last output to arrive.
const PATIENCE: Duration = Duration::from_secs(5);

/// Windows lets a thread run once it has waited for a processor for about four seconds.
const LONGEST_STARVATION: Duration = Duration::from_secs(5);

/// The most processes of one run whose memory is added up.
const MAX_LISTED: usize = 256;

// `std` does not give us the first thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> status::NTSTATUS;
}

pub(crate) fn interrupt_signals() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM, SIGBREAK].into_iter()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    // An alias of a Store app is a link that cannot be followed.
    ["exe", "com", "cmd", "bat"].iter().any(|known| extension == *known)
        && path.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir())
}

/// The extension has decided already.
pub(crate) fn is_program(_start: &[u8]) -> bool {
    true
}

/// A stack cannot be set at the start. Its size is written in the program's file.
pub(crate) fn allowed_stack(_wanted: u64) -> Option<u64> {
    None
}

/// Writes a large stack size into the header of a program, as a linker's flag would.
pub(crate) fn enlarge_stack(executable: &Path) -> io::Result<()> {
    const HEADER_POINTER: u64 = 0x3c;
    const MAGIC: u64 = 24;
    const SIZE_OF_STACK_RESERVE: u64 = MAGIC + 72;
    const MAGIC_OF_64_BITS: u16 = 0x20b;

    let file = OpenOptions::new().read(true).write(true).open(executable)?;
    let (mut header, mut magic) = ([0; 4], [0; 2]);
    file.seek_read(&mut header, HEADER_POINTER)?;
    let header = u64::from(u32::from_le_bytes(header));
    file.seek_read(&mut magic, header + MAGIC)?;
    // Every thread reserves this much, and a 32-bit program has little address space.
    let size: u32 = if u16::from_le_bytes(magic) == MAGIC_OF_64_BITS { 1 << 30 } else { 1 << 28 };
    file.seek_write(&size.to_le_bytes(), header + SIZE_OF_STACK_RESERVE).map(drop)
}

pub(crate) fn total_memory() -> Option<u64> {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut memory = MEMORYSTATUSEX { dwLength: size, ..Default::default() };
    // SAFETY: `memory` is live, and says how long it is.
    check(unsafe { GlobalMemoryStatusEx(&mut memory) }).ok().map(|()| memory.ullTotalPhys)
}

pub(crate) fn describe(exit: Exit) -> Crash {
    let (Exit::Code(code) | Exit::Signal(code)) = exit;
    let (name, kind) = match code {
        status::STATUS_ACCESS_VIOLATION => ("access violation", CrashKind::MemoryFault),
        status::STATUS_STACK_OVERFLOW => ("stack overflow", CrashKind::StackOverflow),
        status::STATUS_HEAP_CORRUPTION => ("damaged heap", CrashKind::MemoryFault),
        // `abort` ends a program with this code too.
        status::STATUS_STACK_BUFFER_OVERRUN => ("aborted", CrashKind::Other),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => ("division by zero", CrashKind::Other),
        status::STATUS_INTEGER_OVERFLOW => ("integer overflow", CrashKind::Other),
        status::STATUS_ILLEGAL_INSTRUCTION => ("illegal instruction", CrashKind::Other),
        status::STATUS_BREAKPOINT => ("trap", CrashKind::Other),
        status::STATUS_DLL_NOT_FOUND => ("missing DLL", CrashKind::Other),
        status::STATUS_ENTRYPOINT_NOT_FOUND => ("wrong version of a DLL", CrashKind::Other),
        ..-0xffff => ("exception", CrashKind::Other),
        _ => return Crash { how: format!("exit code {code}"), kind: CrashKind::Other },
    };
    Crash { how: format!("{name}, {code:#010x}"), kind }
}

/// Runs jobs, one after another.
#[derive(Debug)]
pub(crate) struct Launcher {
    folder: PathBuf,
}

struct Chunk {
    stream: Stream,
    bytes: Vec<u8>,
}

impl Launcher {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        let no_dialogs = debug::SEM_FAILCRITICALERRORS | debug::SEM_NOGPFAULTERRORBOX;
        // SAFETY: the calls only read and set flags, which our children inherit.
        unsafe { debug::SetErrorMode(debug::GetErrorMode() | no_dialogs) };
        Ok(Self { folder: folder.into() })
    }

    /// Returns when every process of the job has ended.
    pub(crate) fn run(
        &mut self,
        job: &Job,
        input: &[u8],
        listener: Listener<'_>,
    ) -> Result<Report, Failure> {
        let mut stdin = self.input_file(input).map_err(Failure::Input)?;
        let mut tree = Tree::start(job, stdin.try_clone().map_err(Failure::Input)?)?;
        let chunks = tree.read_output().map_err(Failure::Watch)?;
        let mut meter = Meter::start(job.allowance);

        let mut is_wanted = true;
        while is_wanted && meter.exceeded().is_none() && !tree.has_first_ended(Duration::ZERO) {
            match chunks.recv_timeout(meter.until_next_sample()) {
                Ok(Chunk { stream, bytes }) => {
                    is_wanted &= listener(Event::Printed(stream, &bytes)).is_continue();
                }
                Err(RecvTimeoutError::Timeout) => {}
                // Its output closes a moment before it ends.
                Err(RecvTimeoutError::Disconnected) => {
                    tree.has_first_ended(meter.until_next_sample());
                }
            }
            if meter.until_next_sample().is_zero() {
                let sample = tree.sample();
                meter.record(&sample);
                is_wanted &= listener(Event::Tick(sample.usage.memory)).is_continue();
            }
        }

        let (exit, total) = tree.end().map_err(Failure::Watch)?;
        while let Ok(Chunk { stream, bytes }) = chunks.recv_timeout(PATIENCE) {
            let _ = listener(Event::Printed(stream, &bytes));
        }
        Ok(meter.finish(exit, total, stdin.stream_position().ok() != Some(0)))
    }

    fn input_file(&self, input: &[u8]) -> io::Result<File> {
        let mut file = tempfile::tempfile_in(&self.folder)?;
        file.write_all(input)?;
        file.rewind()?;
        Ok(file)
    }
}

/// The processes of one job. Dropping it ends them.
struct Tree {
    object: JobObject,
    first: Child,
    /// The job's processor time at the last sample, and when it last grew.
    cpu_time: Duration,
    last_progress: Instant,
    /// The machine's idle time at the last sample.
    machine_idle: u64,
}

impl Tree {
    fn start(job: &Job, stdin: File) -> Result<Self, Failure> {
        let object = JobObject::new().map_err(Failure::Watch)?;
        let mut command = job.invocation.to_command();
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        // It must start no child before it is in the job. In a new group, it gets no Ctrl-C.
        command.creation_flags(threading::CREATE_SUSPENDED | threading::CREATE_NEW_PROCESS_GROUP);
        let mut first = command.spawn().map_err(Failure::Start)?;
        if let Err(error) = object.adopt_and_resume(&first) {
            let _ = first.kill();
            return Err(Failure::Watch(error));
        }
        let (cpu_time, last_progress) = (Duration::ZERO, Instant::now());
        Ok(Self { object, first, cpu_time, last_progress, machine_idle: machine_idle() })
    }

    /// A pipe cannot be polled here, so each gets a thread.
    fn read_output(&mut self) -> io::Result<Receiver<Chunk>> {
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(self.first.stdout.take(), Stream::Stdout, sender.clone())?;
        forward(self.first.stderr.take(), Stream::Stderr, sender)?;
        Ok(chunks)
    }

    fn has_first_ended(&self, patience: Duration) -> bool {
        let milliseconds = patience.as_micros().div_ceil(1000) as u32;
        // SAFETY: `first` keeps the handle open.
        let waited =
            unsafe { threading::WaitForSingleObject(self.first.as_raw_handle(), milliseconds) };
        waited != status::WAIT_TIMEOUT
    }

    fn sample(&mut self) -> Sample {
        let (cpu_time, idle) = (self.object.cpu_time(), machine_idle());
        if cpu_time > self.cpu_time {
            (self.cpu_time, self.last_progress) = (cpu_time, Instant::now());
        }
        // Windows does not tell cheaply who waits for a processor. Nobody did if one was free,
        // and a program that did would have had a turn before long.
        let is_machine_full = idle == self.machine_idle;
        self.machine_idle = idle;
        let is_runnable = is_machine_full && self.last_progress.elapsed() < LONGEST_STARVATION;
        Sample { usage: Usage { cpu_time, memory: self.object.memory(), stack: 0 }, is_runnable }
    }

    /// Ends every process. Gives the exit of the first, and the system's account of them all.
    fn end(mut self) -> io::Result<(Exit, Usage)> {
        self.object.terminate()?;
        let exit = Exit::Code(self.first.wait()?.code().unwrap_or(1));
        let deadline = Instant::now() + PATIENCE;
        while self.object.account().ActiveProcesses > 0 && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let memory = memory_of(&self.first).PeakWorkingSetSize as u64;
        Ok((exit, Usage { cpu_time: self.object.cpu_time(), memory, stack: 0 }))
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let read_all = move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send(Chunk { stream, bytes: buffer[..count].into() }).is_ok()
        {}
    };
    thread::Builder::new().spawn(read_all).map(drop)
}

struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_LISTED],
}

impl JobObject {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null. The handle is new, so nothing else owns it.
        let object = Self(unsafe { owned(jobs::CreateJobObjectW(ptr::null(), ptr::null())) }?);
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag ends a crashed process without a dialog.
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` is the type of this class, with this size.
        check(unsafe {
            let limits = (&raw const limits).cast();
            jobs::SetInformationJobObject(object.0.as_raw_handle(), class, limits, size)
        })?;
        Ok(object)
    }

    fn adopt_and_resume(&self, child: &Child) -> io::Result<()> {
        let (object, process) = (self.0.as_raw_handle(), child.as_raw_handle());
        // SAFETY: both handles are open.
        check(unsafe { jobs::AssignProcessToJobObject(object, process) })?;
        // SAFETY: the handle is open.
        let is_resumed = unsafe { NtResumeProcess(process) } >= 0;
        if is_resumed { Ok(()) } else { Err(io::Error::other("it cannot be resumed")) }
    }

    fn terminate(&self) -> io::Result<()> {
        // SAFETY: the handle is open.
        check(unsafe { jobs::TerminateJobObject(self.0.as_raw_handle(), 1) })
    }

    /// Includes the processes that have ended.
    fn cpu_time(&self) -> Duration {
        let account = self.account();
        Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64)
    }

    /// The job's own figure is of memory that was asked for, also if it was never touched.
    fn memory(&self) -> u64 {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MAX_LISTED] };
        // SAFETY: `ProcessList` has the layout of this class.
        unsafe { self.query(jobs::JobObjectBasicProcessIdList, &mut list) };
        let processes = list.ids.iter().take(list.listed as usize).filter_map(|&id| {
            let rights = threading::PROCESS_QUERY_LIMITED_INFORMATION;
            // SAFETY: the handle is new, so nothing else owns it.
            unsafe { owned(threading::OpenProcess(rights, 0, id as u32)) }.ok()
        });
        processes.map(|process| memory_of(&process).WorkingSetSize as u64).sum()
    }

    fn account(&self) -> jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut account = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: `account` is the type of this class.
        unsafe { self.query(jobs::JobObjectBasicAccountingInformation, &mut account) };
        account
    }

    /// Fills in `answer`, as far as the system can.
    ///
    /// # Safety
    ///
    /// `T` must have the layout that Windows documents for `class`.
    unsafe fn query<T>(&self, class: jobs::JOBOBJECTINFOCLASS, answer: &mut T) {
        let (object, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and the call writes at most `size` bytes of a valid `T`.
        unsafe {
            let answer = ptr::from_mut(answer).cast();
            jobs::QueryInformationJobObject(object, class, answer, size, ptr::null_mut());
        }
    }
}

/// All zeros if the system does not tell.
fn memory_of(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the call writes at most `size` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// The time that all processors together have been idle.
fn machine_idle() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: `idle` is live, and the other two may be null.
    unsafe { threading::GetSystemTimes(&mut idle, ptr::null_mut(), ptr::null_mut()) };
    u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime)
}

/// # Safety
///
/// `handle` must be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: it is not null, and the caller promises the rest.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(is_success: c_int) -> io::Result<()> {
    if is_success != 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
