//! A small user of the runner in a process of its own, for tests of signals and the environment.

use std::env;
use std::ffi::OsString;
use std::process::{self, Command, Stdio};
use std::sync::LazyLock;

use gridsolve_runner::{Error, Program};

use crate::support::{Folder, INTERRUPTS, LIMITS, text, try_run, words_of};

const FLAG: &str = "--drive";

/// Runs the source file, or the command after `--`, and prints what came of it.
pub(crate) fn run_if_asked() {
    let args: Vec<OsString> = env::args_os().skip(1).collect();
    if let [flag, first, rest @ ..] = &args[..]
        && flag == FLAG
    {
        println!("{}", drive(first, rest).unwrap_or_else(|error| words_of(&error)));
        process::exit(0);
    }
}

fn drive(first: &OsString, rest: &[OsString]) -> Result<String, Error> {
    LazyLock::force(&INTERRUPTS);
    let program = if first == "--" {
        Program::command(rest.into())?.into()
    } else {
        crate::support::build_file(first.as_ref(), Default::default())?
    };
    let outcome = try_run(&program, "1\n", LIMITS)?;
    let started = format!("{:?}: {}", outcome.ending, text(&outcome.stdout));
    program.start_failure(&outcome).map_or(Ok(started), Err)
}

pub(crate) fn command(folder: &Folder, args: &[&str]) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(FLAG).args(args).current_dir(folder.path()).stdout(Stdio::piped());
    command
}

pub(crate) fn said(command: &mut Command) -> String {
    text(&command.output().unwrap().stdout)
}
