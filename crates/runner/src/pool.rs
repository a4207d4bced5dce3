//! Several runs at once.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

use crate::{Outcome, Program};

type Finished = (usize, io::Result<Outcome>);

/// Runs of one program, each on a thread of its own.
#[derive(Debug)]
pub struct Pool<'scope, 'env> {
    program: &'env Program,
    scope: &'scope Scope<'scope, 'env>,
    sender: Sender<Finished>,
    finished: Receiver<Finished>,
}

impl<'env> Pool<'_, 'env> {
    /// Gives `work` a pool for `program`, and returns when every run has ended.
    pub fn with<T>(program: &'env Program, work: impl FnOnce(&Pool<'_, 'env>) -> T) -> T {
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| work(&Pool { program, scope, sender, finished }))
    }

    /// Starts a run, which [`wait`](Self::wait) will give under `id`.
    pub fn start(&self, id: usize, input: Vec<u8>, time_limit: Duration) {
        let (program, sender) = (self.program, self.sender.clone());
        self.scope.spawn(move || sender.send((id, program.run(&input, time_limit))));
    }

    /// Waits for any run to end, and gives its id and outcome.
    ///
    /// # Errors
    ///
    /// If the program could not be started, or a signal asked us to stop.
    pub fn wait(&self) -> io::Result<(usize, Outcome)> {
        let (id, outcome) = self.finished.recv().expect("the pool holds a sender");
        Ok((id, outcome?))
    }
}
