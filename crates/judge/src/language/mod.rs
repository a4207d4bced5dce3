//! What is true of each language, wherever it runs.

pub mod c_source;
pub mod clang;
mod install;
pub mod messages;
mod symptoms;

pub use install::Install;
use serde::{Deserialize, Serialize};
pub use symptoms::Symptom;

/// A programming language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Language {
    Cpp,
    C,
    Python,
    Java,
    Kotlin,
    JavaScript,
    Rust,
    /// One that can only be run as a command.
    Other,
}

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

/// All the files of a program, to be built elsewhere.
#[derive(Clone, Debug)]
pub struct SourceTree {
    /// Its language.
    pub language: Language,
    /// The name that its main file should have.
    pub name: String,
    /// The text of that file.
    pub bytes: Vec<u8>,
    /// The files that it includes or imports, by their paths from the main file's folder.
    pub included: Vec<(String, Vec<u8>)>,
    /// For the JVM, the class that starts it, unless its jar says so.
    pub main_class: Option<String>,
}

use Language::{C, Cpp, Java, JavaScript, Kotlin, Other, Python, Rust};

impl Language {
    /// Every language, the most used first.
    pub const ALL: [Self; 8] = [Cpp, C, Python, Java, Kotlin, JavaScript, Rust, Other];

    /// The language of a source file with this `extension`.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let find =
            |wanted: &str| Self::ALL.into_iter().find(|it| it.extensions().contains(&wanted));
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// Its name, such as "C++".
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// The extensions of its source files, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        self.facts().1
    }

    /// What runs its programs.
    pub fn runtime(self) -> Runtime {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static [&'static str], Runtime) {
        match self {
            Cpp => ("C++", &["cpp", "cc", "cxx", "c++", "C"], Runtime::Native),
            C => ("C", &["c"], Runtime::Native),
            Python => ("Python", &["py"], Runtime::Script),
            Java => ("Java", &["java"], Runtime::Jvm),
            Kotlin => ("Kotlin", &["kt"], Runtime::Jvm),
            JavaScript => ("JavaScript", &["js", "cjs", "mjs"], Runtime::Script),
            Rust => ("Rust", &["rs"], Runtime::Native),
            Other => ("Another language", &[], Runtime::Native),
        }
    }

    /// The judge's flags for its compiler, or for the JVM.
    pub fn judge_flags(self) -> &'static [&'static str] {
        match self {
            Cpp => &["-std=gnu++17", "-O2", "-DONLINE_JUDGE", "-DBOJ"],
            C => &["-std=gnu11", "-O2", "-DONLINE_JUDGE", "-DBOJ"],
            Java | Kotlin => {
                &["-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1"]
            }
            Rust => &["--edition=2021", "-O"],
            Python | JavaScript | Other => &[],
        }
    }

    /// Whether it can be built with address and undefined-behaviour checks.
    pub fn can_sanitize(self) -> bool {
        matches!(self, C | Cpp)
    }
}
