//! What a failure says about its cause.

use std::time::Duration;

use serde::Serialize;

use crate::confirm::{Confirmed, Repeats};
use crate::failure::Answers;
use crate::form::form_of_the_output;
use crate::language::Language;
use crate::words::seconds;
use crate::{
    Attempt, Case, CrashKind, Examiner, Limits, MEGABYTE, Outcome, Problem, Request, Result, Role,
    Trial, Verdict,
};

/// A stack that no search within a judge's bounds fills.
const LARGE_STACK: u64 = 512 * MEGABYTE;

const TOO_DEEP: &str = "The recursion went too deep for the stack, or for the language's recursion limit. \
                        Check that it always ends. If it does, raise the limit (in Python, with \
                        sys.setrecursionlimit), or use a loop and a queue instead.";

/// A likely cause of a failure, or something else that is good to know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// What it is about.
    pub kind: HintKind,
    /// A few sentences for the user.
    pub text: String,
}

/// What a hint is about. The JSON names may never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HintKind {
    /// It fails a large input as a known mistake does, and passes it without the cause.
    KnownMistake,
    /// A case fails only after another.
    DependsOnEarlierCase,
    /// It ran out of time, but every answer that it gave was right.
    OnlySlow,
    /// It did not read its input, or printed nothing.
    IgnoresInput,
    /// The right answers are among other text.
    ExtraOutput,
    /// Answers are run together.
    MissingNewline,
    /// It ran out of stack, or reached a recursion limit.
    Stack,
    /// A sanitizer found a fault.
    Sanitizer,
    /// The failure comes and goes.
    Unsteady,
    /// A run failed beside others, but not alone.
    FailedOnlyOnce,
    /// A run was within our time limit, but not within the judge's.
    OverJudgeTime,
    /// It fails a board that tests one rule, and passes a like one that does not need the rule.
    BrokenRule,
    /// What varying the failing input showed.
    Experiment,
    /// The exit code does not tell how the program did.
    ExitCode,
    /// The right numbers are written in another way.
    NumberFormat,
    /// The right words are laid out in another way.
    Spacing,
    /// This machine differs from the judge's in a way that may be the cause.
    Machine,
    /// How a Python program that is too slow does on PyPy.
    #[serde(rename = "pypy")]
    PyPy,
}

impl Hint {
    /// A hint of this `kind`.
    pub fn new(kind: HintKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    /// The note about failures that did not come again.
    pub(crate) fn of_unrepeated(failures: usize) -> Option<Self> {
        let runs = crate::words::count(failures, "run");
        let text = format!(
            "{runs} failed, but not when the same input was run again alone, so that is not counted. \
             This happens if the program writes to a file with a fixed name, or is close to a limit. \
             If neither is so, look for a variable that is not initialised."
        );
        (failures > 0).then(|| Self::new(HintKind::FailedOnlyOnce, text))
    }
}

/// The note for a program that got more time than the judge gives, and needed it.
pub(crate) fn slower_than_the_judge_allows(slowest: Duration, limits: Limits) -> Option<Hint> {
    let judge_time = seconds(limits.judge_time.filter(|&time| slowest > time)?);
    let text = format!(
        "A run took longer than the judge's {judge_time}, which is the same for every language. Our \
         inputs are harder than the judge's, so the program may still pass there."
    );
    Some(Hint::new(HintKind::OverJudgeTime, text))
}

/// The hints on the smallest `failure`. If the problem has `found` its cause, that comes first.
pub(crate) async fn diagnose<P: Problem>(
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
        fault = run_with_checks(examiner, &mut attempt.trial, *repeats).await;
    }
    let mut hints: Vec<Hint> = found.into_iter().chain(fault).collect();
    if hints.iter().all(|hint| hint.kind == HintKind::KnownMistake) {
        hints.extend(earlier_case(examiner, attempt).await?);
    }
    if hints.is_empty() && repeats.is_steady() {
        hints.extend(examiner.problem.experiment(attempt, examiner).await?);
    }
    if attempt.trial.outcome.language == Some(Language::Python)
        && attempt.trial.is_only_slow(others)
    {
        hints.push(on_pypy(examiner, attempt).await?);
    }
    Ok(hints)
}

async fn on_pypy<P: Problem>(
    examiner: &Examiner<'_, P>,
    failure: &Attempt<P::Case>,
) -> Result<Hint> {
    let trial = examiner.run_as(Role::OnPyPy, &failure.cases).await?;
    let text = match trial.verdict() {
        _ if !trial.was_judged() => {
            "Many judges also take Python as PyPy, which is often several times as \
                                     fast. If `pypy3` is installed, we try this input on it too."
                .into()
        }
        Verdict::Accepted => format!(
            "On PyPy it passes this input, in {:.2} s. If the judge has PyPy, submit it as that.",
            trial.outcome.cpu_time.as_secs_f64()
        ),
        verdict => format!("On PyPy it fails this input too: {}.", verdict.in_words()),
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
async fn run_with_checks<P: Problem>(
    examiner: &Examiner<'_, P>,
    trial: &mut Trial,
    repeats: Repeats,
) -> Option<Hint> {
    let is_endless =
        trial.is_small() && matches!(trial.verdict(), Verdict::MemoryLimit | Verdict::TimeLimit);
    if trial.verdict() != Verdict::Crash && repeats.is_steady() && !is_endless {
        return None;
    }
    let limits = if is_endless { examiner.limits } else { examiner.limits.for_checks() };
    let limits = Limits { idle_time: limits.time, ..limits };
    let checked = examiner.runs.run(Request::of(Role::Checked, &trial.input, limits)).await;
    if is_endless && checked.stack_overflow {
        trial.outcome.stack_overflow = true;
        return Some(Hint::new(HintKind::Stack, TOO_DEEP));
    }
    sanitizer(&checked, "The program was built again with a sanitizer. On this input, that")
}

async fn stack<P: Problem>(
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

async fn earlier_case<P: Problem>(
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
