//! The cursor: it skips white space, knows its line and column, and makes errors.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;
use core::marker::PhantomData;

use super::audit::{Audit, Rule, Violation, blank_rule};
use super::error::Details;
use super::format::Format;
use super::input::{Input, Symbol};
use super::limits::{Limit, MAX_BLANKS, MAX_WORD};
use super::margin::Margin;
use super::{ErrorKind, Place, ReadError, Source, Warning, WarningKind};
use crate::simd::Backend;

pub(super) type Outcome<T, F> = Result<T, ReadError<<F as Format>::Fault>>;

/// A place in the input that is cheap to store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub(super) offset: u64,
    pub(super) line: u64,
    pub(super) column: u64,
}

impl Mark {
    const START: Self = Self { offset: 0, line: 1, column: 1 };
}

/// Reads the parts of an input in format `F`.
pub struct Scanner<F, R> {
    pub(super) input: Input<R>,
    pub(super) backend: Backend,
    /// Whether someone is typing, so that looking past a line would wait for the next.
    pub(super) interactive: bool,
    line: u64,
    column: u64,
    /// Just after the last visible character.
    pub(super) text_end: Mark,
    /// The case being read, from 1.
    pub(super) case: Option<u64>,
    pub(super) warnings: Vec<Warning>,
    pub(super) audit: Option<Audit>,
    /// The one blank that the judge would put next.
    pub(super) separator: Option<char>,
    pub(super) margin: Option<Margin>,
    /// The offset of the line that starts with a label.
    pub(super) label_line: Option<u64>,
    format: PhantomData<F>,
}

impl<F: Format, R: Source> Scanner<F, R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            input: Input::new(source),
            backend: Backend::best(),
            interactive: false,
            line: 1,
            column: 1,
            text_end: Mark::START,
            case: None,
            warnings: Vec::new(),
            audit: None,
            separator: None,
            margin: None,
            label_line: None,
            format: PhantomData,
        }
    }

    /// Forgets what was read, once the input is back at its start.
    pub(super) fn restart(&mut self) {
        (self.line, self.column, self.text_end) = (1, 1, Mark::START);
        (self.case, self.separator) = (None, None);
        self.warnings.clear();
        self.audit = self.audit.take().map(|_| Audit::default());
        self.margin = self.margin.take().map(Margin::restarted);
    }

    /// The back end that classifies bytes.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Says which case the errors from now on are in.
    pub fn begin_case(&mut self, case: u64) {
        self.case = Some(case);
    }

    /// The cursor.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { offset: self.input.offset(), line: self.line, column: self.column }
    }

    /// Whether no text stands before the cursor on its line.
    pub(super) fn starts_line(&self) -> bool {
        self.text_end.line != self.line || self.text_end.offset == 0
    }

    /// Moves to the next visible character of the input, and tells whether there is one.
    ///
    /// # Errors
    ///
    /// If there is too much white space.
    pub fn find_text(&mut self) -> Outcome<bool, F> {
        Ok(self.find_any_text()? && (self.margin.is_none() || self.pass_margins()?))
    }

    /// Moves to the next visible character, even one of a margin, and tells whether there is one.
    pub(super) fn find_any_text(&mut self) -> Outcome<bool, F> {
        Ok(self.skip(|symbol| !matches!(symbol, Symbol::Visible(_)))?.is_some())
    }

    /// Moves to the next visible character of this line, and returns it.
    ///
    /// # Errors
    ///
    /// If there is too much white space.
    pub fn find_text_in_line(&mut self) -> Outcome<Option<char>, F> {
        self.skip(|symbol| matches!(symbol, Symbol::Space(_) | Symbol::ZeroWidth(_)))
    }

    /// The next character of the word at the cursor.
    #[inline]
    pub(super) fn peek_in_word(&mut self) -> Outcome<Option<char>, F> {
        self.skip(|symbol| matches!(symbol, Symbol::ZeroWidth(_)))
    }

    /// Passes the blanks that are `skipped`, and returns the character after them if it is visible.
    #[inline]
    fn skip(&mut self, skipped: impl Fn(Symbol) -> bool) -> Outcome<Option<char>, F> {
        loop {
            match self.input.symbol_at(self.input.offset()) {
                (Symbol::Visible(symbol), _) => return Ok(Some(symbol)),
                (
                    symbol @ (Symbol::LineEnd(blank)
                    | Symbol::Space(blank)
                    | Symbol::ZeroWidth(blank)),
                    bytes,
                ) if skipped(symbol) => {
                    self.pass_blank(blank, bytes)?;
                }
                _ => return Ok(None),
            }
        }
    }

    fn pass_blank(&mut self, blank: char, bytes: usize) -> Outcome<(), F> {
        let at = self.mark();
        if at.offset + bytes as u64 - self.text_end.offset > MAX_BLANKS as u64 {
            return Err(self.error(at, ErrorKind::Limit(Limit::Blanks)));
        }
        let before = self.input.bytes_before(at.offset, 1).and_then(|bytes| bytes.first().copied());
        if self.separator.take_if(|separator| *separator == blank).is_none() && self.audit.is_some()
        {
            // A run of spaces is one violation.
            if blank != ' ' || before != Some(b' ') || at.offset == self.text_end.offset + 1 {
                self.violation(at, blank_rule(blank, self.separator));
            }
        }
        self.input.advance(bytes);
        match blank {
            '\n' if before == Some(b'\r') => {}
            '\n' | '\r' => (self.line, self.column) = (self.line + 1, 1),
            '\u{FEFF}' if at.offset == 0 => {}
            _ => self.column += 1,
        }
        Ok(())
    }

    /// Passes the visible character at the cursor.
    pub(super) fn pass_symbol(&mut self) {
        let (_, bytes) = self.input.symbol_at(self.input.offset());
        self.pass_text(bytes, 1);
    }

    /// Passes `symbols` visible characters that take up `bytes`.
    #[inline]
    pub(super) fn pass_text(&mut self, bytes: usize, symbols: usize) {
        self.input.advance(bytes);
        self.column += symbols as u64;
        self.text_end = self.mark();
        self.separator = None;
    }

    /// Passes `symbols` characters that take up `bytes`, and do not count as text.
    pub(super) fn pass_indentation(&mut self, bytes: usize, symbols: usize) {
        self.input.advance(bytes);
        self.column += symbols as u64;
    }

    /// Passes a line end of `bytes` that has been looked at.
    #[inline]
    pub(super) fn pass_line_end(&mut self, bytes: usize) {
        self.input.advance(bytes);
        (self.line, self.column) = (self.line + 1, 1);
    }

    /// Reads the word at the cursor, which the judge would end the line with. Shows each of its
    /// characters to `take`, which returns the rule that the character breaks, if any.
    ///
    /// # Errors
    ///
    /// If the word is too long, or `take` finds a fault.
    pub fn word(
        &mut self,
        mut take: impl FnMut(char) -> Result<Option<&'static str>, F::Fault>,
    ) -> Outcome<(), F> {
        let mut length = 0;
        while let Some(symbol) = self.peek_in_word()? {
            length += 1;
            if length > MAX_WORD {
                return Err(self.error(self.mark(), ErrorKind::Limit(Limit::Word)));
            }
            if let Some(rule) = take(symbol).map_err(|fault| self.fault(self.mark(), fault))? {
                self.violation(self.mark(), rule);
            }
            self.pass_symbol();
        }
        self.separator = Some('\n');
        Ok(())
    }

    /// Looks for text after the last case, and moves to it. It does not wait for someone who is typing.
    ///
    /// # Errors
    ///
    /// If there is too much white space, or the text shows that the input was commented out.
    pub fn find_trailing_text(&mut self) -> Outcome<bool, F> {
        if self.interactive {
            return Ok(self.find_text_in_line()?.is_some());
        }
        Ok(self.find_text()? || self.find_unmarked_text()?)
    }

    /// Ends the input, with a warning if there is more text. None of that is read.
    ///
    /// # Errors
    ///
    /// If there is too much white space.
    pub fn finish(&mut self) -> Outcome<(), F> {
        self.case = None;
        if self.find_trailing_text()? {
            let place = self.place(self.mark());
            self.warn(WarningKind::TrailingText, place);
        } else if self.audit.is_some() {
            if self.separator.is_some() {
                self.violation(self.text_end, "no LF at the end of the last line");
            }
            if !self.input.buffered().is_empty() {
                self.violation(self.mark(), "a Ctrl-Z at the end");
            }
        }
        Ok(())
    }

    /// Notes that the text from `place` on was skipped.
    pub fn warn(&mut self, kind: WarningKind, place: Place) {
        if let Some(audit) = &mut self.audit {
            let rule = match kind {
                WarningKind::Title => "text above the input",
                WarningKind::TrailingText => "text after the last case",
                WarningKind::Margin => "a comment or quote mark before each line",
                WarningKind::Label => "a label before the first number",
            };
            audit.listed.push(Violation { rule: rule.into(), place: place.clone() });
        }
        self.warnings.push(Warning { kind, place });
    }

    /// Notes, in an audit, that the judge would not give what stands at `mark`.
    pub fn violation(&mut self, mark: Mark, rule: impl Into<Rule>) {
        if let Some(mut audit) = self.audit.take() {
            let rule = rule.into();
            if audit.count(rule) {
                audit.listed.push(Violation { rule, place: self.place(mark) });
            }
            self.audit = Some(audit);
        }
    }

    /// Runs `skip`, which passes text that is one violation whatever white space it holds.
    pub(super) fn unaudited<T>(
        &mut self,
        skip: impl FnOnce(&mut Self) -> Outcome<T, F>,
    ) -> Outcome<T, F> {
        let audit = self.audit.take();
        let outcome = skip(self);
        self.audit = audit;
        outcome
    }

    /// An error that only this format has.
    #[cold]
    pub fn fault(&mut self, mark: Mark, fault: F::Fault) -> ReadError<F::Fault> {
        self.error(mark, ErrorKind::Puzzle(fault))
    }

    /// An error that only this format has, about something missing after the last text.
    #[cold]
    pub fn fault_at_end(&mut self, fault: F::Fault) -> ReadError<F::Fault> {
        self.fault(self.text_end, fault)
    }

    /// The error for an input that ends after `found` of its cases.
    #[cold]
    pub fn too_few_cases(&mut self, expected: u64, found: u64) -> ReadError<F::Fault> {
        self.error(self.text_end, ErrorKind::TooFewCases { expected, found })
    }

    #[cold]
    pub(super) fn error(&mut self, mark: Mark, kind: ErrorKind<F::Fault>) -> ReadError<F::Fault> {
        let place = self.place(mark);
        self.error_at(place, kind)
    }

    /// An error at a place that was noted earlier.
    #[cold]
    pub(super) fn error_at(&self, place: Place, kind: ErrorKind<F::Fault>) -> ReadError<F::Fault> {
        ReadError(Box::new(Details { kind, place, case: self.case, hint: None, failure: None }))
    }
}

impl<F, R> fmt::Debug for Scanner<F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner")
            .field("line", &self.line)
            .field("column", &self.column)
            .finish_non_exhaustive()
    }
}
