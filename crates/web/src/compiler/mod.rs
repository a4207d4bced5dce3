//! How a program is built in a browser.

mod builds;
mod caveats;
mod messages;
mod repair;
mod words;

use gridsolve_workbench::AnyPuzzle;
use serde::Serialize;

pub(crate) use builds::Builds;
pub(crate) use caveats::Caveats;
pub(crate) use repair::repair;

use crate::language::Language;
use crate::report::{Report, Verdict};

/// The most memory for a program, and the part of it that is a C or C++ program's stack.
pub(crate) const MEMORY_BYTES: u32 = 1 << 30;
pub(crate) const STACK_BYTES: u32 = 64 << 20;

/// The judge's flags, and then those that make Clang take what GCC takes.
const CLANG_FLAGS: &str = "-O2 -DONLINE_JUDGE -DBOJ -Iinclude -fno-finite-loops -ferror-limit=10 \
    -Wno-unknown-pragmas -Wno-vla-extension \
    -D_WASI_EMULATED_PROCESS_CLOCKS -lwasi-emulated-process-clocks \
    -D_WASI_EMULATED_SIGNAL -lwasi-emulated-signal -D_WASI_EMULATED_MMAN -lwasi-emulated-mman \
    -Wl,--stack-first,--strip-all,--export=__stack_pointer";
const CPP_FLAGS: &str = "-std=gnu++17 -fno-exceptions -Wno-c++11-narrowing -Wno-register \
    -Wno-reserved-user-defined-literal -Wno-error=return-mismatch";
const C_FLAGS: &str = "-std=gnu11 -Wno-error=implicit-function-declaration \
    -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types \
    -Wno-error=incompatible-function-pointer-types -Wno-error=return-mismatch";

/// How to build a program.
#[derive(Serialize)]
pub(crate) struct Recipe {
    toolchain: Toolchain,
    file_name: &'static str,
    compiler: &'static str,
    arguments: Vec<String>,
    memory_bytes: u32,
    stack_bytes: u32,
    local_command: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Toolchain {
    Clang,
    Python,
}

/// Whether a language runs in a browser.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Support {
    Recipe(Recipe),
    Missing(Box<Report>),
}

pub(crate) fn support(language: Language, puzzle: &dyn AnyPuzzle) -> Support {
    let local_command = language.local_command(puzzle, None);
    let file_name = language.file_name();
    let clang = |flags| {
        let sizes = format!("-Wl,-z,stack-size={STACK_BYTES},--max-memory={MEMORY_BYTES}");
        (Toolchain::Clang, format!("{flags} {file_name} {CLANG_FLAGS} {sizes} -o program"))
    };
    let (toolchain, command) = match language {
        Language::Cpp => clang(CPP_FLAGS),
        Language::C => clang(C_FLAGS),
        Language::Python => (Toolchain::Python, String::new()),
        _ => {
            let headline = "This language does not run in a browser.";
            let hint = "The page runs C, C++ and Python. The command below runs yours.";
            return Support::Missing(
                Report::new(Verdict::Open, headline, local_command).hint(hint).into(),
            );
        }
    };
    Support::Recipe(Recipe {
        toolchain,
        file_name,
        compiler: if language == Language::C { "clang" } else { "clang++" },
        arguments: command.split_whitespace().map(str::to_owned).collect(),
        memory_bytes: MEMORY_BYTES,
        stack_bytes: STACK_BYTES,
        local_command,
    })
}
