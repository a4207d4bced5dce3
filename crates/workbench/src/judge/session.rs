//! How a test asks for runs of the program, without running or waiting for anything itself.
//!
//! The test is an `async fn`, so it reads from top to bottom and stops wherever it needs an outcome.
//! There is no runtime: [`Session::step`] polls it once. This is the *sans-I/O* pattern, and it lets a
//! thread pool and a browser drive the same code.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::examiner::are_small;
use super::{Limits, Outcome};
use crate::generate::{Draft, cell_count};

/// Tells the runs of one session apart.
pub type RunId = usize;

/// A run that a session asks for.
#[derive(Debug)]
pub struct Request {
    /// What to [`tell`](Session::tell) its outcome under.
    pub id: RunId,
    /// The program's standard input.
    pub input: Vec<u8>,
    /// The number of cells in all its cases.
    pub cells: usize,
    /// Whether each of its boards is too small to be slow, or to fill a stack.
    pub has_small_boards: bool,
    /// When to stop it.
    pub limits: Limits,
}

/// What a session needs next.
#[derive(Debug)]
pub enum Step<T> {
    /// Start this run. There is no need to wait for it before the next step.
    Start(Request),
    /// This run is no longer needed, and may be ended early. Its outcome must still be told.
    Cancel(RunId),
    /// Tell the outcome of any run that was started.
    Wait,
    /// Nothing more: this is the result.
    Done(T),
}

/// Where a test has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Inputs are being tried.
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
    /// The cause of a failure is being sought.
    Diagnosing,
}

/// A test under way, with a result of type `T`.
pub struct Session<T> {
    test: Pin<Box<dyn Future<Output = T>>>,
    program: Program,
    so_far: Rc<Cell<Option<T>>>,
}

impl<T> Session<T> {
    /// A session for `test`, which gets the program and a place for its result so far.
    pub(crate) fn new<F: Future<Output = T> + 'static>(
        test: impl FnOnce(Program, Rc<Cell<Option<T>>>) -> F,
    ) -> Self {
        let (program, so_far) = (Program::default(), Rc::default());
        Self { test: Box::pin(test(program.clone(), Rc::clone(&so_far))), program, so_far }
    }

    /// Goes on as far as the outcomes so far allow. It must not be called after [`Step::Done`].
    pub fn step(&mut self) -> Step<T> {
        if self.program.0.borrow().orders.is_empty()
            && let Poll::Ready(result) =
                self.test.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            return Step::Done(result);
        }
        match self.program.0.borrow_mut().orders.pop_front() {
            Some(Order::Start(request)) => Step::Start(request),
            Some(Order::Cancel(id)) => Step::Cancel(id),
            None => Step::Wait,
        }
    }

    /// Ends the test early, and gives what it has found so far, if anything.
    pub fn stop(self) -> Option<T> {
        self.so_far.take()
    }

    /// Gives the `outcome` of a run. Outcomes may come in any order.
    pub fn tell(&mut self, id: RunId, outcome: Outcome) {
        self.program.0.borrow_mut().outcomes.insert(id, outcome);
    }

    /// Where it has got to.
    pub fn progress(&self) -> Option<Progress> {
        self.program.0.borrow().progress
    }

    /// Drives it to the end, one run at a time.
    pub fn finish_with(mut self, mut run: impl FnMut(&Request) -> Outcome) -> T {
        loop {
            match self.step() {
                Step::Start(request) => self.tell(request.id, run(&request)),
                Step::Cancel(_) | Step::Wait => {}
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
#[derive(Clone, Default)]
pub(crate) struct Program(Rc<RefCell<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    runs: usize,
    orders: VecDeque<Order>,
    outcomes: HashMap<RunId, Outcome>,
    progress: Option<Progress>,
}

enum Order {
    Start(Request),
    Cancel(RunId),
}

impl Program {
    /// Starts a run on `input`, which is the text of `drafts`.
    pub(crate) fn start(&self, input: Vec<u8>, drafts: &[impl Draft], limits: Limits) -> RunId {
        let (cells, has_small_boards) = (cell_count(drafts), are_small(drafts));
        let mut mailbox = self.0.borrow_mut();
        let id = mailbox.runs;
        mailbox.runs += 1;
        mailbox.orders.push_back(Order::Start(Request {
            id,
            input,
            cells,
            has_small_boards,
            limits,
        }));
        id
    }

    pub(crate) fn cancel(&self, id: RunId) {
        let mut mailbox = self.0.borrow_mut();
        if !mailbox.outcomes.contains_key(&id) {
            mailbox.orders.push_back(Order::Cancel(id));
        }
    }

    pub(crate) async fn outcome(&self, id: RunId) -> Outcome {
        let take = || self.0.borrow_mut().outcomes.remove(&id);
        poll_fn(|_| take().map_or(Poll::Pending, Poll::Ready)).await
    }

    /// How many runs have been started.
    pub(crate) fn runs(&self) -> usize {
        self.0.borrow().runs
    }

    pub(crate) fn report(&self, progress: Progress) {
        self.0.borrow_mut().progress = Some(progress);
    }
}
