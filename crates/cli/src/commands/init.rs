//! `gridsolve init`.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use gridsolve_driver::{Driver, Error, Shelf, quoted};
use gridsolve_problems::PROBLEM_FILE;

use crate::console::Console;
use crate::wildcards;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to make, or to add a problem.toml to
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// A right solution
    #[arg(long, value_name = "SOURCE")]
    reference: PathBuf,

    /// A program that exits with 0 on a legal input; from one with testlib, the names and bounds are learnt
    #[arg(long, value_name = "SOURCE")]
    validator: Option<PathBuf>,

    /// Sample inputs; an answer beside one, in a .out or .ans file, is taken too
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    sample: Vec<PathBuf>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let guesses = Driver::new(console, None, Shelf::Here).init(
        &args.folder,
        &args.reference,
        args.validator.as_deref(),
        &wildcards::expand(&args.sample),
    )?;
    // A folder that has the name of a puzzle is reached by a path.
    let typed = if args.folder.components().count() == 1 {
        Path::new(".").join(&args.folder)
    } else {
        args.folder.clone()
    };
    console.print(format!(
        "Wrote {}. The samples cannot show everything, so check each guess in it:\n\n{}\nThen delete `draft = true`, and run: gridsolve stress {} SOURCE\n",
        quoted(args.folder.join(PROBLEM_FILE).as_os_str()),
        guesses.iter().map(|guess| format!("  - {guess}\n")).collect::<String>(),
        quoted(typed.as_os_str()),
    ))
}
