//! From what was measured and printed to how a run ended.

use crate::job::{Exit, Limit, Report};
use crate::limits::Allowance;
use crate::memory::MIB;
use crate::workspace::Finished;
use crate::{Ending, Outcome, Runtime, os};

/// A program that has printed this much more than its input when its time is up has endless
/// output, not a hang.
const ENDLESS_AT_THE_LIMIT: usize = 4096;

/// A stack this deep is the likely cause of a failure, even if there was room for more.
const HUGE_STACK: u64 = 128 * MIB;

/// What each language says when it is refused memory.
const OUT_OF_MEMORY: &[&str] = &[
    "std::bad_alloc",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "Fatal JavaScript out of memory",
    "RangeError: Array buffer allocation failed",
    "memory allocation of ",
];

/// What each language says when its calls go too deep.
const STACK_OVERFLOW: &[&str] = &[
    "AddressSanitizer: stack-overflow",
    "RecursionError",
    "java.lang.StackOverflowError",
    "Maximum call stack size exceeded",
    "has overflowed its stack",
];

/// A crash, as the system tells it.
pub(crate) struct Crash {
    pub(crate) how: String,
    pub(crate) kind: CrashKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CrashKind {
    MemoryFault,
    #[cfg_attr(unix, expect(dead_code, reason = "only Windows tells it from a memory fault"))]
    StackOverflow,
    Other,
}

pub(crate) fn outcome(
    finished: Finished,
    allowance: &Allowance,
    runtime: Runtime,
    input_len: usize,
) -> Outcome {
    let Finished { report, output } = finished;
    let crash = (report.exit != Exit::Code(0)).then(|| os::describe(report.exit));
    let stderr = String::from_utf8_lossy(&output.stderr);
    // In Java and Python, a thread can die and leave the exit code at 0.
    let has_failed = crash.is_some() || stderr.contains("Exception in thread ");
    let says = |phrases: &[&str]| has_failed && phrases.iter().any(|it| stderr.contains(it));
    let kind = crash.as_ref().map_or(CrashKind::Other, |crash| crash.kind);
    let is_printing_on = crash.is_some() && output.stdout.len() > ENDLESS_AT_THE_LIMIT + input_len;

    let ending = match (report.exceeded, crash) {
        _ if output.is_stdout_cut => Ending::TooMuchOutput,
        (Some(Limit::Memory), _) => Ending::OutOfMemory,
        _ if says(OUT_OF_MEMORY) => Ending::OutOfMemory,
        (Some(_), _) if is_printing_on => Ending::TooMuchOutput,
        (Some(Limit::CpuTime), _) => Ending::OutOfTime,
        (Some(Limit::IdleTime), _) => Ending::Idle,
        (None, Some(Crash { how, kind })) => {
            Ending::Crashed { how, is_memory_fault: kind != CrashKind::Other }
        }
        (None, None) => Ending::Exited,
    };
    // The JVM runs `main` on a thread. Other programs' heaps can look like a thread's stack.
    let has_filled_jvm_stack = runtime == Runtime::Jvm && report.thread_stack >= HUGE_STACK;
    let stack_overflow =
        says(STACK_OVERFLOW) || has_filled_jvm_stack || has_filled_stack(&report, kind, allowance);
    Outcome {
        ending,
        exit_code: if let Exit::Code(code) = report.exit { Some(code) } else { None },
        stdout: output.stdout,
        stderr: output.stderr,
        cpu_time: report.peak.cpu_time,
        memory: report.peak.memory,
        memory_limit: allowance.memory,
        has_read_input: report.has_read_input,
        sanitizer: None,
        stack_overflow,
    }
}

/// Native code has no words for a full stack: it faults, or exceeds a limit on the way there.
fn has_filled_stack(report: &Report, kind: CrashKind, allowance: &Allowance) -> bool {
    let room = allowance.stack.unwrap_or(os::USUAL_STACK).min(allowance.memory);
    let was_seen_deep = report.peak.stack >= (room / 2).min(HUGE_STACK);
    match kind {
        CrashKind::StackOverflow => true,
        CrashKind::MemoryFault => {
            was_seen_deep || (room >= HUGE_STACK && report.peak.memory >= room)
        }
        CrashKind::Other => {
            was_seen_deep && matches!(report.exceeded, Some(Limit::Memory | Limit::CpuTime))
        }
    }
}
