//! Input that was copied from a program, as a list or a string.
//!
//! Each language has its own escapes, so the reader only says what it sees, and does not decode it.

use super::line::Line;

pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];

/// A line end, as a string spells it.
pub(super) const ESCAPED_LINE_END: &str = "\\n";

/// The index of the line on which a list or a string starts, if `lines` hold one.
pub(super) fn first_quoted(lines: &[Line]) -> Option<usize> {
    let quoted = lines.iter().position(|line| is_quoted(&line.0))?;
    let opening = lines[..quoted].iter().position(|line| line.0.ends_with(OPENING_BRACKETS));
    Some(opening.unwrap_or(quoted))
}

fn is_quoted(text: &str) -> bool {
    let has_quoted_number_or_item = text
        .split(QUOTES)
        .skip(1)
        .any(|after| after.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == ','));
    let is_a_list = text.starts_with(OPENING_BRACKETS) && text.contains(',');
    has_quoted_number_or_item || is_a_list || text.contains(ESCAPED_LINE_END)
}
