//! A problem's own programs.

use gridsolve_judge::language::{Language, Runtime};
use gridsolve_judge::{Build, Fault, Flavour, Source};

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
    /// It is another right solution.
    Right,
    /// It is a solution that the tests must fail.
    Wrong,
    /// It is a solution that some judge has failed, perhaps on a test that we cannot make.
    Rejected,
}

impl Role {
    /// Whether it is a solution beside the reference, which is built only when it is asked for.
    pub(crate) fn is_for_audits(self) -> bool {
        matches!(self, Self::Right | Self::Wrong | Self::Rejected)
    }

    /// Whether it is no solution.
    pub(crate) fn is_a_tool(self) -> bool {
        self != Self::Reference && !self.is_for_audits()
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Generator | Self::FixedGenerator => "generator",
            Self::Right => "right solution",
            Self::Wrong | Self::Rejected => "wrong solution",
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

    /// Its build, with a `header` before it. Without its compiler, all work ends if it `is_needed`.
    pub(crate) fn build(&self, header: Option<&'static str>, is_needed: bool) -> Build {
        let is_a_tool = self.role.is_a_tool();
        let flavour =
            Flavour::Own { cpp_standards: self.cpp_standards.clone(), is_a_tool, is_needed };
        Build { header, ..Build::new(Some(self.source.clone()), flavour) }
    }

    pub(crate) fn compile_error(&self, messages: &str) -> Box<Fault> {
        Fault::new(format!("{} does not compile", self.title()), &[], messages)
    }
}
