//! What a failure says about its cause.

mod form;

use form::form_of_the_output;

use crate::confirm::{Confirmed, Repeats};
use crate::failure::Answers;
use crate::{
    Attempt, Case, CrashKind, Examiner, Flavour, Hint, HintKind, Limits, MEGABYTE, Outcome, Result,
    Searchable, Stage, Verdict,
};

/// A stack that no search within a judge's bounds fills.
const LARGE_STACK: u64 = 512 * MEGABYTE;

const TOO_DEEP: &str = "The recursion went too deep for the stack, or for the language's recursion limit. \
                        Check that it always ends. If it does, raise the limit (in Python, with \
                        sys.setrecursionlimit), or use a loop and a queue instead.";

/// The hints on the smallest `failure`. If the problem has `found` its cause, that comes first.
pub(crate) async fn diagnose<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    failure: &mut Confirmed<P::Case>,
    found: Option<Hint>,
    others: Answers,
) -> Result<Vec<Hint>> {
    examiner.check_steadiness(failure).await?;
    let Confirmed { attempt, repeats } = failure;
    let mut fault = match sanitizer(&attempt.trial.outcome, "The sanitizer") {
        None => stack(examiner, attempt).await?,
        found => found,
    };
    if fault.is_none() {
        // Output in the wrong form fails every rule, and says nothing of any.
        if let Some(hint) = form_of_the_output(examiner, &attempt.trial).await? {
            return Ok(vec![hint]);
        }
        fault = run_with_checks(examiner, attempt, *repeats).await?;
    }
    let mut hints: Vec<Hint> = found.into_iter().chain(fault).collect();
    if hints.iter().all(|hint| hint.kind == HintKind::KnownMistake) {
        hints.extend(earlier_case(examiner, attempt).await?);
    }
    if hints.is_empty() && repeats.is_steady() {
        hints.extend(
            examiner.problem.explain(attempt, Stage::Smallest, examiner).await?.map(|it| it.hint),
        );
    }
    if attempt.trial.outcome.language.is_some_and(|it| !it.facts().faster_tools.is_empty())
        && attempt.trial.is_only_slow(others)
    {
        hints.push(on_pypy(examiner, attempt).await?);
    }
    Ok(hints)
}

async fn on_pypy<P: Searchable>(
    examiner: &Examiner<'_, P>,
    failure: &Attempt<P::Case>,
) -> Result<Hint> {
    let text = match examiner.run_built(Flavour::Faster, &failure.cases, examiner.limits).await? {
        None => "Many judges also take Python as PyPy, which is often several times as fast. If `pypy3` is \
                 installed, we try this input on it too."
            .into(),
        Some(trial) if trial.has_passed() => format!(
            "On PyPy it passes this input, in {:.2} s. If the judge has PyPy, submit it as that.",
            trial.outcome.cpu_time.as_secs_f64()
        ),
        Some(trial) => format!("On PyPy it fails this input too: {}.", trial.verdict().in_words()),
    };
    Ok(Hint::new(HintKind::PyPy, text))
}

/// The hint that needs no further run, if there is one.
pub(crate) fn evident_hint(outcome: &Outcome) -> Option<Hint> {
    sanitizer(outcome, "The sanitizer")
        .or_else(|| outcome.stack_overflow.then(|| Hint::new(HintKind::Stack, TOO_DEEP)))
}

fn sanitizer(outcome: &Outcome, finder: &str) -> Option<Hint> {
    let finding = outcome.sanitizer.as_ref()?;
    let mut text = format!("{finder} found: {}.", finding.what.trim_end_matches('.'));
    if let Some(line) = &finding.line {
        text += &format!(" It is in {}, line {}:\n  {}", line.file, line.number, line.text.trim());
    }
    Some(Hint::new(HintKind::Sanitizer, text))
}

/// Runs a build with checks on a crash, a failure that comes and goes, or a small input without an end.
async fn run_with_checks<P: Searchable>(
    examiner: &Examiner<'_, P>,
    Attempt { trial, cases, .. }: &mut Attempt<P::Case>,
    repeats: Repeats,
) -> Result<Option<Hint>> {
    let is_endless =
        trial.is_small() && matches!(trial.verdict(), Verdict::MemoryLimit | Verdict::TimeLimit);
    if trial.verdict() != Verdict::Crash && repeats.is_steady() && !is_endless {
        return Ok(None);
    }
    let limits = if is_endless { examiner.limits } else { examiner.limits.for_checks() };
    let limits = Limits { idle_time: limits.time, ..limits };
    let Some(checked) = examiner.run_built(Flavour::Checked, cases, limits).await? else {
        return Ok(None);
    };
    if is_endless && checked.outcome.stack_overflow {
        trial.outcome.stack_overflow = true;
        return Ok(Some(Hint::new(HintKind::Stack, TOO_DEEP)));
    }
    Ok(sanitizer(
        &checked.outcome,
        "The program was built again with a sanitizer. On this input, that",
    ))
}

async fn stack<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    failure: &Attempt<P::Case>,
) -> Result<Option<Hint>> {
    let outcome = &failure.trial.outcome;
    let mut is_too_deep = outcome.stack_overflow;
    // A small stack that is full looks like any other memory fault, but that goes away with a large one.
    let is_memory_fault = outcome.crash_kind().is_some_and(|kind| kind != CrashKind::Other);
    if is_memory_fault && examiner.limits.stack.is_none() {
        let limits = Limits { stack: Some(LARGE_STACK), ..examiner.limits };
        let again = examiner.run(&failure.cases, limits).await?;
        if again.trial.has_passed() {
            let text = "The program ran out of stack: with a larger one it passes this input. The judge \
                        gives a large stack, and so do we if you give the source file instead of a command.";
            return Ok(Some(Hint::new(HintKind::Stack, text)));
        }
        is_too_deep |= again.trial.outcome.stack_overflow;
    }
    Ok(is_too_deep.then(|| Hint::new(HintKind::Stack, TOO_DEEP)))
}

async fn earlier_case<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    failure: &Attempt<P::Case>,
) -> Result<Option<Hint>> {
    // More cases than this are left only when their number, or the time that they add up to, matters.
    const MAX_CASES: usize = 5;
    if !(2..=MAX_CASES).contains(&failure.cases.len()) {
        return Ok(None);
    }
    let alone = failure.cases.iter().map(|case| vec![case.clone()]);
    let in_doubt = |attempt: Attempt<P::Case>| (!attempt.trial.has_passed()).then_some(());
    if examiner.find_map(alone, examiner.limits, in_doubt).await?.is_some() {
        return Ok(None);
    }
    let mut text = format!(
        "Each of these cases passes alone, so the failure depends on an earlier case. At the start of \
         each case, reset everything: {}, and whatever else is kept outside the loop.",
        P::Case::STATE
    );
    if !failure.has_small_cases() {
        text += " These cases are large, so also check that your arrays are large enough: a write past \
                 the end of one can spoil the next case.";
    }
    Ok(Some(Hint::new(HintKind::DependsOnEarlierCase, text)))
}
