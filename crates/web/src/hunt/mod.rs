//! The stress test in a browser: earlier counterexamples first, and then the hunt of `gridsolve stress`.

mod ending;
mod referee;
mod run;

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use gridsolve_workbench::judge::{
    Limits, Outcome, Overrides, Progress, Request, Runtime, Session, Step as Need, Subject,
};
use gridsolve_workbench::stress::{Finding, Settings};
use gridsolve_workbench::testing::{Results, TestInput};
use gridsolve_workbench::words::count;
use gridsolve_workbench::{AnyPuzzle, Diagnostic, Input};
use serde::{Deserialize, Serialize};

use referee::Referee;
pub(crate) use run::Run;

use crate::compiler::Caveats;
use crate::language::Language;
use crate::report::Report;
use crate::{parse_seed, puzzle_named};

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
        report: Box<Report>,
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
    caveats: Caveats,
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
        let caveats = Caveats::new(*language, source, warnings);
        let referee = Referee::default();
        Ok(Self {
            facts: Facts { puzzle, language: *language, settings, caveats, mended: 0, referee },
            phase: Phase::Retrying(puzzle.test(earlier.collect(), limits, 1)),
            running: None,
        })
    }

    /// Takes the `run` that was asked for, and goes on. The hunt is returned unless it is done.
    pub(crate) fn step(mut self, run: Option<Run>) -> (Option<Self>, Step) {
        match self.advance(run) {
            Break(report) => (None, Step::Done { report: report.into() }),
            Continue(request) => {
                let (activity, done) = self.activity();
                let input = String::from_utf8_lossy(&request.input).into_owned();
                let seconds = Referee::time_for(&request).as_secs_f64();
                self.running = Some(request);
                (Some(self), Step::Run { input, seconds, activity, done })
            }
        }
    }

    /// Ends the hunt, and reports the smallest failure so far.
    pub(crate) fn stop(self) -> Report {
        match self.phase {
            Phase::Retrying(_) => self.facts.stopped_retrying(),
            Phase::Searching(session) => self.facts.stopped(session.stop()),
        }
    }

    /// The next run that is worth making, or else the report.
    fn advance(&mut self, run: Option<Run>) -> ControlFlow<Report, Request> {
        if let (Some(request), Some(run)) = (self.running.take(), run) {
            let outcome = match run.obstacle(request.has_small_boards) {
                // A failure that has been found stands, whatever another input needs.
                Some(_) if self.has_a_failure() => Referee::excused(),
                Some(obstacle) => return Break(self.facts.impossible(obstacle)),
                None => self.facts.referee.judge(&request, run),
            };
            self.tell(&request, outcome);
        }
        loop {
            let request = self.next_request()?;
            let may_skip = matches!(self.progress(), Some(Progress::Searching { .. }));
            match may_skip.then(|| self.facts.referee.skip(&request)).flatten() {
                Some(outcome) => self.tell(&request, outcome),
                None => return Continue(request),
            }
        }
    }

    fn next_request(&mut self) -> ControlFlow<Report, Request> {
        // One run at a time is asked for, and told at once. So there is none to cancel or to wait for.
        match &mut self.phase {
            Phase::Retrying(session) => match session.step() {
                Need::Start(request) => Continue(request),
                Need::Done(Results { smallest_failure: Some(found), .. }) => {
                    Break(self.facts.still_failing(&found.failure))
                }
                Need::Done(results) => {
                    let excused = mem::take(&mut self.facts.referee).excused_runs();
                    self.facts.mended = results.rows.len().saturating_sub(excused);
                    self.phase = Phase::Searching(self.facts.puzzle.stress(self.facts.settings));
                    self.next_request()
                }
                Need::Cancel(_) | Need::Wait => Break(self.facts.stopped_retrying()),
            },
            Phase::Searching(session) => match session.step() {
                Need::Start(request) => Continue(request),
                Need::Done(finding) => Break(self.facts.finished(&finding)),
                Need::Cancel(_) | Need::Wait => Break(self.facts.stopped(None)),
            },
        }
    }

    /// How far the search has got, once it has begun.
    fn progress(&self) -> Option<Progress> {
        match &self.phase {
            Phase::Retrying(_) => None,
            Phase::Searching(session) => session.progress(),
        }
    }

    fn has_a_failure(&self) -> bool {
        matches!(self.progress(), Some(Progress::Shrinking { .. } | Progress::Diagnosing))
    }

    fn tell(&mut self, request: &Request, outcome: Outcome) {
        match &mut self.phase {
            Phase::Retrying(session) => session.tell(request.id, outcome),
            Phase::Searching(session) => session.tell(request.id, outcome),
        }
    }

    fn activity(&self) -> (String, Option<f64>) {
        match self.progress() {
            None => ("Trying the inputs that failed before".into(), None),
            Some(Progress::Searching { tried, total }) => (
                format!("Trying input {} of {total}", tried + 1),
                Some(tried as f64 / total as f64),
            ),
            Some(Progress::Shrinking { cells }) => {
                (format!("Found a failure. Making it smaller: {}", count(cells, "cell")), None)
            }
            Some(Progress::Diagnosing) => ("Looking for the cause".into(), None),
        }
    }
}
