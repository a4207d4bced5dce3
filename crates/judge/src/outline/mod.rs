//! The parts of a program that can be changed or watched: its expressions, statements and loops.
//!
//! This is no parser. It knows the usual forms, and passes over the rest. So whatever is made of an outline
//! must first show that it compiles.

mod c_like;
mod python;

use std::ops::Range;

use crate::language::Language;
use crate::language::tokens::{Token, tokens};
use crate::words::cut_to;
use crate::{Source, SourceLine};

/// A longer source is no solution of the usual kind, and would take too long.
const MAX_TOKENS: usize = 6000;

/// The types that have no value of their own accord.
pub(crate) const PLAIN_TYPES: &str =
    "int long short char bool float double signed unsigned ll size_t int64_t";

/// A source, and its marks in their order.
#[derive(Debug)]
pub(crate) struct Outline<'a> {
    pub(crate) listing: &'a Listing,
    pub(crate) tokens: Vec<Token<'a>>,
    pub(crate) marks: Vec<Mark>,
}

/// The text of a program in C, C++, Java or Python.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    source: Source,
    pub(crate) language: Language,
    pub(crate) text: String,
}

/// One part of a program.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) kind: Kind,
    /// The indices of its tokens.
    pub(crate) tokens: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One that declares nothing and holds no other.
    Statement,
    Condition,
    Value,
    /// The step of a `for`, whose value is not used.
    Step,
    /// What the compiler must know, such as the size of an array.
    Constant,
    /// The first token of a loop.
    Loop,
    /// The last token before the body of the loop with this mark.
    Body(usize),
    /// The last token before the body of a function.
    Function,
    /// From the name of a local variable that has no value yet, to the end of its declaration.
    Unset,
}

impl Listing {
    /// `None` for any other language.
    pub(crate) fn of(source: &Source) -> Option<Self> {
        use Language::*;
        let language =
            Language::of_file(&source.path).filter(|it| [C, Cpp, Java, Python].contains(it))?;
        let text = String::from_utf8_lossy(&source.bytes).trim_start_matches('\u{feff}').into();
        Some(Self { source: source.clone(), language, text })
    }

    /// It is empty if the source is too long.
    pub(crate) fn outline(&self) -> Outline<'_> {
        let mut outline =
            Outline { listing: self, tokens: tokens(&self.text, self.language), marks: Vec::new() };
        if outline.tokens.len() > MAX_TOKENS {
            outline.tokens.clear()
        } else if outline.is_python() {
            python::mark(&mut outline)
        } else {
            c_like::mark(&mut outline)
        }
        outline
    }

    /// Another `text` under its name.
    pub(crate) fn rewritten(&self, text: String) -> Source {
        Source { path: self.source.path.clone(), bytes: text.into() }
    }

    /// The number of the line with this `byte`.
    pub(crate) fn number_of_line(&self, byte: usize) -> usize {
        1 + self.text[..byte].matches('\n').count()
    }

    pub(crate) fn line(&self, number: usize) -> Option<SourceLine> {
        let text = self.text.lines().nth(number.checked_sub(1)?)?.into();
        Some(SourceLine { file: self.file(), number, text })
    }

    pub(crate) fn file(&self) -> String {
        self.source.path.display().to_string()
    }

    /// A few lines around the one with this `number`, each after its own.
    pub(crate) fn around(&self, number: usize) -> String {
        let first = number.saturating_sub(2).max(1);
        let lines = self.text.lines().skip(first - 1).take(number + 3 - first);
        let text = textwrap::dedent(&Vec::from_iter(lines).join("\n").replace('\t', "  "));
        let numbered = (first..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        with_numbers(numbered)
    }
}

/// Some `lines` of a source, each after its number.
pub(crate) fn with_numbers<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> String {
    let lines = lines.map(|(number, line)| format!("{number:5}  {}", cut_to(line.trim_end(), 90)));
    Vec::from_iter(lines).join("\n")
}

impl Outline<'_> {
    pub(crate) fn is_python(&self) -> bool {
        self.listing.language == Language::Python
    }

    /// The text of a token, or nothing if there is no such one.
    pub(crate) fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// Whether there is such a token, and it is one of `words`.
    pub(crate) fn is(&self, at: usize, words: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_any_of(words))
    }

    pub(crate) fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::is_name)
    }

    pub(crate) fn has(&self, tokens: &Range<usize>, words: &str) -> bool {
        tokens.clone().any(|at| self.is(at, words))
    }

    /// The bytes of some `tokens`.
    pub(crate) fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    /// The index after a token, or after its partner if it opens a bracket.
    pub(crate) fn after(&self, at: usize) -> usize {
        let mut depth = 0;
        let closes = |&index: &usize| {
            depth += self.nesting(index);
            depth <= 0
        };
        (at..self.tokens.len()).find(closes).map_or(self.tokens.len(), |last| last + 1)
    }

    /// How much deeper in brackets the code is after a token.
    pub(crate) fn nesting(&self, at: usize) -> i32 {
        i32::from(self.is(at, "( [ {")) - i32::from(self.is(at, ") ] }"))
    }

    /// Those of `tokens` that are not inside brackets.
    pub(crate) fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| Some(self.after(at).max(at + 1));
        std::iter::successors(Some(tokens.start), next).take_while(move |&at| at < tokens.end)
    }

    pub(crate) fn find(&self, tokens: Range<usize>, words: &str) -> Option<usize> {
        self.outermost(tokens).find(|&at| self.is(at, words))
    }

    /// The pieces of `tokens` between the outermost `separators`.
    pub(crate) fn split(&self, tokens: Range<usize>, separators: &str) -> Vec<Range<usize>> {
        let ends = self.outermost(tokens.clone()).filter(|&at| self.is(at, separators));
        let mut start = tokens.start;
        ends.chain([tokens.end]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }

    /// What stands before a token on its line.
    pub(crate) fn indent(&self, at: usize) -> &str {
        self.listing.text[..self.tokens[at].start].rsplit('\n').next().unwrap_or_default()
    }

    /// The tokens after the line of `at`, up to the next line that is indented no deeper.
    pub(crate) fn indented_under(&self, at: usize) -> Range<usize> {
        let mut lines = (at + 1..self.tokens.len())
            .filter(|&it| self.tokens[it].starts_a_line && !self.is(it, "{"));
        let start = lines.clone().next().unwrap_or(self.tokens.len());
        start
            ..lines
                .find(|&it| self.indent(it).len() <= self.indent(at).len())
                .unwrap_or(self.tokens.len())
    }

    /// The token that names the function with this `mark`, if that calls itself.
    pub(crate) fn recursive_function(&self, mark: usize) -> Option<usize> {
        let start = self.marks.get(mark).filter(|it| it.kind == Kind::Function)?.tokens.start;
        let name = self.opener((0..start).rfind(|&at| self.is(at, ")"))?)?.checked_sub(1)?;
        let mut body = match self.is_python() {
            true => self.indented_under(name.checked_sub(1)?),
            false => start..self.after(start),
        };
        (self.is_name(name) && body.any(|at| self.calls(at, name))).then_some(name)
    }

    /// Whether the line with this `number` calls a recursive function.
    pub(crate) fn has_a_recursive_call(&self, number: usize) -> bool {
        let mut names = (0..self.marks.len()).filter_map(|it| self.recursive_function(it));
        let is_on_it = |at: usize| self.listing.number_of_line(self.tokens[at].start) == number;
        names.any(|name| (2..self.tokens.len()).any(|at| self.calls(at, name) && is_on_it(at)))
    }

    /// Whether a token calls the function with this `name`. `q.push(it)` calls another one than `push(it)`.
    fn calls(&self, at: usize, name: usize) -> bool {
        self.word(at) == self.word(name)
            && self.is(at + 1, "(")
            && (!self.is(at - 1, ". ->") || self.is(at - 2, "self this"))
    }

    /// The index of the bracket that a token closes.
    fn opener(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        (0..=at).rfind(|&it| {
            depth += self.nesting(it);
            depth == 0
        })
    }

    /// An empty range gets no mark.
    fn mark(&mut self, kind: Kind, tokens: Range<usize>) {
        if !tokens.is_empty() && tokens.end <= self.tokens.len() {
            self.marks.push(Mark { kind, tokens });
        }
    }
}
