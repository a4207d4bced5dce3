//! Rust. It is compiled where it lies, if it can be, so the files beside it are found.

use std::fs;

use super::aliases::Aliases;
use super::{BuildContext, Built};
use crate::{Error, os};

pub(super) fn build(build: &BuildContext<'_>) -> Result<Built, Error> {
    let source =
        build.source_argument().map_or_else(|| build.write("main.rs", &build.source.bytes), Ok)?;
    let compiler = build
        .tool()
        .args(build.source.language.facts().flags.split_whitespace())
        .args(["--crate-name=main", "--crate-type=bin", "-Awarnings"])
        .args(os::STACK_LINKER_FLAGS.iter().map(|flag| format!("-Clink-arg={flag}")))
        .arg(source);
    let list = build.workspace.path().join("included.d");
    let answer = build.ask_if_own(compiler.clone().args(["--emit=dep-info", "-o"]).arg(&list))?;
    // The list ends with a rule of Make for each file, the source first.
    let included = answer.and_then(|_| fs::read_to_string(list).ok()).map(|rules| {
        let files = rules.lines().filter_map(|rule| rule.strip_suffix(':')).skip(1);
        files.map(|file| file.replace("\\ ", " ").into()).collect()
    });
    let built = build.link(compiler, included, Aliases::default())?;
    // A backtrace takes longer than most runs.
    Ok(Built { invocation: built.invocation.env("RUST_BACKTRACE", "0"), ..built })
}
