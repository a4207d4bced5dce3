//! Words before the input's first numbers, on their line: `Input: 4 2`.

use super::format::Format;
use super::line::{Line, leading_numbers};
use super::preamble::starts_the_input;
use super::scanner::{Outcome, Scanner};
use super::{Source, WarningKind};

/// The label of `line`, and the rest. That starts with two numbers, since one may belong to a title.
pub(super) fn split_label<F: Format>(line: &Line) -> Option<(&str, &str)> {
    if line.width_as_row::<F>().is_some() {
        return None;
    }
    let runs_into_a_number =
        |symbol: char| symbol.is_ascii_alphanumeric() || "+-.,".contains(symbol);
    let digits = line.0.match_indices(|symbol: char| symbol.is_ascii_digit());
    let (label, rest) = digits
        .map(|(index, _)| line.0.split_at(index))
        .find(|(label, rest)| !label.ends_with(runs_into_a_number) && leading_numbers(rest) >= 2)?;
    let label = label.trim_end();
    let is_input =
        starts_the_input(&Line(label.into())) || label.split(' ').any(is_surely_a_row::<F>);
    (!label.is_empty() && !is_input).then_some((label, rest))
}

/// Whether `word` is made of cells, and is neither a number nor language.
fn is_surely_a_row<F: Format>(word: &str) -> bool {
    let line = Line(word.into());
    let is_language = line.has_a_word() || word.bytes().all(|byte| byte.is_ascii_alphabetic());
    line.width_as_row::<F>().is_some_and(|width| width > 1)
        && line.leading_numbers() == 0
        && !is_language
}

/// Whether `lines` start with a label, a size and a row. Answers such as `Output: 1 2` do not.
pub(super) fn starts_with_label_and_row<F: Format>(lines: &[Line]) -> bool {
    let [first, below @ ..] = lines else { return false };
    let is_a_row = |line: &Line| line.width_as_row::<F>().is_some();
    split_label::<F>(first)
        .is_some_and(|(_, rest)| has_more_than_numbers(rest) || below.first().is_some_and(is_a_row))
}

/// Whether the `rest` of a line, after its label, goes on with more than numbers.
pub(super) fn has_more_than_numbers(rest: &str) -> bool {
    rest.split_ascii_whitespace().count() > leading_numbers(rest)
}

impl<F: Format, R: Source> Scanner<F, R> {
    /// Moves past `label`, which is at the cursor, to the first number.
    pub(super) fn skip_label(&mut self, label: &str) -> Outcome<(), F> {
        let place = self.place(self.mark());
        self.warn(WarningKind::Label, place);
        self.unaudited(|scanner| {
            for _ in label.chars().filter(|&symbol| symbol != ' ') {
                scanner.pass_symbol();
                scanner.find_text_in_line()?;
            }
            Ok(())
        })
    }
}
