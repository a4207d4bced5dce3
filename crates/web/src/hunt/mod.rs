//! The stress test in a browser: earlier counterexamples first, and then the hunt of `gridsolve stress`.

mod referee;
mod report;
mod run;

use gridsolve_workbench::judge::{
    Limits, Outcome, Overrides, Progress, Request, Runtime, Session, Step as Need, Subject,
};
use gridsolve_workbench::stress::{Finding, Settings};
use gridsolve_workbench::testing::{Results, TestInput};
use gridsolve_workbench::words::count;
use gridsolve_workbench::{AnyPuzzle, Diagnostic, Input};
use serde::{Deserialize, Serialize};

use referee::Referee;
use report::Report;
pub(crate) use run::Run;

use crate::language::Language;
use crate::{compiler, parse_seed, puzzle_named};

/// What a hunt starts from.
#[derive(Deserialize)]
pub(crate) struct Start {
    puzzle: String,
    language: Language,
    source: String,
    /// What the compiler said.
    warnings: String,
    seed: String,
    /// Inputs on which earlier versions of the program failed.
    earlier: Vec<String>,
}

/// What the page is to do next.
#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub(crate) enum Step {
    Run {
        input: String,
        seconds: f64,
        activity: String,
        /// How much of the activity is done, from 0 to 1, if that is known.
        done: Option<f64>,
    },
    Done {
        report: Report,
    },
}

#[derive(Debug)]
pub(crate) struct Hunt {
    facts: Facts,
    phase: Phase,
    /// The run that the page was asked for.
    running: Option<Request>,
}

/// What a report needs to know, whichever way the hunt ends.
#[derive(Debug)]
struct Facts {
    puzzle: &'static dyn AnyPuzzle,
    language: Language,
    settings: Settings,
    /// Why a failure may be the browser's doing.
    doubt: Option<&'static str>,
    /// How many earlier counterexamples have passed.
    mended: usize,
    referee: Referee,
}

#[derive(Debug)]
enum Phase {
    Retrying(Session<Results>),
    Searching(Session<Finding>),
}

impl Hunt {
    pub(crate) fn new(start: Start) -> Result<Self, Diagnostic> {
        let Start { language, source, warnings, .. } = &start;
        let puzzle = puzzle_named(&start.puzzle)?;
        let runtime = if *language == Language::Python { Runtime::Script } else { Runtime::Native };
        // A command gets at least two seconds, which a slow phone needs.
        let time =
            Limits::new(puzzle.limits(), Subject::Command(runtime), Overrides::default()).time;
        let overrides = Overrides { time: Some(time), megabytes: None };
        let limits = Limits::new(puzzle.limits(), Subject::Source(runtime), overrides);
        let settings = Settings {
            seed: parse_seed(&start.seed)?,
            tries: puzzle.default_tries(),
            limits,
            jobs: 1,
        };

        // They come from the browser's storage, so they may be anything.
        let earlier = start.earlier.iter().filter_map(|text| {
            let text = puzzle.tidy(Input::new("", text.as_bytes(), false)).ok()?.text;
            let has_a_case = puzzle.first_error(&text).is_none();
            has_a_case.then(|| TestInput { name: String::new(), text, family: None })
        });
        let doubt = compiler::doubt(*language, source, warnings);
        let referee = Referee::default();
        Ok(Self {
            facts: Facts { puzzle, language: *language, settings, doubt, mended: 0, referee },
            phase: Phase::Retrying(puzzle.test(earlier.collect(), limits, 1)),
            running: None,
        })
    }

    /// Takes the `run` that was asked for, and goes on. The hunt is returned unless it is done.
    pub(crate) fn step(mut self, run: Option<Run>) -> (Option<Self>, Step) {
        if let (Some(request), Some(run)) = (self.running.take(), run) {
            if let Some(obstacle) = run.obstacle() {
                return (None, Step::Done { report: self.facts.impossible(obstacle) });
            }
            let outcome = self.facts.referee.judge(&request, run);
            self.tell(&request, outcome);
        }
        loop {
            let request = match self.next_request() {
                Ok(request) => request,
                Err(report) => return (None, Step::Done { report: *report }),
            };
            if let Some(outcome) = self.facts.referee.skip(&request) {
                self.tell(&request, outcome);
                continue;
            }
            let (activity, done) = self.activity();
            let input = String::from_utf8_lossy(&request.input).into_owned();
            let seconds = Referee::time_for(&request).as_secs_f64();
            self.running = Some(request);
            return (Some(self), Step::Run { input, seconds, activity, done });
        }
    }

    /// Ends the hunt, and reports the smallest failure so far.
    pub(crate) fn stop(self) -> Report {
        match self.phase {
            Phase::Retrying(_) => self.facts.stopped(None),
            Phase::Searching(session) => self.facts.stopped(session.stop()),
        }
    }

    /// The next run, or else the report.
    fn next_request(&mut self) -> Result<Request, Box<Report>> {
        // One run at a time is asked for, and told at once. So there is none to cancel or to wait for.
        loop {
            match &mut self.phase {
                Phase::Retrying(session) => match session.step() {
                    Need::Start(request) => return Ok(request),
                    Need::Done(Results { smallest_failure: Some(found), .. }) => {
                        return Err(self.facts.still_failing(&found.failure).into());
                    }
                    Need::Done(results) => {
                        self.facts.mended = results.rows.len() - self.facts.referee.excused_runs();
                        self.facts.referee = Referee::default();
                        self.phase =
                            Phase::Searching(self.facts.puzzle.stress(self.facts.settings));
                    }
                    Need::Cancel(_) | Need::Wait => return Err(self.facts.stopped(None).into()),
                },
                Phase::Searching(session) => match session.step() {
                    Need::Start(request) => return Ok(request),
                    Need::Done(finding) => return Err(self.facts.finished(&finding).into()),
                    Need::Cancel(_) | Need::Wait => return Err(self.facts.stopped(None).into()),
                },
            }
        }
    }

    fn tell(&mut self, request: &Request, outcome: Outcome) {
        match &mut self.phase {
            Phase::Retrying(session) => session.tell(request.id, outcome),
            Phase::Searching(session) => session.tell(request.id, outcome),
        }
    }

    fn activity(&self) -> (String, Option<f64>) {
        let Phase::Searching(session) = &self.phase else {
            return ("Trying the inputs that failed before".into(), None);
        };
        match session.progress() {
            Some(Progress::Searching { tried, total }) => (
                format!("Trying input {} of {total}", tried + 1),
                Some(tried as f64 / total as f64),
            ),
            Some(Progress::Shrinking { cells }) => {
                (format!("Found a failure. Making it smaller: {}", count(cells, "cell")), None)
            }
            Some(Progress::Diagnosing) | None => ("Looking for the cause".into(), None),
        }
    }
}
