//! Places in the input, and warnings about them.

use alloc::string::String;
use core::fmt;

/// A place in the input, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub(super) line: u64,
    pub(super) column: u64,
    pub(super) excerpt: Option<Excerpt>,
}

/// The text of a line on both sides of a place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Excerpt {
    pub(super) before: String,
    pub(super) after: String,
}

impl Place {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u64 {
        self.column
    }

    /// The line's text before the place, and from the place on.
    ///
    /// A long part is shortened, and has `…` where it was cut. Control characters are not escaped.
    /// There is no excerpt if the reader had moved far past the place when it saw the fault.
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        self.excerpt.as_ref().map(|Excerpt { before, after }| (before.as_str(), after.as_str()))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Text that the reader skipped. The answers are those of the input without it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    pub(super) kind: WarningKind,
    pub(super) place: Place,
}

impl Warning {
    /// What was skipped.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// Where it starts.
    pub fn place(&self) -> &Place {
        &self.place
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.kind)
    }
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A title or code fence above the input.
    Title,
    /// Text after the last case.
    TrailingText,
    /// The same comment or quote mark before each line, such as `//` or `>`.
    Margin,
    /// Words before the first number, on its line, such as `Input:`.
    Label,
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Title => "skipped the text above the input",
            Self::TrailingText => "ignored the text after the last case",
            Self::Margin => "skipped the comment or quote mark before each line",
            Self::Label => "skipped the label before the first number",
        })
    }
}
