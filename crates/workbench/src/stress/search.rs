//! Looking for a failing input, making it small, and finding out what is behind it.

use std::cell::Cell;
use std::time::Duration;

use super::plan::Plan;
use super::shrink::Shrunk;
use super::{Shrinker, Stress};
use crate::generate::{Dice, FamilyInfo, cell_count};
use crate::judge::{
    Answers, Attempt, Confirmed, Examiner, Failure, Hint, Limits, Progress, Recheck, Repeats,
    Session, Trial, diagnose, evident_hint, name_by_control, name_by_probes,
    slower_than_the_judge_allows,
};
use crate::mistakes::Mistake;

/// How a stress test is run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Decides every input.
    pub seed: u64,
    /// How many inputs to try.
    pub tries: usize,
    /// The limits of one run.
    pub limits: Limits,
    /// How many runs may go on at once. For a program that always behaves the same, it changes no result.
    pub jobs: usize,
}

/// What a stress test found.
#[derive(Debug)]
pub struct Finding {
    /// How it was run.
    pub settings: Settings,
    /// How often the program was run.
    pub runs: usize,
    /// Whether an input failed.
    pub conclusion: Conclusion,
}

/// Whether an input failed.
#[derive(Debug)]
pub enum Conclusion {
    /// None did.
    Passed(Tally),
    /// This one did.
    Failed(Box<Counterexample>),
}

/// The inputs that passed.
#[derive(Debug, Default)]
pub struct Tally {
    /// Each family, and how many of its inputs were tried.
    pub families: Vec<(&'static str, usize)>,
    /// The slowest run.
    pub slowest: Option<Slowest>,
    /// What is good to know all the same.
    pub hints: Vec<Hint>,
}

/// The slowest run that passed.
#[derive(Clone, Copy, Debug)]
pub struct Slowest {
    /// Its processor time.
    pub time: Duration,
    /// Its input's family.
    pub family: &'static str,
    /// Its input's size.
    pub cells: usize,
}

/// The smallest failing input that was found.
#[derive(Debug)]
pub struct Counterexample {
    /// The input, and all that is known of its failure.
    pub failure: Failure,
    /// The first input that failed.
    pub origin: Origin,
}

/// The first input that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Which try it was, from 1.
    pub number: usize,
    /// Its family.
    pub family: FamilyInfo,
    /// Its size.
    pub cells: usize,
}

impl Tally {
    fn add(&mut self, family: FamilyInfo, trial: &Trial) {
        match self.families.iter_mut().find(|(name, _)| *name == family.name) {
            Some((_, count)) => *count += 1,
            None => self.families.push((family.name, 1)),
        }
        let time = trial.outcome.cpu_time;
        if self.slowest.is_none_or(|slowest| time > slowest.time) {
            self.slowest = Some(Slowest { time, family: family.name, cells: trial.cells });
        }
    }

    /// How many inputs there were.
    pub fn inputs(&self) -> usize {
        self.families.iter().map(|(_, count)| count).sum()
    }
}

/// Tries a program on generated inputs, and shrinks the first on which it fails.
pub(crate) fn search<P: Stress>(settings: Settings) -> Session<Finding> {
    Session::new(async move |program, so_far| {
        let mut examiner = Examiner::<P>::new(program, settings.limits, settings.jobs);
        let conclusion = try_inputs(&mut examiner, settings, &so_far).await;
        Finding { settings, runs: examiner.program.runs(), conclusion }
    })
}

async fn try_inputs<P: Stress>(
    examiner: &mut Examiner<P>,
    settings: Settings,
    so_far: &Cell<Option<Finding>>,
) -> Conclusion {
    let (plan, program) = (Plan::<P>::new(settings.tries), examiner.program.clone());
    let (mut tally, mut unrepeated) = (Tally::default(), 0);
    loop {
        let inputs = (tally.inputs()..plan.len()).map(|index| {
            program.report(Progress::Searching { tried: index, total: plan.len() });
            plan.step(index).drafts(Dice::new(settings.seed, index as u64))
        });
        let look = |attempt: Attempt<P::Draft>| {
            if attempt.trial.has_failed() {
                return Some(attempt);
            }
            tally.add(plan.step(tally.inputs()).family(), &attempt.trial);
            None
        };
        let Some(failed) = examiner.find_map(inputs, settings.limits, look).await else { break };
        let (step, was_a_limit) = (plan.step(tally.inputs()), failed.verdict().is_a_limit());
        match examiner.recheck(failed).await {
            Recheck::Passed(attempt) => {
                unrepeated += 1;
                tally.add(step.family(), &attempt.trial);
                if !was_a_limit {
                    examiner.stop_running_in_parallel();
                }
            }
            Recheck::Confirmed(first) => {
                let cells = first.attempt.trial.cells;
                let origin = Origin { number: tally.inputs() + 1, family: step.family(), cells };
                let study = Study { settings, origin, is_full_size: step.is_full_size(), so_far };
                return study.run(examiner, first).await;
            }
        }
    }
    let slowest = tally.slowest.map_or(Duration::ZERO, |slowest| slowest.time);
    tally.hints.extend(Hint::of_unrepeated(unrepeated));
    tally.hints.extend(slower_than_the_judge_allows(slowest, settings.limits));
    Conclusion::Passed(tally)
}

/// The work on a failure, once one has been found.
struct Study<'a> {
    settings: Settings,
    origin: Origin,
    is_full_size: bool,
    so_far: &'a Cell<Option<Finding>>,
}

impl Study<'_> {
    async fn run<P: Stress>(
        &self,
        examiner: &mut Examiner<P>,
        mut best: Confirmed<P::Draft>,
    ) -> Conclusion {
        let program = examiner.program.clone();
        let keep = |attempt: &Attempt<P::Draft>| {
            // A run that was stopped at a shorter limit has not failed until that is confirmed.
            if attempt.verdict().is_a_limit() && attempt.limits != self.settings.limits {
                return;
            }
            let conclusion =
                self.conclusion(attempt, Repeats::default(), evident_hint(&attempt.trial));
            self.so_far.set(Some(Finding {
                settings: self.settings,
                runs: program.runs(),
                conclusion,
            }));
        };
        keep(&best.attempt);
        program.report(Progress::Shrinking { cells: self.origin.cells });

        // Cut down, an input that is only too large would end up at the very limit, and fail by luck.
        let is_only_too_large = self.is_full_size && best.attempt.verdict().is_a_limit();
        let mut mistake = None;
        if is_only_too_large {
            mistake = name_by_control(examiner, &best.attempt, self.origin.family).await;
        }
        let mut should_shrink = best.repeats.failed > 0 && !is_only_too_large;
        while should_shrink {
            let mut shrinker = Shrinker::new(examiner, best.attempt.clone(), &keep);
            mistake = self.shrink_and_name(&mut shrinker).await;
            let Shrunk { lightest, had_false_failure } = shrinker.confirm().await;
            best = lightest.unwrap_or(best);
            keep(&best.attempt);
            // Runs side by side may have disturbed each other. Then shrink again, one run at a time.
            should_shrink = had_false_failure
                && !best.attempt.verdict().is_a_limit()
                && examiner.stop_running_in_parallel();
        }

        program.report(Progress::Diagnosing);
        examiner.check_steadiness(&mut best).await;
        let hint = diagnose(examiner, &best.attempt).await;
        self.conclusion(
            &best.attempt,
            best.repeats,
            mistake.map(Hint::of_mistake).into_iter().chain(hint),
        )
    }

    async fn shrink_and_name<P: Stress>(
        &self,
        shrinker: &mut Shrinker<'_, P>,
    ) -> Option<&'static Mistake<P>> {
        shrinker.drop_cases().await;
        let whole = shrinker.best().clone();
        let named = name_by_control(shrinker.examiner, &whole, self.origin.family).await;
        shrinker.descend().await;
        let best = shrinker.best().clone();
        let named = match named {
            Some(mistake) => Some(mistake),
            None => name_by_probes(shrinker.examiner, &best, self.settings.seed).await,
        };
        let smallest_example = named.and_then(|mistake| mistake.examples().next());
        let is_smallest =
            smallest_example.is_some_and(|example| best.trial.cells <= cell_count(&example));
        // A recursion limit is reached by size alone, and no other board of that size teaches more.
        if !is_smallest && !best.trial.outcome.stack_overflow {
            shrinker.hunt(self.origin.family, self.settings.seed).await;
        }
        named
    }

    fn conclusion<D>(
        &self,
        attempt: &Attempt<D>,
        repeats: Repeats,
        hints: impl IntoIterator<Item = Hint>,
    ) -> Conclusion {
        let others = if self.origin.number > 1 { Answers::AllRight } else { Answers::None };
        let kind = Some(self.origin.family.about);
        let mut failure = Failure::new(attempt.trial.clone(), repeats, kind, others);
        failure.hints.extend(hints);
        Conclusion::Failed(Box::new(Counterexample { failure, origin: self.origin }))
    }
}
