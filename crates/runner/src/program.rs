//! The user's program, ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gridsolve_judge::language::{Language, Runtime, SourceTree};
use gridsolve_judge::{Ending, Outcome, Request};

use crate::command::UserCommand;
use crate::confinement::{denial_in, forbidden_need_in};
use crate::executable::Executable;
use crate::job::Job;
use crate::limits::Allowance;
use crate::recipe::{Purpose, Recipe};
use crate::source::Source;
use crate::workspace::Workspace;
use crate::{Confinement, Error, Interrupts, command, diagnosis};

/// How a source file is built.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Whether to add checks: the sanitizers to C and C++, and a limit on recursion to Python.
    pub sanitize: bool,
    /// Standards of C++, such as 23, to try in turn. Without any, it is the judge's.
    pub cpp_standards: Vec<u32>,
    /// Whether it is one of a problem's own programs. It may then use testlib, and what is built is
    /// kept in the user's cache.
    pub is_own: bool,
    /// The program's other sources and headers, by their whole paths.
    pub companions: Vec<PathBuf>,
    /// What its build and its runs are confined to, if it is not trusted.
    pub confinement: Option<Confinement>,
}

/// A program to run again and again. When it is dropped, its temporary folder goes too.
#[derive(Debug)]
pub struct Program(Origin);

#[derive(Debug)]
enum Origin {
    Source(Box<FromSource>),
    Command(UserCommand, Workspace),
}

#[derive(Debug)]
struct FromSource {
    recipe: Recipe,
    first: Executable,
    /// Once it is known whether the tools of the `first` work: nothing if they do, or else another build.
    replacement: OnceLock<Result<Option<Executable>, Error>>,
}

impl Program {
    /// Builds a source file as the judge does. Each run of it gets an empty folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or does not compile, no compiler works, the temporary
    /// folder cannot be used, or a signal asked us to stop.
    pub fn build(
        source: &Path,
        options: &BuildOptions,
        interrupts: &Interrupts,
    ) -> Result<Self, Error> {
        let (source, options) = (Source::read(source)?, options.clone());
        let (purpose, interrupts) = (Purpose::Verdict, interrupts.clone());
        Self::of(
            Recipe { source, options, purpose, interrupts, tool: None }.with_unconfined_tool()?,
        )
    }

    fn of(recipe: Recipe) -> Result<Self, Error> {
        let (first, replacement) = (recipe.build()?, OnceLock::new());
        Ok(Self(Origin::Source(FromSource { recipe, first, replacement }.into())))
    }

    /// The same source built again with checks, if it has none and they can be added on this machine.
    pub fn with_checks(&self) -> Option<Self> {
        let mut recipe = self.source()?.recipe.clone();
        let Source { language, .. } = recipe.source;
        let has_checks = language.can_sanitize() || language == Language::Python;
        if !has_checks || recipe.options.sanitize || !recipe.source.is_unchanged() {
            return None;
        }
        (recipe.options.sanitize, recipe.purpose) = (true, Purpose::Checks);
        Self::of(recipe).ok()
    }

    /// The same Python program on PyPy, if that is installed.
    pub fn on_pypy(&self) -> Option<Self> {
        Self::of(Recipe { purpose: Purpose::PyPy, ..self.source()?.recipe.clone() }).ok()
    }

    /// A program and its arguments, to run in the current folder.
    ///
    /// # Errors
    ///
    /// If the first word names no program, or the temporary folder cannot be used.
    pub fn command(words: Vec<OsString>) -> Result<Self, Error> {
        Ok(Self(Origin::Command(UserCommand::new(words)?, Workspace::new()?)))
    }

    /// What runs it. A command is [`Runtime::Native`] unless it is plainly something else.
    pub fn runtime(&self) -> Runtime {
        match &self.0 {
            Origin::Source(built) => built.recipe.source.language.runtime(),
            Origin::Command(command, _) => command.runtime(),
        }
    }

    /// What the user should know of how it was built. The first run can add to that.
    pub fn notes(&self) -> &[String] {
        self.source().and_then(|built| built.current().ok()).map_or(&[], Executable::notes)
    }

    /// The files of one of a problem's own programs.
    ///
    /// # Errors
    ///
    /// If it is a command, or a file can no longer be read.
    pub fn source_tree(&self) -> Result<SourceTree, Error> {
        self.source().ok_or_else(|| Error::new("a command has no source"))?.current()?.source_tree()
    }

    /// The real cause, if `outcome` shows that the user's code never started, or ran into its confinement.
    ///
    /// A script's syntax error is an [`Error::Compile`].
    pub fn start_failure(&self, outcome: &Outcome) -> Option<Error> {
        let built = match &self.0 {
            Origin::Source(built) => built,
            Origin::Command(command, _) => return command.start_failure(outcome),
        };
        let of_jvm =
            || command::jvm_start_failure(outcome).filter(|_| self.runtime() == Runtime::Jvm);
        built.recipe.options.confinement.as_ref().and_then(|_| denial_in(outcome)).or_else(of_jvm)
    }

    /// Why confinement may be the cause, for a confined program that gets nothing right.
    pub fn need_beyond_confinement(&self) -> Option<Error> {
        let Recipe { source, options, .. } = &self.source()?.recipe;
        options.confinement.as_ref().and_then(|_| forbidden_need_in(&source.text()))
    }

    fn source(&self) -> Option<&FromSource> {
        if let Origin::Source(built) = &self.0 { Some(built) } else { None }
    }

    pub(crate) fn run(
        &self,
        request: &Request,
        mut should_stop: impl FnMut(u64) -> bool,
    ) -> Result<Outcome, Error> {
        match &self.0 {
            Origin::Source(built) => match built.run(request, &mut should_stop) {
                // A run that was only made for a hint is not worth an error.
                Err(Error::Other { .. }) if built.recipe.purpose != Purpose::Verdict => {
                    Ok(Outcome::not_run())
                }
                outcome => outcome,
            },
            Origin::Command(command, workspace) => {
                let invocation = command.invocation().args(&request.arguments);
                let job = Job {
                    invocation,
                    allowance: Allowance::new(request.limits, false),
                    access: None,
                };
                let finished = workspace
                    .run(&job, &request.input, should_stop)
                    .map_err(|failure| failure.into_error(|error| command.start_error(error)))?;
                Ok(diagnosis::outcome(
                    finished,
                    &job.allowance,
                    command.runtime(),
                    request.input.len(),
                ))
            }
        }
    }
}

impl FromSource {
    fn current(&self) -> Result<&Executable, Error> {
        match self.replacement.get() {
            Some(Err(error)) => Err(error.clone()),
            Some(Ok(Some(replacement))) => Ok(replacement),
            _ => Ok(&self.first),
        }
    }

    /// Until a run has gone well, one that fails may be the machine's fault. So the tools are tried then.
    fn run(
        &self,
        request: &Request,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Outcome, Error> {
        let (executable, mut was_stopped) = (self.current()?, false);
        let outcome = executable.run(request, &mut |memory| {
            was_stopped |= should_stop(memory);
            was_stopped
        });
        if was_stopped || !std::ptr::eq(executable, &self.first) {
            return outcome;
        }
        let has_gone_well = outcome.as_ref().is_ok_and(|outcome| {
            outcome.ending == Ending::Exited
                && (self.recipe.options.is_own || !outcome.stdout.is_empty())
        });
        let replace =
            || if has_gone_well { Ok(None) } else { self.recipe.replacement(&self.first) };
        match self.replacement.get_or_init(replace) {
            Ok(None) => outcome,
            _ => self.current()?.run(request, should_stop),
        }
    }
}
