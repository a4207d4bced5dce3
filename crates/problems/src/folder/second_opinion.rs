//! A solution that a judge has accepted may be wrong on an input that the judge never gave, such as one cell.

use gridsolve_judge::{
    Culprit, Ending, Fault, Limits, Overrides, Request, Result, Runs, Subject, Trial, Verdict, tr,
};

use super::Folder;
use crate::own_program::OwnProgram;

impl Folder {
    /// The reference, and then the others.
    pub(crate) fn right_solutions(&self) -> impl Iterator<Item = &OwnProgram> {
        self.reference().map(|(own, _)| own).into_iter().chain(&self.second_opinions)
    }

    /// A fault if another right solution gives the answer for which the program is blamed in this `trial`.
    pub(super) async fn insist_on_agreement(&self, trial: &Trial, runs: &Runs) -> Result<()> {
        let (Some(reference), Verdict::WrongAnswer) = (self.programs.reference, trial.verdict())
        else {
            return Ok(());
        };
        let printed = String::from_utf8_lossy(&trial.outcome.stdout);
        for other in &self.second_opinions {
            let Ok(program) = runs.build(other.build(None, false)).await else { continue };
            let limits =
                Limits::new(self.limits, Subject::Source(other.runtime()), Overrides::default());
            let outcome = runs.run(Request::of(program, &trial.input, limits)).await;
            if outcome.ending == Ending::Exited
                && self.comparison.accepts(&printed, &outcome.stdout)
            {
                let [other, reference] =
                    [other, &self.programs.list[reference]].map(|it| it.source.path.display());
                let fault = Fault::new(
                    tr!(
                        "the solution {other} contradicts the reference {reference}",
                        other,
                        reference
                    ),
                    &trial.input,
                    &tr!(
                        "The program agrees with the first. See which of the two is right, and choose it with --reference."
                    ),
                );
                return Err(Fault { culprit: Culprit::Answer, ..*fault }.into());
            }
        }
        Ok(())
    }
}
