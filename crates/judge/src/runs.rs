//! Asking for runs from inside a [`Session`](crate::Session).

use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::task::Poll;

use crate::{Limits, Outcome, Progress, Result};

/// Tells the runs of one session apart.
pub type RunId = usize;

/// Which program a run is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The one that is judged.
    Solution,
    /// The same, built with checks that show the cause of a failure: a sanitizer, or a low limit on
    /// recursion. Where there is no such build, the run is told as [`NotRun`](crate::Ending::NotRun).
    Checked,
    /// The same Python program, run by PyPy. Without that, the run is told as not run too.
    OnPyPy,
    /// One of the problem's own, such as its reference, by the number that the problem gives it.
    Own(usize),
}

/// A run that a session asks for.
#[derive(Clone, Debug)]
pub struct Request {
    /// The program.
    pub role: Role,
    /// Its standard input.
    pub input: Vec<u8>,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// The names and contents of files in the folder where it runs.
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// When to stop it.
    pub limits: Limits,
    /// The size of all its cases, or 0 if that does not matter.
    pub size: usize,
    /// Whether each of its cases is too small to be slow, or to fill a stack.
    pub has_small_cases: bool,
}

impl Request {
    /// A run with nothing but standard input.
    pub fn of(role: Role, input: &[u8], limits: Limits) -> Self {
        let (input, arguments, files) = (input.to_vec(), Vec::new(), Vec::new());
        Self { role, input, arguments, files, limits, size: 0, has_small_cases: false }
    }
}

/// A session's way to have programs run.
#[derive(Clone, Debug, Default)]
pub struct Runs(pub(crate) Rc<RefCell<Mailbox>>);

#[derive(Debug, Default)]
pub(crate) struct Mailbox {
    next_id: RunId,
    pub(crate) orders: VecDeque<Order>,
    outcomes: Vec<(RunId, Outcome)>,
    /// Runs that are no longer wanted, but have not ended yet.
    cancelled: Vec<RunId>,
    pub(crate) progress: Option<Progress>,
    /// Inputs that the judged program is not to be run on.
    withheld: Vec<Vec<u8>>,
}

#[derive(Debug)]
pub(crate) enum Order {
    Start(RunId, Request),
    Cancel(RunId),
}

impl Mailbox {
    pub(crate) fn deliver(&mut self, id: RunId, outcome: Outcome) {
        match self.cancelled.iter().position(|&cancelled| cancelled == id) {
            Some(index) => drop(self.cancelled.swap_remove(index)),
            None => self.outcomes.push((id, outcome)),
        }
    }

    fn collect(&mut self, id: RunId) -> Option<Outcome> {
        let index = self.outcomes.iter().position(|&(told, _)| told == id)?;
        Some(self.outcomes.swap_remove(index).1)
    }
}

impl Runs {
    /// Runs a program. If the future is dropped, the run is cancelled.
    pub async fn run(&self, request: Request) -> Outcome {
        if !matches!(request.role, Role::Own(_))
            && self.0.borrow().withheld.contains(&request.input)
        {
            return Outcome::not_run();
        }
        // A run that is meant to be alone must not meet one that is still being ended.
        until(|| self.0.borrow().cancelled.is_empty().then_some(())).await;
        let id = self.start(request);
        let mut wanted = Wanted { runs: self, id: Some(id) };
        let outcome = until(|| self.0.borrow_mut().collect(id)).await;
        wanted.id = None;
        outcome
    }

    fn start(&self, request: Request) -> RunId {
        let mailbox = &mut *self.0.borrow_mut();
        mailbox.orders.push_back(Order::Start(mailbox.next_id, request));
        mailbox.next_id += 1;
        mailbox.next_id - 1
    }

    /// Works on up to `jobs` of `tasks` at once, and gives their results to `look` in their order, until
    /// it breaks. Later tasks are then dropped, so the result is that of one at a time.
    pub(crate) async fn in_order<F: Future>(
        jobs: usize,
        mut tasks: impl Iterator<Item = F>,
        mut look: impl FnMut(F::Output) -> ControlFlow<()>,
    ) {
        // Each task, with its result once it has one.
        let mut window = VecDeque::new();
        poll_fn(|context| {
            loop {
                let room = jobs.max(1) - window.len();
                window.extend(tasks.by_ref().take(room).map(|task| (Box::pin(task), None)));
                for (task, result) in window.iter_mut().filter(|(_, result)| result.is_none()) {
                    if let Poll::Ready(output) = task.as_mut().poll(context) {
                        *result = Some(output);
                    }
                }
                let Some((_, first)) = window.front_mut() else { return Poll::Ready(()) };
                let Some(first) = first.take() else { return Poll::Pending };
                window.pop_front();
                if look(first).is_break() {
                    return Poll::Ready(());
                }
            }
        })
        .await;
    }

    /// The results of all `tasks`, of which up to `jobs` are worked on at once.
    ///
    /// # Errors
    ///
    /// The fault of the first task that has one.
    pub async fn all<T>(
        jobs: usize,
        tasks: impl Iterator<Item: Future<Output = Result<T>>>,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        Self::in_order(jobs, tasks, |result| {
            let flow =
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            results.push(result);
            flow
        })
        .await;
        results.into_iter().collect()
    }

    /// From now on, a run of the judged program on one of these `inputs` is told as not run. Gives those
    /// that were withheld until now.
    pub(crate) fn withhold(&self, inputs: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        std::mem::replace(&mut self.0.borrow_mut().withheld, inputs)
    }

    pub(crate) fn report(&self, progress: Progress) {
        self.0.borrow_mut().progress = Some(progress);
    }
}

async fn until<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    poll_fn(|_| poll().map_or(Poll::Pending, Poll::Ready)).await
}

/// Cancels a run that is dropped before its outcome has been collected.
struct Wanted<'a> {
    runs: &'a Runs,
    id: Option<RunId>,
}

impl Drop for Wanted<'_> {
    fn drop(&mut self) {
        let mailbox = &mut *self.runs.0.borrow_mut();
        if let Some(id) = self.id.filter(|&id| mailbox.collect(id).is_none()) {
            mailbox.cancelled.push(id);
            mailbox.orders.push_back(Order::Cancel(id));
        }
    }
}
