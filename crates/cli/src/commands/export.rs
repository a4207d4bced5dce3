//! `gridsolve export`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use gridsolve_judge::Overrides;
use gridsolve_judge::words::{cut_to, listed};
use gridsolve_runner::Program;
use gridsolve_workbench::Diagnostic;
use gridsolve_workbench::folder::Purpose;
use gridsolve_workbench::package::{METADATA, Package};

use crate::console::{Console, Error};
use crate::counterexample::Shelf;
use crate::files::{make_executable, refuse_existing, refuse_inside, remove, write_all};
use crate::folder::{self, Listing};
use crate::problem_arg::ProblemArg;
use crate::run_flags::refuse_reference;
use crate::runs::Driver;
use crate::seed::seed_or_fresh;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_parser = ProblemArg::parser(), help = ProblemArg::HELP, value_hint = ValueHint::DirPath)]
    problem: ProblemArg,

    /// The package's folder; Kattis wants only a to z and digits in its name
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// The same seed gives the same tests [default: a fresh one, which is in problem.yaml]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Overwrite a package that is there, and remove its old files
    #[arg(long)]
    force: bool,

    /// A right solution for a problem's folder, in place of its own
    #[arg(long, value_name = "SOURCE")]
    reference: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let package = match &args.problem {
        ProblemArg::Puzzle(puzzle) => {
            refuse_reference(args.reference.as_deref())?;
            puzzle.package(seed_or_fresh(args.seed, console))
        }
        ProblemArg::Folder(path) => package_of_folder(path, args, console)?,
    };
    let files = package.files.iter().map(|(path, bytes)| (args.dir.join(path), bytes));
    if !args.force {
        refuse_existing(files.clone().map(|(path, _)| path))?;
    }
    let earlier = fs::read_to_string(args.dir.join(METADATA)).unwrap_or_default();
    write_all(files)?;
    package.scripts.iter().try_for_each(|script| make_executable(&args.dir.join(script)))?;
    for stale in Package::files_listed_in(&earlier).filter(|old| !package.files.contains_key(old)) {
        remove(&args.dir.join(&stale))?;
        // A judge would take an empty folder for a program.
        let folders = Path::new(&stale).ancestors().skip(1);
        let _ = folders.into_iter().try_for_each(|folder| fs::remove_dir(args.dir.join(folder)));
    }
    let others =
        files_under(&args.dir).into_iter().filter(|file| !package.files.contains_key(file));
    if let others @ [_, ..] = &others.collect::<Vec<_>>()[..] {
        let others = cut_to(&listed(others), 300);
        console.tell(&Diagnostic::warning(format!(
            "the folder also has files that this export did not write: {others}"
        )));
    }
    package.gaps.iter().for_each(|gap| console.tell(gap));
    let (tests, folder) = (package.test_count(), args.dir.display());
    console.tell(&Diagnostic::note(format!("wrote a package with {tests} tests to {folder}")));
    Ok(())
}

fn package_of_folder(path: &Path, args: &Args, console: &Console) -> Result<Package, Error> {
    refuse_inside(&args.dir, path, "problem")?;
    let mut contents = folder::read(path, args.reference.as_deref())?;
    contents.keep_for(Purpose::Marks)?;
    let (seed, has_newest_cpp) = (seed_or_fresh(args.seed, console), contents.has_newest_cpp);
    let mut driver = Driver::new(None, Shelf::new(&args.problem, None))?;
    let folder = folder::prepare(contents, seed, Overrides::default(), &mut driver)?;
    let suite = folder::suite(&folder, Some(seed), &driver, console)?;
    folder.insist_on_a_tolerance(&suite)?;
    let sources = driver.own.iter().map(Program::source_tree).collect::<Result<_, _>>()?;
    let package =
        folder.package(&folder::name_of(path), &Listing::of(path)?, sources, &suite, seed)?;

    let copy = tempfile::tempdir()
        .map_err(|it| Diagnostic::cannot("create", "a temporary folder", &it))?;
    let files = package.files.iter().filter(|(path, _)| !path.starts_with("data/"));
    write_all(files.map(|(path, bytes)| (copy.path().join(path), bytes)))?;
    let mut programs = package.programs.clone();
    programs
        .iter_mut()
        .for_each(|own| own.path = copy.path().join(&own.path).display().to_string());
    let rehearsal = folder::build_all(&programs, has_newest_cpp, &mut driver)
        .and_then(|()| driver.finish(folder.rehearse(programs, &suite[0])));
    match rehearsal {
        Err(Error::Fault(fault)) => Err(fault
            .hint("that is its copy for the package, so nothing was written")
            .hint("a copy has only what the program includes or imports from its own folder, or below it")
            .into()),
        rehearsal => rehearsal.map(|()| package),
    }
}

/// The path of each file under `folder`, as a package would write it.
fn files_under(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_name().to_string_lossy() {
            name if name.starts_with('.') => {}
            name if entry.file_type().is_ok_and(|kind| kind.is_dir()) => {
                files.extend(
                    files_under(&entry.path()).iter().map(|inner| format!("{name}/{inner}")),
                );
            }
            name => files.push(name.into()),
        }
    }
    files.sort();
    files
}
