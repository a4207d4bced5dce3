//! The offline judge: a program on a fixed list of tests.

mod report;

use std::rc::Rc;
use std::time::Duration;

pub use report::{Entry, table};

use crate::AnyPuzzle;
use crate::generate::{Draft, FamilyInfo};
use crate::judge::{
    Answers, Attempt, Confirmed, Examiner, Failure, Hint, Limits, Progress, Recheck, Repeats,
    Session, Trial, Verdict, diagnose, name_by_control, name_by_probes,
    slower_than_the_judge_allows,
};
use crate::sorting::sort_by_rank;
use crate::stress::{Shrinker, Stress};
use crate::tidy::drafts_of;

/// The seed of the test set, so that everyone is judged on the same inputs.
pub const SEED: u64 = 1;

/// One input to judge a program on.
#[derive(Debug)]
pub struct TestInput {
    /// What the report calls it.
    pub name: String,
    /// The input, as the judge would give it.
    pub text: Vec<u8>,
    /// Its family, if it has one.
    pub family: Option<FamilyInfo>,
}

/// The standard test set of `puzzle`.
pub fn standard_tests(puzzle: &dyn AnyPuzzle) -> Vec<TestInput> {
    let tests = puzzle.suite().into_iter();
    tests
        .map(|test| TestInput { text: test.data(SEED).input, name: test.name, family: test.family })
        .collect()
}

/// How a program did.
#[derive(Debug)]
pub struct Results {
    /// The limits of one run.
    pub limits: Limits,
    /// How it did on each test.
    pub rows: Vec<Row>,
    /// Its smallest failure, if it has one.
    pub smallest_failure: Option<SmallestFailure>,
    /// What is good to know, apart from that failure's causes.
    pub notes: Vec<Hint>,
}

/// How a program did on one test.
#[derive(Debug)]
pub struct Row {
    /// The test's name.
    pub name: String,
    /// The verdict.
    pub verdict: Verdict,
    /// The processor time.
    pub cpu_time: Duration,
    /// The peak memory, in bytes.
    pub memory: u64,
}

/// The failure that is easiest to understand.
#[derive(Debug)]
pub struct SmallestFailure {
    /// The index of its test.
    pub test: usize,
    /// How many cases that test has. The failure keeps only those that it needs.
    pub cases_in_test: usize,
    /// The failure.
    pub failure: Failure,
}

impl Row {
    fn new(test: &TestInput, trial: &Trial) -> Self {
        let (cpu_time, memory) = (trial.outcome.cpu_time, trial.outcome.memory);
        Self { name: test.name.clone(), verdict: trial.verdict(), cpu_time, memory }
    }
}

pub(crate) fn test<P: Stress>(
    tests: Rc<[TestInput]>,
    limits: Limits,
    jobs: usize,
) -> Session<Results> {
    Session::new(async move |program, _| {
        let mut examiner = Examiner::<P>::new(program, limits, jobs);
        let (mut rows, mut failures) = run_all(&mut examiner, &tests).await;
        sort_by_rank(&mut failures, |(_, attempt)| size_of_fault(attempt));
        let suspected = failures.len();
        let failures = recheck_all(&mut examiner, &tests, &mut rows, failures).await;

        let passed = rows.iter().filter(|row| row.verdict == Verdict::Accepted);
        let slowest = passed.map(|row| row.cpu_time).max().unwrap_or_default();
        let notes = [
            Hint::of_unrepeated(suspected - failures.len()),
            slower_than_the_judge_allows(slowest, limits),
        ];
        let answers = rows.iter().map(|row| match row.verdict {
            Verdict::Accepted => Answers::AllRight,
            Verdict::WrongAnswer => Answers::SomeWrong,
            _ => Answers::None,
        });
        let answers = answers.max().unwrap_or(Answers::None);
        let mut smallest_failure = None;
        if let Some((test, found)) = failures.into_iter().next() {
            let cases_in_test = found.attempt.trial.cases;
            let failure = study(&mut examiner, found, tests[test].family, answers).await;
            smallest_failure = Some(SmallestFailure { test, cases_in_test, failure });
        }
        Results { limits, rows, smallest_failure, notes: notes.into_iter().flatten().collect() }
    })
}

/// A row for each test, and the attempts that failed with their tests' indices.
async fn run_all<P: Stress>(
    examiner: &mut Examiner<P>,
    tests: &[TestInput],
) -> (Vec<Row>, Vec<(usize, Attempt<P::Draft>)>) {
    let (mut rows, mut failures, program) = (Vec::new(), Vec::new(), examiner.program.clone());
    let inputs = tests.iter().enumerate().map(|(tried, test)| {
        program.report(Progress::Searching { tried, total: tests.len() });
        drafts_of::<P>(&test.text)
    });
    let note = |attempt: Attempt<P::Draft>| {
        let test = rows.len();
        rows.push(Row::new(&tests[test], &attempt.trial));
        failures.extend(attempt.trial.has_failed().then_some((test, attempt)));
        None::<()>
    };
    examiner.find_map(inputs, examiner.limits, note).await;
    (rows, failures)
}

/// The failures that count. Each one's row is replaced by that of a run alone.
async fn recheck_all<P: Stress>(
    examiner: &mut Examiner<P>,
    tests: &[TestInput],
    rows: &mut [Row],
    failures: Vec<(usize, Attempt<P::Draft>)>,
) -> Vec<(usize, Confirmed<P::Draft>)> {
    examiner.program.report(Progress::Diagnosing);
    let mut confirmed: Vec<(usize, Confirmed<P::Draft>)> = Vec::new();
    let mut runs_disturb_each_other = false;
    for (test, mut attempt) in failures {
        let verdict = attempt.verdict();
        if runs_disturb_each_other {
            attempt = examiner.run(&attempt.drafts, examiner.limits).await;
        }
        // To stop a program again and again takes long, and once has shown that it is to blame.
        let is_proven =
            verdict.is_a_limit() && confirmed.iter().any(|(_, it)| it.attempt.verdict() == verdict);
        let recheck = match attempt.trial.has_failed() {
            false => Recheck::Passed(attempt),
            true if is_proven => {
                Recheck::Confirmed(Confirmed { attempt, repeats: Repeats::default() })
            }
            true => examiner.recheck(attempt).await,
        };
        match recheck {
            Recheck::Passed(alone) => {
                rows[test] = Row::new(&tests[test], &alone.trial);
                runs_disturb_each_other |=
                    !verdict.is_a_limit() && examiner.stop_running_in_parallel();
            }
            Recheck::Confirmed(found) => {
                rows[test] = Row::new(&tests[test], &found.attempt.trial);
                confirmed.push((test, found));
            }
        }
    }
    confirmed
}

/// The cells of the smallest case with a wrong answer, or else of the whole input.
fn size_of_fault<D: Draft>(attempt: &Attempt<D>) -> usize {
    let wrong = attempt.trial.wrong_cases().unwrap_or_default();
    let areas = wrong.into_iter().map(|case| attempt.drafts[case].cells().size().area());
    areas.min().unwrap_or(attempt.trial.cells)
}

/// Keeps only the cases that a failure needs, and looks for its cause.
async fn study<P: Stress>(
    examiner: &mut Examiner<P>,
    mut found: Confirmed<P::Draft>,
    family: Option<FamilyInfo>,
    answers: Answers,
) -> Failure {
    let is_slow_on_large_boards =
        found.attempt.verdict().is_a_limit() && !found.attempt.has_small_boards();
    if found.repeats.failed > 0 && !is_slow_on_large_boards {
        let mut shrinker = Shrinker::new(examiner, found.attempt.clone(), &|_| {});
        shrinker.drop_cases().await;
        found = shrinker.confirm().await.lightest.unwrap_or(found);
    }
    let mut mistake = name_by_probes(examiner, &found.attempt, SEED).await;
    if let (None, Some(family)) = (mistake, family) {
        mistake = name_by_control(examiner, &found.attempt, family).await;
    }
    examiner.check_steadiness(&mut found).await;
    let hint = diagnose(examiner, &found.attempt).await;
    let kind = family.map(|family| family.about);
    let mut failure = Failure::new(found.attempt.trial, found.repeats, kind, answers);
    failure.hints.extend(mistake.map(Hint::of_mistake).into_iter().chain(hint));
    failure
}
