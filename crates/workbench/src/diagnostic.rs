//! Messages that read like a compiler's.

use std::io;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use grid_core::text::Place;
use unicode_width::UnicodeWidthStr;

use crate::console::{Palette, in_words};

const FRAME: Style = AnsiColor::Blue.on_default().bold();

/// A message, perhaps about a place in an input and with hints.
#[derive(Debug)]
pub(crate) struct Diagnostic {
    label: &'static str,
    style: Style,
    message: String,
    place: Option<Box<(String, Place)>>,
    hints: Vec<String>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl ToString) -> Self {
        Self::new("error", AnsiColor::Red, message)
    }

    pub(crate) fn warning(message: impl ToString) -> Self {
        Self::new("warning", AnsiColor::Yellow, message)
    }

    pub(crate) fn note(message: impl ToString) -> Self {
        Self::new("note", AnsiColor::Green, message)
    }

    /// The error for failing to `act` on a file.
    pub(crate) fn of_file(act: &str, path: &Path, error: &io::Error) -> Self {
        Self::error(format!("cannot {act} {}: {}", path.display(), in_words(error)))
    }

    fn new(label: &'static str, colour: AnsiColor, message: impl ToString) -> Self {
        let style = colour.on_default().bold();
        Self { label, style, message: message.to_string(), place: None, hints: Vec::new() }
    }

    /// Points to `place` in the input called `name`.
    pub(crate) fn at(self, name: &str, place: &Place) -> Self {
        Self { place: Some(Box::new((name.to_owned(), place.clone()))), ..self }
    }

    pub(crate) fn hints(mut self, hints: impl IntoIterator<Item = String>) -> Self {
        self.hints.extend(hints);
        self
    }

    pub(crate) fn render(&self, palette: Palette) -> String {
        let message = palette.paint(Style::new().bold(), escaped(&self.message));
        let mut text = format!("{}: {message}\n", palette.paint(self.style, self.label));
        let number =
            self.place.as_deref().map_or(String::new(), |(_, place)| place.line().to_string());
        let margin = |left: &str, frame: &str| {
            palette.paint(FRAME, format!("{left:0$}{frame}", number.len()))
        };
        if let Some((name, place)) = self.place.as_deref() {
            text +=
                &format!("{} {}:{number}:{}\n", margin("", "-->"), escaped(name), place.column());
            if let Some((before, after)) = place.excerpt() {
                let (before, after) = (escaped(before), escaped(after));
                let mark = palette.paint(self.style, "^");
                text +=
                    &format!("{}\n{} {before}{after}\n", margin("", " |"), margin(&number, " |"));
                text += &format!("{} {:2$}{mark}\n", margin("", " |"), "", before.width());
            }
        }
        for hint in &self.hints {
            text += &format!("{} hint: {}\n", margin("", " ="), escaped(hint));
        }
        text
    }
}

/// `text` with control characters and others that cannot be seen spelled out, so that it cannot upset
/// a terminal or hide from the reader.
pub(crate) fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            '\'' | '"' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}
