//! Where an input differs from what the judge would give.

use std::rc::Rc;

use grid_core::internal::Violation;
use grid_core::text::{ErrorKind, Reader};

use crate::words::escaped;
use crate::{Diagnostic, Input, Palette, Puzzle};

/// A paragraph for each violation of the judge's format. Input that breaks off is one too.
pub(crate) fn violations<P: Puzzle>(
    input: Input<'_>,
    palette: Palette,
) -> Result<Vec<String>, Diagnostic> {
    let context = Rc::clone(&input.context);
    let (audit, error) = Reader::<P::Format, _>::new(input).audit();
    let last = match error {
        Some(error) if matches!(error.kind(), ErrorKind::Io) => {
            return Err(context.diagnose::<P, _>(&error));
        }
        error => error.map(|error| context.diagnose::<P, _>(&error)),
    };
    let name = &context.name;
    let message = |Violation { rule, place }: &Violation| Diagnostic::error(rule).at(name, place);
    let listed = audit.listed().iter().map(message).chain(last);
    let unlisted = audit
        .unlisted()
        .map(|(rule, more)| format!("{}: {more} more like this: {rule}\n", escaped(name)));
    Ok(listed.map(|message| message.render(palette)).chain(unlisted).collect())
}
