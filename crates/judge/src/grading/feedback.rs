//! What a student is told of a program that was judged.

use super::{Evidence, Grade, Share, Weights};
use crate::report::limits_in_words;
use crate::testing::Group;
use crate::words::lined_up;
use crate::{Failure, Hint, HintKind, Phrase, Reporter, tr};

/// Exceptions that may be named on a secret test. Any other text of the program's could carry the input.
const EXCEPTIONS: &str = "AssertionError AttributeError EOFError IndexError KeyError NameError \
    OverflowError RecursionError TypeError UnboundLocalError ValueError ZeroDivisionError \
    ArithmeticException IndexOutOfBoundsException InputMismatchException NoSuchElementException \
    NullPointerException NumberFormatException RangeError ReferenceError out_of_range length_error";

impl Grade {
    /// What is wrong, for the teacher's sheet.
    pub(super) fn note(&self) -> String {
        let hint = match &self.evidence {
            Some(Evidence::Open(failure) | Evidence::Secret(failure)) => {
                failure.hints.iter().find(|it| it.kind != HintKind::NearestPass)
            }
            None => None,
        };
        match (hint, &self.failed_test) {
            _ if self.is_constant => tr!("it prints the same for every input"),
            (Some(hint), _) => hint.text.clone(),
            (None, Some(test)) => tr!("it fails the test {test}", test),
            (None, None) => String::new(),
        }
    }

    pub(super) fn text(&self, weights: Weights, reporter: Reporter<'_>) -> String {
        let mut text = self.table(weights) + "\n";
        text += &reporter.paragraph(&self.formula(weights));
        text += &reporter.hints(&self.results.notes);

        let limits = self.results.limits;
        let Some(evidence @ (Evidence::Open(failure) | Evidence::Secret(failure))) = &self.evidence
        else {
            return text;
        };
        let (verdict, size) =
            (reporter.headline(&failure.trial, limits), failure.trial.size_in_words());
        let (headline, details) = match evidence {
            Evidence::Open(_) => {
                (tr!("{verdict} on {size}.", verdict, size), reporter.details(failure, limits))
            }
            Evidence::Secret(_) => (
                tr!("{verdict} on a secret test of {size}, which is not shown.", verdict, size),
                reporter.hints(&discreet_hints(failure)),
            ),
        };
        format!("{text}\n{headline}\n{details}")
    }

    fn table(&self, weights: Weights) -> String {
        let mut rows = vec![[tr!("Group"), tr!("Tests passed"), tr!("Worth")]];
        let groups = Group::ALL.into_iter().zip(self.shares).zip(weights.parts(self.shares));
        rows.extend(groups.map(|((group, Share { passed, total }), part)| {
            [
                group.name().into(),
                tr!("{passed} of {total}", passed, total),
                format!("{:6.1}", 100.0 * part),
            ]
        }));
        lined_up(&rows, 1)
    }

    fn formula(&self, weights: Weights) -> String {
        let mut sentences = vec![tr!(
            "The limit for a test is {limits}. Each group gives its points in proportion to the tests passed.",
            limits = limits_in_words(self.results.limits, None)
        )];
        let factor = (1000.0 * weights.line()).round() / 1000.0;
        if self.is_constant {
            sentences
                .push(tr!("But the program prints the same for every input, so its score is 0."));
        } else if self.shows_nothing_right() {
            sentences.push(tr!("The program passed none of the tests, so its score is 0."));
        } else if self.is_wrong {
            sentences.push(tr!(
                "The program has a mistake, so the sum is multiplied by {factor}.",
                factor
            ));
        } else if weights.earned(self.shares) < weights.line() {
            sentences.push(tr!(
                "No mistake was found, so the program gets the weight of the small tests."
            ));
        }
        if !self.results.not_run.is_empty() {
            sentences.push(tr!(
                "It had to be stopped on several small inputs, so the later tests count as failed."
            ));
        }
        sentences.join(" ")
    }
}

/// The hints on a `failure`, without anything that could tell its input or its answer.
fn discreet_hints(failure: &Failure) -> Vec<Hint> {
    let discreet = |hint: &Hint| {
        let text = match hint.kind {
            HintKind::IgnoresInput
            | HintKind::ExtraOutput
            | HintKind::MissingNewline
            | HintKind::Stack
            | HintKind::Unsteady
            | HintKind::OnlySlow
            | HintKind::DependsOnEarlierCase
            | HintKind::Machine
            | HintKind::UnsetVariable
            | HintKind::FailedRead
            | HintKind::Repair
            | HintKind::WrongLine
            | HintKind::SuspectLine
            | HintKind::Sample
            | HintKind::PyPy => return Some(Hint::new(hint.kind, &hint.text)),
            HintKind::NumberFormat => Phrase(
                "The values are right or nearly so, but they are written in another way. Compare your \
                 output with the sample's, digit by digit.",
            ),
            HintKind::Spacing => Phrase(
                "The words are right, but the spaces or line ends between them are not, and here they count.",
            ),
            HintKind::ExitCode => {
                Phrase("The program must end with exit code 0, and without an exception.")
            }
            HintKind::Sanitizer => Phrase(
                "A sanitizer found a fault, such as an index out of bounds. Build the program with \
                 `-fsanitize=address,undefined`, and try an input of that size.",
            ),
            _ => return None,
        };
        Some(Hint::new(hint.kind, text))
    };
    let stderr = String::from_utf8_lossy(&failure.trial.outcome.stderr);
    let has_crashed = failure.trial.outcome.crash_kind().is_some();
    let exception = EXCEPTIONS.split_whitespace().find(|name| has_crashed && stderr.contains(name));
    let exception = exception
        .map(|name| Hint::new(HintKind::ExitCode, tr!("Its error output names `{name}`.", name)));
    exception.into_iter().chain(failure.hints.iter().filter_map(discreet)).collect()
}
