//! The languages that we can build and run.

mod aliases;
mod build;
mod class_file;
mod java_source;
mod javascript;
mod jvm;
mod native;
mod python;
mod table;

use std::path::Path;

pub(crate) use build::{Build, Built};
use table::LANGUAGES;

use crate::Error;
use crate::job::Job;
use crate::limits::Allowance;

/// What runs a program. It decides how much time and memory the judge gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// The processor itself: C, C++ and Rust.
    Native,
    /// The Java virtual machine: Java and Kotlin.
    Jvm,
    /// An interpreter: Python and JavaScript.
    Script,
}

/// A language, and how to build and run it.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    /// The usual one comes first.
    extensions: &'static [&'static str],
    runtime: Runtime,
    can_sanitize: bool,
    /// Its compilers or interpreters, best first.
    tools: &'static [&'static str],
    build: fn(&Build<'_>) -> Result<Built, Error>,
    /// Flags that fit its runtime to the limits of a run.
    limit_flags: fn(&Allowance) -> Vec<String>,
    install: Install,
}

/// The command that installs a language's tools on each system.
#[derive(Debug)]
struct Install {
    debian: &'static str,
    macos: &'static str,
    windows: &'static str,
}

impl Language {
    /// The language of a source file, by its extension.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let find = |wanted: &str| LANGUAGES.iter().find(|row| row.extensions.contains(&wanted));
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// Its name, such as "C++".
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What runs its programs.
    pub fn runtime(&self) -> Runtime {
        self.runtime
    }

    /// Whether it can be built with address and undefined-behaviour checks.
    pub fn can_sanitize(&self) -> bool {
        self.can_sanitize
    }

    /// Such as ".c, .cpp or .rs".
    pub(crate) fn usual_extensions() -> String {
        let [others @ .., last] = LANGUAGES.each_ref().map(|row| format!(".{}", row.extensions[0]));
        format!("{} or {last}", others.join(", "))
    }

    /// One run of `built` in `folder`.
    pub(crate) fn job(&self, built: &Built, mut allowance: Allowance, folder: &Path) -> Job {
        let mut invocation = built.invocation.clone().in_folder(folder);
        let flags = (self.limit_flags)(&allowance).into_iter().map(Into::into);
        invocation.args.splice(..0, flags);
        if self.runtime == Runtime::Jvm {
            // It makes its own stacks, by a flag.
            allowance.stack = None;
        }
        Job { invocation, allowance }
    }

    fn install_hint(&self) -> String {
        let Install { debian, macos, windows } = self.install;
        if cfg!(windows) {
            format!("install it with `{windows}`, then open a new terminal")
        } else if cfg!(target_os = "macos") {
            format!("install it with `{macos}`")
        } else {
            format!("on Debian or Ubuntu, install it with `{debian}`")
        }
    }
}
