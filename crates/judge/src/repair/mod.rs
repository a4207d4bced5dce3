//! Looking for one edit, or else a few, after which a wrong program passes.
//!
//! Many edits pass the counterexample by chance, and a few pass hundreds of small inputs. So only a whole
//! stress test of the edited source counts.

mod confirmation;
mod leads;
mod order;
mod pruning;
mod suspect;

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow::{Break, Continue};
use std::slice;
use std::time::Duration;

use order::Order;

use crate::language::Language;
use crate::mutants::{Change, Fate, Known, Schema};
use crate::outline::{Listing, Outline};
use crate::survey::Rounds;
use crate::{
    Failure, Hint, ProgramId, Progress, Result, Runs, SMALL, Searchable, Session, Settings, Source,
    Trial,
};

/// The processor time after which no further edit is tried.
const BUDGET: Duration = Duration::from_secs(15);

/// What one run of an edit may take, unless the counterexample needs more.
const TIME_OF_A_RUN: Duration = Duration::from_secs(1);

/// How many small inputs an edit must pass, before it is worth a build and a whole test.
const SMALL_INPUTS: usize = 300;

/// A small input that takes so many doublings more than a start is not worth its time.
const QUICK_DOUBLINGS: u32 = 3;

/// Looks for a repair of the judged program, whose `source` has this `failure`, or else for the line that is wrong.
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

        let needed = Some(&failure.trial).filter(|it| !it.verdict().is_a_limit());
        let time = needed.map_or(Duration::ZERO, |it| 20 * it.outcome.cpu_time);
        let (code, limits) =
            (listing.outline(), settings.limits.for_checks().shortened(time.max(TIME_OF_A_RUN)));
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
            built: HashSet::new(),
            tested,
            too_slow: None,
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
    /// The sets of edits that have had a build.
    built: HashSet<Vec<usize>>,
    /// The time of the runs of edited sources.
    tested: Duration,
    /// The first edits whose whole test has found no failure but slowness.
    too_slow: Option<Hint>,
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
        if let Some((input, answer)) = self.waiting.pop_back() {
            self.keep(vec![self.learn(input, answer).await?]);
        }
        let Trial { input, expected, .. } = &self.failure.trial;
        let first = self.learn_a_failure(input.clone(), expected.clone()).await?;
        self.inputs.push(first.clone());
        // If the schema passes, the failure depends on how the program is built.
        if first.fate == Fate::Right {
            self.schema.mutants.clear();
        }
        let others = std::mem::take(&mut self.schema.others);
        let Order { singles, slips, others } =
            Order::new(self.code, &self.schema.mutants, others, self.failure);

        let mut passing = Vec::new();
        for (steps, time) in [(&singles, BUDGET / 2), (&slips, BUDGET / 10)] {
            let these = self.passing(&[], steps, &first, self.schema.time.get() + time).await;
            if let hint @ Some(_) = self.first_repair(&these).await? {
                return Ok(hint);
            }
            passing.extend(these);
        }
        let leads = self.first_leads(passing.clone(), self.schema.time.get() + BUDGET / 5).await?;
        for mutant in &others {
            let is_likelier = leads.is_empty() || mutant.change == Change::Magnitude;
            if self.has_time(if is_likelier { Duration::ZERO } else { BUDGET / 3 })
                && let hint @ Some(_) = self.confirm(slice::from_ref(mutant), 0).await?
            {
                return Ok(hint);
            }
        }
        let repair = self.follow(leads, &[singles.clone(), slips].concat()).await?;
        if let hint @ Some(_) = repair.or(self.too_slow.take()) {
            return Ok(hint);
        }
        let mut singles = singles.concat();
        if let hint @ Some(_) = self.overeager_check(&singles, &first).await? {
            return Ok(hint);
        }
        singles.sort_by_cached_key(|&edit| !passing.contains(&vec![edit]));
        self.suspect_line(&singles).await
    }

    /// Some `edits` with each of the `steps` after which they pass an input, as far as the schema's `time` goes.
    async fn passing(
        &self,
        edits: &[usize],
        steps: &[Vec<usize>],
        known: &Known,
        time: Duration,
    ) -> Vec<Vec<usize>> {
        let fits = |&it: &usize| edits.iter().all(|&edit| !self.schema.clash(edit, it));
        let tasks = steps
            .iter()
            .filter(|step| step.iter().all(fits))
            .map(|step| [edits, step].concat())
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
        for all in candidates {
            if !self.has_time(Duration::ZERO) || !self.passes_small_inputs(all).await? {
                continue;
            }
            // An edit that no small input needs may still be needed for speed, or against a finding.
            for edits in [self.needed(all).await?, all.clone()] {
                if self.built.insert(edits.clone()) {
                    let mutants =
                        Vec::from_iter(edits.iter().map(|&it| self.schema.mutants[it].clone()));
                    if let hint @ Some(_) = self.confirm(&mutants, self.inputs.len()).await? {
                        return Ok(hint);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Some `edits` that pass, without those that can be left out. Such a one would blame a line that is right.
    async fn needed(&mut self, edits: &[usize]) -> Result<Vec<usize>> {
        let mut needed = edits.to_vec();
        for edit in edits {
            let fewer = Vec::from_iter(needed.iter().copied().filter(|it| it != edit));
            if !fewer.is_empty() && self.passes_small_inputs(&fewer).await? {
                needed = fewer;
            }
        }
        Ok(needed)
    }

    async fn passes(&self, edits: &[usize], known: &Known) -> bool {
        !self.is_overdue() && matches!(self.schema.fate(edits, known).await, Ok(Fate::Right))
    }

    /// Whether nothing more may be run. A program can hang where no loop is counted, such as in a library.
    fn is_overdue(&self) -> bool {
        self.schema.time.get() >= 2 * BUDGET
    }

    /// An input that has shown a failure is waited for, unless the program is known to hang.
    async fn learn_a_failure(&self, input: Vec<u8>, answer: String) -> Result<Known> {
        self.schema.learn(input, answer, if self.may_hang() { QUICK_DOUBLINGS } else { 10 }).await
    }

    async fn learn(&self, input: Vec<u8>, answer: String) -> Result<Known> {
        self.schema.learn(input, answer, QUICK_DOUBLINGS).await
    }

    fn may_hang(&self) -> bool {
        self.failure.trial.verdict().is_a_limit()
    }

    /// An input on which the program is only slow refutes no edit. The whole test has such inputs.
    fn keep(&mut self, inputs: Vec<Known>) {
        let may_hang = self.may_hang();
        self.inputs.extend(inputs.into_iter().filter(|it| may_hang || it.fate != Fate::Stopped));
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

    /// Tells whether there may be yet more, and time for them.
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
        let batch = batch.into_iter().take_while(|_| !self.is_overdue());
        let known = Runs::all(jobs, batch.map(|(input, answer)| self.learn(input, answer))).await?;
        self.keep(known);
        Ok(!self.is_overdue())
    }
}
