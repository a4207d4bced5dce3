//! JavaScript, on Node.

use super::aliases::Aliases;
use super::{BuildContext, Built};
use crate::job::{Allowance, Invocation, MIB};
use crate::{Error, os};

/// What Node needs beside its heap of old objects.
const OVERHEAD: u64 = 112 * MIB;

const PRINT_PATH: &str = "require('fs').writeSync(1, process.execPath + '\\n');";

/// Makes the program see Linux, since many choose their input by the platform. They read `/dev/stdin`,
/// which Windows lacks, or `dev/stdin`, which works on the judge. Node itself must still see the truth.
const AS_ON_THE_JUDGE: &str = r"
const fs = require('fs'), os = require('os'), { platform } = process;
const { readFileSync, createReadStream } = fs;
const isStdin = (file) => /^\.?\/?dev\/stdin$/.test(file);
fs.readFileSync = (file, ...rest) => readFileSync(isStdin(file) ? 0 : file, ...rest);
fs.createReadStream = (file, ...rest) => isStdin(file) ? process.stdin : createReadStream(file, ...rest);
const isNodeAsking = () => /node:(?!os|internal.bootstrap.realm)/.test(new Error().stack.split('\n')[3]);
Object.defineProperty(process, 'platform', { get: () => isNodeAsking() ? platform : 'linux' });
Object.defineProperty(os, 'EOL', { value: '\n' });
";

/// How Node refuses a module's syntax in a script.
const MODULE_SYNTAX: [&str; 4] =
    ["import statement outside", "'import.meta' outside", "token 'export'", "await is only valid"];

pub(super) fn build(build: &BuildContext<'_>) -> Result<Built, Error> {
    let is = |extension| {
        build.source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    // With these extensions, no `package.json` has a say in the module type.
    match build_as(build, if is("mjs") { "main.mjs" } else { "main.cjs" }) {
        Err(Error::Compile { messages })
            if is("js") && MODULE_SYNTAX.iter().any(|it| messages.contains(it)) =>
        {
            build_as(build, "main.mjs")
        }
        built => built,
    }
}

fn build_as(build: &BuildContext<'_>, name: &str) -> Result<Built, Error> {
    let source = build.source;
    // Only where it lies does it find its other files.
    let text = source.text().replace(['\'', '`'], "\"");
    let has_other_files =
        ["require(\".", "from \".", "import \"."].iter().any(|it| text.contains(it));
    let in_place =
        build.source_argument().filter(|_| has_other_files || !build.options.companions.is_empty());
    let in_place = in_place.and_then(|path| std::path::absolute(path).ok());
    let copy = in_place.map_or_else(|| build.write(name, &source.bytes), Ok)?;
    // Node shows the path with links resolved, and a module's as a URL.
    let real = copy.canonicalize().unwrap_or_else(|_| copy.clone());
    let aliases = Aliases::default()
        .with(format!("file://{}", real.display()), &source.path)
        .with(&real, &source.path)
        .with(&copy, &source.path);

    let print_path = build.write("print-path.cjs", PRINT_PATH.as_bytes())?;
    let check = build.tool().arg("--require").arg(print_path).arg("--check").arg(&copy);
    let node = build.interpreter(check, &aliases).map_err(without_backtrace)?;

    let prelude = build.write("prelude.cjs", AS_ON_THE_JUDGE.as_bytes())?;
    let invocation = Invocation::new(&node).arg("--require").arg(prelude).arg(copy);
    let fixed_stack = os::fixed_stack(&node);
    Ok(Built {
        invocation,
        aliases,
        fixed_stack,
        limit_flags: Some(limit_flags),
        real_tool: Some(node),
        ..Built::default()
    })
}

/// A syntax error ends with the calls inside Node that found it.
fn without_backtrace(mut error: Error) -> Error {
    if let Error::Compile { messages } = &mut error
        && let Some(start) = messages.find("\n    at ")
    {
        messages.truncate(start);
    }
    error
}

fn limit_flags(allowance: &Allowance) -> Vec<String> {
    let heap = allowance.memory.saturating_sub(OVERHEAD).max(allowance.memory / 2);
    let heap = (heap / MIB).max(8);
    let mut flags = vec![
        format!("--max-old-space-size={heap}"),
        // A capped heap grows in small steps, each with a collection that would count as time.
        format!("--initial-old-space-size={}", heap / 2),
        format!("--max-semi-space-size={}", (heap / 16).clamp(1, 16)),
    ];
    // Node must notice the end of the stack before the system does. It counts bytes in 31 bits.
    let stack = allowance.stack.map(|bytes| bytes.min(2047 * MIB) / 8 * 7);
    flags.extend(stack.map(|bytes| format!("--stack-size={}", bytes / 1024)));
    flags
}
