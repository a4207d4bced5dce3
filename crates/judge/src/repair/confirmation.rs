//! The whole test of an edited source, and the words for a repair.

use super::Workshop;
use crate::mutants::{Change, Mutant};
use crate::outline::{Listing, Outline, with_numbers};
use crate::probe::Probed;
use crate::stress::first_failure;
use crate::{
    Build, Ending, Examiner, Flavour, Hint, HintKind, ProgramId, Request, Result, Searchable,
    Settings, Source, Trial, tr,
};

/// How many inputs an edit must pass before it is too slow, to show that its line is the wrong one.
const MIN_RIGHT_ANSWERS: usize = 100;

impl<P: Searchable> Workshop<'_, P> {
    /// The hint, if the source with these `edits` passes the counterexample and then a whole stress test.
    /// They have `passed` so many small inputs already.
    pub(super) async fn confirm(
        &mut self,
        edits: &[Mutant],
        passed: usize,
    ) -> Result<Option<Hint>> {
        let (Settings { limits, seed, jobs, .. }, runs) = (self.settings, self.runs);
        let mut edits = edits.to_vec();
        edits.sort_by_key(Mutant::start);
        let source = self.code.source_with(&edits);
        self.builds += 1;
        let build = Build::new(Some(source.clone()), Flavour::Usual);
        let Ok(program) = runs.build(build).await else { return Ok(None) };
        let Trial { input, expected, .. } = &self.failure.trial;
        let outcome = runs.run(Request::of(program, input, limits)).await;
        self.tested += outcome.cpu_time;
        let objection =
            async || self.problem.objection(input, expected, &outcome.stdout, runs).await;
        if outcome.ending != Ending::Exited
            || !matches!(objection().await, Ok(None))
            || self.has_a_finding(source).await
        {
            return Ok(None);
        }
        let mut examiner =
            Examiner::new(self.problem, runs.clone(), limits, seed, jobs).of(program);
        if let Some(failed) = first_failure(&mut examiner, self.settings).await? {
            self.tested += examiner.time;
            if self.was_as_slow_before(&failed.trial).await {
                if passed + examiner.run_count >= MIN_RIGHT_ANSWERS {
                    self.too_slow.get_or_insert_with(|| lines_alone(self.code, &edits));
                }
            } else if failed.trial.is_small() || !failed.verdict().is_a_limit() {
                let Trial { input, expected, .. } = failed.trial;
                self.inputs.insert(0, self.learn_a_failure(input, expected).await?);
            }
            return Ok(None);
        }
        Ok((examiner.run_count > 0).then(|| hint(self.code, &edits)))
    }

    /// Whether the `failure` of an edit is a second fault of the program: it has to be stopped there without the edit too.
    async fn was_as_slow_before(&self, failure: &Trial) -> bool {
        let request = Request::of(ProgramId::JUDGED, &failure.input, self.settings.limits);
        !self.may_hang()
            && failure.verdict().is_a_limit()
            && self.runs.run(request).await.ending == failure.outcome.ending
    }

    /// Whether an edited `source` passes only by luck: it does what C and C++ leave undefined, or a read fails.
    async fn has_a_finding(&mut self, source: Source) -> bool {
        let Some(listing) = Listing::of(&source).filter(|it| it.language.is_c_or_cpp()) else {
            return false;
        };
        let probed = Probed::new(&listing.outline(), |_| Vec::new());
        let with_probes = probed.build(ProgramId::JUDGED, Flavour::Checked);
        for build in [with_probes, Build::new(Some(source), Flavour::Checked)] {
            self.builds += 1;
            if let Ok(program) = self.runs.build(build).await {
                let limits = self.settings.limits.for_checks();
                let outcome =
                    self.runs.run(Request::of(program, &self.failure.trial.input, limits)).await;
                return (outcome.sanitizer.is_some() && !outcome.stack_overflow)
                    || probed.unexpected_failed_read(&outcome).is_some();
            }
        }
        false
    }
}

fn hint(code: &Outline<'_>, edits: &[Mutant]) -> Hint {
    let text = match edits {
        [edit] => sentence(code, edit),
        _ => {
            let items: String =
                edits.iter().map(|it| format!("\n  {}", code.wording(it).item())).collect();
            tr!("With these edits together, no failure is found:") + &items
        }
    };
    Hint { line: Some(code.line_of(&edits[0])), ..Hint::new(HintKind::Repair, text) }
}

/// Some `edits` that have not passed a whole test are not shown, but where they are is.
fn lines_alone(code: &Outline<'_>, edits: &[Mutant]) -> Hint {
    let mut numbers = Vec::from_iter(edits.iter().map(|it| code.line_of(it)));
    numbers.dedup();
    let text = tr!(
        "After a small edit of this line, no wrong answer is found. But some inputs then need too much time or memory:"
            | "After small edits of these {lines} lines, no wrong answer is found. But some inputs then need too much time or memory:",
        lines = numbers.len()
    );
    let lines = (1..).zip(code.listing.text.lines().map(str::trim));
    let hint = Hint { line: Some(numbers[0]), ..Hint::new(HintKind::WrongLine, text) };
    hint.and(with_numbers(lines.filter(|(number, _)| numbers.contains(number))))
}

fn sentence(code: &Outline<'_>, edit: &Mutant) -> String {
    let wording = code.wording(edit);
    let (line, [before, after]) = (wording.line, wording.on_one_line());
    match edit.change {
        Change::Move { loop_line } => {
            let moved = wording.before.lines().next().unwrap_or_default().trim();
            tr!(
                "With `{moved}` moved from line {line} into the loop on line {loop_line}, no failure is found.",
                moved,
                line,
                loop_line
            )
        }
        _ if wording.is_a_deletion() => {
            tr!("Without `{before}` on line {line}, no failure is found.", before, line)
        }
        _ => tr!(
            "With `{after}` for `{before}` on line {line}, no failure is found.",
            after,
            before,
            line
        ),
    }
}
