//! Grading a student's program: its results by group, and a counterexample that is no secret test.

mod feedback;
mod mark;
mod score;

use std::cell::Cell;

pub use mark::{Line, Mark, Work};
pub use score::{Group, Share, Weights};

use crate::confirm::Confirmed;
use crate::hints::diagnose;
use crate::stress::study::Study;
use crate::stress::{Conclusion, Origin, Settings, search};
use crate::testing::{Results, Row, SEED, Test, run_all};
use crate::{Examiner, Failure, FamilyInfo, Limits, Problem, Result, Session, Trial, Verdict};

/// The family of a test that has none.
const TEST: FamilyInfo = FamilyInfo { name: "test", about: "one of the tests" };

/// What every student of a class is judged on.
#[derive(Debug)]
pub struct Exam<C> {
    tests: Vec<Test<C>>,
    seed: u64,
    tries: Option<usize>,
}

/// How a program did in an exam.
#[derive(Debug)]
pub struct Grade {
    verdict: Verdict,
    shares: [Share; 3],
    /// Whether it has a mistake, and is not only too slow or too large.
    is_wrong: bool,
    /// Whether it printed the same for every input, right or not.
    is_constant: bool,
    /// The first test with its verdict.
    failed_test: Option<String>,
    results: Results,
    /// A failure that bears out the verdict.
    evidence: Option<Evidence>,
}

#[derive(Debug)]
enum Evidence {
    /// The student may see its input.
    Open(Failure),
    /// Its input is a secret test.
    Secret(Failure),
}

impl Grade {
    /// Whether it got no test right, or only by chance.
    pub fn shows_nothing_right(&self) -> bool {
        self.is_constant || self.results.rows.iter().all(|row| row.verdict != Verdict::Accepted)
    }

    fn open_failure(&self) -> Option<&Failure> {
        if let Some(Evidence::Open(failure)) = &self.evidence { Some(failure) } else { None }
    }
}

impl<C: crate::Case> Exam<C> {
    /// The `tests` that `seed` gave. If the problem can make inputs, a search follows with so many `tries`.
    pub fn new(mut tests: Vec<Test<C>>, seed: u64, tries: Option<usize>) -> Self {
        // A slow program may be stopped early, and must have had all the small tests by then.
        tests.sort_by_key(|test| test.group);
        Self { tests, seed, tries }
    }

    /// Grades a program, with up to `jobs` runs at once.
    pub fn grade<'a, P>(&'a self, problem: &'a P, limits: Limits, jobs: usize) -> Session<'a, Grade>
    where
        P: Problem<Case = C>,
    {
        Session::new(async move |runs, _| {
            let mut examiner = Examiner::new(problem, runs.clone(), limits, SEED, jobs);
            let (results, failures) = run_all(&mut examiner, &self.tests, &Cell::default()).await?;
            let secret = self.tests.iter().filter(|test| !test.is_sample);
            runs.withhold(secret.map(|test| problem.text(&test.cases)).collect());

            let tries = self.tries.unwrap_or(0);
            let (settings, mut evidence) =
                (Settings { seed: !self.seed, tries, limits, jobs }, None);
            if tries > 0
                && let Conclusion::Failed(found) =
                    search(problem, settings, runs, &Cell::default()).await?.conclusion
            {
                evidence = Some(Evidence::Open(found.failure));
            }
            let is_a_mistake_at = |&(test, ref failed): &(usize, Confirmed<C>)| {
                is_a_mistake(failed.attempt.verdict(), self.tests[test].group == Group::Small)
            };
            let worst = failures.iter().find(|it| is_a_mistake_at(it)).or(failures.first());
            let is_found_wrong = evidence.as_ref().is_some_and(Evidence::shows_a_mistake);
            if let Some((test, failed)) = worst
                && !is_found_wrong
                && evidence.as_ref().is_none_or(|it| it.verdict() != failed.attempt.verdict())
            {
                let test = &self.tests[*test];
                evidence = Some(explain(&mut examiner, settings, test, failed, &results).await?);
            }
            let failed = worst.map(|it| (&results.rows[it.0], is_a_mistake_at(it)));
            let shown = evidence.as_ref().filter(|it| it.shows_a_mistake());
            let verdict = shown.map(Evidence::verdict).or(failed.map(|(row, _)| row.verdict));
            Ok(Grade {
                verdict: verdict.unwrap_or(Verdict::Accepted),
                shares: self.shares(&results.rows, is_found_wrong),
                is_wrong: shown.is_some() || failed.is_some_and(|(_, is_wrong)| is_wrong),
                is_constant: is_constant(&results.rows),
                failed_test: failed.map(|(row, _)| row.name.clone()),
                evidence: evidence.filter(|_| verdict.is_some()),
                results,
            })
        })
    }

    /// The search counts as one more small test.
    fn shares(&self, rows: &[Row], is_found_wrong: bool) -> [Share; 3] {
        Group::ALL.map(|group| {
            let rows = self.tests.iter().zip(rows).filter(|(test, _)| test.group == group);
            let has_search = group == Group::Small && self.tries.is_some();
            Share {
                passed: rows.filter(|(_, row)| row.verdict == Verdict::Accepted).count()
                    + usize::from(has_search && !is_found_wrong),
                total: self.tests.iter().filter(|test| test.group == group).count()
                    + usize::from(has_search),
            }
        })
    }
}

/// Shrinks the failure on a `test` until it is no secret one, or else finds what causes it there.
async fn explain<P: Problem>(
    examiner: &mut Examiner<'_, P>,
    settings: Settings,
    test: &Test<P::Case>,
    failed: &Confirmed<P::Case>,
    results: &Results,
) -> Result<Evidence> {
    let (family, size) = (test.family.unwrap_or(TEST), failed.attempt.trial.size);
    let passed = results.rows.iter().filter(|row| row.verdict == Verdict::Accepted).count();
    let origin = Origin { number: passed + 1, family, size };
    let study = Study { settings, origin, is_full_size: !failed.attempt.has_small_cases() };

    let shrunk = study.run(examiner, failed.clone(), &Cell::default()).await?.failure;
    // A guess at the cause is checked on other tests, and tells nothing of them.
    let is_secret = examiner.runs.withhold(Vec::new()).contains(&shrunk.trial.input);
    if shrunk.trial.input != failed.attempt.trial.input {
        return Ok(Evidence::Open(shrunk));
    }
    let mut failed = failed.clone();
    let hints = diagnose(examiner, &mut failed, None, results.answers()).await?;
    let mut failure = Failure::new(failed.attempt.trial, failed.repeats, None, results.answers());
    failure.hints.extend(hints);
    Ok(if is_secret { Evidence::Secret(failure) } else { Evidence::Open(failure) })
}

impl Evidence {
    fn trial(&self) -> &Trial {
        let (Self::Open(failure) | Self::Secret(failure)) = self;
        &failure.trial
    }

    fn verdict(&self) -> Verdict {
        self.trial().verdict()
    }

    fn shows_a_mistake(&self) -> bool {
        is_a_mistake(self.verdict(), self.trial().is_tiny())
    }
}

/// A program that is only slow or large has no mistake.
fn is_a_mistake(verdict: Verdict, is_input_small: bool) -> bool {
    is_input_small || !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}

fn is_constant(rows: &[Row]) -> bool {
    let outputs: Vec<_> = rows.iter().filter_map(|row| row.words).collect();
    let is_ever_wrong = rows.iter().any(|row| row.verdict == Verdict::WrongAnswer);
    is_ever_wrong && outputs.len() > 1 && outputs.iter().all(|&words| words == outputs[0])
}
