//! Building the user's program, and having it judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsolve_judge::language::Language;
use gridsolve_judge::stress::Finding;
use gridsolve_judge::testing::Entry;
use gridsolve_judge::{
    Diagnostic, Failure, Hint, HintKind, Limits, Overrides, Session, Settings, Subject, tr,
};
use gridsolve_problems::{AnyProblem, Terms};
use gridsolve_runner::{self as runner, BuildOptions, Program, quoted, read_source};

use crate::driver::Stop;
use crate::{Driver, Error};

/// A program as the user names it.
#[derive(Debug)]
pub enum Entrant {
    /// A source file.
    Source(PathBuf),
    /// A program and its arguments.
    Command(Vec<OsString>),
}

/// How the user wants programs built and limited.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// Limits in place of the problem's.
    pub overrides: Overrides,
    /// Whether C and C++ get the sanitizers.
    pub sanitize: bool,
    /// Whether a program that fails is searched for a repair.
    pub repairs: bool,
}

/// A program that is ready to be judged.
#[derive(Debug)]
pub struct Contestant {
    pub(crate) program: Arc<Program>,
    /// What one run may use.
    pub limits: Limits,
    repairs: bool,
}

impl Entrant {
    /// As it would be typed, without the `--` before a command.
    pub fn typed(&self) -> String {
        match self {
            Self::Source(path) => quoted(path.as_os_str()).into_owned(),
            Self::Command(words) => words.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" "),
        }
    }
}

impl Conditions {
    pub(crate) fn build_options(self, terms: &Terms, source: &Path) -> BuildOptions {
        let sanitize =
            self.sanitize && Language::of_file(source).is_some_and(Language::is_c_or_cpp);
        BuildOptions {
            sanitize,
            cpp_standards: terms.cpp_standards.clone(),
            ..BuildOptions::default()
        }
    }

    pub(crate) fn admit(self, terms: &Terms, program: Program) -> Contestant {
        let subject = match program.language() {
            Some(language) if self.sanitize && language.is_c_or_cpp() => Subject::Sanitized,
            Some(language) => Subject::Source(language.runtime()),
            None => Subject::Command(program.runtime()),
        };
        Contestant {
            limits: Limits::new(terms.limits, subject, self.overrides),
            program: program.into(),
            repairs: self.repairs,
        }
    }
}

impl Driver<'_> {
    /// Builds or finds the user's program.
    pub fn build(
        &self,
        entrant: &Entrant,
        terms: &Terms,
        conditions: Conditions,
    ) -> Result<Contestant, Error> {
        Ok(self.try_build(entrant, terms, conditions)?)
    }

    fn try_build(
        &self,
        entrant: &Entrant,
        terms: &Terms,
        conditions: Conditions,
    ) -> Result<Contestant, Stop> {
        let interrupts = self.interrupts().map_err(Stop::Problem)?;
        let program = match entrant {
            Entrant::Command(words) => Program::command(words.clone()),
            Entrant::Source(path) => {
                if let Some(language) =
                    Language::of_file(path).filter(|it| conditions.sanitize && !it.is_c_or_cpp())
                {
                    let (name, source) = (language.name(), path.display());
                    self.observer.tell(&Diagnostic::warning(tr!(
                        "--sanitize is for C and C++, and does nothing for {name} in {source}",
                        name,
                        source
                    )));
                }
                let options = conditions.build_options(terms, path);
                let build = |path: &&PathBuf| {
                    Program::build(read_source(path)?, options.clone(), interrupts)
                };
                self.build_at_once(&[path], build).remove(0)
            }
        };
        Ok(conditions.admit(terms, program.map_err(Stop::Solution)?))
    }

    fn settings(&self, contestant: &Contestant, seed: u64, tries: usize) -> Settings {
        Settings { seed, tries, limits: contestant.limits, jobs: self.window() }
    }

    /// A stress test. If it is stopped early, the reason is shown, and this is what it had found.
    pub fn stress(
        &self,
        problem: &AnyProblem,
        contestant: &Contestant,
        seed: u64,
        tries: usize,
    ) -> Option<Finding> {
        let settings = self.settings(contestant, seed, tries);
        let (stop, so_far) = match self.judge(problem.stress(settings), &contestant.program) {
            Ok(finding) => return Some(finding),
            Err(stopped) => stopped,
        };
        self.observer.fail(stop.into());
        let note =
            Diagnostic::note(tr!("stopped early: this is the smallest failing input so far"));
        so_far.inspect(|_| self.observer.tell(&note))
    }

    /// Looks for a repair of a program, or else for a lookalike, and adds it to its `failure`. If the search is
    /// stopped, the reason is shown.
    pub fn repair(
        &self,
        problem: &AnyProblem,
        contestant: &Contestant,
        failure: &mut Failure,
        seed: u64,
        tries: usize,
    ) -> Option<Hint> {
        // A lookalike explains more of the wrong answers than a suspect line.
        let is_final = |hint: &Hint| hint.kind != HintKind::SuspectLine;
        let found = match self.try_repair(problem, contestant, failure, seed, tries) {
            Ok(own) if contestant.repairs && tries > 0 && !own.iter().any(is_final) => {
                let search = problem.lookalike(failure, self.settings(contestant, seed, tries));
                self.look_for_a_hint(search, contestant).map(|it| it.or(own))
            }
            found => found,
        };
        let found = found.unwrap_or_else(|stop| {
            self.observer.fail(stop.into());
            None
        });
        failure.add(found.clone());
        found
    }

    /// Looks only for a repair, which shows nothing of the problem's own solutions.
    pub(crate) fn try_repair(
        &self,
        problem: &AnyProblem,
        contestant: &Contestant,
        failure: &Failure,
        seed: u64,
        tries: usize,
    ) -> Result<Option<Hint>, Stop> {
        let Contestant { program, repairs, .. } = contestant;
        let Some(source) = program.source().filter(|_| *repairs) else { return Ok(None) };
        let settings = self.settings(contestant, seed, tries);
        self.look_for_a_hint(problem.repair(&source, failure, settings), contestant)
    }

    /// Only Ctrl-C is an error, since the verdict stands whatever else goes wrong.
    fn look_for_a_hint(
        &self,
        search: Session<'_, Option<Hint>>,
        contestant: &Contestant,
    ) -> Result<Option<Hint>, Stop> {
        match self.serve_with(search, &contestant.program) {
            Err((stop @ Stop::Solution(runner::Error::Interrupted(_)), _)) => Err(stop),
            found => Ok(found.unwrap_or(None)),
        }
    }

    /// Judges each of `entrants` on the tests, when its entry is asked for. One that cannot be judged is
    /// shown as an error, and left out. Each comes with its program, if that was built.
    /// Ctrl-C or a fault of the problem ends the list.
    pub fn test<'a>(
        &'a self,
        problem: &'a AnyProblem,
        entrants: &'a [Entrant],
        terms: &'a Terms,
        conditions: Conditions,
    ) -> impl Iterator<Item = (Entry, Option<Contestant>)> + 'a {
        let is_interrupted = || self.interrupts().is_ok_and(|it| it.signal().is_some());
        let judge = move |entrant| match self.test_one(problem, entrant, terms, conditions) {
            Ok(entry) => Some(Some(entry)),
            Err(stop) => {
                let goes_on = matches!(stop, Stop::Solution(_));
                self.observer.fail(stop.into());
                goes_on.then_some(None)
            }
        };
        let entrants = entrants
            .iter()
            .enumerate()
            .take_while(move |&(index, _)| index == 0 || !is_interrupted());
        entrants.map(|(_, entrant)| entrant).map_while(judge).flatten()
    }

    fn test_one(
        &self,
        problem: &AnyProblem,
        entrant: &Entrant,
        terms: &Terms,
        conditions: Conditions,
    ) -> Result<(Entry, Option<Contestant>), Stop> {
        let mut built = None;
        let judged = self.try_build(entrant, terms, conditions).and_then(|contestant| {
            let Contestant { program, limits, .. } = built.insert(contestant);
            match self.judge(problem.test(*limits, self.window()), program) {
                Err((Stop::Solution(signal @ runner::Error::Interrupted(_)), Some(so_far))) => {
                    self.observer.fail(signal.into());
                    self.observer.tell(&Diagnostic::note(tr!(
                        "stopped early: these are the verdicts so far"
                    )));
                    Ok(so_far)
                }
                results => results.map_err(|(stop, _)| stop),
            }
        });

        let program = if let Entrant::Source(path) = entrant {
            path.display().to_string()
        } else {
            entrant.typed()
        };
        let results = match judged {
            Err(Stop::Solution(runner::Error::Compile { messages })) => Err(messages),
            // A message that names the program does so in every language.
            Err(Stop::Solution(runner::Error::Other { message, hints, details }))
                if !message.contains(&program) =>
            {
                let message = tr!("cannot judge {name}: {message}", name = program, message);
                return Err(Stop::Solution(runner::Error::Other { message, hints, details }));
            }
            results => Ok(results?),
        };
        Ok((Entry { program, results }, built))
    }
}
