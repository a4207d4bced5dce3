//! `gridsolve validate`.

use std::path::PathBuf;

use grid_core::internal::Breach;

use crate::diagnostic::{Diagnostic, escaped};
use crate::input::{Input, or_stdin};
use crate::{Console, Error, Puzzle, Status};

/// Lists where each input differs from what the judge would give. One that cannot be read is
/// reported, and the others are still checked.
///
/// # Errors
///
/// If the list cannot be written.
pub fn validate<P: Puzzle>(paths: &[PathBuf], console: &Console) -> Result<(), Error> {
    for path in or_stdin(paths) {
        match Input::open(path, console).and_then(|input| breaches::<P>(input, console)) {
            Ok(breaches) if breaches.is_empty() => {}
            Ok(breaches) => {
                console.worsen(Status::Verdict);
                console.print(breaches.join("\n") + "\n")?;
            }
            Err(error) => console.fail(error),
        }
    }
    Ok(())
}

fn breaches<P: Puzzle>(mut input: Input<'_>, console: &Console) -> Result<Vec<String>, Error> {
    let (audit, fatal) = input.audit::<P>()?;
    let name = &input.name;
    let listed =
        audit.listed().iter().map(|Breach { rule, place }| Diagnostic::error(rule).at(name, place));
    let unlisted = audit
        .unlisted()
        .map(|(rule, more)| format!("{}: {more} more like this: {rule}\n", escaped(name)));
    Ok(listed.chain(fatal).map(|breach| breach.render(console.palette)).chain(unlisted).collect())
}
