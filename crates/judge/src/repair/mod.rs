//! Looking for one edit, or else two, after which a wrong program passes.
//!
//! Many edits pass the counterexample by chance, and a few pass hundreds of small inputs. So only a whole
//! stress test of the edited source counts.

mod confirmation;
mod leads;
mod pruning;

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::slice;
use std::time::Duration;

use crate::language::Language;
use crate::mutants::{Change, Fate, Known, Mutant, Schema};
use crate::outline::{Listing, Outline};
use crate::survey::Rounds;
use crate::{
    Failure, Hint, HintKind, ProgramId, Progress, Result, Runs, SMALL, Searchable, Session,
    Settings, Source,
};

/// The processor time after which no further edit is tried.
const BUDGET: Duration = Duration::from_secs(15);

/// How many small inputs an edit must pass, before it is worth a build and a whole test.
const SMALL_INPUTS: usize = 300;

/// Looks for a repair of the judged program, whose `source` has this `failure`, or else for a line that cuts off too much.
pub fn repair<'a, P: Searchable>(
    problem: &'a P,
    source: &Source,
    failure: &'a Failure,
    settings: Settings,
) -> Session<'a, Option<Hint>> {
    let listing = Listing::of(source).filter(|_| failure.may_have_a_repair() && settings.tries > 0);
    Session::new(async move |runs, _| {
        let Some(listing) = listing.filter(|it| !it.outline().marks.is_empty()) else {
            return Ok(None);
        };
        runs.report(Progress::Repairing);
        let (code, limits) = (listing.outline(), settings.limits.for_checks());
        let Some(schema) =
            Schema::build(&code, code.mutants(), ProgramId::JUDGED, false, problem, limits, &runs)
                .await
        else {
            return Ok(None);
        };
        // The inputs that found the failure say nothing of an edit that was chosen to pass it.
        let settings = Settings { seed: settings.seed.wrapping_add(1 << 32), ..settings };
        let (builds, inputs, tested) = (schema.builds, Vec::new(), Duration::ZERO);
        let (waiting, fresh) = (
            failure.tried.iter().map(|it| (it.input.clone(), it.expected.clone())).collect(),
            Rounds::new(Settings { tries: SMALL_INPUTS, ..settings }).up_to(SMALL / 2),
        );
        Workshop {
            problem,
            code: &code,
            schema,
            failure,
            settings,
            runs: &runs,
            inputs,
            waiting,
            fresh,
            builds,
            tested,
        }
        .search()
        .await
    })
}

struct Workshop<'a, P> {
    problem: &'a P,
    code: &'a Outline<'a>,
    schema: Schema<'a, P>,
    failure: &'a Failure,
    settings: Settings,
    runs: &'a Runs,
    /// Small inputs. One on which an edit has failed moves to the front.
    inputs: Vec<Known>,
    /// More inputs with their answers, and where yet more come from.
    waiting: VecDeque<(Vec<u8>, String)>,
    fresh: Rounds,
    builds: u32,
    /// The time of the runs of edited sources.
    tested: Duration,
}

impl<P: Searchable> Workshop<'_, P> {
    /// Whether more than a `reserve` is left. A session is not told how long a build takes, so this counts
    /// what is usual.
    fn has_time(&self, reserve: Duration) -> bool {
        let build = match self.code.listing.language {
            Language::Cpp | Language::Java => Duration::from_secs(2),
            _ => Duration::from_millis(200),
        };
        // What was spent on finding edits is lost unless one of them is built.
        let budget = if self.tested.is_zero() { 2 * BUDGET } else { BUDGET };
        self.schema.time.get() + self.tested + self.builds * build + reserve <= budget
    }

    async fn search(mut self) -> Result<Option<Hint>> {
        let Failure { trial, hints, .. } = self.failure;
        if let Some((input, answer)) = self.waiting.pop_back() {
            self.inputs.push(self.learn(input, answer).await?);
        }
        let first = self.learn(trial.input.clone(), trial.expected.clone()).await?;
        let is_hinted =
            |it: &Mutant| hints.iter().any(|hint| hint.line == Some(self.code.line_of(it)));
        // A number that is far too small shows only on a large input.
        let is_about_size = trial.size > SMALL / 4 || self.failure.has(HintKind::Stack);
        let rank = |it: &Mutant| {
            (it.change == Change::Magnitude && !is_about_size, it.change, !is_hinted(it))
        };
        let mut order: Vec<usize> = (0..self.schema.mutants.len()).collect();
        order.sort_by_key(|&it| rank(&self.schema.mutants[it]));
        let mut others = std::mem::take(&mut self.schema.others);
        let may_overflow = is_about_size
            || trial.outcome.crash_kind().is_some()
            || self.failure.has(HintKind::Sanitizer);
        others.retain(|it| may_overflow || it.change != Change::Magnitude);
        // If an array is too short, its size is in the finding.
        let is_named = |it: &Mutant| {
            hints.iter().any(|hint| hint.text.contains(&format!("[{}]", self.code.replaced(it))))
        };
        others.sort_by_key(|it| (!is_named(it), rank(it)));

        // If the schema passes, the failure depends on how the program is built.
        order.retain(|_| first.fate != Fate::Right);
        let singles = self.passing(self.extensions(&[], &order), &first, BUDGET / 2).await;
        if let hint @ Some(_) = self.first_repair(&singles).await? {
            return Ok(hint);
        }
        let time = self.schema.time.get() + BUDGET / 10;
        let twins = self.passing(self.repeated_slips(&order), &first, time).await;
        if let hint @ Some(_) = self.first_repair(&twins).await? {
            return Ok(hint);
        }
        let leads = self.leads_among(singles, self.schema.time.get() + BUDGET / 5).await?;
        for mutant in &others {
            let is_likelier = leads.is_empty() || mutant.change == Change::Magnitude;
            if self.has_time(if is_likelier { Duration::ZERO } else { BUDGET / 3 })
                && let hint @ Some(_) = self.confirm(slice::from_ref(mutant)).await?
            {
                return Ok(hint);
            }
        }
        for lead in &leads {
            if self.has_time(Duration::ZERO) {
                let pairs = self.extensions(&lead.edits, &order);
                let pairs = self.passing(pairs, &lead.shortest, BUDGET).await;
                if let hint @ Some(_) = self.first_repair(&pairs).await? {
                    return Ok(hint);
                }
            }
        }
        self.overeager_check(&order, &first).await
    }

    /// The `edits` with each of the `mutants`.
    fn extensions(&self, edits: &[usize], mutants: &[usize]) -> Vec<Vec<usize>> {
        let fits = |&&it: &&usize| edits.iter().all(|&edit| !self.schema.clash(edit, it));
        mutants.iter().filter(fits).map(|&it| [edits, &[it]].concat()).collect()
    }

    /// The `candidates` that pass an input, as far as the schema's `time` goes.
    async fn passing(
        &self,
        candidates: Vec<Vec<usize>>,
        known: &Known,
        time: Duration,
    ) -> Vec<Vec<usize>> {
        let tasks = candidates
            .into_iter()
            .take_while(|_| self.schema.time.get() < time)
            .map(async |edits| self.passes(&edits, known).await.then_some(edits));
        let mut passing = Vec::new();
        Runs::in_order(self.settings.jobs, tasks, |edits| {
            passing.extend(edits);
            Continue(())
        })
        .await;
        passing
    }

    async fn first_repair(&mut self, candidates: &[Vec<usize>]) -> Result<Option<Hint>> {
        for edits in candidates {
            let mutants = Vec::from_iter(edits.iter().map(|&it| self.schema.mutants[it].clone()));
            if self.has_time(Duration::ZERO)
                && self.passes_small_inputs(edits).await?
                && let hint @ Some(_) = self.confirm(&mutants).await?
            {
                return Ok(hint);
            }
        }
        Ok(None)
    }

    async fn passes(&self, edits: &[usize], known: &Known) -> bool {
        matches!(self.schema.fate(edits, known).await, Ok(Fate::Right))
    }

    /// A program that is known to hang is not waited for.
    async fn learn(&self, input: Vec<u8>, answer: String) -> Result<Known> {
        self.schema
            .learn(input, answer, if self.failure.trial.verdict().is_a_limit() { 3 } else { 10 })
            .await
    }

    /// Inputs are made only when an edit has passed all that there are.
    async fn passes_small_inputs(&mut self, edits: &[usize]) -> Result<bool> {
        let mut passed = 0;
        while passed < self.inputs.len()
            || (self.has_time(Duration::ZERO) && self.add_inputs().await?)
        {
            let tasks =
                self.inputs[passed..].iter().map(async |known| self.passes(edits, known).await);
            Runs::in_order(self.settings.jobs, tasks, |has_passed| {
                passed += usize::from(has_passed);
                if has_passed { Continue(()) } else { Break(()) }
            })
            .await;
            if let Some(tried) = self.inputs.get_mut(..=passed) {
                tried.rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tells whether there were any more.
    async fn add_inputs(&mut self) -> Result<bool> {
        let (problem, runs, jobs) = (self.problem, self.runs, self.settings.jobs);
        if self.waiting.is_empty() {
            let Some(inputs) = self.fresh.next(problem, runs).await? else { return Ok(false) };
            let answered = inputs.iter().map(async |cases| {
                let input = problem.text(cases);
                Ok(problem.answer(cases, &input, runs).await?.map(|it| (input, it.output)))
            });
            self.waiting.extend(Runs::all(jobs, answered).await?.into_iter().flatten());
        }
        let batch: Vec<_> = self.waiting.drain(..self.waiting.len().min(16)).collect();
        let known =
            Runs::all(jobs, batch.into_iter().map(|(input, answer)| self.learn(input, answer)))
                .await?;
        self.inputs.extend(known);
        Ok(true)
    }
}
