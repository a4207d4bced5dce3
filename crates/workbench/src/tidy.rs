//! An input as the judge would give it.

use std::rc::Rc;

use grid_core::internal::Format;
use grid_core::text::Reader;

use crate::generate::Generate;
use crate::{Diagnostic, Input};

/// An input as the judge would give it.
#[derive(Debug)]
pub struct Tidied {
    /// Its text.
    pub text: Vec<u8>,
    /// The text that was skipped, and what tidying cannot mend.
    pub warnings: Vec<Diagnostic>,
}

pub(crate) fn tidy<P: Generate>(input: Input<'_>) -> Result<Tidied, Diagnostic> {
    let context = Rc::clone(&input.context);
    let mut reader = Reader::<P::Format, _>::new(input);
    let (mut text, mut count) = (Vec::new(), 0);
    while let Some(case) = reader.next() {
        let case = case.map_err(|error| context.diagnose::<P, _>(&error))?;
        let draft = P::draft_of(&case, reader.format());
        // A large board would otherwise be in memory three times.
        drop(case);
        P::write_case(&draft, &mut text);
        count += 1;
    }
    // The count comes first, but an input may leave it out, so it is known only now.
    let mut count_line = Vec::new();
    P::Format::write_count(count, &mut count_line);
    text.splice(..0, count_line);

    let mut warnings: Vec<_> = reader.take_warnings().iter().map(|it| context.warn(it)).collect();
    let (audit, _) = Reader::<P::Format, _>::new(&text[..]).audit();
    warnings.extend(audit.listed().first().map(|violation| {
        let message = format!("the judge would not give {}: {}", context.name, violation.rule);
        Diagnostic::warning(message).hint("a program that the judge accepts may still fail on it")
    }));
    Ok(Tidied { text, warnings })
}

/// The cases of a `text` that is tidy already.
pub(crate) fn drafts_of<P: Generate>(text: &[u8]) -> Vec<P::Draft> {
    let mut reader = Reader::<P::Format, _>::new(text);
    std::iter::from_fn(|| {
        let case = reader.next()?.expect("a tidy input is well formed");
        Some(P::draft_of(&case, reader.format()))
    })
    .collect()
}
