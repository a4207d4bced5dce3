//! `gridsolve PUZZLE`: a command for each puzzle in the list of puzzles.

use clap::error::ErrorKind;
use clap::{ArgMatches, Args as _, Command, FromArgMatches, Subcommand};
use gridsolve_driver::Error;
use gridsolve_puzzles::{PUZZLES, Puzzle};

use crate::console::Console;
use crate::input::{self, Files};

pub(crate) struct Args {
    pub(crate) puzzle: &'static Puzzle,
    pub(crate) inputs: Files,
}

/// Prints each answer as soon as its case is read. The first error ends the run, since the answers
/// after it would be on the wrong lines.
pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    for path in args.inputs.or_stdin() {
        for case in input::cases(args.puzzle, input::open(&path, console)?, console) {
            console.print(case?.answer())?;
        }
    }
    Ok(())
}

impl Subcommand for Args {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(PUZZLES.iter().map(|puzzle| {
            let example = format!("Example:\n  gridsolve {} input.txt", puzzle.name);
            Files::augment_args(Command::new(puzzle.name).alias(puzzle.number))
                .about(puzzle.about)
                .after_help(example)
        }))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        gridsolve_puzzles::named(name).is_some()
    }
}

impl FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, matches) = matches.subcommand().ok_or_else(no_such_puzzle)?;
        let puzzle = gridsolve_puzzles::named(name).ok_or_else(no_such_puzzle)?;
        Ok(Self { puzzle, inputs: Files::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

fn no_such_puzzle() -> clap::Error {
    clap::Error::new(ErrorKind::InvalidSubcommand)
}
