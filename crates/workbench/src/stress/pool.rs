//! Running the program on all cores, with the result that one core would give.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{io, thread};

use super::trial::{Program, Trial};
use crate::generate::{Draft, Generate};

/// A run that did not fail.
pub(super) struct Pass {
    pub(super) index: usize,
    pub(super) fingerprint: u64,
    pub(super) cells: usize,
    pub(super) elapsed: Duration,
}

impl Pass {
    pub(super) fn of(index: usize, trial: &Trial) -> Self {
        Self {
            index,
            fingerprint: fingerprint(&trial.drafts),
            cells: trial.cells(),
            elapsed: trial.outcome.elapsed,
        }
    }
}

/// The runs up to the first that failed.
pub(super) struct Scan {
    pub(super) passes: Vec<Pass>,
    pub(super) failed: Option<(usize, Trial)>,
}

pub(super) fn fingerprint(drafts: &[Draft]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(drafts)
}

pub(super) struct Pool<'a, P> {
    program: &'a Program<'a>,
    threads: usize,
    puzzle: PhantomData<fn(P)>,
}

impl<'a, P: Generate> Pool<'a, P> {
    pub(super) fn new(program: &'a Program<'a>, threads: usize) -> Self {
        Self { program, threads, puzzle: PhantomData }
    }

    /// Runs the input of `trial` again, with nothing else running.
    pub(super) fn repeat(&self, trial: &Trial, limit: Duration) -> io::Result<Trial> {
        Trial::run::<P>(self.program, trial.drafts.clone(), limit)
    }

    /// Runs the inputs that `make` gives for `indices`, until one fails.
    ///
    /// Threads run ahead, but whatever they did after the failure with the lowest index is forgotten.
    pub(super) fn scan(
        &self,
        indices: Range<usize>,
        limit: Duration,
        make: impl Fn(usize) -> Option<Vec<Draft>> + Sync,
    ) -> io::Result<Scan> {
        let (next, end) = (AtomicUsize::new(indices.start), AtomicUsize::new(indices.end));
        let work = || {
            let mut passes = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) {
                    return Ok(Scan { passes, failed: None });
                }
                let Some(drafts) = make(index) else { continue };
                let trial = Trial::run::<P>(self.program, drafts, limit)
                    .inspect_err(|_| end.store(0, Relaxed))?;
                if trial.failure().is_some() {
                    end.fetch_min(index, Relaxed);
                    return Ok(Scan { passes, failed: Some((index, trial)) });
                }
                passes.push(Pass::of(index, &trial));
            }
        };
        let scans: io::Result<Vec<Scan>> = thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..self.threads.min(indices.len())).map(|_| scope.spawn(work)).collect();
            let joined =
                helpers.into_iter().map(|helper| helper.join().expect("a worker does not panic"));
            [work()].into_iter().chain(joined).collect()
        });

        let (end, mut whole) = (end.into_inner(), Scan { passes: Vec::new(), failed: None });
        for Scan { passes, failed } in scans? {
            whole.passes.extend(passes.into_iter().filter(|pass| pass.index < end));
            whole.failed = whole.failed.or(failed.filter(|&(index, _)| index == end));
        }
        Ok(whole)
    }
}
