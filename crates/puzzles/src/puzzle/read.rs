//! Reading an input's cases.

use std::collections::VecDeque;
use std::iter;
use std::rc::Rc;

use gridsolve_judge::Diagnostic;

use crate::reading::Cases;
use crate::{Draft, Input, NumberedCase, Puzzle};

/// What reading an input gives.
#[derive(Debug)]
pub enum Event {
    /// The next case.
    Case(NumberedCase),
    /// Some text was skipped.
    Warning(Diagnostic),
    /// The rest cannot be read.
    Error(Diagnostic),
}

impl Puzzle {
    /// The cases of `input`, with the warnings on the way. It ends after the first error.
    pub fn read<'a>(&'a self, input: Input<'a>) -> impl Iterator<Item = Event> + 'a {
        let context = Rc::clone(&input.context);
        let (mut cases, mut number, mut pending) =
            ((self.format.open)(input, context.is_typed), 0, VecDeque::new());
        iter::from_fn(move || {
            if pending.is_empty() {
                let next = cases.next_case();
                pending.extend(cases.warnings().iter().map(|it| Event::Warning(context.warn(it))));
                number += 1;
                pending.extend(next.map(|next| match next {
                    Ok(inner) => Event::Case(NumberedCase { number, inner }),
                    Err(error) => Event::Error(context.diagnose(&self.format, error)),
                }));
            }
            pending.pop_front()
        })
    }

    /// Whether `text` starts with a whole case.
    pub fn can_read(&self, text: &[u8]) -> bool {
        matches!(self.open(text).next_case(), Some(Ok(_)))
    }

    pub(crate) fn open<'a>(&self, text: &'a [u8]) -> Box<dyn Cases + 'a> {
        self.format.open_text(text)
    }

    /// The cases of a `text` that is tidy already.
    pub fn drafts(&self, text: &[u8]) -> Vec<Draft> {
        let mut cases = self.open(text);
        std::iter::from_fn(|| Some(cases.next_draft()?.expect("a tidy input is well formed")))
            .collect()
    }

    /// The judge's output for a `text` that is tidy already.
    pub fn answers(&self, text: &[u8]) -> String {
        let mut cases = self.open(text);
        std::iter::from_fn(|| {
            Some(cases.next_case()?.expect("a tidy input is well formed").answer())
        })
        .collect()
    }
}
