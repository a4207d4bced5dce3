//! What is plainly so of a failure. None of it names a cause.

use crate::language::Language;
use crate::outline::Listing;
use crate::words::cut_to;
use crate::{
    Attempt, Examiner, Hint, HintKind, Phrase, Result, SMALL, Searchable, SourceLine, Survey,
    Trial, Verdict, size_of, sort_by_rank, tr,
};

/// The most inputs near a counterexample that are tried, and the most lines that are shown of one.
const MAX_NEIGHBOURS: usize = 24;
const MAX_LINES: usize = 14;

/// The exception on the counterexample.
pub(super) fn exception(trial: &Trial, listing: &Listing) -> Option<Hint> {
    let (what, line) = thrown(trial, listing)?;
    let text = tr!("It ends with `{what}` on line {line}:", what, line = line.number);
    Some(Hint::at(HintKind::Exception, &text, &line))
}

/// The exception on the shortest input of the `survey` that has one.
pub(super) fn exception_elsewhere<C>(survey: &Survey<C>, listing: &Listing) -> Option<Hint> {
    let short = survey.failed.iter().map(|it| &it.trial).filter(|it| is_short(&it.input));
    let crashes = short.filter_map(|it| Some((&it.input, thrown(it, listing)?)));
    let (input, (what, line)) = crashes.min_by_key(|(input, _)| input.len())?;
    let text =
        tr!("On another input, it ends with `{what}` on line {line}:", what, line = line.number);
    let shown = format!("{}\n  {}", Phrase("That input is:"), indented(input));
    Some(Hint::at(HintKind::Exception, &text, &line).and(shown))
}

/// The exception that has ended a program in Python or Java, and the innermost line of its own file.
fn thrown(trial: &Trial, listing: &Listing) -> Option<(String, SourceLine)> {
    let (stderr, file) = (String::from_utf8_lossy(&trial.outcome.stderr), listing.file());
    let name = file.rsplit(['/', '\\']).next()?;
    let (what, place) = match listing.language {
        Language::Python => {
            (stderr.lines().next_back()?, stderr.rsplit_once(&format!("{file}\", line "))?.1)
        }
        Language::Java => {
            let thrown = stderr.split_once("Exception in thread ")?.1.split_once("\" ")?.1;
            (thrown.lines().next()?, thrown.split_once(&format!("({name}:"))?.1)
        }
        _ => return None,
    };
    let line = listing.line(place.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?)?;
    (trial.verdict() == Verdict::Crash).then(|| (cut_to(what, 120), line))
}

/// The first of the problem's samples on which the program fails.
pub(super) async fn failed_sample<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    failure: &Attempt<P::Case>,
) -> Result<Option<Hint>> {
    for (name, cases) in
        examiner.problem.samples().into_iter().filter(|it| size_of(&it.1) <= SMALL).take(10)
    {
        let limits = if failure.verdict().is_a_limit() {
            examiner.limits
        } else {
            examiner.limits_near(failure)
        };
        let trial = if examiner.problem.text(&cases) == failure.trial.input {
            failure.trial.clone()
        } else {
            examiner.run(&cases, limits).await?.trial
        };
        if trial.has_failed() && (!trial.verdict().is_a_limit() || limits == examiner.limits) {
            let text = tr!(
                "It already fails the problem's sample {name}: {verdict}.",
                name,
                verdict = trial.verdict().in_words()
            );
            return Ok(Some(Hint::new(HintKind::Sample, text)));
        }
    }
    Ok(None)
}

/// The input that differs least from that of the `failure`, and that the program passes.
pub(super) async fn nearest_pass<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    failure: &Attempt<P::Case>,
) -> Result<Option<Hint>> {
    let (problem, Attempt { cases, trial, .. }) = (examiner.problem, failure);
    if !is_short(&trial.input) {
        return Ok(None);
    }
    let edits = problem
        .simplifications()
        .iter()
        .flat_map(|pass| pass(problem, cases))
        .chain(problem.cuts(cases));
    let mut near: Vec<_> = edits.filter_map(|edit| edit.apply(problem, cases)).collect();
    // Any program passes a board that has lost all its walls, and that tells nothing.
    let own = kinds_of_cell(&trial.input);
    near.retain(|it| {
        let its = kinds_of_cell(&problem.text(it));
        own.iter().all(|kind| its.contains(kind))
    });
    sort_by_rank(&mut near, |it| distance(&problem.text(it), &trial.input));
    near.truncate(MAX_NEIGHBOURS);
    let has_passed =
        |attempt: Attempt<P::Case>| attempt.trial.has_passed().then_some(attempt.trial);
    let nearest = examiner.find_map(near, examiner.limits_near(failure), has_passed).await?;
    Ok(nearest.map(|nearest| {
        let input = indented(&nearest.input);
        let answer =
            cut_to(&nearest.expected.split_whitespace().take(30).collect::<Vec<_>>().join(" "), 30);
        let text = tr!("The nearest input that it passes is this one, where the answer is `{answer}`:\n  {input}", answer, input);
        Hint::new(HintKind::NearestPass, text)
    }))
}

/// Each byte after the first line, and whether it starts a negative number: a `-1` is no `1`.
fn kinds_of_cell(input: &[u8]) -> Vec<(u8, bool)> {
    let body = input.windows(2).skip_while(|it| it[1] != b'\n');
    body.map(|it| (it[1], it[0] == b'-' && it[1].is_ascii_digit())).collect()
}

fn is_short(input: &[u8]) -> bool {
    input.split(|&byte| byte == b'\n').count() <= MAX_LINES + 1
}

fn indented(input: &[u8]) -> String {
    String::from_utf8_lossy(input).trim_end().replace('\n', "\n  ")
}

/// About how many bytes must change.
fn distance(one: &[u8], other: &[u8]) -> usize {
    match one.len().abs_diff(other.len()) {
        0 => one.iter().zip(other).filter(|(a, b)| a != b).count(),
        cut => cut + 2,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn minus_one_is_another_kind_of_cell_than_one() {
        let has_a_one = |input: &[u8]| super::kinds_of_cell(input).contains(&(b'1', false));
        assert_eq!([has_a_one(b"1 2\n1 -1\n"), has_a_one(b"1 2\n0 -1\n")], [true, false]);
    }
}
