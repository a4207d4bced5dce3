//! A puzzle or a problem as an argument.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use clap::ValueHint;
use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use gridsolve_driver::{Driver, ProblemName, Shelf};
use gridsolve_judge::words::listed;
use gridsolve_puzzles::{PUZZLES, Puzzle};

use crate::console::Console;

/// Takes the name or the number of any puzzle in the list of puzzles.
pub(crate) fn puzzle_parser() -> impl TypedValueParser<Value = &'static Puzzle> {
    let names = PUZZLES.map(|puzzle| PossibleValue::new(puzzle.name).alias(puzzle.number));
    PossibleValuesParser::new(names)
        .try_map(|name| gridsolve_puzzles::named(&name).ok_or("there is no such puzzle"))
}

#[derive(clap::Args)]
pub(crate) struct ProblemArg {
    /// heist, icemaze, or a problem's folder
    #[arg(id = "problem", value_name = "PROBLEM", value_hint = ValueHint::DirPath)]
    #[arg(value_parser = OsStringValueParser::new().try_map(problem_named))]
    pub(crate) name: ProblemName,
}

fn problem_named(word: OsString) -> Result<ProblemName, String> {
    ProblemName::find(&word).ok_or_else(|| {
        let puzzles = listed(PUZZLES.map(|it| it.name));
        format!("there is no such folder, and the built-in puzzles are {puzzles}")
    })
}

impl ProblemArg {
    /// A driver for it, which saves any failing input in `out`.
    pub(crate) fn driver<'a>(
        &self,
        console: &'a Console,
        jobs: Option<NonZeroUsize>,
        out: Option<&Path>,
    ) -> Driver<'a> {
        Driver::new(console, jobs, Shelf::new(&self.name, out))
    }
}
