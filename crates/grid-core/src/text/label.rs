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
    (!label.is_empty() && !starts_the_input(&Line(label.into()))).then_some((label, rest))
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
