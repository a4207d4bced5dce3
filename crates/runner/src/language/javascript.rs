//! JavaScript, on Node.

use super::aliases::Aliases;
use super::{Build, Built};
use crate::Error;
use crate::job::Invocation;
use crate::limits::Allowance;
use crate::memory::MIB;

/// What Node needs beside its heap of old objects.
const OVERHEAD: u64 = 112 * MIB;

const PRINT_PATH: &str = "require('fs').writeSync(1, process.execPath + '\\n');";

/// Solutions read `/dev/stdin`, which Windows lacks, or `dev/stdin`, which works on the judge.
const STDIN_BY_NAME: &str = r"
const fs = require('fs');
const read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => read(/^\.?\/?dev\/stdin$/.test(file) ? 0 : file, ...rest);
";

pub(super) fn build(build: &Build<'_>) -> Result<Built, Error> {
    let source = build.source;
    // With these extensions, no `package.json` has a say in the module type.
    let is_module = source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mjs"));
    let copy = build.write(if is_module { "main.mjs" } else { "main.cjs" }, &source.bytes)?;
    // Node shows the path with links resolved, and a module's as a URL.
    let real = copy.canonicalize().unwrap_or_else(|_| copy.clone());
    let aliases = Aliases::default()
        .with(format!("file://{}", real.display()), &source.path)
        .with(&real, &source.path)
        .with(&copy, &source.path);

    let print_path = build.write("print-path.cjs", PRINT_PATH.as_bytes())?;
    let check = |node: Invocation| node.arg("--require").arg(&print_path).arg("--check").arg(&copy);
    let node = build.interpreter(check, &aliases).map_err(without_backtrace)?;

    let stdin_by_name = build.write("stdin.cjs", STDIN_BY_NAME.as_bytes())?;
    let invocation = Invocation::new(node).arg("--require").arg(stdin_by_name).arg(copy);
    Ok(Built { invocation, aliases })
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

pub(super) fn limit_flags(allowance: &Allowance) -> Vec<String> {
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
