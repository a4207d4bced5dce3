//! The `gridsolve` binary: arguments, streams and exit codes.

mod args;
mod manual;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::{env, io};

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use clap::ColorChoice;
use gridsolve_workbench::{
    Console, Error, Heist, IceMaze, Status, Stream, explain, generate, solve, stress, validate,
};

use args::{Cli, Command, ExplainArgs, Format, GenerateArgs, Puzzle, StressArgs};

/// The columns that text may take up when it does not go to a terminal. The judge's widest heist fits.
const PIPE_WIDTH: usize = 110;

/// Calls a function of the workbench for the puzzle that the user named.
macro_rules! for_puzzle {
    ($puzzle:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $puzzle {
            Puzzle::Heist => $($function)::+::<Heist>($($argument),*),
            Puzzle::Icemaze => $($function)::+::<IceMaze>($($argument),*),
        }
    };
}

fn main() -> ExitCode {
    let Cli { command, color } = Cli::from_env();
    let console = Console::new(stream(io::stdout(), color), stream(io::stderr(), color));
    let outcome = run(command, &console);
    ExitCode::from(match console.conclude(outcome) {
        Status::Done => 0,
        Status::Verdict => 1,
        Status::Failed => 2,
        Status::Interrupted(signal) => 128 + signal,
    })
}

fn run(command: Command, console: &Console) -> Result<(), Error> {
    match command {
        Command::Heist(inputs) => solve::<Heist>(&inputs.files, console),
        Command::Icemaze(inputs) => solve::<IceMaze>(&inputs.files, console),
        Command::Validate { puzzle, inputs } => {
            for_puzzle!(puzzle, validate(&inputs.files, console))
        }
        Command::Explain(ExplainArgs { puzzle, file, format, case, output }) => {
            let format = format.map(|format| match format {
                Format::Text => explain::Format::Text,
                Format::Json => explain::Format::Json,
                Format::Svg => explain::Format::Svg,
            });
            let request = explain::Request { input: file, format, case, output, width: width() };
            for_puzzle!(puzzle, explain::explain(&request, console))
        }
        Command::Generate(GenerateArgs { puzzle, suite: Some(folder), seed, force, .. }) => {
            for_puzzle!(puzzle, generate::write_suite(&folder, seed, force, console))
        }
        Command::Generate(GenerateArgs { puzzle, family, seed, rows, cols, cases, .. }) => {
            let [rows, cols, cases] =
                [rows, cols, cases].map(|number| number.map(NonZeroUsize::get));
            let shape = generate::Shape { rows, cols, cases };
            for_puzzle!(puzzle, generate::generate(family.as_deref(), shape, seed, console))
        }
        Command::Stress(StressArgs { puzzle, seed, tries, time_limit, out, command }) => {
            let tries = tries.map(NonZeroUsize::get);
            let request = stress::Request { command, seed, tries, time_limit, out, width: width() };
            for_puzzle!(puzzle, stress::stress(&request, console))
        }
        Command::Completions { shell } => console.print(manual::completions(shell)),
        Command::Man => console.print(manual::page().map_err(Error::of_output)?),
    }
}

fn stream(raw: impl RawStream + AsLockedWrite + 'static, choice: ColorChoice) -> Stream {
    let colour = match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
            raw.is_terminal() && AutoStream::choice(&raw) != anstream::ColorChoice::Never
        }
    };
    // Older Windows consoles need colour translated.
    Stream { sink: if colour { Box::new(AutoStream::always(raw)) } else { Box::new(raw) }, colour }
}

fn width() -> usize {
    let of_terminal =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    of_terminal.or_else(|| env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(PIPE_WIDTH)
}
