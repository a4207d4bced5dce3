//! Programs as values: a session asks for a build, and runs what it gets.

use std::path::PathBuf;

/// A program that whoever serves a session can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProgramId(pub usize);

impl ProgramId {
    /// The one that is judged. It is there from the start.
    pub const JUDGED: Self = Self(0);
}

/// The text of a program.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it. That tells its language, and where the files beside it are.
    pub path: PathBuf,
    /// Its text, which need not be what that file holds.
    pub bytes: Vec<u8>,
}

/// A build that a session asks for.
#[derive(Clone, Debug)]
pub struct Build {
    /// What to build, if not the source of the judged program.
    pub source: Option<Source>,
    /// How to build it.
    pub flavour: Flavour,
}

/// How a program is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// As the judged program is, with checks that show the cause of a failure: a sanitizer, or a low
    /// limit on recursion.
    Checked,
    /// As the judged program is, for its language's faster interpreter.
    Faster,
    /// As one of the problem's own, which is trusted.
    Own {
        /// Standards of C++, such as 23, to try in turn. Without any, it is the usual one.
        cpp_standards: Vec<u32>,
        /// Whether it is no solution, so that its speed sets no limit.
        is_a_tool: bool,
        /// C++ that is read before its source.
        header: Option<&'static str>,
    },
}

/// A program, or else the compiler's messages. There are none if there is no such build.
pub type BuildResult = Result<ProgramId, String>;
