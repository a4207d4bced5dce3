//! Where an explanation goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::Diagnostic;
use crate::{Console, Error};

pub(super) enum Destination<'a> {
    Console(&'a Console),
    /// A device or a pipe, which cannot be replaced.
    Stream {
        name: &'a Path,
        stream: File,
    },
    /// A draft beside `target`, which is the file that `name` leads to.
    File {
        name: &'a Path,
        target: PathBuf,
        draft: NamedTempFile,
    },
}

impl<'a> Destination<'a> {
    /// Gets ready to write the file `name`, or else to the console.
    pub(super) fn open(
        name: Option<&'a Path>,
        input: &Path,
        console: &'a Console,
    ) -> Result<Self, Error> {
        let Some(name) = name else { return Ok(Self::Console(console)) };
        let destination =
            Self::open_file(name).map_err(|error| Diagnostic::of_file("write", name, &error))?;
        if matches!(&destination, Self::File { target, .. } if fs::canonicalize(input).is_ok_and(|input| input == *target))
        {
            return Err(Diagnostic::error(format!(
                "cannot write {}: it is the input",
                name.display()
            ))
            .into());
        }
        Ok(destination)
    }

    fn open_file(name: &'a Path) -> io::Result<Self> {
        let existing = fs::metadata(name).ok();
        if existing.is_some() {
            // Opening also refuses a folder, and a file that may not be written.
            let stream = File::options().write(true).open(name)?;
            if !stream.metadata()?.is_file() {
                return Ok(Self::Stream { name, stream });
            }
        }
        let target = fs::canonicalize(name).or_else(|_| std::path::absolute(name))?;
        // Made as any new file is, since a temporary one is private to its owner.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::File { name, target, draft })
    }

    pub(super) fn write(&mut self, text: &str) -> Result<(), Error> {
        let (name, mut file): (_, &File) = match self {
            Self::Console(console) => return console.print(text),
            Self::Stream { name, stream } => (name, stream),
            Self::File { name, draft, .. } => (name, draft.as_file()),
        };
        file.write_all(text.as_bytes())
            .map_err(|error| Diagnostic::of_file("write", name, &error).into())
    }

    /// Puts the draft in place. Without this it is removed.
    pub(super) fn commit(self) -> Result<(), Error> {
        if let Self::File { name, target, draft } = self {
            draft
                .persist(target)
                .map_err(|failure| Diagnostic::of_file("write", name, &failure.error))?;
        }
        Ok(())
    }
}
