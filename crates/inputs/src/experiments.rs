//! Varying a failing board, to say what matters. Every sentence states only what was run.

use grid_core::{Grid, Pos, Size};
use gridsolve_judge::words::{count, listed};
use gridsolve_judge::{
    Attempt, Examiner, Hint, HintKind, Limits, Result, Searchable, Trial, Verdict,
};

use crate::edits::{Boards, without_lines};
use gridsolve_judge::sort_by_rank;

const MAX_RUNS: usize = 40;

/// A small board passes without almost any of its lines or cells, so only a larger count is news.
const MIN_THRESHOLD: usize = 20;

/// How many kinds of cell are taken away in turn.
const MAX_KINDS: usize = 5;

/// What varying `failure` shows, in a sentence or two.
pub async fn experiment<B: Boards, P: Searchable<Case = B::Case>>(
    boards: &B,
    problem: &P,
    examiner: &mut Examiner<'_, P>,
    failure: &Attempt<B::Case>,
) -> Result<Option<Hint>> {
    let [case] = &failure.cases[..] else { return Ok(None) };
    if failure.verdict().is_a_limit() && !failure.has_small_cases() {
        return Ok(None);
    }
    let (limits, trial) = (examiner.limits_near(failure), &failure.trial);
    let mut lab =
        Lab { boards, problem, examiner, limits, case, trial, runs: 0, still_failing: Vec::new() };
    let mut findings = Vec::from_iter(overflow(trial));
    if findings.is_empty() {
        findings.extend(lab.thresholds().await?);
    }
    if findings.is_empty() {
        findings.extend(lab.shapes().await?);
        findings.extend(lab.contents().await?);
    }
    if findings.is_empty()
        && failure.verdict() == Verdict::WrongAnswer
        && !lab.still_failing.is_empty()
    {
        findings.push(format!(
            "It still fails when the board is {}.",
            listed(&lab.still_failing).replace(" and ", " or ")
        ));
    }
    findings.truncate(2);
    Ok((!findings.is_empty()).then(|| Hint::new(HintKind::Experiment, findings.join(" "))))
}

/// The hint for an output that is the right answer, cut down to a small type.
pub fn overflow_hint(trial: &Trial) -> Option<Hint> {
    overflow(trial).map(|text| Hint::new(HintKind::Experiment, text))
}

fn overflow(trial: &Trial) -> Option<String> {
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<i64>().ok();
    let (printed, right) =
        trial.printed_words().zip(trial.expected_words()).find(|(a, b)| a != b)?;
    let (printed, right) = (number(printed)?, number(right)?);
    let fits =
        |bits: &u32| right >= 1 << (bits - 1) && (-1 << (bits - 1)..1 << bits).contains(&printed);
    let bits = [8, 16, 32]
        .into_iter()
        .filter(fits)
        .find(|bits| printed.abs_diff(right).is_multiple_of(1 << bits))?;
    Some(format!(
        "It prints {printed}, which is what is left of the right answer, {right}, in a number of {bits} bits. Look for a type that is too small."
    ))
}

struct Lab<'a, 'p, B: Boards, P: Searchable> {
    boards: &'a B,
    problem: &'a P,
    examiner: &'a mut Examiner<'p, P>,
    limits: Limits,
    case: &'a B::Case,
    trial: &'a Trial,
    runs: usize,
    /// The changes of shape that made no difference.
    still_failing: Vec<&'static str>,
}

impl<B: Boards, P: Searchable<Case = B::Case>> Lab<'_, '_, B, P> {
    fn cells(&self) -> &Grid<B::Cell> {
        self.boards.cells(self.case)
    }

    /// The case with just these `cells`, unless the problem would change them.
    fn with_board(&self, cells: Grid<B::Cell>) -> Option<B::Case> {
        let mut case = self.case.clone();
        *self.boards.cells_mut(&mut case) = cells.clone();
        self.boards.after_edit(&mut case);
        (*self.boards.cells(&case) == cells).then_some(case)
    }

    /// `None` if the case is not legal, or no run is left.
    async fn run(&mut self, case: Option<B::Case>) -> Result<Option<Trial>> {
        let cases = Vec::from_iter(case);
        if cases.is_empty() || self.runs == MAX_RUNS || !self.problem.is_legal(&cases) {
            return Ok(None);
        }
        self.runs += 1;
        let trial = self.examiner.run(&cases, self.limits).await?.trial;
        // A run that was stopped early shows a failure only if the first one was stopped too.
        let is_unclear = trial.verdict().is_a_limit() && !self.trial.verdict().is_a_limit();
        Ok(Some(trial).filter(|trial| trial.was_judged() && !is_unclear))
    }

    async fn passes(&mut self, case: Option<B::Case>) -> Result<Option<bool>> {
        Ok(self.run(case).await?.map(|trial| trial.has_passed()))
    }

    /// A count at which the case that `make` gives fails, while it passes with one less. It fails at `failing`.
    async fn threshold(
        &mut self,
        mut failing: usize,
        make: &dyn Fn(&Self, usize) -> Option<B::Case>,
    ) -> Result<Option<usize>> {
        let (mut passing, mut next) = (None, failing - 1);
        while failing >= MIN_THRESHOLD && passing != Some(failing - 1) {
            match self.passes(make(self, next)).await? {
                Some(true) => passing = Some(next),
                Some(false) => failing = next,
                None => return Ok(None),
            }
            next = (passing.unwrap_or(0) + failing) / 2;
        }
        Ok((failing >= MIN_THRESHOLD).then_some(failing))
    }

    /// Each kind of cell that may come and go, and how often it occurs, the commonest first.
    fn kinds(&self) -> Vec<(B::Cell, usize)> {
        let mut kinds: Vec<(B::Cell, usize)> = Vec::new();
        for &cell in self.cells().as_slice().iter().filter(|&&cell| !self.boards.is_unique(cell)) {
            match kinds.iter().position(|&(kind, _)| kind == cell) {
                Some(index) => kinds[index].1 += 1,
                None if kinds.len() < 64 => kinds.push((cell, 1)),
                None => {}
            }
        }
        sort_by_rank(&mut kinds, |&(_, count)| usize::MAX - count);
        kinds
    }

    /// The case with only the first `kept` cells of `kind`, and the cell that replaces the others.
    fn with_fewer(&self, kind: B::Cell, mut kept: usize) -> Option<(B::Case, B::Cell)> {
        let others = self
            .boards
            .simplest_first(self.case)
            .into_iter()
            .chain(self.kinds().into_iter().map(|it| it.0));
        let filler = others.into_iter().find(|&other| other != kind)?;
        let mut case = self.case.clone();
        for cell in
            self.boards.cells_mut(&mut case).as_mut_slice().iter_mut().filter(|cell| **cell == kind)
        {
            match kept.checked_sub(1) {
                Some(fewer) => kept = fewer,
                None => *cell = filler,
            }
        }
        Some((case, filler))
    }

    async fn thresholds(&mut self) -> Result<Vec<String>> {
        let (size, mut findings) = (self.cells().size(), Vec::new());
        for (side, noun, is_of_rows) in [(size.rows, "row", true), (size.cols, "column", false)] {
            let is_square = self.boards.is_square();
            let make = |lab: &Self, kept: usize| {
                let lines = |is_cut| {
                    if is_cut || is_square { kept / 2..kept / 2 + side - kept } else { 0..0 }
                };
                without_lines(lab.boards, lab.case, lines(is_of_rows), lines(!is_of_rows))
            };
            if (is_of_rows || !is_square)
                && let Some(least) = self.threshold(side, &make).await?
            {
                findings.push(format!("With {noun}s taken out of this board, it passes with {} and fails with {least}.", count(least - 1, noun)));
            }
        }
        // If each side has a limit, it is one on the cells.
        if let Some(&(kind, copies)) =
            self.kinds().first().filter(|_| findings.len() != 1 || size.rows.min(size.cols) > 3)
        {
            let make = |lab: &Self, kept| Some(lab.with_fewer(kind, kept)?.0);
            if let Some(least) = self.threshold(copies, &make).await? {
                let kind = self.boards.show(kind);
                findings = vec![format!(
                    "With only some of this board's `{kind}` cells, it passes with {} of them and fails with {least}.",
                    least - 1
                )];
            }
        }
        if !findings.is_empty() {
            findings = vec![
                findings.join(" "),
                "See whether an array, a queue or a counter in the program ends near that size."
                    .into(),
            ];
        }
        Ok(findings)
    }

    /// The board with its last row and column repeated up to `size`.
    fn extended(&self, size: Size) -> Option<B::Case> {
        let (cells, old) = (self.cells(), self.cells().size());
        let filler = *self.boards.simplest_first(self.case).first()?;
        self.with_board(Grid::from_fn(size, |pos| {
            let nearest = cells[Pos::new(pos.row.min(old.rows - 1), pos.col.min(old.cols - 1))];
            if old.contains(pos) || !self.boards.is_unique(nearest) { nearest } else { filler }
        }))
    }

    /// A change of shape says something only if the right answer stays the same.
    async fn shapes(&mut self) -> Result<Option<String>> {
        let (cells, size) = (self.cells(), self.cells().size());
        let side = size.rows.max(size.cols);
        const SIDE_MATTERS: &str = "So one side, one direction or the order of the search matters.";
        let shapes = [
            (
                "made square",
                self.extended(Size::new(side, side)).filter(|_| side <= 100),
                "Check each use of the height and the width.",
            ),
            ("mirrored left to right", self.with_board(cells.mirrored_left_right()), SIDE_MATTERS),
            ("mirrored top to bottom", self.with_board(cells.mirrored_top_bottom()), SIDE_MATTERS),
            ("flipped over its diagonal", self.with_board(cells.transposed()), SIDE_MATTERS),
        ];
        let mut passing = Vec::new();
        for (change, case, advice) in shapes {
            let case = case.filter(|case| self.boards.cells(case) != self.cells());
            match self.run(case).await?.filter(|trial| trial.expected == self.trial.expected) {
                Some(trial) if trial.has_passed() => passing.push((change, advice)),
                Some(_) => self.still_failing.push(change),
                None => {}
            }
        }
        if let Some(&(_, advice)) = passing.last() {
            let changes =
                passing.iter().map(|&(change, _)| change).collect::<Vec<_>>().join(", or ");
            let advice = if passing.len() > 1 && passing[0].1 != advice {
                "Check the height and the width, and each direction."
            } else {
                advice
            };
            return Ok(Some(format!(
                "It passes when this board is {changes}, with the same right answer. {advice}"
            )));
        }
        let smallest = self.boards.smallest();
        let larger = self
            .extended(Size::new(size.rows + 1, size.cols + 1))
            .filter(|_| size.area() == 1 && smallest == size);
        let finding =
            "This is the smallest board that there is. It passes with one more row and column.";
        Ok((self.passes(larger).await? == Some(true)).then(|| finding.into()))
    }

    /// The cells and numbers without which the program passes.
    async fn contents(&mut self) -> Result<Option<String>> {
        let mut changes = self.boards.other_variations(self.case);
        // The commonest kind is the floor, without which nothing is left.
        let kinds = self.kinds();
        for &(kind, copies) in kinds.iter().skip(usize::from(kinds.len() > 1)).rev().take(MAX_KINDS)
        {
            changes.extend(self.with_fewer(kind, 0).map(|(case, filler)| {
                let (which, kind, filler) = (
                    if copies == 1 { "the" } else { "each" },
                    self.boards.show(kind),
                    self.boards.show(filler),
                );
                (format!("{which} `{kind}` is a `{filler}`"), case)
            }));
        }
        let mut passing = Vec::new();
        for (change, case) in changes {
            if passing.len() < 3 && self.passes(Some(case)).await? == Some(true) {
                passing.push(change);
            }
        }
        Ok((!passing.is_empty()).then(|| format!("It passes when {}.", passing.join(", or when "))))
    }
}
