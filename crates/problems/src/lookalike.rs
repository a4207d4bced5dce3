//! Explaining a wrong program by a folder's right solutions.

use gridsolve_judge::{Behaviour, Failure, Hint, Lookalike, Session, Settings, lookalike};

use crate::AnyProblem;

/// Each costs a build, and a few seconds of runs.
const MAX_SOLUTIONS: usize = 2;

impl AnyProblem {
    /// Looks for an edit of a right solution that gives the wrong answers of a `failure`. The hint quotes that
    /// solution, so it is only for one who has the folder.
    pub fn lookalike<'a>(
        &'a self,
        failure: &'a Failure,
        settings: Settings,
    ) -> Session<'a, Option<Hint>> {
        Session::new(async move |runs, _| {
            let Some(folder) = self.folder() else { return Ok(None) };
            let Some(behaviour) = Behaviour::observe(folder, failure, settings, &runs).await?
            else {
                return Ok(None);
            };
            let mut best: Option<Lookalike> = None;
            for own in folder.right_solutions().take(MAX_SOLUTIONS) {
                if best.as_ref().is_none_or(|it| it.differences > 0)
                    && let Ok(program) = runs.build(own.build(None, false)).await
                {
                    let solution = self.solution(own, program);
                    let found =
                        lookalike(folder, &solution, &behaviour, settings.jobs, &runs).await?;
                    best = best.into_iter().chain(found).min_by_key(|it| it.differences);
                }
            }
            Ok(best.map(|it| it.hint))
        })
    }
}
