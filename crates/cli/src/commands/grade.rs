//! `gridsolve grade`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use gridsolve_judge::grading::{Exam, Mark, Weights, Work};
use gridsolve_judge::words::{count, json_line};
use gridsolve_judge::{Palette, Problem, Reporter, Trial};
use gridsolve_runner::{
    self as runner, BuildOptions, Class, Confinement, Program, Student, Submission, Unusable,
};
use gridsolve_workbench::folder::{Folder, Purpose, TRIES};
use gridsolve_workbench::{Diagnostic, Puzzle};

use crate::console::{Console, Error, Status};
use crate::counterexample::Shelf;
use crate::files::{is_inside, refuse_inside};
use crate::folder;
use crate::gradebook::{FEEDBACK, Feedback, Gradebook};
use crate::problem_arg::ProblemArg;
use crate::run_flags::{Format, RunFlags, refuse_reference};
use crate::runs::{Driver, Stop, all_at_once};
use crate::seed::seed_or_fresh;
use crate::sheet::Row;

/// The columns of a feedback file.
const WIDTH: usize = 100;

#[derive(clap::Args)]
#[command(mut_arg("command", |command| command.hide(true).conflicts_with("class")))]
pub(crate) struct Args {
    #[arg(value_parser = ProblemArg::parser(), help = ProblemArg::HELP, value_hint = ValueHint::DirPath)]
    problem: ProblemArg,

    /// A folder with a folder, a source file or a zip for each student
    #[arg(value_hint = ValueHint::DirPath)]
    class: PathBuf,

    /// Write marks.csv and feedback into this folder, or add to those that are there
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,

    /// The same seed gives the same tests [default: the one in marks.csv, or else a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// What the small, the large and the hard tests count for
    #[arg(long, value_name = "S,L,H", default_value = "50,30,20")]
    weights: Weights,

    /// Run the students' programs with all your rights
    #[arg(long)]
    unconfined: bool,

    #[command(flatten)]
    flags: RunFlags,
}

impl Args {
    /// What no student may read, or learn the path of.
    fn private(&self) -> Vec<&Path> {
        let given = [self.problem.folder(), self.flags.reference.as_deref()];
        [&*self.class, &self.out].into_iter().chain(given.into_iter().flatten()).collect()
    }
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    let students = read_class(args, console)?;
    let confine = || {
        Confinement::new(&args.private()).map_err(|error| {
            Diagnostic::error(error)
                .hint("with --unconfined they are graded all the same, and can do whatever you can")
        })
    };
    let confinement = (!args.unconfined).then(confine).transpose()?;
    let mut driver = Driver::new(args.flags.jobs, Shelf::new(&args.problem, Some(&args.out)))?;
    let flags: Vec<_> =
        [format!("--weights {}", args.weights)].into_iter().chain(args.flags.words()).collect();
    let (book, flags) = (Gradebook::new(&args.out), flags.join(" "));
    let start = |problem: String, has_newest_cpp| {
        let seed = seed_or_fresh(book.seed_for(&problem, args.seed)?, console);
        let names: Vec<_> = students.iter().map(|student| &*student.name).collect();
        if let Some(other) = book.sheet()?.0.other_flags(&flags, &names) {
            console.tell(&Diagnostic::warning(format!(
                "other marks in the sheet were given with {other}, and these are with {flags}"
            )));
        }
        fs::create_dir_all(&args.out)
            .map_err(|it| Diagnostic::cannot("create", args.out.display(), &it))?;
        Ok::<_, Error>(Grader {
            args,
            console,
            students,
            confinement,
            seed,
            problem,
            flags,
            has_newest_cpp,
        })
    };
    match &args.problem {
        ProblemArg::Puzzle(puzzle) => {
            refuse_reference(args.flags.reference.as_deref())?;
            let grader = start(puzzle.name.into(), false)?;
            let exam = Exam::new(puzzle.suite(grader.seed), grader.seed, Some(puzzle.tries));
            grader.run(*puzzle, &exam, &driver, Puzzle::illustrate, Puzzle::draw)
        }
        ProblemArg::Folder(path) => {
            let mut contents = folder::read(path, args.flags.reference.as_deref())?;
            contents.keep_for(Purpose::Marks)?;
            let tries = contents.can_be_searched().then_some(TRIES);
            let grader = start(folder::identity(path, &contents), contents.has_newest_cpp)?;
            let folder =
                folder::prepare(contents, grader.seed, args.flags.overrides(), &mut driver)?;
            let tests = folder::suite(&folder, Some(grader.seed), &driver, console)?;
            folder.insist_on_a_tolerance(&tests)?;
            let exam =
                Exam::new(tests.into_iter().map(|(test, _)| test).collect(), grader.seed, tries);
            grader.run(&folder, &exam, &driver, Folder::illustrate, |_, _| None)
        }
    }
}

fn read_class(args: &Args, console: &Console) -> Result<Vec<Student>, Error> {
    let Class { students, strays } = Class::read(&args.class)?;
    for written in [&args.out, &args.out.join(FEEDBACK)] {
        refuse_inside(written, &args.class, "class")?;
        args.problem.folder().map_or(Ok(()), |it| refuse_inside(written, it, "problem"))?;
    }
    args.problem.folder().map_or(Ok(()), |problem| {
        let message = format!(
            "{} would be taken for a student: move it out of the class's folder",
            problem.display()
        );
        if is_inside(problem, &args.class) { Err(Diagnostic::error(message)) } else { Ok(()) }
    })?;
    for name in strays {
        console.tell(&Diagnostic::warning(format!(
            "{name} gets no row: it is no folder, source file or zip"
        )));
    }
    if students.is_empty() {
        let error =
            Diagnostic::error(format!("there is no student's work in {}", args.class.display()));
        return Err(error
            .hint("it must have a folder, a source file or a zip for each student")
            .into());
    }
    Ok(students)
}

struct Grader<'a> {
    args: &'a Args,
    console: &'a Console,
    students: Vec<Student>,
    confinement: Option<Confinement>,
    seed: u64,
    /// What the sheet calls the problem, and the flags that decide a mark.
    problem: String,
    flags: String,
    has_newest_cpp: bool,
}

/// A student's sources, and what the compiler made of them.
type Built = Result<(Submission, Result<Program, runner::Error>), Unusable>;

impl Grader<'_> {
    fn run<P: Problem>(
        &self,
        problem: &P,
        exam: &Exam<P::Case>,
        driver: &Driver,
        illustrate: fn(&P, &Trial, usize, Palette) -> String,
        draw: fn(&P, &Trial) -> Option<String>,
    ) -> Result<(), Error> {
        let Self { args, console, students, confinement, has_newest_cpp, .. } = self;
        let (mut book, interrupts) = (Gradebook::new(&args.out), &driver.interrupts);
        let build = |student: &Student| {
            let submission = student.submission()?;
            let options = args.flags.build_options(Some(submission.main()), *has_newest_cpp);
            let built = submission
                .build(BuildOptions { confinement: confinement.clone(), ..options }, interrupts);
            Ok((submission, built))
        };
        let illustrate = |trial: &_, width, palette| illustrate(problem, trial, width, palette);
        let reporter = Reporter { width: WIDTH, palette: Palette::Plain, illustrate: &illustrate };
        // No build goes on beside a run, whose time it could change.
        let mut all = students
            .chunks(driver.jobs)
            .flat_map(|batch| batch.iter().zip(all_at_once(batch, build)));
        let graded = all.try_for_each(|(student, built)| {
            let work = self
                .judge(&built, problem, exam, driver)
                .or_else(|stop| self.work_after(stop, student))?;
            let submission = built.as_ref().ok().map(|(submission, _)| submission);
            self.record(
                student,
                submission,
                work,
                reporter,
                &|trial| draw(problem, trial),
                &mut book,
            )
        });
        if let Some(copy) = &book.copy {
            console.tell(&Diagnostic::note(format!(
                "rows were replaced: the old sheet is kept as {}",
                copy.display()
            )));
        }
        if book.graded > 0 {
            let (students, file) = (count(students.len(), "student"), book.marks_file());
            let feedback = args.out.join(FEEDBACK);
            console.tell(&Diagnostic::note(format!(
                "graded {} of {students}: the marks are in {}, and the feedback in {}",
                book.graded,
                file.display(),
                feedback.display()
            )));
        }
        graded
    }

    fn judge<P: Problem>(
        &self,
        built: &Built,
        problem: &P,
        exam: &Exam<P::Case>,
        driver: &Driver,
    ) -> Result<Work, Stop> {
        match built {
            Err(Unusable::Missing(why)) => Ok(Work::Missing(why.clone())),
            Err(Unusable::Unreadable(why)) => Ok(Work::Unreadable(why.clone())),
            Err(Unusable::Machine(error)) | Ok((_, Err(error))) => {
                Err(Stop::Solution(error.clone()))
            }
            Ok((submission, Ok(program))) => {
                let limits =
                    self.args.flags.limits(problem.limits(), Some(submission.main()), program);
                let grade =
                    driver.judge(exam.grade(problem, limits, driver.jobs), program, self.console);
                let grade = grade.map_err(|(stop, _)| stop)?;
                match program.need_beyond_confinement().filter(|_| grade.shows_nothing_right()) {
                    Some(need) => Err(Stop::Solution(need)),
                    None => Ok(Work::Graded(grade.into())),
                }
            }
        }
    }

    /// What is said of a student whose program was not judged, unless the whole run must end.
    fn work_after(&self, stop: Stop, student: &Student) -> Result<Work, Error> {
        match stop {
            Stop::Solution(runner::Error::Compile { messages }) => Ok(Work::CompileError(messages)),
            Stop::Solution(runner::Error::Other { message, hints, details }) => {
                let error = Diagnostic::error(format!("cannot judge {}: {message}", student.name));
                self.console.tell(&error.quoting(details).hints(hints));
                self.console.worsen(Status::Failed);
                Ok(Work::NotJudged(message))
            }
            stop => Err(stop.into()),
        }
    }

    fn record(
        &self,
        student: &Student,
        submission: Option<&Submission>,
        work: Work,
        reporter: Reporter<'_>,
        draw: &dyn Fn(&Trial) -> Option<String>,
        book: &mut Gradebook<'_>,
    ) -> Result<(), Error> {
        let Self { args, console, .. } = self;
        let hide = |text: &str| {
            submission.map_or(text.into(), |it| it.without_paths(text, &args.private()))
        };
        let program = submission.map_or(String::new(), |it| it.main().display().to_string());
        let remarks = submission.map_or(Vec::new(), |it| it.remarks.clone());
        let mark = Mark { student: student.name.clone(), program, remarks, work };
        let (line, counterexample) = (mark.line(args.weights, hide), mark.counterexample());
        let row = Row {
            line,
            seed: self.seed,
            person: &student.person,
            problem: &self.problem,
            flags: &self.flags,
        };
        let shown = match args.flags.format {
            Format::Text => {
                format!("[{}/{}] {}\n", book.graded + 1, self.students.len(), row.line.summary())
            }
            Format::Json => json_line(&row),
        };
        let text = hide(&mark.feedback(args.weights, reporter));
        book.add(
            &student.name,
            &row,
            &Feedback { text, counterexample, picture: counterexample.and_then(draw) },
        )?;
        // The files are what counts, so a closed pipe does not end the run.
        console
            .print(shown)
            .and_then(|()| console.flush())
            .unwrap_or_else(|error| console.fail(error));
        Ok(())
    }
}
