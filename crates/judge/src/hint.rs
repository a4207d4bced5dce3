//! What is said of a failure's cause.

use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;

use crate::words::{cut_to, seconds};
use crate::{Limits, Phrase, SourceLine, tr};

/// A likely cause of a failure, or something else that is good to know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// What it is about.
    pub kind: HintKind,
    /// A few sentences for the user.
    pub text: String,
    /// The line of the program that it is about, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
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
    /// A variable is read before it has a value.
    #[serde(rename = "sanitizer")]
    UnsetVariable,
    /// A read of the input gets no value.
    FailedRead,
    /// The exception that ended it, and where that was raised.
    Exception,
    /// After one edit or a few, no failure is found.
    Repair,
    /// After an edit of this line it gives no wrong answer, but is too slow.
    WrongLine,
    /// If one check is skipped for a while, it gets inputs right that it failed.
    Pruning,
    /// After an edit of this line it passes many inputs that it fails, and all that it passes.
    SuspectLine,
    /// A right solution gives the same wrong answers after one edit.
    Lookalike,
    /// The loop that it was in, when it had to be stopped.
    StoppedAt,
    /// The loop or the recursion in which it did most of its work, until it was stopped.
    SlowLoop,
    /// The line of Python or Java on which it spent more time than on any other.
    SlowLine,
    /// What the problem's checker says against the output.
    Checker,
    /// It fails one of the problem's samples.
    Sample,
    /// What all its wrong answers on small inputs have in common.
    Pattern,
    /// An input that it passes, and that is nearly the counterexample.
    NearestPass,
    /// The failure comes and goes.
    Unsteady,
    /// A run failed beside others, but not alone.
    FailedOnlyOnce,
    /// A run was within our time limit, but not within the judge's.
    OverJudgeTime,
    /// It fails a board that tests one rule, and passes a similar one that does not need the rule.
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
        Self { kind, text: text.into(), line: None }
    }

    /// A hint whose `text` is followed by the `line` that it is about.
    pub(crate) fn at(kind: HintKind, text: &str, line: &SourceLine) -> Self {
        let text = format!("{text}\n  {}", cut_to(line.text.trim(), 200));
        Self { kind, text, line: Some(line.number) }
    }

    /// The same, with `more` on a line below it.
    pub(crate) fn and(self, more: impl Display) -> Self {
        Self { text: format!("{}\n{more}", self.text), ..self }
    }

    /// Whether it names a fault that a build with checks has found.
    pub(crate) fn is_a_finding(&self) -> bool {
        matches!(self.kind, HintKind::Sanitizer | HintKind::UnsetVariable | HintKind::FailedRead)
    }

    /// The note about failures that did not come again.
    pub(crate) fn of_unrepeated(failures: usize) -> Option<Self> {
        let text = tr!(
            "{failures} run failed, but not when the same input was run again alone, so that is not counted."
                | "{failures} runs failed, but not when the same input was run again alone, so that is not counted.",
            failures
        );
        let causes = Phrase(
            "This happens if the program writes to a file with a fixed name, or is close to a limit. \
             If neither is so, the usual cause is a variable that is not initialised.",
        );
        (failures > 0).then(|| Self::new(HintKind::FailedOnlyOnce, format!("{text} {causes}")))
    }
}

/// The note for a program that got more time than the judge gives, and needed it.
pub(crate) fn slower_than_the_judge_allows(slowest: Duration, limits: Limits) -> Option<Hint> {
    let judge_time = seconds(limits.judge_time.filter(|&time| slowest > time)?);
    let text = tr!(
        "A run took longer than the judge's {judge_time}, which is the same for every language. Our \
         inputs are harder than the judge's, so the program may still pass there.",
        judge_time
    );
    Some(Hint::new(HintKind::OverJudgeTime, text))
}
