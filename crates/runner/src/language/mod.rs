//! The languages that we can build and run.

mod aliases;
mod build;
mod cache;
mod class_file;
mod gcc;
mod headers;
mod java_source;
mod javascript;
mod jvm;
mod python;
mod rust;
mod source_tree;
mod table;
mod way;

use std::path::{Path, PathBuf};

pub(crate) use build::{Build, Built};
use gridsolve_judge::language::{Install, Language, Runtime};
pub(crate) use source_tree::source_tree;
use table::TOOLCHAINS;
pub(crate) use table::TRIVIAL_ANSWER;
pub(crate) use way::Way;

use crate::Error;
use crate::command::all_on_path;
use crate::job::Job;
use crate::limits::Allowance;

/// How to build and run a language on this machine.
#[derive(Debug)]
pub(crate) struct Toolchain {
    pub(crate) language: Language,
    /// Its compilers or interpreters, best first.
    tools: &'static [&'static str],
    build: fn(&Build<'_>) -> Result<Built, Error>,
    /// Flags that fit its runtime to the limits of a run.
    limit_flags: fn(&Allowance) -> Vec<String>,
    /// A program that only prints the [`TRIVIAL_ANSWER`].
    pub(crate) trivial: &'static str,
}

/// Every compiler and interpreter on the `PATH` that a build might use.
pub(crate) fn installed_tools() -> impl Iterator<Item = PathBuf> {
    let names = TOOLCHAINS.iter().flat_map(|row| row.tools).chain(way::PYPY).chain(&["java"]);
    names.flat_map(|name| all_on_path(name.as_ref()))
}

impl Toolchain {
    pub(crate) fn of(language: Language) -> Option<&'static Self> {
        TOOLCHAINS.iter().find(|row| row.language == language)
    }

    /// Such as ".c, .cpp or .rs".
    pub(crate) fn usual_extensions() -> String {
        let [others @ .., last] =
            TOOLCHAINS.each_ref().map(|row| format!(".{}", row.language.extensions()[0]));
        format!("{} or {last}", others.join(", "))
    }

    /// One run of `built` in `folder`.
    pub(crate) fn job(&self, built: &Built, mut allowance: Allowance, folder: &Path) -> Job {
        allowance.stack = allowance.stack.or(built.fixed_stack);
        let mut invocation = built.invocation.clone().in_folder(folder);
        let flags = (self.limit_flags)(&allowance).into_iter().map(Into::into);
        invocation.args.splice(..0, flags);
        if self.language.runtime() == Runtime::Jvm {
            // It makes its own stacks, by a flag.
            allowance.stack = None;
        }
        Job { invocation, allowance, access: None }
    }

    /// The name of its usual compiler or interpreter.
    pub(crate) fn tool(&self) -> &'static str {
        self.tools[0]
    }

    pub(crate) fn install_hints(&self) -> Vec<String> {
        let may_have_visual_studio = matches!(self.language, Language::C | Language::Cpp)
            && (cfg!(windows) || !all_on_path("cl".as_ref()).is_empty());
        let visual_studio = "or build it in Visual Studio, as Release, and test that: give `-- main.exe` in place of the source file";
        self.language
            .install()
            .map(install_hint)
            .into_iter()
            .chain(may_have_visual_studio.then(|| visual_studio.into()))
            .collect()
    }
}

fn install_hint(Install { debian, macos, windows }: Install) -> String {
    if cfg!(windows) {
        format!("install it with `{windows}`, then open a new terminal")
    } else if cfg!(target_os = "macos") {
        format!("install it with `{macos}`")
    } else {
        format!("on Debian or Ubuntu, install it with `{debian}`")
    }
}
