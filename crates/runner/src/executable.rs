//! A source file that has been built in one way.

use std::path::Path;
use std::{fs, io};

use gridsolve_judge::language::{Runtime, SourceTree, Symptom};
use gridsolve_judge::{CrashKind, Outcome, Request};

use crate::job::{Allowance, Job};
use crate::language::{BuildContext, Built, Way, source_tree};
use crate::source::SourceFile;
use crate::workspace::{self, Workspace, blocked};
use crate::{BuildOptions, Confinement, Error, Interrupts, diagnosis, os, quoted, sanitizer};

const SMALL_STACK: &str = "This machine gives the program far less stack than the judge does. A deep \
                           recursion that ends can crash here, and pass there.";

#[derive(Debug)]
pub(crate) struct Executable {
    pub(crate) way: Way,
    source: SourceFile,
    is_sanitized: bool,
    confinement: Option<Confinement>,
    built: Built,
    workspace: Workspace,
}

impl Executable {
    pub(crate) fn build(
        source: &SourceFile,
        options: &BuildOptions,
        way: &Way,
        interrupts: &Interrupts,
    ) -> Result<Self, Error> {
        let (workspace, is_sanitized) =
            (Workspace::new()?, options.sanitize && source.language.is_c_or_cpp());
        let built =
            BuildContext { source, way, is_sanitized, options, workspace: &workspace, interrupts }
                .finish()?;
        let (way, source, confinement) = (way.clone(), source.clone(), options.confinement.clone());
        Ok(Self { way, source, is_sanitized, confinement, built, workspace })
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.built.notes
    }

    pub(crate) fn real_tool(&self) -> Option<&Path> {
        self.built.real_tool.as_deref()
    }

    pub(crate) fn source_tree(&self) -> Result<SourceTree, Error> {
        source_tree(&self.source, &self.built, self.workspace.path())
    }

    pub(crate) fn with_note(mut self, note: String) -> Self {
        self.built.notes.push(note);
        self
    }

    pub(crate) fn run(
        &self,
        request: &Request,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Outcome, Error> {
        let Self { source, built, .. } = self;
        let folder = self.workspace.empty_folder()?;
        for (name, bytes) in &request.files {
            fs::write(folder.path().join(name), bytes)
                .map_err(|it| workspace::folder_error(&it))?;
        }
        let allowance = Allowance::new(request.limits, self.is_sanitized);
        let mut job = built.job(source.language.runtime(), allowance, folder.path());
        job.invocation =
            job.invocation.args(&request.arguments).env(os::TEMP_VARIABLE, folder.path());
        job.access =
            self.confinement.as_ref().map(|it| it.of_run(self.workspace.path(), folder.path()));
        let finished = self
            .workspace
            .run(&job, &request.input, should_stop)
            .map_err(|failure| failure.into_error(|error| self.start_error(&job, error)))?;

        let mut outcome = diagnosis::outcome(
            finished,
            &allowance,
            source.language.runtime(),
            request.input.len(),
        );
        outcome.stderr = built.aliases.restore(outcome.stderr);
        if self.is_sanitized {
            sanitizer::add_finding(&mut outcome, source);
        }
        outcome.language = Some(source.language);
        outcome.caveats.extend(built.caveat.map(String::from));
        let has_small_stack = request
            .limits
            .stack
            .is_some_and(|wanted| job.allowance.stack.unwrap_or(0) < wanted / 2);
        if has_small_stack && self.may_have_lacked_stack(&outcome) {
            outcome.caveats.push(SMALL_STACK.into());
        }
        Ok(outcome)
    }

    fn may_have_lacked_stack(&self, outcome: &Outcome) -> bool {
        match self.source.language.runtime() {
            // These have a large stack of their own, whatever the system gives.
            Runtime::Jvm => false,
            Runtime::Native => outcome.stack_overflow && cfg!(target_os = "linux"),
            Runtime::Script => {
                outcome.crash_kind().is_some_and(|kind| kind != CrashKind::Other)
                    || Symptom::FullStack.is_in(&String::from_utf8_lossy(&outcome.stderr))
            }
        }
    }

    fn start_error(&self, job: &Job, error: &io::Error) -> Error {
        let program = &job.invocation.program;
        if Path::new(program).starts_with(self.workspace.path()) {
            blocked(error)
        } else {
            Error::io(format!("cannot start {}", quoted(program)), error)
        }
    }
}
