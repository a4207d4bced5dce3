//! What a wrong program prints on enough small inputs to tell its mistake from others.

use std::time::Duration;

use crate::survey::Rounds;
use crate::{
    Attempt, Ending, Examiner, Failure, Hint, HintKind, Progress, Result, Runs, SMALL, Searchable,
    Settings, Trial, Verdict,
};

/// A mutant can match fewer wrong answers than this by chance.
pub(super) const MIN_WRONG_ANSWERS: usize = 8;

/// If a failure is rare, more are looked for: until there are so many, or for so much processor time.
const WANTED_WRONG_ANSWERS: usize = 12;
const TIME: Duration = Duration::from_secs(4);

/// Nearly any mistake can make a program print the same for more of its inputs than this, in percent.
const MAX_SHARE_OF_ONE_OUTPUT: usize = 90;

/// A program's runs that ended well, on different small inputs.
#[derive(Debug)]
pub struct Behaviour {
    pub(super) trials: Vec<Trial>,
}

impl Behaviour {
    /// That of the judged program, unless its `failure` is explained already, or it shows too little.
    ///
    /// # Errors
    ///
    /// If the problem is at fault.
    pub async fn observe<P: Searchable>(
        problem: &P,
        Failure { trial, hints, tried, .. }: &Failure,
        settings: Settings,
        runs: &Runs,
    ) -> Result<Option<Self>> {
        let has_a_wrong_value = trial.verdict() == Verdict::WrongAnswer && trial.has_one_answer;
        if !has_a_wrong_value || trial.size > SMALL || hints.iter().any(explains_the_failure) {
            return Ok(None);
        }
        runs.report(Progress::Diagnosing);
        let mut behaviour = Self { trials: Vec::new() };
        tried.iter().cloned().for_each(|it| behaviour.add(it));
        behaviour.look_for_wrong_answers(problem, settings, runs).await?;
        let is_telling = behaviour.wrong_answers() >= MIN_WRONG_ANSWERS && behaviour.is_varied();
        Ok(is_telling.then_some(behaviour))
    }

    fn add(&mut self, trial: Trial) {
        if trial.outcome.ending == Ending::Exited
            && self.trials.iter().all(|it| it.input != trial.input)
        {
            self.trials.push(trial);
        }
    }

    fn wrong_answers(&self) -> usize {
        self.trials.iter().filter(|it| it.has_failed()).count()
    }

    fn is_varied(&self) -> bool {
        self.trials.iter().all(|one| {
            let same = self.trials.iter().filter(|it| it.outcome.stdout == one.outcome.stdout);
            100 * same.count() <= MAX_SHARE_OF_ONE_OUTPUT * self.trials.len()
        })
    }

    /// Fresh inputs are used, since those that are made from one failure all need the same steps.
    async fn look_for_wrong_answers<P: Searchable>(
        &mut self,
        problem: &P,
        settings: Settings,
        runs: &Runs,
    ) -> Result<()> {
        let Settings { limits, seed, jobs, .. } = settings;
        let mut examiner = Examiner::new(problem, runs.clone(), limits, seed, jobs);
        examiner.forks = true;
        let mut rounds = Rounds::new(Settings { seed: seed ^ 2, ..settings }).up_to(SMALL);
        let mut time = Duration::ZERO;
        let is_enough =
            |it: &Self, time| it.wrong_answers() >= WANTED_WRONG_ANSWERS || time >= TIME;
        while !is_enough(self, time)
            && let Some(inputs) = rounds.next(problem, runs).await?
        {
            let look = |Attempt { trial, .. }: Attempt<P::Case>| {
                time += trial.outcome.cpu_time;
                if trial.has_failed() {
                    self.add(trial);
                }
                is_enough(self, time).then_some(())
            };
            examiner.find_map(inputs, limits, look).await?;
        }
        Ok(())
    }
}

fn explains_the_failure(hint: &Hint) -> bool {
    use HintKind::{ExtraOutput, MissingNewline, NumberFormat, Spacing, Unsteady};
    hint.is_a_finding()
        || matches!(hint.kind, Unsteady | Spacing | NumberFormat | MissingNewline | ExtraOutput)
}
