//! The languages that `gridsolve` knows, and telling which one a pasted program is in.

use gridsolve_workbench::AnyPuzzle;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    Cpp,
    C,
    Python,
    Java,
    Kotlin,
    JavaScript,
    Rust,
}

impl Language {
    pub(crate) const ALL: [Self; 7] =
        [Self::Cpp, Self::C, Self::Python, Self::Java, Self::Kotlin, Self::JavaScript, Self::Rust];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Kotlin => "Kotlin",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
        }
    }

    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Cpp => "main.cpp",
            Self::C => "main.c",
            Self::Python => "main.py",
            Self::Java => "Main.java",
            Self::Kotlin => "Main.kt",
            Self::JavaScript => "main.js",
            Self::Rust => "main.rs",
        }
    }

    /// The command that runs the same hunt on the user's own machine.
    pub(crate) fn local_command(self, puzzle: &dyn AnyPuzzle, seed: Option<u64>) -> String {
        let seed = seed.map_or(String::new(), |seed| format!(" --seed {seed}"));
        format!("gridsolve stress {} {}{seed}", puzzle.name(), self.file_name())
    }
}

/// How lines start in one language, and in no other. The first language with such a line wins.
const LINE_STARTS: [(Language, &[&str]); 7] = [
    (Language::Cpp, &["#include<", "#include <", "#include\"", "#include \"", "# include <"]),
    (Language::Kotlin, &["fun main", "private fun ", "import kotlin"]),
    (Language::Rust, &["fn main", "use std::"]),
    (Language::Java, &["import java", "public class ", "public static void main"]),
    (Language::Python, &["def ", "elif ", "from collections ", "import sys", "import heapq"]),
    (Language::JavaScript, &["console.log(", "const fs", "const input"]),
    (Language::Cpp, &["int main", "using namespace "]),
];

/// What C++ has and C lacks.
const SIGNS_OF_CPP: [&str; 6] = ["namespace", "::", "bits/", "<iostream>", "<cstdio>", "template"];

/// The languages that `source` may be in, the likeliest first.
pub(crate) fn guess(source: &str, file_name: Option<&str>) -> Vec<Language> {
    let extension = file_name.and_then(|name| name.rfind('.').map(|dot| &name[dot..]));
    let named =
        |language: &Language| extension.is_some_and(|it| language.file_name().ends_with(it));
    if let Some(language) = Language::ALL.into_iter().find(named) {
        return vec![language];
    }
    let lines = || source.trim_start_matches('\u{FEFF}').lines().map(str::trim_start);
    let has = |starts: &[&str]| lines().any(|line| starts.iter().any(|it| line.starts_with(it)));
    match LINE_STARTS.iter().find(|(_, starts)| has(starts)) {
        // Most C is also C++, and much C++ looks like C. Only a compiler can tell.
        Some((Language::Cpp, _)) if !SIGNS_OF_CPP.iter().any(|sign| source.contains(sign)) => {
            vec![Language::Cpp, Language::C]
        }
        Some(&(language, _)) => vec![language],
        None if source.contains("require(") => vec![Language::JavaScript],
        None => vec![Language::Python],
    }
}
