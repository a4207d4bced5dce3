//! The command line.

use std::path::PathBuf;

use clap::{ColorChoice, Parser, Subcommand, ValueEnum};

/// Solves two grid puzzles: the heist and the ice maze
#[derive(Parser)]
#[command(version, after_help = "Example:\n  gridsolve heist < input.txt")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print the most documents that the thief can take, a line for each case
    #[command(after_help = "Example:\n  gridsolve heist < input.txt")]
    Heist(Inputs),

    /// Print the least time to the exit, or -1
    #[command(after_help = "Example:\n  gridsolve icemaze < input.txt")]
    Icemaze(Inputs),

    /// Check that the judge would give these files, byte for byte
    #[command(after_help = "Example:\n  gridsolve validate heist tests/*.in")]
    Validate {
        /// The puzzle that the files are for
        puzzle: Puzzle,
        #[command(flatten)]
        inputs: Inputs,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Puzzle {
    Heist,
    Icemaze,
}

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Input in the judge's format; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
}
