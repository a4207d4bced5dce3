//! The work on a failure, once one has been found: making it small, and finding its cause.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Conclusion, Counterexample, Finding, Origin, Settings};
use crate::confirm::{Confirmed, Repeats};
use crate::failure::Answers;
use crate::hints::{diagnose, evident_hint};
use crate::shrink::{Shrinker, Shrunk};
use crate::{Attempt, BrokenRule, Case, Examiner, Failure, Hint, Problem, Progress, Result, Trial};

pub(crate) struct Study {
    pub(crate) settings: Settings,
    pub(crate) origin: Origin,
    pub(crate) is_full_size: bool,
}

impl Study {
    /// Leaves `attempt` where a session that is stopped finds it.
    pub(super) fn keep<C: Case>(
        &self,
        attempt: &Attempt<C>,
        runs: usize,
        so_far: &Cell<Option<Finding>>,
    ) {
        // A run that was stopped at a shorter limit has not failed until that is confirmed.
        if !attempt.verdict().is_a_limit() || attempt.limits == self.settings.limits {
            let hint = evident_hint(&attempt.trial.outcome);
            let found = self.counterexample(&attempt.trial, Repeats::default(), hint);
            let conclusion = Conclusion::Failed(found);
            so_far.set(Some(Finding { settings: self.settings, runs, conclusion }));
        }
    }

    pub(crate) async fn run<P: Problem>(
        &self,
        examiner: &mut Examiner<'_, P>,
        mut best: Confirmed<P::Case>,
        so_far: &Cell<Option<Finding>>,
    ) -> Result<Box<Counterexample>> {
        let keep = |attempt: &Attempt<P::Case>, runs| self.keep(attempt, runs, so_far);
        keep(&best.attempt, examiner.run_count);
        let Trial { size, unit, .. } = best.attempt.trial;
        examiner.runs.report(Progress::Shrinking { size, unit });

        // Cut down, an input that is only too large would end up at the very limit, and fail by luck.
        let is_only_too_large = self.is_full_size && best.attempt.verdict().is_a_limit();
        let mut cause = None;
        if is_only_too_large {
            let family = self.origin.family;
            cause = examiner.problem.known_mistake(&best.attempt, family, examiner).await?;
        }
        let mut should_shrink = best.repeats.failed > 0 && !is_only_too_large;
        while should_shrink {
            let mut shrinker = Shrinker::new(examiner, best.attempt.clone(), &keep);
            cause = match self.shrink(&mut shrinker).await? {
                Break(BrokenRule { hint, example, .. }) => {
                    (best, cause) = (Confirmed::steady(example), Some(hint));
                    keep(&best.attempt, examiner.run_count);
                    break;
                }
                Continue(mistake) => mistake,
            };
            let Shrunk { lightest, had_false_failure } = shrinker.confirm().await?;
            best = lightest.unwrap_or(best);
            keep(&best.attempt, examiner.run_count);
            // Runs side by side may have disturbed each other. Then shrink again, one run at a time.
            should_shrink = had_false_failure
                && !best.attempt.verdict().is_a_limit()
                && examiner.stop_running_in_parallel();
        }

        examiner.runs.report(Progress::Diagnosing);
        let hints = diagnose(examiner, &mut best, cause, self.other_answers()).await?;
        Ok(self.counterexample(&best.attempt.trial, best.repeats, hints))
    }

    /// Breaks off at a broken rule, whose own example tells most. Otherwise it may find a known mistake.
    async fn shrink<P: Problem>(
        &self,
        shrinker: &mut Shrinker<'_, '_, P>,
    ) -> Result<ControlFlow<BrokenRule<P::Case>, Option<Hint>>> {
        let (problem, family) = (shrinker.examiner.problem, self.origin.family);
        shrinker.drop_cases().await?;
        let whole = shrinker.best().clone();
        let mistake = problem.known_mistake(&whole, family, shrinker.examiner).await?;
        if !whole.has_small_cases() {
            shrinker.descend().await?;
        }
        let best = shrinker.best().clone();
        if best.has_small_cases()
            && let Some(rule) = problem.broken_rule(&best, shrinker.examiner).await?
        {
            return Ok(Break(rule));
        }
        if whole.has_small_cases() {
            shrinker.descend().await?;
        }
        // A recursion limit is reached by size alone, and no other input of that size teaches more.
        if !shrinker.best().trial.outcome.stack_overflow {
            shrinker.restart(family).await?;
        }
        Ok(Continue(mistake))
    }

    fn other_answers(&self) -> Answers {
        if self.origin.number > 1 { Answers::AllRight } else { Answers::None }
    }

    fn counterexample(
        &self,
        trial: &Trial,
        repeats: Repeats,
        hints: impl IntoIterator<Item = Hint>,
    ) -> Box<Counterexample> {
        let others = self.other_answers();
        let mut failure =
            Failure::new(trial.clone(), repeats, Some(self.origin.family.about), others);
        failure.hints.extend(hints);
        Box::new(Counterexample { failure, origin: self.origin })
    }
}
