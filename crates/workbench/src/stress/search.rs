//! Looking for a failing input, and making sure of it.

use std::time::Duration;

use super::plan::Plan;
use super::scan::{Attempt, Pass};
use super::session::Program;
use super::shrink::Shrinker;
use super::{Failure, Progress, Session, Stress, Trial};

/// How often a failure is run again to see that it repeats. A time-out takes too long to repeat more than once.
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
    pub jobs: usize,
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
    /// The slowest run.
    pub slowest: Option<Slowest>,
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
    /// How further runs on it went.
    pub repeats: Repeats,
    /// The first input that failed.
    pub origin: Origin,
}

/// The slowest run that passed.
#[derive(Clone, Copy, Debug)]
pub struct Slowest {
    /// How long it took.
    pub time: Duration,
    /// Its input's family.
    pub family: &'static str,
    /// Its input's size.
    pub cells: usize,
}

/// How often a failure came again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeats {
    /// The runs that failed in the same way.
    pub failed: usize,
    /// The runs in all.
    pub runs: usize,
}

/// The first input that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Which try it was, from 1.
    pub number: usize,
    /// Its family.
    pub family: &'static str,
    /// Its size.
    pub cells: usize,
}

/// Tries a program on generated inputs, and shrinks the first on which it fails.
pub(crate) fn search<P: Stress>(settings: Settings) -> Session<Finding> {
    Session::new(settings.jobs, move |program| run::<P>(program, settings))
}

async fn run<P: Stress>(program: Program, settings: Settings) -> Finding {
    let Settings { seed, time_limit, .. } = settings;
    let plan = Plan::<P>::new(settings.tries);
    let (mut passes, mut unrepeated_time_outs) = (Vec::new(), 0);
    let input = |index| {
        program.report(Progress::Searching { tried: index, total: plan.len() });
        Some(plan.step(index).drafts(seed, index))
    };
    while passes.len() < plan.len() {
        let scan = program.scan::<P>(passes.len()..plan.len(), time_limit, input).await;
        passes.extend(scan.passes);
        let Some((index, mut attempt)) = scan.failed else { break };
        if attempt.failure() == Some(Failure::TimeOut) {
            attempt = program.run_alone::<P>(&attempt.drafts, time_limit).await;
        }
        let Some(failure) = attempt.failure() else {
            unrepeated_time_outs += 1;
            passes.push(attempt.as_pass(index));
            continue;
        };

        let family = plan.step(index).family.info.name;
        let origin = Origin { number: index + 1, family, cells: attempt.trial.cells };
        let verifier = Verifier { program: &program, failure, time_limit };
        let repeats = match failure {
            Failure::TimeOut => Repeats { failed: 1, runs: 1 },
            _ => verifier.repeats::<P>(&attempt.drafts).await,
        };
        let mut found = Counterexample { trial: attempt.trial.clone(), failure, repeats, origin };
        if repeats.failed > 0 {
            let limit = shrinking_limit(&attempt.trial, &mut passes, time_limit);
            let smaller = Shrinker::<P>::new(&program, failure, limit, seed).shrink(attempt).await;
            verifier.take_smallest_that_repeats::<P>(smaller, &mut found).await;
        }
        return Finding::Counterexample(Box::new(found));
    }
    Finding::Nothing(tally(&plan, &passes, unrepeated_time_outs))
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
struct Verifier<'a> {
    program: &'a Program,
    failure: Failure,
    time_limit: Duration,
}

impl Verifier<'_> {
    async fn repeats<P: Stress>(&self, drafts: &[P::Draft]) -> Repeats {
        let (mut failed, runs) = (0, if self.failure == Failure::TimeOut { 1 } else { REPEATS });
        for _ in 0..runs {
            let again = self.program.run_alone::<P>(drafts, self.time_limit).await;
            failed += usize::from(again.failure() == Some(self.failure));
        }
        Repeats { failed, runs }
    }

    /// Puts into `found` the last of these ever smaller `attempts` that fails again. That is nearly
    /// always the very last. But a program that is only slow was shrunk too far, and then a binary
    /// search finds it.
    async fn take_smallest_that_repeats<P: Stress>(
        &self,
        mut attempts: Vec<Attempt<P::Draft>>,
        found: &mut Counterexample,
    ) {
        let mut next = attempts.len().saturating_sub(1);
        while !attempts.is_empty() {
            let smaller = attempts.split_off(next + 1);
            let attempt = attempts.remove(next);
            let repeats = self.repeats::<P>(&attempt.drafts).await;
            if repeats.failed > 0 {
                (found.trial, found.repeats, attempts) = (attempt.trial, repeats, smaller);
            }
            next = attempts.len() / 2;
        }
    }
}

fn tally<P: Stress>(plan: &Plan<P>, passes: &[Pass], unrepeated_time_outs: usize) -> Tally {
    let mut families: Vec<(&str, usize)> = Vec::new();
    for name in (0..plan.len()).map(|index| plan.step(index).family.info.name) {
        match families.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => families.push((name, 1)),
        }
    }
    let slowest = passes.iter().max_by_key(|pass| pass.elapsed);
    let slowest = slowest.map(|pass| Slowest {
        time: pass.elapsed,
        family: plan.step(pass.index).family.info.name,
        cells: pass.cells,
    });
    Tally { families, slowest, unrepeated_time_outs }
}
