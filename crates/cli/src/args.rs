//! The command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};
use gridsolve_workbench::generate::family_list;

const EXAMPLES_AND_EXIT_CODES: &str = "\
Examples:
  gridsolve heist < input.txt
  gridsolve stress icemaze -- ./solution

Exit codes:
  0  done
  1  validate found a breach, or stress a counterexample
  2  bad usage, input that cannot be read, or an I/O error";

/// Solves, explains and stress-tests two grid puzzles: the heist and the ice maze
#[derive(Parser)]
#[command(name = "gridsolve", version, after_help = EXAMPLES_AND_EXIT_CODES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub(crate) color: ColorChoice,
}

impl Cli {
    /// The arguments of this run. A bare `heist` or `icemaze` does not go through clap, which takes a
    /// tenth as long to set up as a judge-size input takes to solve.
    pub(crate) fn from_env() -> Self {
        let mut args = std::env::args_os().skip(1);
        let from_stdin = Inputs { files: Vec::new() };
        let command = match (args.next(), args.next()) {
            (Some(only), None) if only == "heist" => Command::Heist(from_stdin),
            (Some(only), None) if only == "icemaze" => Command::Icemaze(from_stdin),
            _ => return Self::parse(),
        };
        Self { command, color: ColorChoice::Auto }
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print the most documents that the thief can take, a line for each case
    #[command(after_help = "Example:\n  gridsolve heist < input.txt")]
    Heist(Inputs),

    /// Print the least time to the exit of the maze, or -1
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

    /// Show why each answer is what it is
    #[command(after_help = "Examples:\n  gridsolve explain heist input.txt --case 2\n  \
                            gridsolve explain icemaze input.txt -o route.svg")]
    Explain(ExplainArgs),

    /// Print a random input, or write a test set
    #[command(after_help = format!("{}\nExamples:\n  gridsolve generate heist --family keychain --seed 7\n  \
                                    gridsolve generate icemaze --suite tests", family_list()))]
    Generate(GenerateArgs),

    /// Find the smallest input on which your program fails
    #[command(after_help = "Examples:\n  gridsolve stress heist -- ./solution\n  \
                            gridsolve stress icemaze --time-limit 5 -- python3 solution.py")]
    Stress(StressArgs),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridsolve completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },

    /// Print the manual page
    #[command(after_help = "Example:\n  gridsolve man | man -l -")]
    Man,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Puzzle {
    Heist,
    Icemaze,
}

#[derive(Args)]
pub(crate) struct Inputs {
    /// Input in the judge's format; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct ExplainArgs {
    /// The puzzle that the input is for
    pub(crate) puzzle: Puzzle,

    /// Input in the judge's format; - means standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,

    /// How to write it [default: by the extension of --output, or else text]
    #[arg(long)]
    pub(crate) format: Option<Format>,

    /// Explain only this case, counted from 1
    #[arg(long, value_name = "N")]
    pub(crate) case: Option<u64>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Svg,
}

#[derive(Args)]
pub(crate) struct GenerateArgs {
    /// The puzzle to make input for
    pub(crate) puzzle: Puzzle,

    /// One of the families below [default: the seed picks one]
    #[arg(long, value_name = "NAME")]
    pub(crate) family: Option<String>,

    /// The same seed and flags give the same bytes [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// The rows of each board [default: by family]
    #[arg(long, value_name = "N")]
    pub(crate) rows: Option<NonZeroUsize>,

    /// The columns of each board [default: by family]
    #[arg(long, value_name = "N")]
    pub(crate) cols: Option<NonZeroUsize>,

    /// The number of heist cases [default: by family]
    #[arg(long, value_name = "N")]
    pub(crate) cases: Option<NonZeroUsize>,

    /// Write a test set of NAME.in and NAME.out pairs into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["family", "rows", "cols", "cases"])]
    pub(crate) suite: Option<PathBuf>,

    /// Let --suite overwrite files
    #[arg(long, requires = "suite")]
    pub(crate) force: bool,
}

#[derive(Args)]
pub(crate) struct StressArgs {
    /// The puzzle that your program solves
    pub(crate) puzzle: Puzzle,

    /// The same seed gives the same run [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// How many inputs to try; a few extremes are always among them [default: 500 for heist, 2500 for icemaze]
    #[arg(long, value_name = "N")]
    pub(crate) tries: Option<NonZeroUsize>,

    /// How long one run may take [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,

    /// Save counterexample.in and counterexample.out in this folder [default: here, under a fresh name]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) out: Option<PathBuf>,

    /// Your program and its arguments; it reads standard input
    #[arg(last = true, required = true)]
    pub(crate) command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
