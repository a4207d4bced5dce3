//! Giving the workbench the runs that it asks for. The two crates know nothing of each other, so their
//! types are translated here.

use gridsolve_runner::{self as runner, Interrupts, Pool, Program};
use gridsolve_workbench::Diagnostic;
use gridsolve_workbench::judge::{
    Ending, Limits, Outcome, SanitizerFinding, Session, SourceLine, Step,
};

use crate::console::Error;
use crate::progress::ProgressBar;

pub(crate) fn watch_interrupts() -> Result<Interrupts, Error> {
    Ok(Interrupts::watch().map_err(|error| Diagnostic::cannot("watch for", "Ctrl-C", &error))?)
}

/// Drives `session` to its end with runs of `program`.
pub(crate) fn drive<T>(
    session: &mut Session<T>,
    program: &Program,
    interrupts: &Interrupts,
) -> Result<T, runner::Error> {
    let mut bar = ProgressBar::on_terminal();
    Pool::with(program, interrupts, |pool| {
        loop {
            match session.step() {
                Step::Start(run) => pool.start(run.id, run.input, for_runner(run.limits)),
                Step::Cancel(id) => pool.cancel(id),
                Step::Wait => {
                    session.progress().into_iter().for_each(|progress| bar.show(progress));
                    let (id, outcome) = pool.wait()?;
                    if let Some(error) = program.start_failure(&outcome) {
                        return Err(error);
                    }
                    session.tell(id, for_workbench(outcome));
                }
                Step::Done(result) => return Ok(result),
            }
        }
    })
}

fn for_runner(Limits { time, idle_time, memory, stack, .. }: Limits) -> runner::Limits {
    runner::Limits { cpu_time: time, idle_time, memory, stack }
}

fn for_workbench(outcome: runner::Outcome) -> Outcome {
    let runner::Outcome { stdout, stderr, cpu_time, memory, stack_overflow, .. } = outcome;
    let ending = match outcome.ending {
        runner::Ending::Exited => Ending::Exited,
        runner::Ending::Crashed { how, is_memory_fault } => {
            Ending::Crashed { how, is_memory_fault }
        }
        runner::Ending::OutOfTime => Ending::OutOfTime,
        runner::Ending::Idle => Ending::Idle,
        runner::Ending::OutOfMemory => Ending::OutOfMemory,
        runner::Ending::TooMuchOutput => Ending::TooMuchOutput,
    };
    let line = |runner::SourceLine { file, number, text }| SourceLine { file, number, text };
    let sanitizer = outcome
        .sanitizer
        .map(|found| SanitizerFinding { what: found.what, line: found.line.map(line) });
    let left_input_unread = !outcome.has_read_input;
    Outcome {
        ending,
        stdout,
        stderr,
        cpu_time,
        memory,
        left_input_unread,
        stack_overflow,
        sanitizer,
    }
}

impl From<runner::Error> for Error {
    fn from(error: runner::Error) -> Self {
        match error {
            runner::Error::Interrupted(signal) => Self::Interrupted(signal),
            runner::Error::Compile { messages } => {
                Diagnostic::error("the program does not compile").quoting(messages).into()
            }
            runner::Error::Other { message, hints, details } => {
                Diagnostic::error(message).quoting(details).hints(hints).into()
            }
        }
    }
}
