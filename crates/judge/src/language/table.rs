//! One row for each language.

use serde::Serialize;

use super::{Language, Runtime};

/// What the trivial program of each language prints.
pub const TRIVIAL_ANSWER: &str = "7";

/// What is true of a language, wherever it runs.
#[derive(Debug)]
pub struct Facts {
    pub(super) language: Language,
    pub(super) name: &'static str,
    pub(super) runtime: Runtime,
    /// The extensions of its source files, the usual one first.
    pub extensions: &'static [&'static str],
    /// The names of its compilers or interpreters, best first.
    pub tools: &'static str,
    /// The names of an interpreter that many online judges offer beside those.
    pub faster_tools: &'static str,
    /// The online judge's flags for its compiler, or for the JVM.
    pub flags: &'static str,
    /// The flags that turn Clang's errors into warnings where GCC has none.
    pub lenient_flags: &'static str,
    /// Whether it can be built with checks that show the cause of a failure.
    pub has_checks: bool,
    /// Whether a version manager often stands in for its tool, and a build is quick enough to ask.
    pub is_often_managed: bool,
    /// The words on a line that takes in another file of the program.
    pub imports: &'static [&'static str],
    /// The languages of the other files that its tool must be given. It finds any others itself.
    pub linked_with: &'static [Language],
    /// A program that only prints the [`TRIVIAL_ANSWER`].
    pub trivial: &'static str,
    /// How a shell builds `FILE` in the folder `$here`, and runs it from any. `CLASS` has its `main`.
    pub commands: [&'static str; 2],
    /// How to get its tools.
    pub install: Option<Install>,
}

/// The command that installs a language's tools on each system.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
pub struct Install {
    pub debian: &'static str,
    pub macos: &'static str,
    pub windows: &'static str,
}

const fn install(
    debian: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> Option<Install> {
    Some(Install { debian, macos, windows })
}

const WINLIBS: &str = "winget install BrechtSanders.WinLibs.POSIX.UCRT";
const JVM_FLAGS: &str = "-XX:+UseSerialGC -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1";
const RUN_NATIVE: &str = r#""$here/program""#;

const OTHER: Facts = Facts {
    language: Language::Other,
    name: "Another language",
    runtime: Runtime::Native,
    extensions: &[],
    tools: "",
    faster_tools: "",
    flags: "",
    lenient_flags: "",
    has_checks: false,
    is_often_managed: false,
    imports: &[],
    linked_with: &[],
    trivial: "",
    commands: ["", ""],
    install: None,
};

/// In the order of [`Language`]. Homebrew gives GCC's names a version, since `g++` is Clang on a Mac.
pub(super) static TABLE: [Facts; 8] = [
    Facts {
        language: Language::Cpp,
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: "g++ clang++ c++ g++-16 g++-15 g++-14 g++-13 g++-12",
        flags: "-std=gnu++17 -O2 -DONLINE_JUDGE -DBOJ",
        lenient_flags: "-Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal \
            -Wno-error=return-mismatch",
        has_checks: true,
        imports: &["#include"],
        linked_with: &[Language::Cpp, Language::C],
        trivial: "#include <iostream>\nint main() { std::cout << 7; }",
        commands: [
            "for std in 2b 17 14; do g++ -O2 -std=gnu++$std -I. -o program 'FILE' && break; done",
            RUN_NATIVE,
        ],
        install: install("sudo apt install g++", "xcode-select --install", WINLIBS),
        ..OTHER
    },
    Facts {
        language: Language::C,
        name: "C",
        extensions: &["c"],
        tools: "gcc clang cc gcc-16 gcc-15 gcc-14 gcc-13 gcc-12",
        flags: "-std=gnu11 -O2 -DONLINE_JUDGE -DBOJ",
        lenient_flags: "-Wno-error=implicit-function-declaration -Wno-error=implicit-int \
            -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
            -Wno-error=incompatible-function-pointer-types -Wno-error=return-mismatch",
        has_checks: true,
        imports: &["#include"],
        linked_with: &[Language::C],
        trivial: "#include <stdio.h>\nint main(void) { puts(\"7\"); }",
        commands: ["gcc -O2 -I. -o program 'FILE' -lm", RUN_NATIVE],
        install: install("sudo apt install gcc", "xcode-select --install", WINLIBS),
        ..OTHER
    },
    Facts {
        language: Language::Python,
        name: "Python",
        runtime: Runtime::Script,
        extensions: &["py"],
        tools: "python3 python py pypy3",
        faster_tools: "pypy3 pypy",
        has_checks: true,
        is_often_managed: true,
        imports: &["import"],
        trivial: "print(7)",
        commands: ["", r#"python3 "$here/FILE""#],
        install: install(
            "sudo apt install python3",
            "brew install python",
            "winget install Python.Python.3.13",
        ),
        ..OTHER
    },
    Facts {
        language: Language::Java,
        name: "Java",
        runtime: Runtime::Jvm,
        extensions: &["java"],
        tools: "javac",
        flags: JVM_FLAGS,
        is_often_managed: true,
        linked_with: &[Language::Java],
        trivial: "class Main { public static void main(String[] args) { System.out.print(7); } }",
        commands: ["javac -encoding UTF-8 -d . 'FILE'", r#"java -cp "$here" 'CLASS'"#],
        install: install(
            "sudo apt install default-jdk",
            "brew install --cask temurin",
            "winget install EclipseAdoptium.Temurin.21.JDK",
        ),
        ..OTHER
    },
    Facts {
        language: Language::Kotlin,
        name: "Kotlin",
        runtime: Runtime::Jvm,
        extensions: &["kt"],
        tools: "kotlinc",
        flags: JVM_FLAGS,
        linked_with: &[Language::Kotlin],
        trivial: "fun main() = print(7)",
        commands: [
            "kotlinc -include-runtime -d main.jar 'FILE'",
            r#"if [ 'CLASS' ]; then java -cp "$here/main.jar" 'CLASS'; else java -jar "$here/main.jar"; fi"#,
        ],
        install: install("sudo apt install kotlin", "brew install kotlin", "scoop install kotlin"),
        ..OTHER
    },
    Facts {
        language: Language::JavaScript,
        name: "JavaScript",
        runtime: Runtime::Script,
        extensions: &["js", "cjs", "mjs"],
        tools: "node nodejs",
        is_often_managed: true,
        imports: &["require(", "import ", "from "],
        linked_with: &[Language::JavaScript],
        trivial: "console.log(7)",
        commands: ["", r#"node "$here/FILE""#],
        install: install(
            "sudo apt install nodejs",
            "brew install node",
            "winget install OpenJS.NodeJS.LTS",
        ),
        ..OTHER
    },
    Facts {
        language: Language::Rust,
        name: "Rust",
        extensions: &["rs"],
        tools: "rustc",
        flags: "--edition=2021 -O",
        trivial: "fn main() { print!(\"7\") }",
        commands: ["rustc -O --edition=2021 -o program 'FILE'", RUN_NATIVE],
        install: install(
            "sudo apt install rustc",
            "brew install rust",
            "winget install Rustlang.Rustup",
        ),
        ..OTHER
    },
    OTHER,
];

#[test]
fn each_language_finds_its_own_row() {
    assert!(TABLE.iter().all(|row| std::ptr::eq(row, row.language.facts())));
}
