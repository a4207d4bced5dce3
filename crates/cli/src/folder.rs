//! A problem's folder on the disk, and building its programs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use gridsolve_judge::Overrides;
use gridsolve_judge::testing::Test;
use gridsolve_runner::{self as runner, BuildOptions, Interrupts, Program};
use gridsolve_workbench::Diagnostic;
use gridsolve_workbench::folder::{Contents, Files, Folder, Instance, OwnProgram};

use crate::console::{Console, Error};
use crate::runs::{Driver, all_at_once};

/// The files in a folder.
pub(crate) struct Listing {
    folder: PathBuf,
    names: Vec<String>,
}

impl Listing {
    pub(crate) fn of(folder: &Path) -> Result<Self, Diagnostic> {
        let files = crate::input::files_in(if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        })?;
        let names = files.iter().filter_map(|file| Some(file.file_name()?.to_str()?.to_owned()));
        Ok(Self { folder: folder.into(), names: names.collect() })
    }

    /// Those beside `file`, and its name among them.
    pub(crate) fn beside(file: &Path) -> Result<(Self, String), Diagnostic> {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok((Self::of(file.parent().unwrap_or(file))?, name))
    }
}

impl Files for Listing {
    fn path(&self, name: &str) -> String {
        if name.is_empty() { self.folder.clone() } else { self.folder.join(name) }
            .display()
            .to_string()
    }

    fn names(&self) -> &[String] {
        &self.names
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.folder.join(name))
    }
}

pub(crate) fn read(folder: &Path, reference: Option<&Path>) -> Result<Contents, Diagnostic> {
    Contents::read(&Listing::of(folder)?, reference.map(|path| path.display().to_string()))
}

/// Builds the programs of `contents` for `driver`, and runs what must be run before judging.
pub(crate) fn prepare(
    contents: Contents,
    seed: u64,
    overrides: Overrides,
    driver: &mut Driver,
) -> Result<Folder, Error> {
    build_all(&contents.programs, contents.has_newest_cpp, driver)?;
    driver.finish(contents.prepare(seed, overrides, driver.jobs))
}

/// Builds `programs`, as those that `driver` has of the problem.
pub(crate) fn build_all(
    programs: &[OwnProgram],
    has_newest_cpp: bool,
    driver: &mut Driver,
) -> Result<(), Error> {
    driver.own.clear();
    for batch in programs.chunks(driver.jobs) {
        let built = all_at_once(batch, |own| build(own, has_newest_cpp, &driver.interrupts));
        driver.own.extend(built.into_iter().collect::<Result<Vec<_>, _>>()?);
    }
    Ok(())
}

pub(crate) fn name_of(folder: &Path) -> String {
    folder
        .canonicalize()
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Its name, and a checksum of what decides its answers, since two problems may have one name.
pub(crate) fn identity(folder: &Path, contents: &Contents) -> String {
    let mut source = contents.source_of_answers(|path| fs::read(path).unwrap_or_default());
    // An editor may change the white space, or add a byte order mark.
    source.retain(u8::is_ascii_graphic);
    let name = contents.title().map_or_else(|| name_of(folder), Into::into);
    format!("{name} (answers {:08x})", crc32fast::hash(&source))
}

/// Its samples, and with a `seed` the rest of its test set, each with an answer.
pub(crate) fn suite(
    folder: &Folder,
    seed: Option<u64>,
    driver: &Driver,
    console: &Console,
) -> Result<Vec<(Test<Instance>, String)>, Error> {
    let suite = driver.finish(folder.suite(seed))?;
    folder
        .unchecked_promises()
        .iter()
        .chain(&folder.shortfall())
        .for_each(|note| console.tell(note));
    Ok(suite)
}

fn build(
    own: &OwnProgram,
    has_newest_cpp: bool,
    interrupts: &Interrupts,
) -> Result<Program, Error> {
    let newest = if has_newest_cpp { vec![23, 20, 17] } else { Vec::new() };
    let cpp_standards = own.standard.map_or(newest, |pinned| vec![pinned]);
    let options = BuildOptions { cpp_standards, is_own: true, ..BuildOptions::default() };
    Program::build(Path::new(&own.path), &options, interrupts).map_err(|error| match error {
        runner::Error::Compile { messages } => {
            Diagnostic::error(format!("{} does not compile", own.title())).quoting(messages).into()
        }
        error => error.into(),
    })
}
