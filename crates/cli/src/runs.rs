//! Giving the judge the runs that it asks for.

use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::thread;

use gridsolve_judge::{Fault, Outcome, Role, Session, Step};
use gridsolve_runner::{self as runner, Interrupts, Pool, Program};
use gridsolve_workbench::Diagnostic;

use crate::console::{Console, Error};
use crate::counterexample::Shelf;
use crate::progress::ProgressBar;

pub(crate) fn watch_interrupts() -> Result<Interrupts, Error> {
    Ok(Interrupts::watch().map_err(|error| Diagnostic::cannot("watch for", "Ctrl-C", &error))?)
}

/// Builds each of `sources` on a thread of its own.
pub(crate) fn all_at_once<'a, S: Sync, T: Send>(
    sources: &'a [S],
    build: impl Fn(&'a S) -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = sources.iter().map(|source| scope.spawn(|| build(source))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a build does not panic")).collect()
    })
}

/// What sessions are run with.
pub(crate) struct Driver {
    pub(crate) interrupts: Interrupts,
    /// How many runs may go on at once.
    pub(crate) jobs: usize,
    /// The problem's own programs.
    pub(crate) own: Vec<Program>,
    /// Where failing inputs are saved.
    pub(crate) shelf: Shelf,
}

/// Why a session did not come to its end.
pub(crate) enum Stop {
    /// The judged program could not be built or run.
    Solution(runner::Error),
    /// No other program would fare better.
    Problem(Error),
}

impl Driver {
    /// Without a number of `jobs`, there is one for each core.
    pub(crate) fn new(jobs: Option<NonZeroUsize>, shelf: Shelf) -> Result<Self, Error> {
        let jobs =
            jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        Ok(Self { interrupts: watch_interrupts()?, jobs, own: Vec::new(), shelf })
    }

    /// Drives a session that runs only the problem's own programs.
    pub(crate) fn finish<T>(&self, mut session: Session<'_, T>) -> Result<T, Error> {
        Ok(self.drive(&mut session, None)?)
    }

    /// Drives a session that judges `program`. After Ctrl-C or a fault, the error has what there is so far.
    pub(crate) fn judge<T>(
        &self,
        mut session: Session<'_, T>,
        program: &Program,
        console: &Console,
    ) -> Result<T, (Stop, Option<T>)> {
        let result = self.drive(&mut session, Some(program));
        program.notes().iter().for_each(|note| console.tell(&Diagnostic::note(note)));
        result.map_err(|stop| (stop, session.stop()))
    }

    fn drive<T>(
        &self,
        session: &mut Session<'_, T>,
        solution: Option<&Program>,
    ) -> Result<T, Stop> {
        let (mut bar, mut of_solution) = (ProgressBar::on_terminal(), Vec::new());
        let (checked, on_pypy) = (OnceCell::new(), OnceCell::new());
        Pool::with(&self.interrupts, |pool| {
            loop {
                match session.step() {
                    Step::Start(id, request) => {
                        let program = match request.role {
                            Role::Own(index) => Some(&self.own[index]),
                            Role::Checked => {
                                checked.get_or_init(|| solution?.with_checks()).as_ref()
                            }
                            Role::OnPyPy => on_pypy.get_or_init(|| solution?.on_pypy()).as_ref(),
                            Role::Solution => solution.inspect(|_| of_solution.push(id)),
                        };
                        match program {
                            Some(program) => pool.start(id, program, request),
                            None => session.tell(id, Outcome::not_run()),
                        }
                    }
                    Step::Cancel(id) => pool.cancel(id),
                    Step::Wait => {
                        session.progress().into_iter().for_each(|progress| bar.show(progress));
                        let (id, outcome) = pool.wait().map_err(Stop::Solution)?;
                        let ran = solution.filter(|_| of_solution.binary_search(&id).is_ok());
                        if let Some(error) = ran.and_then(|program| program.start_failure(&outcome))
                        {
                            return Err(Stop::Solution(error));
                        }
                        session.tell(id, outcome);
                    }
                    Step::Done(result) => {
                        return result.map_err(|fault| match *fault {
                            Fault { message, details, concerns_one_program: true, .. }
                                if solution.is_some() =>
                            {
                                let hints = vec![
                                    "a checker must exit with 1 on any output that it cannot read"
                                        .into(),
                                ];
                                Stop::Solution(runner::Error::Other { message, hints, details })
                            }
                            fault => Stop::Problem(self.blame(fault).into()),
                        });
                    }
                }
            }
        })
    }

    fn blame(&self, Fault { message, input, details, .. }: Fault) -> Diagnostic {
        let saved = (!input.is_empty()).then(|| match self.shelf.save_fault(&input) {
            Ok(path) => format!("the input is saved as {}", path.display()),
            Err(error) => error.words(),
        });
        Diagnostic::error(message)
            .quoting(details)
            .hint("the problem is at fault, so this is no verdict on any program")
            .hints(saved)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Solution(error) => error.into(),
            Stop::Problem(error) => error,
        }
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
