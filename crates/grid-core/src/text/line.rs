//! A line that is looked at before it is read, to decide what it is.

use alloc::string::String;

use super::format::Format;

/// The bytes after which a line is cut off.
pub(super) const MAX_LINE: usize = 4096;

/// The visible characters of a line, with one space between its words. A long line is cut off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub(super) String);

impl Line {
    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it looks like language: four letters together, all but the first in lower case.
    pub fn has_a_word(&self) -> bool {
        let is_a_word = |letters: &[u8]| {
            letters[0].is_ascii_alphabetic() && letters[1..].iter().all(u8::is_ascii_lowercase)
        };
        self.0.as_bytes().windows(4).any(is_a_word)
    }

    /// The words.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// The first word, or nothing.
    pub fn first_word(&self) -> &str {
        self.words().next().unwrap_or_default()
    }

    /// How many words at the start are numbers, with or without a minus sign.
    pub fn leading_numbers(&self) -> usize {
        leading_numbers(&self.0)
    }

    /// Whether the line is two numbers and nothing else.
    pub fn is_a_size(&self) -> bool {
        self.leading_numbers() == 2 && self.words().count() == 2
    }

    /// Whether the line, or its first word, is a row of `width` cells as far as can be seen.
    pub fn starts_with_row<F: Format>(&self, width: usize) -> bool {
        let is_cut_off = self.0.len() >= MAX_LINE;
        let fits = |found: usize| found == width || (is_cut_off && found < width);
        [self, &Self(self.first_word().into())]
            .into_iter()
            .filter_map(Self::width_as_row::<F>)
            .any(fits)
    }

    /// The number of cells, if the line holds nothing else.
    pub fn width_as_row<F: Format>(&self) -> Option<usize> {
        let mut symbols = self.words().flat_map(str::chars);
        symbols
            .try_fold(0, |width, symbol| F::cell(symbol).map(|_| width + 1))
            .filter(|&width| width > 0)
    }
}

/// How many words at the start of `text` are numbers, with or without a minus sign.
pub(super) fn leading_numbers(text: &str) -> usize {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    text.split_ascii_whitespace()
        .take_while(|word| is_number(word.strip_prefix('-').unwrap_or(word)))
        .count()
}
