//! Asking for the sanitizers' checks, and reading their reports.

use gridsolve_judge::{Crash, CrashKind, Ending, Outcome, SanitizerFinding};

use crate::job::Invocation;
use crate::source::SourceFile;

/// Flags for GCC and Clang. The last one checks indexes that stay within a vector's capacity.
pub(crate) const COMPILER_FLAGS: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    // The address sanitizer finds the same mistakes, and says it better.
    "-fno-sanitize=object-size",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

const ADDRESS_REPORT: &str = "ERROR: AddressSanitizer: ";
const BEHAVIOUR_REPORT: &str = ": runtime error: ";

/// Our names for two findings, for which the sanitizer has several.
const BAD_ADDRESS: &str = "segmentation fault";
const OUT_OF_MEMORY: &str = "out-of-memory";

/// Solutions need not free their memory. Handling an abort gives a failed check its line.
pub(crate) fn with_options(program: Invocation) -> Invocation {
    program
        .env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:verify_asan_link_order=0:color=never")
        .env("UBSAN_OPTIONS", "print_stacktrace=1:color=never")
}

/// If the run has a finding, makes that its ending: writing the report may have exceeded a limit.
pub(crate) fn add_finding(outcome: &mut Outcome, source: &SourceFile) {
    if outcome.exit_code == Some(0) {
        return;
    }
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    let lines: Vec<&str> = stderr.lines().collect();
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, kind(line, &stderr)?)));
    let Some((start, what)) = found else { return };

    // Later stacks tell where the memory came from, not where the mistake is.
    let first_stack = lines[start..].iter().take_while(|line| !line.is_empty());
    let file_name = source.file_name().to_string_lossy();
    let line = first_stack.filter_map(|line| line_number(line, &file_name)).next();

    let crash = |kind| Ending::Crashed(Crash { how: "stopped by the sanitizer".into(), kind });
    outcome.ending = match what {
        OUT_OF_MEMORY => Ending::OutOfMemory,
        BAD_ADDRESS => crash(CrashKind::MemoryFault),
        "stack-overflow" => crash(CrashKind::FullStack),
        _ => crash(CrashKind::Other),
    };
    let line = line.and_then(|number| source.line(number));
    outcome.sanitizer = Some(SanitizerFinding { what: what.into(), line });
}

/// What was found, if `line` opens a report.
fn kind<'a>(line: &'a str, stderr: &str) -> Option<&'a str> {
    if let Some((place, what)) = line.split_once(BEHAVIOUR_REPORT) {
        return place.ends_with(|last: char| last.is_ascii_digit()).then_some(what);
    }
    let (_, what) = line.split_once(ADDRESS_REPORT)?;
    Some(match what.split([' ', ':']).next()? {
        "SEGV" | "BUS" => BAD_ADDRESS,
        "FPE" => "arithmetic error",
        "ABRT" if stderr.contains("Assertion") => "failed assertion",
        "ABRT" if stderr.contains("terminat") => "uncaught exception",
        "ABRT" => "abort",
        "attempting" if what.contains("double-free") => "double-free",
        "attempting" => "bad-free",
        "requested" | "allocator" | "out" => OUT_OF_MEMORY,
        name => name,
    })
}

/// The 12 of `folder/main.cpp:12:5`, if `line` has such a place in the file called `file_name`.
fn line_number(line: &str, file_name: &str) -> Option<usize> {
    let (before, after) = line.split_once(&format!("{file_name}:"))?;
    let is_whole_name = before.is_empty() || before.ends_with(['/', '\\', ' ']);
    let digits = after.split(|symbol: char| !symbol.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|_| is_whole_name)
}
