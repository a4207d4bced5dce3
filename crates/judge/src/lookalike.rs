//! A mutant of a right solution that gives the same wrong answers as a program.
//!
//! What a program lacks has no line in its source, so no repair finds it. But it has one in a right solution.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use crate::audit::Solution;
use crate::mutants::{Change, Fate, Known, Mutant, Schema};
use crate::outline::{Listing, Outline};
use crate::{Ending, Failure, Hint, HintKind, Problem, Progress, Result, Runs, Trial, Verdict, tr};

/// The processor time after which no further mutant of one solution is tried.
const BUDGET: Duration = Duration::from_secs(5);

/// A mutant can match fewer wrong answers than this by chance.
const MIN_WRONG_ANSWERS: usize = 8;

/// The share of the wrong answers that a mutant must give too, in percent. Unrelated ones reach about 60.
const MIN_SHARE: usize = 85;

/// The same where a search forgets its state. Its answers then depend on the order of its moves.
const MIN_SHARE_WITHOUT_A_STATE: usize = 50;

/// The share of the program's right answers that a mutant may get wrong.
const MAX_SPOILT_SHARE: usize = 5;

/// A mutant that does what the program does.
#[derive(Debug)]
pub struct Lookalike {
    /// What to tell the program's author.
    pub hint: Hint,
    /// On how many inputs their outputs differ.
    pub differences: usize,
}

impl Failure {
    /// Whether its wrong answers are enough to tell one mistake from another, and nothing else explains them.
    pub fn may_have_a_lookalike(&self) -> bool {
        let answers = || self.tried.iter().filter(|it| it.outcome.ending == Ending::Exited);
        let outputs: HashSet<_> = answers().map(|it| &it.outcome.stdout).collect();
        let right_outputs: HashSet<_> = answers().map(|it| &it.expected).collect();
        // Nearly any mistake can make a program print the same for all inputs.
        let is_varied = outputs.len() >= right_outputs.len().clamp(2, 3);
        self.trial.verdict() == Verdict::WrongAnswer
            && self.trial.has_one_answer
            && !self.hints.iter().any(|it| it.is_a_finding() || it.kind == HintKind::Unsteady)
            && answers().filter(|it| it.has_failed()).count() >= MIN_WRONG_ANSWERS
            && is_varied
    }
}

/// The mutant of a right `solution` that is most like the program with this `failure`, if any is much like it.
///
/// # Errors
///
/// If the problem is at fault.
pub async fn lookalike<P: Problem>(
    problem: &P,
    solution: &Solution,
    failure: &Failure,
    jobs: usize,
    runs: &Runs,
) -> Result<Option<Lookalike>> {
    let Some(listing) = Listing::of(&solution.source) else { return Ok(None) };
    runs.report(Progress::Diagnosing);
    let (code, limits) = (listing.outline(), solution.limits.for_checks());
    let mut mutants = code.mutants();
    mutants.retain(|it| is_plain(&code, it));
    let lost_indexes = code.lost_indexes();
    mutants.extend(lost_indexes.iter().flatten().cloned());
    let Some(schema) =
        Schema::build(&code, mutants, solution.program, false, problem, limits, runs).await
    else {
        return Ok(None);
    };
    let Some(model) = Model::of(failure, &schema).await? else { return Ok(None) };

    // What is left out comes first, since it is the easiest to read.
    let mut singles: Vec<usize> = (0..schema.mutants.len()).collect();
    singles.retain(|&it| schema.mutants[it].change != Change::Index);
    singles.sort_by_key(|&it| !is_an_omission(&code, &schema.mutants[it]));
    let whole =
        lost_indexes.iter().filter_map(|its| its.iter().map(|it| schema.find(it)).collect());
    let candidates = whole.chain(singles.into_iter().map(|it| vec![it]));
    let tasks = candidates
        .take_while(|_| schema.time.get() < BUDGET)
        .map(async |edits: Vec<usize>| Some((model.likeness(&edits).await?, edits[0])));
    let mut best: Option<(Likeness, usize)> = None;
    Runs::in_order(jobs, tasks, |found| {
        best = best.into_iter().chain(found).min_by_key(|it| it.0.differences);
        if best.is_some_and(|it| it.0.differences == 0) { Break(()) } else { Continue(()) }
    })
    .await;
    Ok(best.map(|(Likeness { same, differences }, edit)| {
        let text = sentence(&code, &schema.mutants[edit], same, model.wrong.len());
        Lookalike { hint: Hint::new(HintKind::Lookalike, text), differences }
    }))
}

/// Whether an edit means something to one who does not know the source. One variable for another does not.
fn is_plain(code: &Outline<'_>, edit: &Mutant) -> bool {
    match edit.change {
        Change::Token => !code.replaces_a_variable(edit),
        Change::Name | Change::Pair | Change::Operator => false,
        _ => true,
    }
}

/// The condition before a bare jump says more than the jump.
fn is_an_omission(code: &Outline<'_>, edit: &Mutant) -> bool {
    let is_a_jump =
        ["continue", "break", "return"].contains(&code.replaced(edit).trim_end_matches(';'));
    matches!(edit.change, Change::Removal | Change::Omission) && !is_a_jump
}

/// What the program has printed, beside what a schema needs to know of each input.
struct Model<'a, P> {
    schema: &'a Schema<'a, P>,
    wrong: Vec<(&'a Trial, Known)>,
    right: Vec<(&'a Trial, Known)>,
}

#[derive(Clone, Copy)]
struct Likeness {
    /// How many wrong answers are the same.
    same: usize,
    differences: usize,
}

impl<'a, P: Problem> Model<'a, P> {
    /// `None` if the `schema` is too slow for these inputs, or wrong on many without any edit.
    async fn of(failure: &'a Failure, schema: &'a Schema<'a, P>) -> Result<Option<Self>> {
        let mut answered = Vec::new();
        for trial in failure.tried.iter().filter(|it| it.outcome.ending == Ending::Exited) {
            if schema.time.get() >= BUDGET {
                return Ok(None);
            }
            let known = schema.learn(trial.input.clone(), trial.expected.clone(), 8).await?;
            answered.extend((known.fate == Fate::Right).then_some((trial, known)));
        }
        // Most mutants are dropped after the first few inputs.
        answered.sort_by_key(|it| it.1.cost);
        let (wrong, right): (Vec<_>, _) = answered.into_iter().partition(|it| it.0.has_failed());
        Ok((wrong.len() >= MIN_WRONG_ANSWERS).then_some(Self { schema, wrong, right }))
    }

    /// `None` as soon as the `edits` are seen to give too many other outputs.
    async fn likeness(&self, edits: &[usize]) -> Option<Likeness> {
        let share = match self.schema.mutants[edits[0]].change {
            Change::Index => MIN_SHARE_WITHOUT_A_STATE,
            _ => MIN_SHARE,
        };
        let missed = self.differences(edits, &self.wrong, 100 - share).await?;
        let spoilt = self.differences(edits, &self.right, MAX_SPOILT_SHARE).await?;
        Some(Likeness { same: self.wrong.len() - missed, differences: missed + spoilt })
    }

    /// On how many `inputs` the outputs differ, unless that is over a `share` of them, or over half so far.
    async fn differences(
        &self,
        edits: &[usize],
        inputs: &[(&Trial, Known)],
        share: usize,
    ) -> Option<usize> {
        let mut differences = 0;
        for (seen, (trial, known)) in inputs.iter().enumerate() {
            let outcome = self.schema.outcome(edits, known).await;
            let printed = String::from_utf8_lossy(&trial.outcome.stdout);
            let is_the_same = outcome.ending == Ending::Exited
                && trial.comparison.has_same_words(&printed, &outcome.stdout);
            differences += usize::from(!is_the_same);
            if 100 * differences > share * inputs.len() || 2 * differences > seen + 4 {
                return None;
            }
        }
        Some(differences)
    }
}

fn sentence(code: &Outline<'_>, edit: &Mutant, same: usize, wrongs: usize) -> String {
    let (file, item) = (code.listing.file(), code.wording(edit).item());
    match edit.change {
        Change::Index => tr!(
            "On {same} of {wrongs} inputs that this program fails, the right solution {file} gives the same wrong \
             answer if one of its arrays loses an index everywhere:\n  {item}\n\
             The usual cause is that the program keeps one value for each cell, where it needs one for each \
             state too: the keys, the direction, or the walls that are broken.",
            same,
            wrongs,
            file,
            item
        ),
        _ => tr!(
            "On {same} of {wrongs} inputs that this program fails, the right solution {file} gives the same wrong \
             answer after this edit:\n  {item}\n\
             The usual cause is that the program lacks that step, or that it has no effect there. This is the \
             step in the right solution:\n{excerpt}",
            same,
            wrongs,
            file,
            item,
            excerpt = code.listing.around(code.line_of(edit))
        ),
    }
}
