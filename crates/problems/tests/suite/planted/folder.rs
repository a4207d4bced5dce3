//! A problem's folder in memory, whose programs are solvers.

use std::io;

use gridsolve_judge::language::Runtime;
use gridsolve_judge::stress::Finding;
use gridsolve_judge::{
    Crash, CrashKind, Diagnostic, Ending, Limits, Outcome, Overrides, ProgramId, Request, Settings,
    Subject,
};
use gridsolve_problems::{AnyProblem, Files, Opened, PROBLEM_FILE, Purpose, TRIES};

use super::{Clock, Solver};

/// The ice maze, as a teacher would describe it.
pub(crate) const ICE_MAZE: &str = r#"
    input.lines = ["W H", "board"]
    numbers = { W = "2..500", H = "2..500" }
    board = { rows = "H", cols = "W", cells = "0123456789RHTE", count = { T = 1, E = 1 } }"#;

/// A folder in which every file holds this text, but for a sample. That follows `# sample: ` in the text, with
/// a `;` between its lines.
#[derive(Debug)]
struct Described(String, Vec<String>);

const SAMPLE: &str = "# sample: ";

/// The problem with this `description`.
pub(crate) fn open(description: &str, purpose: Purpose) -> Result<Opened, Diagnostic> {
    let names = [PROBLEM_FILE].into_iter().chain(description.contains(SAMPLE).then_some("1.in"));
    Opened::folder(
        Box::new(Described(description.into(), names.map(String::from).collect())),
        None,
        Vec::new(),
        purpose,
    )
}

/// The same made ready, with its limits for a compiled program. Its own programs are `run`.
pub(crate) fn prepare(
    opened: Opened,
    seed: u64,
    run: impl FnMut(&Request) -> Outcome,
) -> (AnyProblem, Limits) {
    let limits =
        Limits::new(opened.terms.limits, Subject::Source(Runtime::Native), Overrides::default());
    (opened.prepare(seed, Overrides::default(), 1).finish_with(run).unwrap().unwrap(), limits)
}

impl Files for Described {
    fn name(&self) -> String {
        "problem".into()
    }

    fn path(&self, name: &str) -> String {
        name.into()
    }

    fn names(&self) -> &[String] {
        &self.1
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let sample = self.0.split_once(SAMPLE).filter(|_| name == "1.in");
        Ok(sample.map_or_else(|| self.0.clone(), |(_, lines)| lines.replace(';', "\n")).into())
    }
}

/// A stress test of `program`, and how often the problem's own programs ran. If the problem
/// `promises_a_way`, a validator refuses inputs whose answer is -1.
pub(crate) fn find(
    description: &str,
    promises_a_way: bool,
    [right, program]: [&dyn Solver; 2],
    seed: u64,
) -> (Finding, usize) {
    let validator = if promises_a_way { "validator = 'check.cpp'" } else { "" };
    let description =
        format!("reference = 'right.cpp'\ntime_limit = 1\n{validator}\n{description}");
    let mut own_runs = 0;
    let mut run = |request: &Request| {
        let ProgramId(own @ 1..) = request.program else {
            return program.run(&request.input, request.limits);
        };
        own_runs += 1;
        let answer = right.answer(&request.input, &mut Clock::until(u64::MAX)).unwrap();
        match own {
            2 if answer == "-1\n" => {
                let crash = Crash { how: "exit code 1".into(), kind: CrashKind::Other };
                Outcome { ending: Ending::Crashed(crash), ..Outcome::default() }
            }
            _ => Outcome { stdout: answer.into(), exit_code: Some(0), ..Outcome::default() },
        }
    };
    let (problem, limits) = prepare(open(&description, Purpose::Stress).unwrap(), seed, &mut run);
    let settings = Settings { seed, tries: TRIES, limits, jobs: 1 };
    (problem.stress(settings).finish_with(run).unwrap(), own_runs)
}
