//! The headers of C and C++.

use std::path::{Path, PathBuf};

use super::BuildContext;
use crate::Error;
use crate::job::Invocation;

pub(super) const TESTLIB: &str = "testlib.h";

/// The folder of the testlib that one of a problem's own programs is to use.
pub(super) fn testlib_folder(source: &Path) -> Option<PathBuf> {
    let source = std::path::absolute(source).ok()?;
    let beside = source.parent()?;
    let above = (0..=beside.components().count())
        .map(|up| beside.join("../".repeat(up)).join("third_party/testlib"));
    [beside.to_owned()].into_iter().chain(above).find(|folder| folder.join(TESTLIB).is_file())
}

pub(super) fn lacks_testlib(messages: &str) -> bool {
    messages.lines().any(|line| line.contains("fatal error") && line.contains(TESTLIB))
}

/// Each header that `compiler` reads for one of a problem's own programs, as it says itself.
pub(super) fn read_by(
    build: &BuildContext<'_>,
    compiler: &Invocation,
) -> Result<Option<Vec<PathBuf>>, Error> {
    // A line for each, with a dot for each level of nesting.
    let answer = build.ask_if_own(compiler.clone().args(["-M", "-H"]))?;
    let folder = compiler.folder().unwrap_or(Path::new(""));
    let header = |line: &str| {
        Some(folder.join(line.strip_prefix('.')?.trim_start_matches('.').strip_prefix(' ')?))
    };
    Ok(answer.map(|answer| answer.stderr.lines().filter_map(header).collect()))
}
