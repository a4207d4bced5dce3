//! `gridsolve validate`.

use gridsolve_driver::{Error, Observer};
use gridsolve_judge::Overrides;
use gridsolve_problems::Purpose;

use crate::console::{Console, Status};
use crate::input::{self, Files};
use crate::problem_arg::ProblemArg;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    problem: ProblemArg,

    #[command(flatten)]
    inputs: Files,
}

/// A file that cannot be read is reported, and the others are still checked.
pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let driver = args.problem.driver(console, None, None);
    let opened = args.problem.name.open(Purpose::Validate, None)?;
    let problem = driver.prepare(opened, 0, Overrides::default())?;
    let violations_in = |input| Ok(driver.finish(problem.validate(input, console.palette))??);
    for path in args.inputs.or_stdin() {
        match input::open(&path, console).and_then(violations_in) {
            Ok(violations) if violations.is_empty() => {}
            Ok(violations) => {
                console.worsen(Status::Verdict);
                console.print(violations.join("\n") + "\n")?;
            }
            Err(error) => console.fail(error),
        }
    }
    Ok(())
}
