//! How a test asks for runs of the program, without running or waiting for anything itself.
//!
//! The test is an `async fn`, so it reads from top to bottom and stops wherever it needs an outcome.
//! There is no runtime: [`Session::step`] polls it once. This is the *sans-I/O* pattern, and it lets a
//! thread pool and a browser drive the same code.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::Outcome;

/// Tells the runs of one session apart.
pub type RunId = usize;

/// A run that a session asks for.
#[derive(Debug)]
pub struct Request {
    /// What to [`tell`](Session::tell) its outcome under.
    pub id: RunId,
    /// The program's standard input.
    pub input: Vec<u8>,
    /// When to stop it.
    pub time_limit: Duration,
}

/// What a session needs next.
#[derive(Debug)]
pub enum Step<T> {
    /// Start this run. There is no need to wait for it before the next step.
    Start(Request),
    /// Tell the outcome of any run that was started.
    Wait,
    /// Nothing more: this is the result.
    Done(T),
}

/// Where a stress test has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// No input has failed yet.
    Searching {
        /// The inputs that were started.
        tried: usize,
        /// The inputs in all.
        total: usize,
    },
    /// An input has failed.
    Shrinking {
        /// The size of the smallest one so far.
        cells: usize,
    },
}

/// A test under way, with a result of type `T`.
pub struct Session<T> {
    test: Pin<Box<dyn Future<Output = T>>>,
    program: Program,
}

impl<T> Session<T> {
    pub(super) fn new<F: Future<Output = T> + 'static>(
        jobs: usize,
        test: impl FnOnce(Program) -> F,
    ) -> Self {
        let program = Program { jobs: jobs.max(1), mailbox: Rc::default() };
        Self { test: Box::pin(test(program.clone())), program }
    }

    /// Goes on as far as the outcomes so far allow. It must not be called after [`Step::Done`].
    pub fn step(&mut self) -> Step<T> {
        if self.program.mailbox.borrow().requests.is_empty()
            && let Poll::Ready(result) =
                self.test.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            return Step::Done(result);
        }
        self.program.mailbox.borrow_mut().requests.pop_front().map_or(Step::Wait, Step::Start)
    }

    /// Gives the `outcome` of a run. Outcomes may come in any order.
    pub fn tell(&mut self, id: RunId, outcome: Outcome) {
        self.program.mailbox.borrow_mut().outcomes.insert(id, outcome);
    }

    /// Where it has got to.
    pub fn progress(&self) -> Option<Progress> {
        self.program.mailbox.borrow().progress
    }

    /// Drives it to the end, one run at a time.
    pub fn finish_with(mut self, mut run: impl FnMut(&Request) -> Outcome) -> T {
        loop {
            match self.step() {
                Step::Start(request) => self.tell(request.id, run(&request)),
                Step::Wait => unreachable!("every run was answered"),
                Step::Done(result) => return result,
            }
        }
    }
}

impl<T> fmt::Debug for Session<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

/// The program, as the test sees it from inside a session.
#[derive(Clone)]
pub(super) struct Program {
    /// How many runs may go on at once.
    pub(super) jobs: usize,
    mailbox: Rc<RefCell<Mailbox>>,
}

#[derive(Default)]
struct Mailbox {
    runs: usize,
    requests: VecDeque<Request>,
    outcomes: HashMap<RunId, Outcome>,
    progress: Option<Progress>,
}

impl Program {
    pub(super) fn start(&self, input: Vec<u8>, time_limit: Duration) -> RunId {
        let mut mailbox = self.mailbox.borrow_mut();
        let id = mailbox.runs;
        mailbox.runs += 1;
        mailbox.requests.push_back(Request { id, input, time_limit });
        id
    }

    pub(super) async fn outcome(&self, id: RunId) -> Outcome {
        let take = || self.mailbox.borrow_mut().outcomes.remove(&id);
        poll_fn(|_| take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub(super) fn report(&self, progress: Progress) {
        self.mailbox.borrow_mut().progress = Some(progress);
    }
}
