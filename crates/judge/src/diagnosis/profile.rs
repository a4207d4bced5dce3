//! Where a program that had to be stopped was doing its work.

use super::checks::Bench;
use crate::language::Language;
use crate::outline::{Kind, Outline};
use crate::probe::{Orders, Report};
use crate::{Hint, HintKind, Outcome, Phrase, SourceLine, tr};

/// Reading an input and searching it once takes up to so many rounds for each of its cells.
const ROUNDS_OF_A_PASS: u64 = 8;

/// A search seldom has more states for each cell than this.
const STATES_OF_A_CELL: u64 = 64;

/// One round of a search looks at a few neighbours, and so takes fewer inner rounds than this.
const ROUNDS_OF_A_STEP: u64 = 64;

/// A loop over the neighbours of a cell has up to so many times the rounds of the loop around it.
const MAX_NEIGHBOURS: u64 = 10;

/// Fewer samples than this may fall on one line by chance.
const MIN_SAMPLES: usize = 20;

/// What a loop over a queue, a heap or a stack calls.
const TAKING: &str = "pop popleft heappop pop_front poll pollFirst removeFirst";

impl Bench<'_> {
    /// The line to look at after a `stopped` run.
    pub(super) async fn busy_place(&self, stopped: &Outcome, may_hang: bool) -> Option<Hint> {
        let (report, code) = (Report::last_of(stopped), self.probed.listing.outline());
        if let hint @ Some(_) = self.slow_line(stopped, &code) {
            return hint;
        }
        let profile = Profile { code: &code, report: &report, size: self.trial.size as u64 };
        let hint = profile.busy_recursion().or_else(|| match may_hang {
            true => profile.endless_loop(),
            false => profile.busy_loop(),
        })?;
        // After its last report, it may have spent most of its time somewhere else.
        let until_then = Orders { last_doubling: Some(report.doubling), ..Orders::default() };
        (6 * self.run(until_then).await.cpu_time > stopped.cpu_time).then_some(hint)
    }

    /// The line that takes most of the time. A cheap one never does: in Python the probes around it take longer,
    /// and in Java only the time in a library counts.
    fn slow_line(&self, stopped: &Outcome, code: &Outline<'_>) -> Option<Hint> {
        let samples = self.probed.sampled_lines(stopped);
        let share =
            |line| 100 * samples.iter().filter(|&&it| it == Some(line)).count() / samples.len();
        let busiest = samples.iter().flatten().copied().max_by_key(|&it| share(it))?;
        let line = self.probed.listing.line(busiest)?;
        // Python spends much of a recursion's time on the calls themselves.
        if code.is_python() && code.has_a_recursive_call(busiest) {
            return None;
        }
        let text = tr!(
            "While it was watched, it spent {share}% of its time on line {line}:",
            share = share(busiest),
            line = busiest
        );
        let (decisive_share, advice) = match self.probed.listing.language {
            // If several lines share the time in libraries, no loop is to blame either.
            Language::Java => (
                100 * samples.iter().flatten().count() / samples.len(),
                Phrase(
                    "The usual cause is a slow call that is made many times, such as `+` on a long string, `Scanner`, `println` or `remove(0)`.",
                ),
            ),
            _ => (
                share(busiest),
                Phrase(
                    "The usual cause is something that goes over a whole list each time, such as `pop(0)`, `in`, `sum` or a copy.",
                ),
            ),
        };
        (samples.len() >= MIN_SAMPLES && decisive_share > 60)
            .then(|| Hint::at(HintKind::SlowLine, &text, &line).and(advice))
    }
}

/// The later half of the rounds of a run, on an input of this `size`.
struct Profile<'a> {
    code: &'a Outline<'a>,
    report: &'a Report,
    size: u64,
}

impl Profile<'_> {
    fn rounds(&self) -> u64 {
        1 << (self.report.doubling - 1)
    }

    fn rounds_of(&self, mark: usize) -> u64 {
        self.report.counts.iter().find(|it| it.0 == mark).map_or(0, |it| it.1)
    }

    /// The line that a loop starts on, or that names a recursive function.
    fn line_of(&self, mark: usize) -> Option<SourceLine> {
        let of_a_loop = self.code.marks.get(mark).filter(|it| it.kind == Kind::Loop);
        let token = of_a_loop.map(|it| it.tokens.start).or(self.code.recursive_function(mark))?;
        self.code.listing.line(self.code.listing.number_of_line(self.code.tokens[token].start))
    }

    /// A function that calls itself far more often than one search of the input would.
    fn busy_recursion(&self) -> Option<Hint> {
        let counts = self.report.counts.iter();
        let recursive = counts
            .filter_map(|&(mark, calls)| Some((calls, mark, self.code.recursive_function(mark)?)));
        let (calls, mark, name) = recursive.max()?;
        let searches = self.report.lasting_loop.map_or(1, |it| self.rounds_of(it).max(1));
        let line = self.line_of(mark)?;
        let text = tr!(
            "While it was watched, `{name}` was called at least {calls} times. It starts on line {line}:",
            name = self.code.word(name),
            calls,
            line = line.number
        );
        let advice = Phrase(
            "The usual cause is a search that tries every path: it works out the same state again and again, \
             or goes on where no better answer is left.",
        );
        (searches <= self.size && calls / searches > STATES_OF_A_CELL * self.size)
            .then(|| Hint::at(HintKind::SlowLoop, &text, &line).and(advice))
    }

    fn endless_loop(&self) -> Option<Hint> {
        let line = self.line_of(self.report.lasting_loop?)?;
        let text = tr!(
            "When it was stopped, it was still going round the loop on line {line}:",
            line = line.number
        );
        Some(self.with_advice_on_a_queue(HintKind::StoppedAt, &text, &line))
    }

    /// The loop that has too many rounds, or whose rounds each do too much.
    fn busy_loop(&self) -> Option<Hint> {
        let outer = self.report.lasting_loop.or_else(|| self.loop_around_a_pass())?;
        let (line, rounds) = (self.line_of(outer)?, self.rounds_of(outer).max(1));
        if 2 * self.rounds() < ROUNDS_OF_A_PASS * self.size {
            return None;
        }
        if self.rounds() / rounds >= ROUNDS_OF_A_STEP {
            let (inner, its_rounds) =
                self.busiest_inside(outer).filter(|it| it.1 / rounds > MAX_NEIGHBOURS)?;
            let text = tr!(
                "While it was watched, line {inner} ran about {times} times for each round of the loop on line {line}:",
                inner = inner.number,
                times = its_rounds / rounds,
                line = line.number
            );
            let advice = Phrase(
                "The usual cause is that each round searches or adds up the board afresh, where it could use \
                 what an earlier round has found.",
            );
            return Some(Hint::at(HintKind::SlowLoop, &text, &line).and(advice));
        }
        let text = tr!(
            "While it was watched, the loop on line {line} went round at least {rounds} times:",
            line = line.number,
            rounds
        );
        (rounds > 2 * self.size)
            .then(|| self.with_advice_on_a_queue(HintKind::SlowLoop, &text, &line))
    }

    /// The busiest loop that goes over much of the input in each round. One further out may have too few rounds to last.
    fn loop_around_a_pass(&self) -> Option<usize> {
        let loops = self.report.counts.iter().filter(|it| it.1 > 0);
        let loops =
            loops.filter(|it| self.code.marks.get(it.0).is_some_and(|it| it.kind == Kind::Loop));
        let &(inner, most) = loops.clone().max_by_key(|it| it.1)?;
        let repeats_it = |&&(mark, rounds): &&(usize, u64)| {
            self.holds(mark, inner) && most / rounds >= ROUNDS_OF_A_STEP.max(self.size / 4)
        };
        loops.filter(repeats_it).max_by_key(|it| it.1).map(|it| it.0)
    }

    /// Whether an `inner` mark is written in the body of an `outer` one.
    fn holds(&self, outer: usize, inner: usize) -> bool {
        let body = self.code.indented_under(self.code.marks[outer].tokens.start);
        self.code.marks.get(inner).is_some_and(|it| body.contains(&it.tokens.start))
    }

    /// The hint on the lasting loop, which starts on this `line`.
    fn with_advice_on_a_queue(&self, kind: HintKind, text: &str, line: &SourceLine) -> Hint {
        let advice = Phrase(
            "The usual cause is that a cell enters the queue many times. In a search, that happens if it counts as \
             visited too late or never, if it enters again with no better value, or if a heap gives the worst value first.",
        );
        let takes = |mark: usize| {
            self.code.has(&self.code.indented_under(self.code.marks[mark].tokens.start), TAKING)
        };
        let hint = Hint::at(kind, text, line);
        if self.report.lasting_loop.is_some_and(takes) { hint.and(advice) } else { hint }
    }

    /// The line and the rounds of the search or the pass that an `outer` loop repeats.
    fn busiest_inside(&self, outer: usize) -> Option<(SourceLine, u64)> {
        // Nearly all rounds are inside a lasting loop, also those of the functions that it calls.
        let is_inside = |mark| self.report.lasting_loop.is_some() || self.holds(outer, mark);
        let others = self.report.counts.iter().filter(|it| it.0 != outer && is_inside(it.0));
        let others = Vec::from_iter(others.filter_map(|it| Some((self.line_of(it.0)?, it.1))));
        let most = others.iter().map(|it| it.1).max()?;
        others.into_iter().filter(|it| it.1 >= most / MAX_NEIGHBOURS).min_by_key(|it| it.1)
    }
}
