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
    Other,
}

impl Language {
    pub(crate) const ALL: [Self; 8] = [
        Self::Cpp,
        Self::C,
        Self::Python,
        Self::Java,
        Self::Kotlin,
        Self::JavaScript,
        Self::Rust,
        Self::Other,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Kotlin => "Kotlin",
            Self::JavaScript => "JavaScript",
            Self::Rust => "Rust",
            Self::Other => "Another language",
        }
    }

    /// How the command line is given a program in it.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Cpp => "main.cpp",
            Self::C => "main.c",
            Self::Python => "main.py",
            Self::Java => "Main.java",
            Self::Kotlin => "Main.kt",
            Self::JavaScript => "main.js",
            Self::Rust => "main.rs",
            Self::Other => "-- YOUR COMMAND",
        }
    }

    /// The command that runs the same hunt on the user's own machine.
    pub(crate) fn local_command(self, puzzle: &dyn AnyPuzzle, seed: Option<u64>) -> String {
        let seed = seed.map_or(String::new(), |seed| format!(" --seed {seed}"));
        format!("gridsolve stress {} {}{seed}", puzzle.name(), self.file_name())
    }
}

/// How lines start in one language, and in no other. The first language with such a line wins.
const LINE_STARTS: [(Language, &[&str]); 8] = [
    (Language::Cpp, &["#include<", "#include <", "#include\"", "#include \"", "# include <"]),
    (Language::Kotlin, &["fun main", "private fun ", "import kotlin"]),
    (Language::Rust, &["fn main", "use std::"]),
    (Language::Other, &["package main", "func ", "using System", "import Foundation", "puts "]),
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
        // Only a compiler can tell. C comes first, since C that also compiles as C++ may crash as that.
        Some((Language::Cpp, _)) if !SIGNS_OF_CPP.iter().any(|sign| source.contains(sign)) => {
            vec![Language::C, Language::Cpp]
        }
        Some(&(language, _)) => vec![language],
        None if source.contains("require(") => vec![Language::JavaScript],
        None => vec![Language::Python],
    }
}
