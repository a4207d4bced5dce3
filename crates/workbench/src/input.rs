//! Reading an input's cases, and saying what is wrong with it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::error::Error as _;
use std::fmt;
use std::io::{self, Read};
use std::rc::Rc;

use grid_core::text::{ErrorKind, Hint, Place, ReadError, Reader, Warning};

use crate::any_puzzle::NumberedCase;
use crate::puzzles::PUZZLES;
use crate::view::View;
use crate::{AnyCase, Diagnostic, Puzzle};

/// How many bytes of an input's start are kept, to try as another puzzle's.
const KEPT: usize = 4096;

const UNQUOTE: &str = "give each row its own line, without quotes, commas, brackets or \\n";

/// A stream of bytes in a judge's format.
pub struct Input<'a> {
    source: Box<dyn Read + 'a>,
    pub(crate) context: Rc<Context>,
}

/// What a message about an input needs to know of it.
pub(crate) struct Context {
    pub(crate) name: String,
    is_typed: bool,
    /// The first bytes that were read.
    start: RefCell<Vec<u8>>,
}

impl<'a> Input<'a> {
    /// The input that messages call `name`. If it `is_typed`, nothing waits for text after its end.
    pub fn new(name: impl Into<String>, source: impl Read + 'a, is_typed: bool) -> Self {
        let context = Context { name: name.into(), is_typed, start: RefCell::default() };
        Self { source: Box::new(source), context: Rc::new(context) }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.context.name
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let mut start = self.context.start.borrow_mut();
        let room = KEPT - start.len();
        start.extend_from_slice(&buffer[..count.min(room)]);
        Ok(count)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name()).finish_non_exhaustive()
    }
}

/// What reading an input gives.
#[derive(Debug)]
pub enum Event {
    /// The next case.
    Case(Box<dyn AnyCase>),
    /// Some text was skipped.
    Warning(Diagnostic),
    /// The rest cannot be read.
    Error(Diagnostic),
}

/// The [`Event`]s of an input.
pub(crate) struct Cases<'a, P: Puzzle> {
    reader: Reader<P::Format, Input<'a>>,
    context: Rc<Context>,
    cases_read: u64,
    pending: VecDeque<Event>,
}

impl<'a, P: View> Cases<'a, P> {
    pub(crate) fn new(input: Input<'a>) -> Self {
        let context = Rc::clone(&input.context);
        let reader = Reader::new(input).interactive(context.is_typed);
        Self { reader, context, cases_read: 0, pending: VecDeque::new() }
    }

    fn read_case(&mut self) {
        let outcome = self.reader.next();
        for warning in self.reader.take_warnings() {
            self.pending.push_back(Event::Warning(self.context.warn(&warning)));
        }
        self.pending.extend(outcome.map(|outcome| match outcome {
            Ok(case) => {
                self.cases_read += 1;
                Event::Case(Box::new(NumberedCase::<P> { number: self.cases_read, case }))
            }
            Err(error) => Event::Error(self.context.diagnose::<P, _>(&error)),
        }));
    }
}

impl<P: View> Iterator for Cases<'_, P> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        if self.pending.is_empty() {
            self.read_case();
        }
        self.pending.pop_front()
    }
}

impl Context {
    pub(crate) fn warn(&self, warning: &Warning) -> Diagnostic {
        Diagnostic::warning(warning.kind()).at(&self.name, warning.place())
    }

    /// The message for an `error` in reading this input as puzzle `P`.
    pub(crate) fn diagnose<P: Puzzle, Fault: fmt::Debug + fmt::Display>(
        &self,
        error: &ReadError<Fault>,
    ) -> Diagnostic {
        if let Some(failure) = error.source().and_then(|source| source.downcast_ref()) {
            return Diagnostic::cannot("read", &self.name, failure);
        }
        let hint = if let Some(other) = self.likelier_puzzle(P::NAME, error.place()) {
            Some(format!("this looks like input for another puzzle: try `{other}`"))
        } else if let Some(hint @ Hint::SizesSwapped) = error.hint() {
            Some(format!("{hint}: {}", P::SIZE_LINE))
        } else {
            match error.kind() {
                ErrorKind::MissingSize => Some(P::SIZE_LINE.to_owned()),
                ErrorKind::Quoted => Some(UNQUOTE.to_owned()),
                _ => None,
            }
        };
        let case = error.case().map_or(String::new(), |case| format!("case {case}: "));
        let message = Diagnostic::error(format!("{case}{}", error.kind()));
        message.at(&self.name, error.place()).hints(hint)
    }

    /// A puzzle that reads further into this input than the one called `tried`, which failed at `place`.
    fn likelier_puzzle(&self, tried: &str, place: &Place) -> Option<&'static str> {
        let start = self.start.borrow();
        let gets_further = |error: FirstError| {
            if self.is_typed {
                // What has been typed so far ends with a whole line.
                error.lacks_rows && error.line >= place.line()
            } else {
                // What was kept of a large board ends within its rows.
                start.len() == KEPT && error.is_cut_off && error.line > place.line() + 1
            }
        };
        let mut others = PUZZLES.iter().filter(|puzzle| puzzle.name() != tried);
        Some(others.find(|puzzle| puzzle.first_error(&start).is_none_or(gets_further))?.name())
    }
}

/// Why a text does not start with a whole case.
#[derive(Clone, Copy, Debug)]
pub struct FirstError {
    line: u64,
    lacks_rows: bool,
    /// Whether the text just stops, in the middle of a board.
    is_cut_off: bool,
}

pub(crate) fn first_error<P: Puzzle>(text: &[u8]) -> Option<FirstError> {
    let Some(outcome) = Reader::<P::Format, _>::new(text).next() else {
        return Some(FirstError { line: 0, lacks_rows: false, is_cut_off: false });
    };
    let error = outcome.err()?;
    let lacks_rows = matches!(error.kind(), ErrorKind::TooFewRows { .. });
    let is_short = lacks_rows || matches!(error.kind(), ErrorKind::RowLength { .. });
    let is_at_end = error.place().excerpt().is_some_and(|(_, after)| after.is_empty());
    Some(FirstError { line: error.place().line(), lacks_rows, is_cut_off: is_short && is_at_end })
}
