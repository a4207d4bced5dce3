//! The package of a problem from a folder.

use gridsolve_judge::language::SourceTree;
use gridsolve_judge::testing::Test;
use gridsolve_judge::{Overrides, Problem, SMALL, Session, size_of};

use super::programs::Programs;
use super::{Files, Folder, Instance, Job, OwnProgram};
use crate::Diagnostic;
use crate::package::Package;

impl Folder {
    /// Its package, with the `suite` that `seed` gave and the `sources` of its programs. Without a name of
    /// its own, it is called `name`.
    ///
    /// # Errors
    ///
    /// If its statement cannot be read.
    pub fn package(
        &self,
        name: &str,
        files: &dyn Files,
        sources: Vec<SourceTree>,
        suite: &[(Test<Instance>, String)],
        seed: u64,
    ) -> Result<Package, Diagnostic> {
        let (mut package, title) = (Package::default(), self.title.as_deref().unwrap_or(name));
        let mut statement = self.statement(title, files)?;
        for (number, (test, answer)) in (1..).zip(suite) {
            let input = self.text(&test.cases);
            let is_sample = test.is_sample && size_of(&test.cases) <= 10 * SMALL;
            if is_sample {
                statement.add_sample(&String::from_utf8_lossy(&input), answer);
            }
            let kind = test.family.map_or("test", |family| family.name);
            package.add_test(&format!("{number:03}-{kind}"), is_sample, test.group, input, answer);
        }
        package.add_statement(statement);

        // Bounds that were only learnt are no promise.
        let description = self.description.as_ref().filter(|_| !self.is_learnt);
        description.inspect(|it| package.add_validator(it.validator()));
        for (own, source) in self.programs.list.iter().zip(sources) {
            package.add_program(own, source);
        }

        let has = |job| self.programs.list.iter().any(|own| own.job == job);
        let gaps = [
            (
                suite.iter().any(|(test, _)| test.is_sample),
                "the package has no sample: put one in data/sample",
            ),
            (
                description.is_some() || has(Job::Validator),
                "the package has no validator: put one in input_validators",
            ),
            (
                has(Job::Reference),
                "the package has no accepted solution: give one with --reference SOURCE",
            ),
        ];
        let gaps = gaps.into_iter().filter(|&(is_there, _)| !is_there);
        package.gaps.extend(gaps.map(|(_, gap)| Diagnostic::warning(gap)));
        package.finish(title, None, self.limits, self.comparison, seed);
        Ok(package)
    }

    /// Tries the `programs` of its package on one of its tests.
    pub fn rehearse<'a>(
        &'a self,
        programs: Vec<OwnProgram>,
        (test, answer): &'a (Test<Instance>, String),
    ) -> Session<'a, ()> {
        let programs = Programs::new(programs, self.limits, Overrides::default());
        Session::new(async move |runs, _| {
            programs.try_each(&self.text(&test.cases), answer, self.comparison, &runs).await
        })
    }
}
