//! `gridsolve stress`.
//!
//! [`search`] takes the program as a function, so that tests can run it without processes.

mod edit;
mod hunt;
mod launch;
mod plan;
mod pool;
mod process;
mod progress;
mod report;
mod search;
mod shrink;
mod trial;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

pub use search::{Counterexample, Finding, Progress, Settings, Tally, search};
pub use trial::{Ending, Failure, Outcome, Program, Trial};

use crate::diagnostic::{Diagnostic, escaped};
use crate::explain::Explain;
use crate::generate::{Generate, seed_or_fresh};
use crate::{Console, Error, Heist, IceMaze, Status};
use launch::{cannot_start, quoted};
use process::Process;
use progress::ProgressBar;
use report::Report;

/// How long one run may take, unless the user says otherwise.
pub const TIME_LIMIT: Duration = Duration::from_secs(2);

/// A puzzle whose solutions can be stress-tested.
pub trait Stress: Generate + Explain {
    /// How many inputs to try, unless the user says otherwise.
    const TRIES: usize;

    /// The most inputs to try in vain when looking for a smaller one that fails.
    const PATIENCE: usize;

    /// The cells that others are simplified to. Whole areas are filled with the first two.
    const PLAINEST_FIRST: &'static [u8];

    /// The cells that are put in at random when a shrink is stuck.
    const MUTATIONS: &'static [u8];

    /// The cells of which a board has exactly one.
    const UNIQUE: &'static [u8];

    /// Whether letters are keys and doors.
    const HAS_KEYS: bool;

    /// Whether `cell` is worth saving from a line that is cut out.
    fn matters(cell: u8) -> bool;
}

impl Stress for Heist {
    const TRIES: usize = 500;
    const PATIENCE: usize = 200;
    const PLAINEST_FIRST: &'static [u8] = b"*.$";
    const MUTATIONS: &'static [u8] = b"**..$aAbB";
    const UNIQUE: &'static [u8] = b"";
    const HAS_KEYS: bool = true;

    fn matters(cell: u8) -> bool {
        !matches!(cell, b'*' | b'.')
    }
}

impl Stress for IceMaze {
    // An input is one maze, where the heist's is up to a hundred buildings.
    const TRIES: usize = 2500;
    const PATIENCE: usize = 1200;
    const PLAINEST_FIRST: &'static [u8] = b"0R123456789H";
    const MUTATIONS: &'static [u8] = b"00129RRRH";
    const UNIQUE: &'static [u8] = b"TE";
    const HAS_KEYS: bool = false;

    fn matters(cell: u8) -> bool {
        Self::UNIQUE.contains(&cell)
    }
}

/// What to test, and how.
#[derive(Debug)]
pub struct Request {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// The seed, if not a fresh one.
    pub seed: Option<u64>,
    /// How many inputs to try, if not the puzzle's usual number.
    pub tries: Option<usize>,
    /// How long one run may take, if not [`TIME_LIMIT`].
    pub time_limit: Option<Duration>,
    /// The folder for the counterexample, if not the current one.
    pub out: Option<PathBuf>,
    /// The columns that the report may take up.
    pub width: usize,
}

/// Looks for the smallest input on which a program fails, reports it and saves it.
///
/// # Errors
///
/// If the program cannot be started, or the report or the counterexample cannot be written.
pub fn stress<P: Stress>(request: &Request, console: &Console) -> Result<(), Error> {
    let (program, args) =
        request.command.split_first().ok_or_else(|| Diagnostic::error("no program was given"))?;
    if let Some(out) = request.out.as_deref().filter(|out| out.exists() && !out.is_dir()) {
        return Err(Diagnostic::error(format!(
            "cannot save in {}: it is not a folder",
            out.display()
        ))
        .into());
    }
    let settings = Settings {
        seed: seed_or_fresh(request.seed, console),
        tries: request.tries.unwrap_or(P::TRIES),
        time_limit: request.time_limit.unwrap_or(TIME_LIMIT),
        threads: thread::available_parallelism().map_or(1, usize::from),
    };
    let process = Process::new(program, args).map_err(|error| cannot_start(program, &error))?;
    let bar = ProgressBar::on_terminal();
    let finding = search::<P>(&|input, limit| process.run(input, limit), settings, &|progress| {
        bar.show(progress)
    });
    drop(bar);
    if let Some(signal) = process.signal() {
        console.worsen(Status::Interrupted(signal));
        return Ok(());
    }

    let report = Report { settings, width: request.width, palette: console.palette };
    let found = match finding.map_err(|error| cannot_start(program, &error))? {
        Finding::Nothing(tally) => return console.print(report.of_passes(&tally)),
        Finding::Counterexample(found) => found,
    };
    console.worsen(Status::Verdict);
    // Saved first, so that a closed pipe does not lose it; and reported even if it cannot be saved.
    let saved = save(&found.trial, request.out.as_deref());
    let mut text = report.of_counterexample::<P>(&found) + "\n";
    if let Ok([input, output]) = &saved {
        text += &escaped(&format!(
            "Saved as {}, with the right answer in {}.",
            input.display(),
            output.display()
        ));
        text += "\n";
    }
    let printed = console.print(format!(
        "{text}To replay this run: {}\n",
        replay_command::<P>(request, settings.seed)
    ));
    saved?;
    printed
}

/// Writes the input and the right answer into `folder`, or else under a fresh name in the current one.
fn save(trial: &Trial, folder: Option<&Path>) -> Result<[PathBuf; 2], Diagnostic> {
    let pair = |stem: &Path| ["in", "out"].map(|kind| stem.with_extension(kind));
    let mut paths = pair(&folder.unwrap_or(Path::new("")).join("counterexample"));
    match folder {
        Some(folder) => fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::of_file("create", folder, &error))?,
        None => {
            let mut number = 1;
            while paths.iter().any(|path| path.symlink_metadata().is_ok()) {
                number += 1;
                paths = pair(Path::new(&format!("counterexample-{number}")));
            }
        }
    }
    for (path, contents) in paths.iter().zip([&trial.input, trial.expected.as_bytes()]) {
        fs::write(path, contents).map_err(|error| Diagnostic::of_file("write", path, &error))?;
    }
    Ok(paths)
}

fn replay_command<P: Stress>(request: &Request, seed: u64) -> String {
    let mut words = vec![format!("gridsolve stress {} --seed {seed}", P::NAME)];
    words.extend(request.tries.map(|tries| format!("--tries {tries}")));
    words.extend(request.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
    words.push("--".into());
    words.extend(request.command.iter().map(|word| quoted(word).into_owned()));
    words.join(" ")
}
