//! `gridsolve stress`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use clap::ValueHint;
use gridsolve_runner::{Program, quoted, start_hint};
use gridsolve_workbench::Diagnostic;
use gridsolve_workbench::puzzles::PUZZLES;
use gridsolve_workbench::stress::{Finding, Report, Settings, TIME_LIMIT, Trial};
use gridsolve_workbench::words::escaped;

use crate::args::{Puzzle, puzzle_parser};
use crate::console::{Console, Error, Status};
use crate::runs::drive;
use crate::seed::seed_or_fresh;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The puzzle that your program solves
    #[arg(value_parser = puzzle_parser())]
    puzzle: Puzzle,

    /// The same seed gives the same run [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[arg(long, value_name = "N", help = tries_help())]
    tries: Option<NonZeroUsize>,

    /// How long one run may take [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Save counterexample.in and counterexample.out in this folder [default: here, under a fresh name]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// Your program and its arguments; it reads standard input
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

fn tries_help() -> String {
    let default = |puzzle: &Puzzle| format!("{} for {}", puzzle.default_tries(), puzzle.name());
    let defaults = PUZZLES.iter().map(default).collect::<Vec<_>>().join(", ");
    format!("How many inputs to try; a few extremes are always among them [default: {defaults}]")
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let (name, rest) = args.command.split_first().expect("the command is required");
    if let Some(out) = args.out.as_deref().filter(|out| out.exists() && !out.is_dir()) {
        let message = format!("cannot save in {}: it is not a folder", out.display());
        return Err(Diagnostic::error(message).into());
    }
    let settings = Settings {
        seed: seed_or_fresh(args.seed, console),
        tries: args.tries.map_or(args.puzzle.default_tries(), NonZeroUsize::get),
        time_limit: args.time_limit.unwrap_or(TIME_LIMIT),
        jobs: thread::available_parallelism().map_or(1, usize::from),
    };
    let cannot_start =
        |error| Diagnostic::cannot("start", name.display(), &error).hint(start_hint(name, &error));
    let program = Program::new(name.clone(), rest.to_vec()).map_err(cannot_start)?;
    let finding = drive(args.puzzle.stress(settings), &program);
    if let Some(signal) = program.signal() {
        console.worsen(Status::Interrupted(signal));
        return Ok(());
    }

    let report =
        Report { puzzle: args.puzzle, settings, width: console.width(), palette: console.palette };
    let found = match finding.map_err(cannot_start)? {
        Finding::Nothing(tally) => return console.print(report.of_passes(&tally)),
        Finding::Counterexample(found) => found,
    };
    console.worsen(Status::Verdict);
    // Saved first, so that a closed pipe does not lose it; and reported even if it cannot be saved.
    let saved = save(&found.trial, args.out.as_deref());
    let mut text = report.of_counterexample(&found) + "\n";
    if let Ok([input, output]) = &saved {
        let (input, output) = (input.display(), output.display());
        text += &escaped(&format!("Saved as {input}, with the right answer in {output}."));
        text += "\n";
    }
    let replay = replay_command(args, settings.seed);
    let printed = console.print(format!("{text}To replay this run: {replay}\n"));
    saved?;
    printed
}

/// Writes the input and the right answer into `folder`, or else under a fresh name in the current one.
fn save(trial: &Trial, folder: Option<&Path>) -> Result<[PathBuf; 2], Diagnostic> {
    let pair = |stem: &Path| ["in", "out"].map(|kind| stem.with_extension(kind));
    let mut paths = pair(&folder.unwrap_or(Path::new("")).join("counterexample"));
    match folder {
        Some(folder) => fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::cannot("create", folder.display(), &error))?,
        None => {
            let mut number = 1;
            while paths.iter().any(|path| path.symlink_metadata().is_ok()) {
                number += 1;
                paths = pair(Path::new(&format!("counterexample-{number}")));
            }
        }
    }
    for (path, contents) in paths.iter().zip([&trial.input, trial.expected.as_bytes()]) {
        fs::write(path, contents)
            .map_err(|error| Diagnostic::cannot("write", path.display(), &error))?;
    }
    Ok(paths)
}

fn replay_command(args: &Args, seed: u64) -> String {
    let mut words = vec![format!("gridsolve stress {} --seed {seed}", args.puzzle.name())];
    words.extend(args.tries.map(|tries| format!("--tries {tries}")));
    words.extend(args.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
    words.push("--".into());
    words.extend(args.command.iter().map(|word| quoted(word).into_owned()));
    words.join(" ")
}
