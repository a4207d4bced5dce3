//! Measuring a problem's tests, and adding those that close its gaps.

use std::path::{Path, PathBuf};

use gridsolve_judge::audit::{Audit, Measurement, Solution, Subjects, measure};
use gridsolve_judge::language::Runtime;
use gridsolve_judge::testing::{Group, Test};
use gridsolve_judge::{
    Diagnostic, FamilyInfo, Limits, Overrides, Phrase, Problem, ProgramId, Result, Runs, SMALL,
    Searchable, Session, Settings, Source, Span, Subject, Verdict, size_of,
};

use crate::handle::{Kind, arranged, for_either, named_for_a_package, written};
use crate::own_program::{OwnProgram, Role};
use crate::{AnyProblem, Purpose, TRIES, TestFile};

const GAP: FamilyInfo =
    FamilyInfo { name: "gap", about: Phrase("an input on which a wrong program fails") };

impl AnyProblem {
    /// All that a measurement depends on, apart from the files that its programs include.
    pub fn fingerprint(&self) -> String {
        let of_the_problem = self.folder().map(|it| it.fingerprint());
        let are_ours = self.purpose != Purpose::AuditInputs;
        let mut tests = for_either!(self, |problem, tests| Vec::from_iter(
            tests.iter().map(|it| crc32fast::hash(&problem.text(&it.cases)))
        ));
        tests.sort_unstable();
        format!("{:?}", (of_the_problem, &self.evidence.solutions, tests, are_ours, self.seed))
    }

    /// How many tests it has.
    pub fn test_count(&self) -> usize {
        for_either!(self, |_problem, tests| tests.len())
    }

    /// Measures its tests, with up to `jobs` runs at once.
    pub fn measure(&self, jobs: usize) -> Session<'_, Measurement> {
        Session::new(async move |runs, _| {
            let (reference, tries) = match &self.kind {
                Kind::Folder(folder, ..) => {
                    (folder.reference().map(|(own, id)| self.solution(own, id)), TRIES)
                }
                Kind::Puzzle(puzzle, _) => {
                    let source =
                        Source { path: "right.cpp".into(), bytes: puzzle.kit.accepted.into() };
                    let own = OwnProgram::new(Role::Reference, source);
                    (
                        runs.build(own.build(None, false))
                            .await
                            .ok()
                            .map(|id| self.solution(&own, id)),
                        puzzle.tries,
                    )
                }
            };
            let wrong = self.build_solutions(&[Role::Wrong, Role::Rejected], jobs, &runs).await?;
            let settings =
                Settings { seed: self.seed, tries, limits: self.limits_for(Runtime::Native), jobs };
            let are_ours = self.purpose != Purpose::AuditInputs;
            for_either!(self, |problem, tests| measure(
                problem,
                Subjects { tests, are_ours, reference, wrong },
                settings,
                &runs
            )
            .await)
        })
    }

    fn limits_for(&self, runtime: Runtime) -> Limits {
        Limits::new(
            for_either!(self, |problem, _| problem.limits()),
            Subject::Source(runtime),
            Overrides::default(),
        )
    }

    pub(crate) fn solution(&self, own: &OwnProgram, program: ProgramId) -> Solution {
        Solution { source: own.source.clone(), program, limits: self.limits_for(own.runtime()) }
    }

    /// Only those that `problem.toml` lists must build.
    async fn build_solutions(
        &self,
        roles: &[Role],
        jobs: usize,
        runs: &Runs,
    ) -> Result<Vec<Solution>> {
        let build = async |own: &OwnProgram| match runs
            .build(own.build(None, own.role == Role::Wrong))
            .await
        {
            Err(messages) if own.role == Role::Wrong => Err(own.compile_error(&messages)),
            built => Ok(built.ok().map(|program| self.solution(own, program))),
        };
        let wanted = self.evidence.solutions.iter().filter(|it| roles.contains(&it.role));
        Ok(Runs::all(jobs, wanted.map(build)).await?.into_iter().flatten().collect())
    }

    /// An error for a listed wrong solution that nothing fails, and a warning for any other.
    pub fn never_failing(&self, measurement: &Measurement) -> Vec<Diagnostic> {
        let is_listed = |name: &str| {
            self.evidence
                .solutions
                .iter()
                .any(|it| it.role == Role::Wrong && it.source.path == Path::new(name))
        };
        let message =
            |name: &str| format!("no input was found on which the wrong solution {name} fails");
        let passing =
            measurement.wrong.iter().filter(|it| it.verdict.is_none()).map(|it| &it.program);
        passing
            .map(|name| match is_listed(name) {
                true => Diagnostic::error(message(name)).hint(
                    "add an input that it fails to the problem's folder, or take it out of `wrong`",
                ),
                false => Diagnostic::warning(message(name)),
            })
            .collect()
    }

    /// Adds the closers of a `measurement` to its tests.
    pub fn close_gaps<'a>(&'a mut self, measurement: &'a mut Measurement) -> Session<'a, ()> {
        let Self { kind, seed, purpose, .. } = self;
        Session::new(async move |runs, _| {
            match kind {
                Kind::Puzzle(puzzle, tests) => {
                    let all = with_closers(
                        *puzzle,
                        tests.to_vec(),
                        measurement,
                        |it| puzzle.drafts(it.as_bytes()),
                        &runs,
                    );
                    *tests = arranged(all.await?, *purpose);
                }
                Kind::Folder(folder, tests, _) => {
                    let mut all = with_closers(
                        &**folder,
                        tests.to_vec(),
                        measurement,
                        |it| folder.cases_of(it.into()),
                        &runs,
                    )
                    .await?;
                    if all.len() > tests.len() {
                        for test in folder.counterweights(&all, !*seed, &runs).await? {
                            all.push(Test {
                                name: format!("{:02}-{}", all.len() + 1, test.name),
                                ..test
                            });
                        }
                    }
                    folder.put_in_groups(&mut all);
                    *tests = arranged(named_for_a_package(all, *purpose), *purpose);
                }
            }
            Ok(())
        })
    }

    /// The whole report on its tests.
    pub fn audit(&self, measurement: Measurement, jobs: usize) -> Session<'_, Audit> {
        Session::new(async move |runs, _| {
            let right = self.build_solutions(&[Role::Right], jobs, &runs).await?;
            let spans = match &self.kind {
                Kind::Puzzle(puzzle, tests) => {
                    tests.iter().map(|it| puzzle.bounds(&it.cases)).fold(Vec::new(), Span::joined)
                }
                Kind::Folder(folder, tests, _) => {
                    tests.iter().map(|it| folder.spans(&it.cases)).fold(Vec::new(), Span::joined)
                }
            };
            let mut audit = for_either!(self, |problem, tests| Audit::new(
                problem, tests, &spans, &right, jobs, &runs
            )
            .await?);
            audit.measurement = measurement;
            audit.illegal_tests.clone_from(&self.evidence.audit.illegal_tests);
            audit.disagreements.extend_from_slice(&self.evidence.audit.disagreements);
            Ok(audit)
        })
    }

    /// Some `inputs` with their answers. Each is named for its number and its contents, so that it replaces no other.
    pub fn gap_files<'a>(&'a self, inputs: &'a [String]) -> Session<'a, Vec<TestFile>> {
        fn tests<C>(inputs: &[String], read: impl Fn(&str) -> Vec<C>) -> Vec<Test<C>> {
            let name = |number, input: &str| {
                format!("gap-{number}-{:08x}", crc32fast::hash(input.as_bytes()))
            };
            (1..)
                .zip(inputs)
                .map(|(number, input)| Test::new(name(number, input), read(input), None))
                .collect()
        }
        Session::new(async move |runs, _| match &self.kind {
            Kind::Puzzle(puzzle, _) => {
                written(*puzzle, &tests(inputs, |it| puzzle.drafts(it.as_bytes())), &runs).await
            }
            Kind::Folder(folder, ..) => {
                written(&**folder, &tests(inputs, |it| folder.cases_of(it.into())), &runs).await
            }
        })
    }

    /// Builds the wrong solutions that fail its tests, and gives each one's file and verdict too.
    pub fn failing_solutions<'a>(
        &'a self,
        measurement: &'a Measurement,
        jobs: usize,
    ) -> Session<'a, Vec<(PathBuf, Verdict, ProgramId)>> {
        Session::new(async move |runs, _| {
            let with_verdict = |Solution { source, program, .. }| {
                let verdict = measurement
                    .wrong
                    .iter()
                    .find(|it| source.path == Path::new(&it.program))?
                    .verdict?;
                Some((source.path, verdict, program))
            };
            let roles =
                if measurement.wrong.is_empty() { &[][..] } else { &[Role::Wrong, Role::Rejected] };
            Ok(self
                .build_solutions(roles, jobs, &runs)
                .await?
                .into_iter()
                .filter_map(with_verdict)
                .collect())
        })
    }
}

/// `tests`, and then each closer of a `measurement` that has an answer from a fresh process.
async fn with_closers<P: Problem>(
    problem: &P,
    mut tests: Vec<Test<P::Case>>,
    measurement: &mut Measurement,
    read: impl Fn(&str) -> Vec<P::Case>,
    runs: &Runs,
) -> Result<Vec<Test<P::Case>>> {
    for (index, input) in measurement.closers.clone().iter().enumerate() {
        let cases = read(input);
        problem.confirm_answer(&cases, input.as_bytes(), runs).await?;
        if problem.answer(&cases, input.as_bytes(), runs).await?.is_some() {
            let group = if size_of(&cases) <= SMALL { Group::Small } else { Group::Large };
            tests.push(Test {
                group,
                ..Test::new(format!("{:02}-{}", tests.len() + 1, GAP.name), cases, Some(GAP))
            });
            measurement.close(index);
        }
    }
    Ok(tests)
}
