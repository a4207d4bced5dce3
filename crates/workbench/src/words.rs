//! Small pieces of English.

use std::fmt::Display;
use std::io;

/// `number` and its noun: "1 key", "2 keys".
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `text` with control characters and other invisible ones spelled out, so that it cannot disturb a
/// terminal or hide from the reader.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            '\'' | '"' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}

/// Another program's messages, [`escaped`] line by line, with spaces for tabs.
pub fn escaped_lines(text: &str) -> String {
    text.trim_end().lines().map(|line| escaped(&line.replace('\t', "    ")) + "\n").collect()
}

/// An I/O error in lower case, without the system's number for it.
pub(crate) fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let mut letters = text.split(" (os error").next().unwrap_or_default().chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
