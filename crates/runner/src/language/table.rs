//! The table of languages.

use super::{Install, Language, Runtime, javascript, jvm, native, python};
use crate::limits::Allowance;

pub(super) static LANGUAGES: [Language; 7] = [
    Language {
        name: "C",
        extensions: &["c"],
        runtime: Runtime::Native,
        can_sanitize: true,
        tools: &["gcc", "clang", "cc"],
        build: native::build_c,
        limit_flags: no_flags,
        install: Install {
            debian: "sudo apt install gcc",
            macos: "xcode-select --install",
            windows: "winget install BrechtSanders.WinLibs.POSIX.UCRT",
        },
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        runtime: Runtime::Native,
        can_sanitize: true,
        tools: &["g++", "clang++", "c++"],
        build: native::build_cpp,
        limit_flags: no_flags,
        install: Install {
            debian: "sudo apt install g++",
            macos: "xcode-select --install",
            windows: "winget install BrechtSanders.WinLibs.POSIX.UCRT",
        },
    },
    Language {
        name: "Python",
        extensions: &["py"],
        runtime: Runtime::Script,
        can_sanitize: false,
        tools: &["python3", "python", "py"],
        build: python::build,
        limit_flags: no_flags,
        install: Install {
            debian: "sudo apt install python3",
            macos: "brew install python",
            windows: "winget install Python.Python.3.13",
        },
    },
    Language {
        name: "Java",
        extensions: &["java"],
        runtime: Runtime::Jvm,
        can_sanitize: false,
        tools: &["javac"],
        build: jvm::build_java,
        limit_flags: jvm::limit_flags,
        install: Install {
            debian: "sudo apt install default-jdk",
            macos: "brew install --cask temurin",
            windows: "winget install EclipseAdoptium.Temurin.21.JDK",
        },
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        runtime: Runtime::Jvm,
        can_sanitize: false,
        tools: &["kotlinc"],
        build: jvm::build_kotlin,
        limit_flags: jvm::limit_flags,
        install: Install {
            debian: "sudo apt install kotlin",
            macos: "brew install kotlin",
            windows: "scoop install kotlin",
        },
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        runtime: Runtime::Script,
        can_sanitize: false,
        tools: &["node", "nodejs"],
        build: javascript::build,
        limit_flags: javascript::limit_flags,
        install: Install {
            debian: "sudo apt install nodejs",
            macos: "brew install node",
            windows: "winget install OpenJS.NodeJS.LTS",
        },
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        runtime: Runtime::Native,
        can_sanitize: false,
        tools: &["rustc"],
        build: native::build_rust,
        limit_flags: no_flags,
        install: Install {
            debian: "sudo apt install rustc",
            macos: "brew install rust",
            windows: "winget install Rustlang.Rustup",
        },
    },
];

fn no_flags(_: &Allowance) -> Vec<String> {
    Vec::new()
}
