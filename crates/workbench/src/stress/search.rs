//! Looking for a failing input, and making sure of it.

use std::io;
use std::time::Duration;

use super::plan::Plan;
use super::pool::{Pass, Pool};
use super::shrink::Shrinker;
use super::{Failure, Program, Stress, Trial};

/// How often a failure is run again to see that it repeats. A time-out is too dear for more than once.
const REPEATS: usize = 3;

/// How a stress test is run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Decides every input.
    pub seed: u64,
    /// How many inputs to try.
    pub tries: usize,
    /// How long one run may take.
    pub time_limit: Duration,
    /// How many runs may go on at once. It changes no result.
    pub threads: usize,
}

/// Where a stress test has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The input with this index, of that many, is being tried.
    Searching(usize, usize),
    /// The smallest failing input so far has this many cells.
    Shrinking(usize),
}

/// What a stress test found.
#[derive(Debug)]
pub enum Finding {
    /// No input failed.
    Nothing(Tally),
    /// This one did.
    Counterexample(Box<Counterexample>),
}

/// The inputs that were passed.
#[derive(Debug, Default)]
pub struct Tally {
    /// Each family, and how many of its inputs were tried.
    pub families: Vec<(&'static str, usize)>,
    /// The slowest run: its time, family and number of cells.
    pub slowest: Option<(Duration, &'static str, usize)>,
    /// How many runs timed out beside others, but not when they were run again alone.
    pub unrepeated_time_outs: usize,
}

/// The smallest failing input that was found.
#[derive(Debug)]
pub struct Counterexample {
    /// The input, and a run that failed on it.
    pub trial: Trial,
    /// The way in which it failed.
    pub failure: Failure,
    /// How many further runs on it failed in that way, and how many there were.
    pub repeats: (usize, usize),
    /// The first input that failed: its number from 1, its family and its number of cells.
    pub origin: (usize, &'static str, usize),
}

/// Tries `program` on generated inputs, and shrinks the first on which it fails.
///
/// # Errors
///
/// Whatever error the program returns.
pub fn search<P: Stress>(
    program: &Program<'_>,
    settings: Settings,
    progress: &(dyn Fn(Progress) + Sync),
) -> io::Result<Finding> {
    let Settings { seed, time_limit, .. } = settings;
    let (pool, plan) = (Pool::<P>::new(program, settings.threads), Plan::new::<P>(settings.tries));
    let (mut passes, mut unrepeated_time_outs) = (Vec::new(), 0);
    while passes.len() < plan.len() {
        let scan = pool.scan(passes.len()..plan.len(), time_limit, |index| {
            progress(Progress::Searching(index, plan.len()));
            Some(plan.step(index).drafts(seed, index))
        })?;
        passes.extend(scan.passes);
        let Some((index, mut trial)) = scan.failed else { break };
        if trial.failure() == Some(Failure::TimeOut) {
            trial = pool.repeat(&trial, time_limit)?;
        }
        let Some(failure) = trial.failure() else {
            unrepeated_time_outs += 1;
            passes.push(Pass::of(index, &trial));
            continue;
        };

        let origin = (index + 1, plan.step(index).family.name, trial.cells());
        let verifier = Verifier { pool: &pool, failure, time_limit };
        let mut repeats =
            if failure == Failure::TimeOut { (1, 1) } else { verifier.repeats(&trial)? };
        if repeats.0 > 0 {
            let limit = shrinking_limit(&trial, &mut passes, time_limit);
            let smaller =
                Shrinker::new(&pool, failure, limit, seed, progress).shrink(trial.clone())?;
            (trial, repeats) = verifier.smallest_that_repeats(smaller)?.unwrap_or((trial, repeats));
        }
        return Ok(Finding::Counterexample(Box::new(Counterexample {
            trial,
            failure,
            repeats,
            origin,
        })));
    }
    Ok(Finding::Nothing(tally(&plan, &passes, unrepeated_time_outs)))
}

/// The time limit while shrinking `trial`. A hang is taken for one at ten times a usual run, so that
/// each step does not cost the `full` limit.
fn shrinking_limit(trial: &Trial, passes: &mut [Pass], full: Duration) -> Duration {
    passes.sort_by_key(|pass| pass.elapsed);
    let usual = passes.get(passes.len() / 2).map_or(full / 40, |pass| pass.elapsed);
    let limit = match trial.failure() {
        Some(Failure::TimeOut | Failure::EndlessOutput) => {
            (10 * usual).min(full / 4).max(3 * usual).max(Duration::from_millis(50))
        }
        _ => (10 * trial.outcome.elapsed).max(Duration::from_millis(250)),
    };
    limit.min(full)
}

/// Checks failures alone and at the full time limit.
struct Verifier<'a, P> {
    pool: &'a Pool<'a, P>,
    failure: Failure,
    time_limit: Duration,
}

impl<P: Stress> Verifier<'_, P> {
    /// How many further runs of `trial` fail in the same way, out of how many.
    fn repeats(&self, trial: &Trial) -> io::Result<(usize, usize)> {
        let (mut failed, runs) = (0, if self.failure == Failure::TimeOut { 1 } else { REPEATS });
        for _ in 0..runs {
            failed += usize::from(
                self.pool.repeat(trial, self.time_limit)?.failure() == Some(self.failure),
            );
        }
        Ok((failed, runs))
    }

    /// The last of these ever smaller `trials` that fails again. That is nearly always the very last.
    /// But a program that is only slow was shrunk too far, and then the list is halved.
    fn smallest_that_repeats(
        &self,
        mut trials: Vec<Trial>,
    ) -> io::Result<Option<(Trial, (usize, usize))>> {
        let mut confirmed = None;
        let mut next = trials.len().saturating_sub(1);
        while !trials.is_empty() {
            let smaller = trials.split_off(next + 1);
            let trial = trials.remove(next);
            if let repeats @ (1.., _) = self.repeats(&trial)? {
                (confirmed, trials) = (Some((trial, repeats)), smaller);
            }
            next = trials.len() / 2;
        }
        Ok(confirmed)
    }
}

fn tally(plan: &Plan, passes: &[Pass], unrepeated_time_outs: usize) -> Tally {
    let mut families: Vec<(&str, usize)> = Vec::new();
    for name in (0..plan.len()).map(|index| plan.step(index).family.name) {
        match families.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => families.push((name, 1)),
        }
    }
    let slowest = passes.iter().max_by_key(|pass| pass.elapsed);
    let slowest = slowest.map(|pass| (pass.elapsed, plan.step(pass.index).family.name, pass.cells));
    Tally { families, slowest, unrepeated_time_outs }
}
