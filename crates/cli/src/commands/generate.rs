//! `gridsolve generate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueHint;
use gridsolve_driver::Error;
use gridsolve_inputs::Shape;
use gridsolve_inputs::description::families;
use gridsolve_judge::Overrides;
use gridsolve_problems::Purpose;
use gridsolve_puzzles::PUZZLES;

use crate::console::Console;
use crate::problem_arg::ProblemArg;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    problem: ProblemArg,

    /// One of the families below [default: the seed picks one]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,

    /// The same seed and flags give the same bytes [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The rows of each board [default: by family]
    #[arg(long, value_name = "N")]
    rows: Option<NonZeroUsize>,

    /// The columns of each board [default: by family]
    #[arg(long, value_name = "N")]
    cols: Option<NonZeroUsize>,

    /// The number of cases [default: by family]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,

    /// Write a test set of NAME.in and NAME.out pairs into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["family", "rows", "cols", "cases"])]
    suite: Option<PathBuf>,

    /// Let --suite overwrite files
    #[arg(long, requires = "suite")]
    force: bool,

    /// A right solution for a problem's folder, in place of its own
    #[arg(long, value_name = "SOURCE")]
    reference: Option<PathBuf>,
}

/// The families of every problem, for the help.
pub(crate) fn family_list() -> String {
    let mut list = String::new();
    let of_puzzles = PUZZLES.map(|it| (it.name, it.family_infos()));
    for (name, families) in of_puzzles.into_iter().chain([("a folder", families())]) {
        list += &format!("Families for {name}:\n");
        for family in families {
            list += &format!("  {:9} {}\n", family.name, family.about);
        }
        list.push('\n');
    }
    list
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let [rows, cols, cases] = [args.rows, args.cols, args.cases].map(|n| n.map(NonZeroUsize::get));
    let (shape, family) = (Shape { rows, cols, cases }, args.family.as_deref());
    let purpose = if args.suite.is_some() { Purpose::Suite } else { Purpose::Generate };
    let opened = args.problem.name.open(purpose, args.reference.as_deref())?;
    opened.check_request(family, shape)?;
    let driver = args.problem.driver(console, None, None);
    let problem = driver.prepare(opened, driver.seed(args.seed), Overrides::default())?;
    match &args.suite {
        Some(folder) => driver.write_tests(&problem, folder, args.force),
        None => {
            driver.finish(problem.generate(family, shape))??.try_for_each(|it| console.print(it))
        }
    }
}
