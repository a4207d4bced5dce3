//! The `gridsolve` binary: arguments, streams and exit codes.

mod args;

use std::io;
use std::process::ExitCode;

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use clap::{ColorChoice, Parser};
use gridsolve_workbench::{Console, Error, Heist, IceMaze, Status, Stream, solve, validate};

use args::{Cli, Command, Puzzle};

fn main() -> ExitCode {
    let Cli { command, color } = Cli::parse();
    let console = Console::new(stream(io::stdout(), color), stream(io::stderr(), color));
    let outcome = run(command, &console);
    ExitCode::from(match console.conclude(outcome) {
        Status::Done => 0,
        Status::Verdict => 1,
        Status::Failed => 2,
    })
}

fn run(command: Command, console: &Console) -> Result<(), Error> {
    match command {
        Command::Heist(inputs) => solve::<Heist>(&inputs.files, console),
        Command::Icemaze(inputs) => solve::<IceMaze>(&inputs.files, console),
        Command::Validate { puzzle: Puzzle::Heist, inputs } => {
            validate::<Heist>(&inputs.files, console)
        }
        Command::Validate { puzzle: Puzzle::Icemaze, inputs } => {
            validate::<IceMaze>(&inputs.files, console)
        }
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
