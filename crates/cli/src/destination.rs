//! Where an explanation goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridsolve_workbench::Diagnostic;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::console::{Console, Error};

/// How many symbolic links are followed to the file that is replaced.
const MAX_LINKS: usize = 40;

pub(crate) enum Destination<'a> {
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
    pub(crate) fn open(
        name: Option<&'a Path>,
        input: &Path,
        console: &'a Console,
    ) -> Result<Self, Error> {
        let Some(name) = name else { return Ok(Self::Console(console)) };
        // Only a plain file is opened to be compared: opening a pipe to read would wait for a writer.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        if let target @ Some(_) = handle(name) {
            if target == if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) }
            {
                return Err(Diagnostic::error(format!(
                    "cannot write {}: it is the input",
                    name.display()
                ))
                .into());
            }
            if target == Handle::stdout().ok() {
                return Ok(Self::Console(console));
            }
        }
        Self::open_file(name)
            .map_err(|error| Diagnostic::cannot("write", name.display(), &error).into())
    }

    fn open_file(name: &'a Path) -> io::Result<Self> {
        // Windows gives no metadata for its null device, so it would look like a new file.
        if cfg!(windows) && name.as_os_str().eq_ignore_ascii_case("NUL") {
            return Ok(Self::Stream { name, stream: File::options().write(true).open(name)? });
        }
        let existing = fs::metadata(name).ok();
        if existing.is_some() {
            // Opening also refuses a folder, and a file that may not be written.
            let stream = File::options().write(true).open(name)?;
            if !stream.metadata()?.is_file() {
                return Ok(Self::Stream { name, stream });
            }
        }
        let through_link = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = std::iter::successors(Some(std::path::absolute(name)?), through_link);
        let target = links.take(MAX_LINKS).last().unwrap_or_default();
        // Made as any new file is, since a temporary one is private to its owner.
        let create = |path: &Path| File::create_new(path);
        let draft = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::File { name, target, draft })
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<(), Error> {
        let (name, mut file): (_, &File) = match self {
            Self::Console(console) => return console.print(text),
            Self::Stream { name, stream } => (name, stream),
            Self::File { name, draft, .. } => (name, draft.as_file()),
        };
        file.write_all(text.as_bytes())
            .map_err(|error| Diagnostic::cannot("write", name.display(), &error).into())
    }

    /// Puts the draft in place. Without this it is removed.
    pub(crate) fn commit(self) -> Result<(), Error> {
        if let Self::File { name, target, draft } = self {
            draft
                .persist(target)
                .map_err(|failure| Diagnostic::cannot("write", name.display(), &failure.error))?;
        }
        Ok(())
    }
}
