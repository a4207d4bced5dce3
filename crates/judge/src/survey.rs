//! How a program that fails does on other small inputs. One input alone shows many coincidences.

use crate::{Attempt, Case, Examiner, Result, Runs, SMALL, Searchable, Settings, Survey};

/// How many cases are run, and how large they may be unless the failure is larger.
const CASES: usize = 120;
const MAX_SIZE: usize = 100;

/// It ends after so many runs that had to be stopped.
const MAX_STOPPED: usize = 4;

/// The inputs of a search, a round at a time.
pub(crate) struct Rounds {
    settings: Settings,
    /// The size of the largest case that is wanted.
    max_size: Option<usize>,
    next: Option<usize>,
}

impl Rounds {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings, max_size: None, next: Some(0) }
    }

    /// Only the inputs whose cases are at most of `max_size`. The later rounds are then not made.
    pub(crate) fn up_to(self, max_size: usize) -> Self {
        Self { max_size: Some(max_size), ..self }
    }

    pub(crate) async fn next<P: Searchable>(
        &mut self,
        problem: &P,
        runs: &Runs,
    ) -> Result<Option<Vec<Vec<P::Case>>>> {
        let Some(round) = self.next.take() else { return Ok(None) };
        let Some(inputs) = problem.inputs(round, self.settings, runs).await? else {
            return Ok(None);
        };
        let inputs =
            inputs.take_while(|it| self.max_size.is_none() || !it.is_full_size).map(|it| it.cases);
        let is_wanted = |cases: &Vec<P::Case>| {
            self.max_size.is_none_or(|most| cases.iter().all(|case| case.size() <= most))
        };
        let (wanted, others): (Vec<_>, Vec<_>) = inputs.partition(is_wanted);
        self.next = (round == 0 || others.is_empty()).then_some(round + 1);
        Ok(Some(wanted))
    }
}

impl<P: Searchable> Examiner<'_, P> {
    pub(crate) async fn take_a_survey(&mut self, failure: &Attempt<P::Case>) -> Result<()> {
        let limits = self.limits_near(failure);
        let settings = Settings { seed: self.seed ^ 1, tries: CASES, limits, jobs: self.jobs };
        let max_size = (2 * failure.trial.size).clamp(MAX_SIZE, SMALL);
        let (mut inputs, mut cases) = (Rounds::new(settings).up_to(max_size), Vec::new());
        while cases.len() < CASES
            && let Some(more) = inputs.next(self.problem, &self.runs).await?
        {
            cases.extend(more.into_iter().flatten());
        }
        let step = (cases.len() / CASES).max(1);
        let (mut survey, mut stopped) = (Survey::default(), 0);
        let note = |attempt: Attempt<P::Case>| {
            let is_stopped = attempt.verdict().is_a_limit();
            let list =
                if attempt.trial.has_failed() { &mut survey.failed } else { &mut survey.passed };
            let is_new =
                list.iter().chain([failure]).all(|it| it.trial.input != attempt.trial.input);
            // A run that was stopped early shows a failure only if the first one was stopped too.
            if is_new
                && attempt.trial.was_judged()
                && (!is_stopped || failure.verdict().is_a_limit())
            {
                list.push(attempt);
            }
            stopped += usize::from(is_stopped);
            (stopped == MAX_STOPPED).then_some(())
        };
        self.find_map(cases.into_iter().step_by(step).map(|case| vec![case]), limits, note).await?;
        self.survey = survey;
        Ok(())
    }
}
