//! Expanding `*` and `?` in file names. Unix shells do that for us, but cmd and PowerShell do not.

use std::path::{Path, PathBuf};

/// `paths`, with each pattern replaced by its matches in order of name.
///
/// A pattern without a match stays, so that the error for a missing file can name it.
pub(crate) fn expand<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let expand_one = |path: &PathBuf| matches(path).unwrap_or_else(|| vec![path.clone()]);
    paths.into_iter().flat_map(expand_one).collect()
}

#[cfg(windows)]
fn matches(pattern: &Path) -> Option<Vec<PathBuf>> {
    let pattern = pattern.to_str().filter(|pattern| pattern.contains(['*', '?']))?;
    // Brackets are ordinary in a name on Windows, as in `[BOJ] 9328`.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let found: Vec<PathBuf> = glob::glob_with(&pattern, options).ok()?.flatten().collect();
    (!found.is_empty()).then_some(found)
}

#[cfg(not(windows))]
fn matches(_pattern: &Path) -> Option<Vec<PathBuf>> {
    None
}
