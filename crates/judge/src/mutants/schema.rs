//! All mutants of a program in one build, and chosen as it runs: a *mutant schema* (Untch and others, 1993).

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use super::refusals::{blame, lines_in};
use super::{Change, Mutant};
use crate::language::{Language, Runtime};
use crate::outline::Outline;
use crate::probe::{Orders, Probed, Report, is_spent};
use crate::{
    Ending, Flavour, Limits, MEGABYTE, Outcome, Problem, ProgramId, Request, Result, Runs,
};

/// How often a schema is built again without the mutants that the compiler refused.
const MAX_BUILDS: usize = 10;

/// A mutant is stopped when it has gone round its loops so many doublings more than its program.
const SPARE_DOUBLINGS: u32 = 5;

/// The unchanged program gets so many more, to work off what a mutant has left in its queue.
const DOUBLINGS_TO_FINISH: u32 = 3;

/// A program with its mutants in it.
pub(crate) struct Schema<'a, P> {
    problem: &'a P,
    runs: &'a Runs,
    program: ProgramId,
    language: Language,
    limits: Limits,
    /// Each has its number among those of its mark.
    choices: Vec<(usize, usize)>,
    pub(crate) mutants: Vec<Mutant>,
    /// The mutants that need a build of their own.
    pub(crate) others: Vec<Mutant>,
    /// How many builds it took.
    pub(crate) builds: u32,
    /// The processor time of its runs so far.
    pub(crate) time: Cell<Duration>,
    /// Those of the first input. That is the best guess for one on which the program hangs.
    usual_doublings: OnceCell<u32>,
}

/// An input, its right answer, and what the unchanged program needs for it.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    pub(crate) input: Vec<u8>,
    pub(crate) answer: String,
    /// The rounds of its loops are fewer than 2 to this power.
    doublings: u32,
    /// About how many rounds a run takes as long as, with its start and the memory that it fills.
    pub(crate) cost: u64,
    time: Duration,
    /// How the unchanged program does on it.
    pub(crate) fate: Fate,
}

/// How a mutant did on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Right,
    /// Its answer was wrong, or it ended with an exception.
    Wrong,
    /// It took far longer or far more memory than its program.
    Stopped,
    /// It crashed in C or C++, where another build may well go on.
    Undefined,
}

impl<'a, P: Problem> Schema<'a, P> {
    /// Builds some `mutants` of `code`, which is the source of the program `like`.
    pub(crate) async fn build(
        code: &Outline<'_>,
        mutants: Vec<Mutant>,
        like: ProgramId,
        traps: bool,
        problem: &'a P,
        limits: Limits,
        runs: &'a Runs,
    ) -> Option<Self> {
        let (others, mut mutants): (Vec<_>, Vec<_>) =
            mutants.into_iter().partition(|it| it.mark.is_none());
        mutants.sort_by_key(|it| it.mark);
        for builds in (1..).take(MAX_BUILDS) {
            let texts = |mark: usize| {
                let its = mutants.iter().filter(|it| it.mark == Some(mark));
                its.map(|it| code.edited(code.span(&code.marks[mark].tokens), it)).collect()
            };
            let probed = Probed::new(code, texts);
            let of_marks = mutants.chunk_by(|one, other| one.mark == other.mark);
            let choices: Vec<_> =
                of_marks.flat_map(|its| its.iter().flat_map(|it| it.mark).zip(1..)).collect();
            let messages = match runs.build(probed.build(like, Flavour::Quick { traps })).await {
                Ok(program) => {
                    let (language, time) = (code.listing.language, Cell::default());
                    return Some(Self {
                        problem,
                        runs,
                        program,
                        language,
                        limits,
                        choices,
                        mutants,
                        others,
                        builds,
                        time,
                        usual_doublings: OnceCell::new(),
                    });
                }
                Err(messages) => messages,
            };
            let errors = lines_in(&messages, &code.listing.file());
            let mut are_blamed = blame(&choices, &probed.lines, &errors).into_iter();
            mutants.retain(|_| are_blamed.next() == Some(false));
            if mutants.len() == choices.len() {
                break;
            }
            // A compiler names each unknown name only once, so these could take many more builds.
            mutants.retain(|it| builds < 3 || it.change != Change::Name || code.is_python());
        }
        None
    }

    /// Runs the unchanged program on an `input`, for at most so many `doublings` more than a start takes.
    pub(crate) async fn learn(
        &self,
        input: Vec<u8>,
        answer: String,
        doublings: u32,
    ) -> Result<Known> {
        let orders =
            Orders { last_doubling: Some(self.least_doublings() + doublings), ..Orders::default() };
        let outcome = self.run(&orders, &input, self.limits).await;
        let needed = Report::last_of(&outcome).doubling + 1;
        let doublings = if is_spent(&outcome) {
            self.usual_doublings.get().copied().unwrap_or(0)
        } else {
            needed
        };
        self.usual_doublings.get_or_init(|| doublings);
        // A small amount differs from run to run, and costs nothing.
        let small = if self.language.runtime() == Runtime::Native { 8 } else { 32 } * MEGABYTE;
        let memory = Some(outcome.memory.next_power_of_two()).filter(|&it| it > small);
        let cost = (1 << (needed - 1)).max(memory.unwrap_or(0) / 64).max(self.cost_of_a_start());
        let mut known =
            Known { input, answer, doublings, cost, time: outcome.cpu_time, fate: Fate::Right };
        known.fate = self.fate_in(&outcome, &known).await?;
        Ok(known)
    }

    /// The rounds that take about as long as to start it.
    pub(crate) fn cost_of_a_start(&self) -> u64 {
        1 << (self.least_doublings() - 3)
    }

    /// What any mutant may use.
    fn least_doublings(&self) -> u32 {
        if self.language.runtime() == Runtime::Script { 14 } else { 17 }
    }

    /// Runs some `mutants` as one program. No two of them may [clash](Self::clash).
    pub(crate) async fn outcome(&self, mutants: &[usize], known: &Known) -> Outcome {
        self.run_with(self.orders(mutants, known), known).await
    }

    /// How they do.
    pub(crate) async fn fate(&self, mutants: &[usize], known: &Known) -> Result<Fate> {
        self.fate_in(&self.outcome(mutants, known).await, known).await
    }

    /// The same, but where they would be stopped, the unchanged program takes over.
    pub(crate) async fn fate_at_first(&self, mutants: &[usize], known: &Known) -> Result<Fate> {
        let orders = self.orders(mutants, known);
        let (end_of_choices, last_doubling) =
            (orders.last_doubling, orders.last_doubling.map(|it| it + DOUBLINGS_TO_FINISH));
        let orders = Orders { last_doubling, end_of_choices, ..orders };
        self.fate_in(&self.run_with(orders, known).await, known).await
    }

    fn orders(&self, mutants: &[usize], known: &Known) -> Orders {
        let last_doubling =
            Some((known.doublings + SPARE_DOUBLINGS - 1).max(self.least_doublings()));
        let choices = mutants.iter().map(|&it| self.choices[it]).collect();
        Orders { last_doubling, choices, ..Orders::default() }
    }

    async fn run_with(&self, orders: Orders, known: &Known) -> Outcome {
        let time = known.time * (2 << SPARE_DOUBLINGS) + Duration::from_millis(500);
        self.run(&orders, &known.input, self.limits.shortened(time)).await
    }

    /// The index of a `mutant`, unless the compiler has refused it.
    pub(crate) fn find(&self, mutant: &Mutant) -> Option<usize> {
        self.mutants.iter().position(|it| it == mutant)
    }

    pub(crate) fn clash(&self, one: usize, other: usize) -> bool {
        self.mutants[one].mark == self.mutants[other].mark
    }

    async fn run(&self, orders: &Orders, input: &[u8], limits: Limits) -> Outcome {
        let request = Request::of(self.program, input, limits);
        let outcome =
            self.runs.run(Request { files: orders.files(), may_be_forked: true, ..request }).await;
        self.time.update(|time| time + outcome.cpu_time + Duration::from_micros(500));
        outcome
    }

    async fn fate_in(
        &self,
        outcome: &Outcome,
        Known { input, answer, .. }: &Known,
    ) -> Result<Fate> {
        Ok(match outcome.ending {
            Ending::Exited => {
                match self.problem.objection(input, answer, &outcome.stdout, self.runs).await {
                    Ok(None) => Fate::Right,
                    Err(fault) if fault.culprit != crate::Culprit::Output => return Err(fault),
                    _ => Fate::Wrong,
                }
            }
            Ending::Crashed(_) if is_spent(outcome) || outcome.stack_overflow => Fate::Stopped,
            Ending::Crashed(_) if self.language.is_c_or_cpp() => Fate::Undefined,
            Ending::Crashed(_) => Fate::Wrong,
            Ending::NotRun | Ending::Excused => Fate::Undefined,
            _ => Fate::Stopped,
        })
    }
}
