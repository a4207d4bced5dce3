//! Grading a class.

mod gradebook;
mod sheet;

use std::fs;
use std::path::Path;

use gradebook::{FEEDBACK, Feedback, Gradebook};
use gridsolve_judge::grading::{Mark, Weights, Work};
use gridsolve_judge::{Diagnostic, JudgeLimits, Palette, Reporter, Settings, tr};
use gridsolve_problems::{AnyProblem, Purpose, Terms};
use gridsolve_runner::{self as runner, BuildOptions, Confinement, Program};
pub use sheet::Row;

use crate::class::{Class, Student, Submission, Unusable};
use crate::disk::{is_inside, refuse_inside};
use crate::driver::Stop;
use crate::error::cannot_create;
use crate::{Conditions, Contestant, Driver, Error, ProblemName};

/// The columns of a feedback file.
const WIDTH: usize = 100;

/// What a teacher asks for.
#[derive(Debug)]
pub struct Grading<'a> {
    /// The problem.
    pub problem: &'a ProblemName,
    /// A right solution in place of the problem's own.
    pub reference: Option<&'a Path>,
    /// The folder with the students' work.
    pub class: &'a Path,
    /// The folder for the marks and the feedback.
    pub out: &'a Path,
    /// The seed, if it is not to be the sheet's or a fresh one.
    pub seed: Option<u64>,
    /// What each group of tests counts for.
    pub weights: Weights,
    /// How programs are built and limited.
    pub conditions: Conditions,
    /// The flags that decide a mark, as they would be typed.
    pub flags: String,
    /// Whether the students' programs get all of the teacher's rights.
    pub is_unconfined: bool,
    /// Whether the tests are measured, and their gaps closed.
    pub is_audited: bool,
}

/// Is shown each row as it is written, with its number and how many there will be.
type OnRow<'a> = &'a dyn Fn(&Row<'_>, usize, usize);

impl Grading<'_> {
    /// Grades each student, and adds them to the sheet.
    pub fn run(&self, driver: &Driver<'_>, on_row: OnRow<'_>) -> Result<(), Error> {
        let (students, confinement) = (self.students(driver)?, self.confinement()?);
        let (opened, mut book) =
            (self.problem.open(Purpose::Grade, self.reference)?, Gradebook::new(self.out));
        let terms = opened.terms.clone();
        let seed = driver.seed(book.seed_for(&terms.identity, self.seed)?);
        let mut problem = driver.prepare(opened, seed, self.conditions.overrides)?;
        let added = if self.is_audited { driver.strengthen(&mut problem)?.added() } else { 0 };
        let JudgeLimits { time, megabytes, .. } = terms.limits;
        // A later run compares this cell, so it is the same in every language.
        let tests = format!(
            "inputs {:08x} in {} s and {megabytes} MB",
            problem.checksum(),
            time.as_secs_f64()
        );
        let (sheet, names) = (book.sheet()?.0, Vec::from_iter(students.iter().map(|it| &*it.name)));
        for (column, these) in [("flags", &self.flags), ("tests", &tests)] {
            if let Some(other) = sheet.other_value(column, these, &names) {
                driver.observer.tell(&Diagnostic::warning(tr!(
                    "other marks in the sheet were given with {other}, and these are with {these}",
                    other,
                    these
                )));
            }
        }
        // Only a puzzle's tests can be those of the first version.
        if terms.tries > 0
            && (self.problem.folder().is_some() || added > 0)
            && sheet.other_cells("tests", &names).any(str::is_empty)
        {
            driver.observer.tell(&Diagnostic::warning(
                tr!("other marks in the sheet are from an earlier gridsolve, which made other tests from this seed"),
            ).hint(tr!("grade the whole class again, so that all marks are on the same tests")));
        }
        fs::create_dir_all(self.out).map_err(|it| cannot_create(self.out, &it))?;

        let interrupts = driver.interrupts()?;
        let build = |student: &Student| {
            let submission = student.submission()?;
            let options = self.conditions.build_options(&terms, submission.main());
            let built = submission
                .build(BuildOptions { confinement: confinement.clone(), ..options }, interrupts);
            Ok((submission, built))
        };
        let grader = Grader { grading: self, driver, problem, terms: &terms, tests: &tests, seed };
        // No build goes on beside a run, whose time it could change.
        let mut all = students
            .chunks(driver.jobs)
            .flat_map(|batch| batch.iter().zip(driver.build_at_once(batch, build)));
        let graded = all.try_for_each(|(student, built)| {
            let row = grader.grade(student, built, &mut book)?;
            on_row(&row, book.graded, students.len());
            Ok(())
        });

        if let Some(copy) = &book.copy {
            let note =
                tr!("rows were replaced: the old sheet is kept as {copy}", copy = copy.display());
            driver.observer.tell(&Diagnostic::note(note));
        }
        if book.graded > 0 {
            driver.observer.tell(&Diagnostic::note(tr!(
                "graded {graded} of {all} student: the marks are in {marks}, and the feedback in {feedback}"
                    | "graded {graded} of {all} students: the marks are in {marks}, and the feedback in {feedback}",
                all = students.len(),
                graded = book.graded,
                marks = book.marks_file().display(),
                feedback = self.out.join(FEEDBACK).display()
            )));
        }
        graded
    }

    /// What no student may read, or learn the path of.
    fn private(&self) -> Vec<&Path> {
        [self.class, self.out]
            .into_iter()
            .chain(self.problem.folder())
            .chain(self.reference)
            .collect()
    }

    fn confinement(&self) -> Result<Option<Confinement>, Diagnostic> {
        (!self.is_unconfined).then(|| Confinement::new(&self.private())).transpose().map_err(
            |error| {
                Diagnostic::error(error).hint(tr!(
                    "with --unconfined they are graded all the same, and can do whatever you can"
                ))
            },
        )
    }

    fn students(&self, driver: &Driver<'_>) -> Result<Vec<Student>, Diagnostic> {
        let Class { students, strays } = Class::read(self.class)?;
        for written in [self.out, &self.out.join(FEEDBACK)] {
            refuse_inside(written, self.class, |path| {
                tr!("{path} is inside the class's folder, where nothing is written", path)
            })?;
            self.problem.refuse_output(written)?;
        }
        if let Some(problem) = self.problem.folder().filter(|it| is_inside(it, self.class)) {
            let problem = problem.display();
            return Err(Diagnostic::error(tr!(
                "{problem} would be taken for a student: move it out of the class's folder",
                problem
            )));
        }
        for name in strays {
            driver.observer.tell(&Diagnostic::warning(tr!(
                "{name} gets no row: it is no folder, source file or zip",
                name
            )));
        }
        if students.is_empty() {
            let folder = self.class.display();
            let error = Diagnostic::error(tr!("there is no student's work in {folder}", folder));
            return Err(
                error.hint(tr!("it must have a folder, a source file or a zip for each student"))
            );
        }
        Ok(students)
    }
}

/// All that is the same for each student.
struct Grader<'a> {
    grading: &'a Grading<'a>,
    driver: &'a Driver<'a>,
    problem: AnyProblem,
    terms: &'a Terms,
    /// The cell that says which tests these are.
    tests: &'a str,
    seed: u64,
}

/// A student's sources, and what the compiler made of them.
type Compiled = Result<(Submission, Result<Program, runner::Error>), Unusable>;

impl<'a> Grader<'a> {
    /// Writes a student's row and feedback.
    fn grade(
        &self,
        student: &'a Student,
        built: Compiled,
        book: &mut Gradebook<'_>,
    ) -> Result<Row<'a>, Error> {
        let (submission, work) = match built {
            Ok((submission, program)) => {
                let work =
                    program.map_err(Stop::Solution).and_then(|it| self.judge(it, &submission));
                (Some(submission), work)
            }
            Err(Unusable::Missing(why)) => (None, Ok(Work::Missing(why))),
            Err(Unusable::Unreadable(why)) => (None, Ok(Work::Unreadable(why))),
            Err(Unusable::Machine(error)) => (None, Err(Stop::Solution(error))),
        };
        let work = work.or_else(|stop| self.work_after(stop, student))?;
        let (program, remarks) = submission
            .as_ref()
            .map(|it| (it.main().display().to_string(), it.remarks.clone()))
            .unwrap_or_default();
        let mark = Mark { student: student.name.clone(), program, remarks, work };

        let Grading { weights, flags, .. } = self.grading;
        let hide = |text: &str| {
            submission
                .as_ref()
                .map_or(text.into(), |it| it.without_paths(text, &self.grading.private()))
        };
        let illustrate = |trial: &_, width, palette| self.problem.illustrate(trial, width, palette);
        let reporter = Reporter { width: WIDTH, palette: Palette::Plain, illustrate: &illustrate };
        let (text, counterexample) =
            (hide(&mark.feedback(*weights, reporter)), mark.counterexample());
        let picture = counterexample.and_then(|trial| self.problem.draw(trial));
        let line = mark.line(*weights, hide);
        let row = Row {
            line,
            seed: self.seed,
            person: &student.person,
            problem: &self.terms.identity,
            flags,
            tests: self.tests,
        };
        book.add(&student.name, &row, &Feedback { text, counterexample, picture })?;
        Ok(row)
    }

    fn judge(&self, program: Program, submission: &Submission) -> Result<Work, Stop> {
        let contestant = self.grading.conditions.admit(self.terms, program);
        let &Contestant { ref program, limits, .. } = &contestant;
        let settings = Settings {
            seed: self.seed,
            tries: self.terms.tries,
            limits,
            jobs: self.driver.window(),
        };
        let mut grade =
            self.driver.judge(self.problem.grade(settings), program).map_err(|(stop, _)| stop)?;
        let may_lack_something =
            !self.grading.is_unconfined && (grade.shows_nothing_right() || grade.has_crashed());
        if let Some(need) =
            runner::forbidden_need_in(&submission.code).filter(|_| may_lack_something)
        {
            return Err(Stop::Solution(need));
        }
        if let Some(failure) = grade.failure_mut() {
            let (problem, tries) = (&self.problem, settings.tries);
            failure.add(self.driver.try_repair(problem, &contestant, failure, self.seed, tries)?);
        }
        Ok(Work::Graded(grade.into()))
    }

    /// What is said of a student whose program was not judged, unless the whole run must end.
    fn work_after(&self, stop: Stop, student: &Student) -> Result<Work, Error> {
        match stop {
            Stop::Solution(runner::Error::Compile { messages }) => Ok(Work::CompileError(messages)),
            Stop::Solution(runner::Error::Other { message, hints, details }) => {
                let name = &student.name;
                let error = Diagnostic::error(tr!("cannot judge {name}: {message}", name, message));
                self.driver.observer.fail(error.quoting(details).hints(hints).into());
                Ok(Work::NotJudged(message))
            }
            stop => Err(stop.into()),
        }
    }
}
