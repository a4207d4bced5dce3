//! `gridsolve init`.

use std::fs;
use std::path::{self, Path, PathBuf};

use clap::ValueHint;
use gridsolve_runner::{language_of, quoted};
use gridsolve_workbench::Diagnostic;
use gridsolve_workbench::folder::{Files, PROBLEM_FILE, Template, answer_file, decode, is_answer};

use crate::console::{Console, Error};
use crate::files::write_all;
use crate::folder::Listing;
use crate::{input, wildcards};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to make, or to add a problem.toml to
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// A right solution
    #[arg(long, value_name = "SOURCE")]
    reference: PathBuf,

    /// Sample inputs; an answer beside one, in a .out or .ans file, is taken too
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    sample: Vec<PathBuf>,
}

fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    fs::read(path).map_err(|error| Diagnostic::cannot("read", path.display(), &error))
}

/// Writes nothing if that would replace a file.
pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let reference = args.reference.file_name().unwrap_or_default().to_string_lossy();
    let mut files = vec![(reference.to_string(), read(&args.reference)?)];
    if language_of(&args.reference).is_none() {
        return Err(Diagnostic::error(format!("cannot tell the language of {reference}")).into());
    }
    let samples = add_samples(args, &mut files)?;
    let folder = path::absolute(&args.folder).unwrap_or_default();
    let Template { text, guesses } = Template::new(
        &folder.file_name().unwrap_or_default().to_string_lossy(),
        &reference,
        &samples,
    )?;
    files.push((PROBLEM_FILE.into(), text.into()));

    let is_there = |name: &str, bytes: &[u8]| {
        name != PROBLEM_FILE && read(&folder.join(name)).is_ok_and(|it| it == bytes)
    };
    files.retain(|(name, bytes)| !is_there(name, bytes));
    if let Some((taken, _)) =
        files.iter().find(|(name, _)| folder.join(name).symlink_metadata().is_ok())
    {
        let error =
            Diagnostic::error(format!("{} exists already", args.folder.join(taken).display()));
        return Err(error.hint("choose another folder, or delete that file").into());
    }
    write_all(files.into_iter().map(|(name, bytes)| (args.folder.join(name), bytes)))?;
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

/// Adds the samples and their answers to the `files` of the folder, and gives the text of each sample.
fn add_samples(args: &Args, files: &mut Vec<(String, Vec<u8>)>) -> Result<Vec<String>, Diagnostic> {
    let mut samples = Vec::new();
    for path in wildcards::expand(&args.sample) {
        // A wildcard may have caught the answers too.
        let is_input = |file: &PathBuf| !is_answer(&file.to_string_lossy());
        for file in input::files_at(&path)?.into_iter().filter(is_input) {
            let (bytes, (beside, name)) = (read(&file)?, Listing::beside(&file)?);
            samples.push(decode(&beside.path(&name), &bytes)?);
            let is_free = files.iter().all(|(taken, _)| *taken != name);
            let stem = name
                .strip_suffix(".in")
                .filter(|_| is_free)
                .map_or(format!("sample-{}", samples.len()), String::from);
            files.push((format!("{stem}.in"), bytes));
            if let Some(answer) = answer_file(&beside, &name) {
                let extension = if answer.ends_with(".ans") { "ans" } else { "out" };
                files.push((format!("{stem}.{extension}"), read(&file.with_file_name(answer))?));
            }
        }
    }
    Ok(samples)
}
