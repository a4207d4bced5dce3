//! How each language is built and run on this machine.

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
mod way;

use std::path::Path;

pub(crate) use build::{BuildContext, Built};
use gridsolve_judge::language::{Language, Runtime};
pub(crate) use source_tree::source_tree;
pub(crate) use way::Way;

use crate::Error;
use crate::job::{Allowance, Job};

impl BuildContext<'_> {
    pub(crate) fn finish(&self) -> Result<Built, Error> {
        match self.source.language {
            Language::Cpp => gcc::build_cpp(self),
            Language::C => gcc::build_c(self),
            Language::Python => python::build(self),
            Language::Java => jvm::build_java(self),
            Language::Kotlin => jvm::build_kotlin(self),
            Language::JavaScript => javascript::build(self),
            Language::Rust => rust::build(self),
            Language::Other => Err(Error::new("this language can only be run as a command")),
        }
    }
}

impl Built {
    /// One run of it in `folder`.
    pub(crate) fn job(&self, runtime: Runtime, mut allowance: Allowance, folder: &Path) -> Job {
        allowance.stack = allowance.stack.or(self.fixed_stack);
        let mut invocation = self.invocation.clone().in_folder(folder);
        let flags = self.limit_flags.iter().flat_map(|flags| flags(&allowance));
        invocation.args.splice(..0, flags.map(Into::into));
        if runtime == Runtime::Jvm {
            // It makes its own stacks, by a flag.
            allowance.stack = None;
        }
        Job { invocation, allowance, access: None }
    }
}
