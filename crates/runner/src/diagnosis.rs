//! From what was measured and printed to how a run ended.

use gridsolve_judge::language::{Runtime, Symptom};
use gridsolve_judge::{CrashKind, Ending, Outcome};

use crate::job::{Account, Allowance, Exit, Limit, MIB};
use crate::os;
use crate::workspace::Finished;

/// A program that has printed this much more than its input when its time is up has endless
/// output, not a hang.
const ENDLESS_AT_THE_LIMIT: usize = 4096;

/// A stack this deep is the likely cause of a failure, even if there was room for more.
const HUGE_STACK: u64 = 128 * MIB;

pub(crate) fn outcome(
    finished: Finished,
    allowance: &Allowance,
    runtime: Runtime,
    input_len: usize,
) -> Outcome {
    let Finished { account, output } = finished;
    let crash = (account.exit != Exit::Code(0)).then(|| os::describe(account.exit));
    let stderr = String::from_utf8_lossy(&output.stderr);
    let has_failed = crash.is_some() || Symptom::DeadThread.is_in(&stderr);
    let says = |symptom: Symptom| has_failed && symptom.is_in(&stderr);
    let kind = crash.as_ref().map_or(CrashKind::Other, |crash| crash.kind);
    let is_printing_on = crash.is_some() && output.stdout.len() > ENDLESS_AT_THE_LIMIT + input_len;

    let ending = match (account.exceeded, crash) {
        _ if output.is_stdout_cut => Ending::TooMuchOutput,
        (Some(Limit::Memory), _) => Ending::OutOfMemory,
        _ if says(Symptom::OutOfMemory) => Ending::OutOfMemory,
        (Some(_), _) if is_printing_on => Ending::TooMuchOutput,
        (Some(Limit::CpuTime), _) => Ending::OutOfTime,
        (Some(Limit::IdleTime), _) => Ending::Idle,
        (None, Some(crash)) => Ending::Crashed(crash),
        (None, None) => Ending::Exited,
    };
    // The JVM runs `main` on a thread. Other programs' heaps can look like a thread's stack.
    let has_filled_jvm_stack = runtime == Runtime::Jvm && account.thread_stack >= HUGE_STACK;
    let stack_overflow = says(Symptom::FullStack)
        || says(Symptom::RecursionLimit)
        || has_filled_jvm_stack
        || has_filled_stack(&account, kind, allowance);
    Outcome {
        ending,
        exit_code: if let Exit::Code(code) = account.exit { Some(code) } else { None },
        stdout: output.stdout,
        stderr: output.stderr,
        cpu_time: account.peak.cpu_time,
        memory: account.peak.memory,
        memory_limit: Some(allowance.memory),
        left_input_unread: !account.has_read_input,
        stack_overflow,
        ..Outcome::default()
    }
}

/// Native code has no words for a full stack: it faults, or exceeds a limit on the way there.
fn has_filled_stack(account: &Account, kind: CrashKind, allowance: &Allowance) -> bool {
    let room = allowance.stack.unwrap_or(os::USUAL_STACK).min(allowance.memory);
    let was_seen_deep = account.peak.stack >= (room / 2).min(HUGE_STACK);
    match kind {
        CrashKind::FullStack => true,
        CrashKind::MemoryFault => {
            was_seen_deep || (room >= HUGE_STACK && account.peak.memory >= room)
        }
        CrashKind::Other => {
            was_seen_deep && matches!(account.exceeded, Some(Limit::Memory | Limit::CpuTime))
        }
    }
}
