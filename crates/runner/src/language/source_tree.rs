//! Gathering the files of a program, so that it can be built elsewhere.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};
use std::{env, fs};

use gridsolve_judge::language::{Language, Runtime, SourceTree};

use super::{Built, java_source};
use crate::confinement::LIBRARY_PATHS;
use crate::source::SourceFile;
use crate::{Error, quoted};

/// `source`, and what it was `built` from in a `workspace`, without the system's own files.
pub(crate) fn source_tree(
    source: &SourceFile,
    built: &Built,
    workspace: &Path,
) -> Result<SourceTree, Error> {
    let paths = LIBRARY_PATHS.into_iter().filter_map(env::var_os);
    let libraries = paths.flat_map(|paths| env::split_paths(&paths).collect::<Vec<_>>());
    let roots = [source.path.with_file_name("."), workspace.join("testlib")].into_iter();
    let roots = roots.chain(libraries.filter(|folder| !folder.starts_with("/usr")));
    let roots: Vec<_> = roots.map(|root| normalised(&root)).collect();

    let mut included = BTreeMap::new();
    for file in built.included.iter().map(|file| normalised(file)) {
        if let Some(name) = roots.iter().find_map(|root| file.strip_prefix(root).ok()) {
            let unreadable =
                |it| Error::io(format!("cannot read {}", quoted(file.as_os_str())), &it);
            let name = name.to_string_lossy().replace('\\', "/");
            included.entry(name).or_insert(fs::read(&file).map_err(unreadable)?);
        }
    }

    let (language, main_class, text) = (source.language, built.main_class.clone(), source.text());
    let class = java_source::public_type(&text)
        .or(main_class.as_deref().and_then(|it| it.rsplit('.').next()));
    let name = class.filter(|_| language == Language::Java).map(|class| format!("{class}.java"));
    // The JVM's compilers refuse a byte order mark.
    let bytes = if language.runtime() == Runtime::Jvm { text.into() } else { source.bytes.clone() };
    Ok(SourceTree { language, name, bytes, included: included.into_iter().collect(), main_class })
}

/// The whole `path`, without `..`. Links are not followed, since a file is included by its link's name.
fn normalised(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            part => whole.push(part),
        }
    }
    whole
}
