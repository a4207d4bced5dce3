//! What the judge needs to know of a problem.

use std::hash::Hash;

use crate::comparison::Comparison;
use crate::stress::Settings;
use crate::{Attempt, Edit, Examiner, Hint, JudgeLimits, Pass, Runs};

/// A problem that programs can be judged on. An input is a list of cases, often of just one.
///
/// Five methods are required, and the others make the judge better. Those that get [`Runs`] may run the
/// problem's own programs, and give a [`Fault`] if one of those fails.
#[allow(async_fn_in_trait, reason = "a session stays on one thread")]
#[allow(clippy::missing_errors_doc, reason = "each error is a fault, as said above")]
pub trait Problem: Sized {
    /// One case, in a form that is easy to change.
    type Case: Case;

    /// What a compiled program is allowed.
    fn limits(&self) -> JudgeLimits;

    /// The text that a program is given for `cases`.
    fn text(&self, cases: &[Self::Case]) -> Vec<u8>;

    /// Inputs to try, small ones first. Rounds are asked for from 0 until there is none, so the work for
    /// a later round is spared if an earlier one finds a failure.
    async fn inputs(
        &self,
        round: usize,
        settings: Settings,
        runs: &Runs,
    ) -> Result<Option<impl ExactSizeIterator<Item = Input<Self::Case>>>>;

    /// Ways to make the cases of an input smaller, the most promising first.
    async fn cuts(&self, cases: &[Self::Case], runs: &Runs) -> Result<Vec<Edit<'_, Self::Case>>>;

    /// The answer to `cases`, whose text is `input`, or `None` if no program may be judged on it.
    async fn answer(
        &self,
        cases: &[Self::Case],
        input: &[u8],
        runs: &Runs,
    ) -> Result<Option<Answer>>;

    /// Whether `output` is right for `input`, to which `answer` is one right output.
    async fn accepts(&self, _input: &[u8], answer: &str, output: &[u8], _: &Runs) -> Result<bool> {
        Ok(self.comparison().accepts(answer, output))
    }

    /// How an output is compared with the right answer.
    fn comparison(&self) -> Comparison {
        Comparison::default()
    }

    /// Whether `cases` have a number or a count above [`SMALL_NUMBER`](crate::SMALL_NUMBER) that a right
    /// program may take long over, however few their cells are.
    fn has_large_numbers(&self, _cases: &[Self::Case]) -> bool {
        false
    }

    /// The most cases that shrinking may put into one input, to try them in one run.
    fn max_cases(&self) -> usize {
        1
    }

    /// The size of the smallest case.
    fn min_size(&self) -> usize {
        1
    }

    /// Whether edited `cases` keep the problem's promises, as far as that can be told without a run.
    fn is_legal(&self, _cases: &[Self::Case]) -> bool {
        true
    }

    /// Ways to make an input simpler at the same size. They must lower its `complexity`.
    fn simplifications(&self) -> &[Pass<Self>] {
        &[]
    }

    /// How far from simple a case is.
    fn complexity(&self, _case: &Self::Case) -> usize {
        0
    }

    /// Other inputs to shrink from, once edits of the `best` failing one are stuck. The program first
    /// failed on an input of the family `origin`.
    fn restarts<'a>(
        &'a self,
        _best: &'a [Self::Case],
        _origin: FamilyInfo,
        _: &Examiner<'_, Self>,
    ) -> Option<Restarts<'a, Self::Case>> {
        None
    }

    /// A few small inputs with different answers, to check a guess about the form of the output.
    fn varied_inputs(&self) -> Vec<Vec<Self::Case>> {
        Vec::new()
    }

    /// The cause of a `failure` on an input of `family`, while its cases are still as they were made.
    async fn known_mistake(
        &self,
        _failure: &Attempt<Self::Case>,
        _family: FamilyInfo,
        _: &mut Examiner<'_, Self>,
    ) -> Result<Option<Hint>> {
        Ok(None)
    }

    /// The simplest rule of the problem that the program breaks, given a `failure` with small cases.
    async fn broken_rule(
        &self,
        _failure: &Attempt<Self::Case>,
        _: &mut Examiner<'_, Self>,
    ) -> Result<Option<BrokenRule<Self::Case>>> {
        Ok(None)
    }

    /// What varying the smallest `failure` shows, where nothing else is known of its cause.
    async fn experiment(
        &self,
        _failure: &Attempt<Self::Case>,
        _: &mut Examiner<'_, Self>,
    ) -> Result<Option<Hint>> {
        Ok(None)
    }
}

/// One case of an input.
pub trait Case: Clone + Hash + 'static {
    /// What a program keeps for one case, and may forget to reset.
    const STATE: &str = "the arrays, the counters, the queues";

    /// How large it is. Shrinking lowers this first.
    fn size(&self) -> usize;

    /// What that counts, in the singular.
    fn unit(&self) -> &'static str;
}

/// The size of all `cases` together.
pub fn size_of(cases: &[impl Case]) -> usize {
    cases.iter().map(Case::size).sum()
}

/// An input for a stress test.
#[derive(Debug)]
pub struct Input<C> {
    /// Its cases.
    pub cases: Vec<C>,
    /// Its kind.
    pub family: FamilyInfo,
    /// Whether it is so large that a program with right answers can be too slow for it.
    pub is_full_size: bool,
}

/// What a problem knows of one input.
#[derive(Clone, Debug)]
pub struct Answer {
    /// A right output.
    pub output: String,
    /// Whether every right output has the same words.
    pub is_the_only_one: bool,
    /// What the time limit is multiplied by, if this is above 1: the reference needed most of it.
    pub time_factor: f64,
    /// The same for the memory limit.
    pub memory_factor: f64,
}

impl From<String> for Answer {
    fn from(output: String) -> Self {
        Self { output, is_the_only_one: true, time_factor: 1.0, memory_factor: 1.0 }
    }
}

/// A named kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FamilyInfo {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
}

/// An endless list of inputs that are smaller than the best so far.
#[allow(missing_debug_implementations, reason = "it is a closure")]
pub struct Restarts<'a, C> {
    /// The input with an index, unless that index gives none.
    pub candidate: Box<dyn Fn(usize) -> Option<Vec<C>> + 'a>,
    /// The most runs to spend on them without success.
    pub patience: usize,
}

/// A rule that a program was seen to break.
#[derive(Debug)]
pub struct BrokenRule<C> {
    /// Its name, with which the name of its test ends.
    pub id: &'static str,
    /// What to tell the program's author.
    pub hint: Hint,
    /// A failure that shows it, and that came again.
    pub example: Attempt<C>,
}

/// One of a problem's own programs has failed. That is no verdict on the program that is judged.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Which one, and how, in lower case.
    pub message: String,
    /// The input that it was given.
    pub input: Vec<u8>,
    /// What it said.
    pub details: String,
    /// Whether only one program's output has caused it, so that others can still be judged.
    pub concerns_one_program: bool,
}

impl Fault {
    /// One that concerns every program.
    pub fn new(message: String, input: &[u8], details: &str) -> Box<Self> {
        let (input, details) = (input.into(), details.into());
        Box::new(Self { message, input, details, concerns_one_program: false })
    }
}

/// A result, unless the problem is at fault.
pub type Result<T> = std::result::Result<T, Box<Fault>>;
