//! How a source file is built.

use std::path::PathBuf;

use crate::Confinement;

/// How a source file is built.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Whether to add checks: the sanitizers to C and C++, and a limit on recursion to Python.
    pub sanitize: bool,
    /// Whether to use the language's faster interpreter.
    pub is_faster: bool,
    /// Standards of C++, such as 23, to try in turn. Without any, it is the judge's.
    pub cpp_standards: Vec<u32>,
    /// Whether it is one of a problem's own programs. It may then use testlib, and what is built is
    /// kept in the user's cache.
    pub is_own: bool,
    /// Whether it only makes or checks inputs and outputs, so that a quick build matters most.
    pub is_a_tool: bool,
    /// C++ that is read before its source.
    pub header: Option<&'static str>,
    /// The program's other sources and headers, by their whole paths.
    pub companions: Vec<PathBuf>,
    /// What its build and its runs are confined to, if it is not trusted.
    pub confinement: Option<Confinement>,
}
