//! A problem's own programs.

use gridsolve_judge::Source;
use gridsolve_judge::language::{Language, Runtime};

#[derive(Clone, Debug)]
pub(crate) struct OwnProgram {
    pub(crate) role: Role,
    pub(crate) source: Source,
    /// The standards of C++ to try for it in turn, if not the usual one.
    pub(crate) cpp_standards: Vec<u32>,
    /// The right answer to what it prints, if that is always the same.
    pub(crate) answer: Option<String>,
}

/// What one of a problem's own programs is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It gives right answers.
    Reference,
    /// It tells legal inputs from others.
    Validator,
    /// It tells right outputs from others.
    Checker,
    /// It prints an input for a seed.
    Generator,
    /// It prints one input.
    FixedGenerator,
}

impl Role {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Generator | Self::FixedGenerator => "generator",
        }
    }
}

impl OwnProgram {
    pub(crate) fn new(role: Role, source: Source) -> Self {
        Self { role, source, cpp_standards: Vec::new(), answer: None }
    }

    /// Such as "the reference tomato/right.cpp".
    pub(crate) fn title(&self) -> String {
        format!("the {} {}", self.role.in_words(), self.source.path.display())
    }

    pub(crate) fn runtime(&self) -> Runtime {
        Language::of_file(&self.source.path).map_or(Runtime::Native, Language::runtime)
    }
}
