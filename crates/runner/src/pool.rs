//! Several runs at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

use gridsolve_judge::{Outcome, Request};

use crate::memory::Budget;
use crate::{Error, Interrupts, Program};

/// Runs of programs, each on a thread of its own. Dropping it ends them all.
#[derive(Debug)]
pub struct Pool<'scope, 'env> {
    shared: Arc<Shared<'env>>,
    scope: &'scope Scope<'scope, 'env>,
    in_flight: Vec<Arc<Ticket>>,
    sender: Sender<Done>,
    done: Receiver<Done>,
}

/// What the threads of a pool have in common.
#[derive(Debug)]
struct Shared<'a> {
    interrupts: &'a Interrupts,
    budget: Budget,
    /// Held by the one run that may use memory outside the budget.
    large_turn: Mutex<()>,
}

#[derive(Debug)]
struct Ticket {
    id: usize,
    is_cancelled: AtomicBool,
}

struct Done {
    ticket: Arc<Ticket>,
    outcome: Result<Outcome, Error>,
}

impl<'env> Pool<'_, 'env> {
    /// Gives `work` a pool. When `work` returns, ends the runs that are left.
    pub fn with<T>(interrupts: &'env Interrupts, work: impl FnOnce(&mut Pool<'_, 'env>) -> T) -> T {
        let budget = Budget::for_this_machine();
        let shared = Arc::new(Shared { interrupts, budget, large_turn: Mutex::new(()) });
        let (sender, done) = mpsc::channel();
        thread::scope(|scope| {
            work(&mut Pool { shared, scope, in_flight: Vec::new(), sender, done })
        })
    }

    /// Starts a run, which [`wait`](Self::wait) will give under `id`.
    pub fn start(&mut self, id: usize, program: Arc<Program>, request: Request) {
        let ticket = Arc::new(Ticket { id, is_cancelled: AtomicBool::new(false) });
        self.in_flight.push(Arc::clone(&ticket));
        let (shared, sender, its_ticket) =
            (Arc::clone(&self.shared), self.sender.clone(), Arc::clone(&ticket));
        let thread = thread::Builder::new().spawn_scoped(self.scope, move || {
            let outcome = shared.run(&program, &its_ticket, &request);
            // If the pool is gone, nobody wants the outcome.
            let _ = sender.send(Done { ticket: its_ticket, outcome });
        });
        if let Err(error) = thread {
            let outcome = Err(Error::io("cannot start a thread", &error));
            let _ = self.sender.send(Done { ticket, outcome });
        }
    }

    /// Ends a run early. [`wait`](Self::wait) still gives it, with an ending that means nothing.
    pub fn cancel(&mut self, id: usize) {
        for ticket in self.in_flight.iter().filter(|ticket| ticket.id == id) {
            ticket.is_cancelled.store(true, Relaxed);
        }
    }

    /// Waits until every process of some run has ended, and gives that run's id. With it comes its outcome, or
    /// why its program could not be started.
    ///
    /// # Errors
    ///
    /// If a signal asked us to stop, or no run is in flight.
    pub fn wait(&mut self) -> Result<(usize, Result<Outcome, Error>), Error> {
        let done = if self.in_flight.is_empty() { None } else { self.done.recv().ok() };
        let Done { ticket, outcome } = done.ok_or_else(|| Error::new("no run is in flight"))?;
        self.in_flight.retain(|other| !Arc::ptr_eq(other, &ticket));
        self.shared.interrupts.check()?;
        Ok((ticket.id, outcome))
    }
}

impl Drop for Pool<'_, '_> {
    fn drop(&mut self) {
        for ticket in &self.in_flight {
            ticket.is_cancelled.store(true, Relaxed);
        }
    }
}

impl Shared<'_> {
    fn run(&self, program: &Program, ticket: &Ticket, request: &Request) -> Result<Outcome, Error> {
        let is_unwanted = || ticket.is_cancelled.load(Relaxed) || self.interrupts.check().is_err();
        let (mut share, mut has_made_room) = (self.budget.join(), false);
        let outcome = program.run(request, |memory| {
            has_made_room |= share.is_too_large_at(memory);
            has_made_room || is_unwanted()
        })?;
        drop(share);
        if !has_made_room {
            return Ok(outcome);
        }
        // Its neighbours must not decide its verdict, so it starts again when its turn comes.
        let _turn = self.large_turn.lock();
        if is_unwanted() { Ok(outcome) } else { program.run(request, |_| is_unwanted()) }
    }
}
