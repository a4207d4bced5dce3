//! Giving the workbench the runs that it asks for.

use std::io;

use gridsolve_runner::{self as runner, Pool, Program};
use gridsolve_workbench::stress::{Ending, Outcome, Session, Step};

use crate::progress::ProgressBar;

/// Drives `session` to its end with runs of `program`.
pub(crate) fn drive<T>(mut session: Session<T>, program: &Program) -> io::Result<T> {
    let mut bar = ProgressBar::on_terminal();
    Pool::with(program, |pool| {
        loop {
            match session.step() {
                Step::Start(request) => pool.start(request.id, request.input, request.time_limit),
                Step::Wait => {
                    session.progress().into_iter().for_each(|progress| bar.show(progress));
                    let (id, outcome) = pool.wait()?;
                    session.tell(id, for_workbench(outcome));
                }
                Step::Done(result) => return Ok(result),
            }
        }
    })
}

fn for_workbench(outcome: runner::Outcome) -> Outcome {
    let runner::Outcome { ending, stdout, stderr, elapsed } = outcome;
    let ending = match ending {
        runner::Ending::Exited => Ending::Exited,
        runner::Ending::Crashed(how) => Ending::Crashed(how),
        runner::Ending::TimedOut => Ending::TimedOut,
        runner::Ending::TooMuchOutput => Ending::TooMuchOutput,
    };
    Outcome { ending, stdout, stderr, elapsed }
}
