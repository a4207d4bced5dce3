//! Keeping a problem's own programs in the user's cache, since testlib takes seconds to compile.
//!
//! The cache only saves time. If it cannot be read or written, the program is built as usual.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;

use super::BuildContext;
use crate::job::Invocation;

/// Where the product of one compilation is kept.
pub(super) struct Entry(PathBuf);

impl Entry {
    /// Its name is a hash of the compiler, its flags, the source, and the files that are `included`.
    pub(super) fn of(
        build: &BuildContext<'_>,
        compiler: &Invocation,
        included: &[PathBuf],
    ) -> Option<Self> {
        if !build.options.is_own {
            return None;
        }
        let included: Vec<_> = included.iter().map(fs::read).collect::<Result<_, _>>().ok()?;
        // The same source gives the same program, wherever it lies.
        let flags: Vec<_> = compiler
            .args
            .iter()
            .filter(|arg| {
                !arg.to_string_lossy().contains(['/', '\\']) && **arg != build.source.path
            })
            .collect();
        let tool = fs::metadata(&compiler.program).ok()?;
        let tool = (&compiler.program, tool.len(), tool.modified().ok());
        let key = (env!("CARGO_PKG_VERSION"), tool, flags, &build.source.bytes, included);
        let name = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(key));
        Some(Self(etcetera::choose_base_strategy().ok()?.cache_dir().join("gridsolve").join(name)))
    }

    /// Copies what is kept to `product`, and tells whether that worked.
    pub(super) fn restore(&self, product: &Path) -> bool {
        copy(&self.0, product).is_ok()
    }

    /// The entry appears whole or not at all, also to another gridsolve.
    pub(super) fn store(&self, product: &Path) {
        let stored = self.0.parent().map(|cache| {
            fs::create_dir_all(cache)?;
            let scratch = tempfile::tempdir_in(cache)?;
            copy(product, &scratch.path().join("product"))?;
            fs::rename(scratch.path().join("product"), &self.0)
        });
        drop(stored);
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?
        .try_for_each(|entry| entry.and_then(|it| copy(&it.path(), &to.join(it.file_name()))))
}
