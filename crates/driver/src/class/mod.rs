//! A class's folder, and what each student has handed in.

mod files;
mod search;
mod students;
mod windows_habits;

use std::path::{Path, PathBuf};
use std::{fs, io};

use gridsolve_runner::{self, BuildOptions, Error, Interrupts, Program, Workspace, read_source};
use search::Sources;

pub(crate) use students::{Class, Person, Student};

/// Why a student has no program to judge.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    /// There is none, as these words say.
    Missing(String),
    /// The files cannot be read, or it is unclear which program is meant.
    Unreadable(String),
    /// The fault is this machine's.
    Machine(Error),
}

/// A copy of a student's sources, in a temporary folder.
#[derive(Debug)]
pub(crate) struct Submission {
    folder: Workspace,
    sources: Sources,
    /// The text of all the sources.
    pub(crate) code: String,
    /// What was changed or left out, a sentence each.
    pub(crate) remarks: Vec<String>,
}

impl Student {
    /// Finds their program, and copies it.
    pub(crate) fn submission(&self) -> Result<Submission, Unusable> {
        let mut found = files::read(&self.entries).map_err(Unusable::Unreadable)?;
        let mut remarks = [self.remarks.clone(), windows_habits::mend(&mut found.sources)].concat();
        let places =
            self.entries.iter().filter(|_| self.is_newest_first).map(|(_, it)| Path::new(it));
        let sources = search::find_program(&found, &places.collect::<Vec<_>>(), &mut remarks)?;
        let folder = Workspace::new().map_err(Unusable::Machine)?;
        for (path, bytes) in &found.sources {
            let copy = folder.path().join(path);
            let written = copy.parent().map_or(Ok(()), fs::create_dir_all);
            written.and_then(|()| fs::write(copy, bytes)).map_err(|error| match error.kind() {
                io::ErrorKind::StorageFull => {
                    Unusable::Machine(gridsolve_runner::folder_error(&error))
                }
                _ => Unusable::Unreadable(files::cannot_read(path, &error)),
            })?;
        }
        let code = found.sources.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
        Ok(Submission { folder, sources, code, remarks })
    }
}

impl Submission {
    /// The file with which the program starts, from the top of the submission.
    pub(crate) fn main(&self) -> &Path {
        &self.sources.main
    }

    /// Builds it with its other sources or, since those may be leftovers, without them.
    pub(crate) fn build(
        &self,
        options: BuildOptions,
        interrupts: &Interrupts,
    ) -> Result<Program, Error> {
        let (root, Sources { main, linked, headers }) = (self.folder.path(), &self.sources);
        let confinement = options.confinement.map(|it| it.also_reading(root));
        let options = BuildOptions { confinement, ..options };
        let build = |linked: &[PathBuf]| {
            let companions = linked.iter().chain(headers).map(|path| root.join(path)).collect();
            Program::build(
                read_source(&root.join(main))?,
                BuildOptions { companions, ..options.clone() },
                interrupts,
            )
        };
        match build(linked) {
            Err(error @ Error::Compile { .. }) if !linked.is_empty() => build(&[]).or(Err(error)),
            built => built,
        }
    }

    /// `text` with the student's own names for their files, and dots for the `private` folders, the
    /// user's home and the temporary folder.
    pub(crate) fn without_paths(&self, text: &str, private: &[&Path]) -> String {
        let (root, home) = (self.folder.path(), std::env::home_dir());
        let spellings = |path: &Path| [path.canonicalize(), std::path::absolute(path)];
        let own = spellings(root).into_iter().flatten().map(|it| (it.join(""), ""));
        let others = private.iter().copied().chain(home.as_deref()).chain(root.parent());
        let others = others.flat_map(spellings).flatten().filter(|it| it.parent().is_some());
        let mut hidden: Vec<_> = own.chain(others.map(|it| (it, "..."))).collect();
        hidden.sort_by_key(|(path, _)| std::cmp::Reverse(path.as_os_str().len()));
        hidden
            .iter()
            .fold(text.into(), |text, (path, shown)| text.replace(&*path.to_string_lossy(), shown))
    }
}
