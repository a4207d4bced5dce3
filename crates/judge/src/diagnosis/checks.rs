//! Running a failing input on a build with checks, which can point at a line.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use crate::language::Language;
use crate::probe::{Orders, Probed, failed_read};
use crate::{
    Build, Ending, Examiner, Flavour, Hint, HintKind, Limits, Outcome, Phrase, Problem, ProgramId,
    Request, Runs, Trial, tr,
};

/// The least time that a program without an end gets, to show where it is stuck.
const TIME_TO_GET_STUCK: Duration = Duration::from_secs(1);

/// A slow program gets no more than this, where the run is made only to see where its time goes.
const TIME_TO_BE_WATCHED: Duration = Duration::from_secs(5);

/// A program that misreads its input still gets a few different answers right, such as 0 and 1.
const MAX_LUCKY_ANSWERS: usize = 3;

/// What a build with checks has shown.
#[derive(Default)]
pub(super) struct Checks {
    /// A fault that is one, whatever else is wrong.
    pub(super) finding: Option<Hint>,
    /// Where a program that had to be stopped was working.
    pub(super) busy_place: Option<Hint>,
    pub(super) has_filled_the_stack: bool,
}

/// Checks each failure in C and C++, and in other languages one that does not end in time.
pub(super) async fn run_with_checks<P: Problem>(
    examiner: &Examiner<'_, P>,
    trial: &Trial,
) -> Checks {
    let (runs, is_stopped) = (&examiner.runs, trial.verdict().is_a_limit());
    let may_hang = is_stopped && trial.size <= crate::SMALL && !trial.is_demanding;
    let is_slow =
        !may_hang && matches!(trial.outcome.ending, Ending::OutOfTime | Ending::OutOfMemory);
    let is_native = trial.outcome.language.is_some_and(Language::is_c_or_cpp);
    let probed = runs.0.borrow().probed.clone();
    let Some(probed) =
        probed.filter(|_| (is_native || may_hang || is_slow) && !runs.is_withheld(&trial.input))
    else {
        return Checks::default();
    };
    // Windows has no sanitizers, and a source may be such that the probes do not fit in.
    let with_probes = [Flavour::Checked, Flavour::Quick { traps: false }]
        .map(|it| probed.build(ProgramId::JUDGED, it));
    let builds = with_probes.into_iter().chain([Build::new(None, Flavour::Checked)]).collect();
    let Some(program) = runs.variant(Flavour::Checked, builds).await else {
        return Checks::default();
    };
    let limits = match is_stopped {
        true if may_hang => {
            examiner.limits.shortened(TIME_TO_GET_STUCK.max(4 * examiner.short_limits().time))
        }
        true if is_native => examiner.limits,
        true => examiner.limits.shortened(TIME_TO_BE_WATCHED),
        false => examiner.limits.for_checks(),
    };
    let bench =
        Bench { runs, probed, program, trial, limits: Limits { idle_time: limits.time, ..limits } };

    let mut clean = bench.run(Orders { is_sampled: is_slow, ..Orders::default() }).await;
    // Python's sampler reads the stack while it changes, and can crash on that.
    if is_slow && trial.outcome.language == Some(Language::Python) && clean.crash_kind().is_some() {
        clean = bench.run(Orders::default()).await;
    }
    // With checks a program needs far more stack and memory, so running out of those is no finding.
    let is_a_resource = clean.stack_overflow || clean.ending == Ending::OutOfMemory;
    let of_the_sanitizer = finding(&clean, Some(&bench.probed)).filter(|_| !is_a_resource);
    // Any other fault may follow from a value that was not read.
    let finding = match (bench.misread(&clean, examiner).await, of_the_sanitizer) {
        (misread @ Some(_), _) => misread,
        (_, Some(finding)) => Some(bench.put_in_proportion(finding, examiner).await),
        _ if clean.ending == Ending::Exited || may_hang => bench.unset_variable(&clean).await,
        _ => None,
    };
    let has_filled_the_stack = may_hang && clean.stack_overflow;
    let is_stuck = (may_hang || is_slow)
        && !has_filled_the_stack
        && clean.crash_kind().is_none()
        && clean.ending != Ending::Exited;
    let busy_place = match is_stuck && finding.is_none() {
        true if is_slow && is_native => bench.busy_place_at_full_speed().await,
        true => bench.busy_place(&clean, may_hang).await,
        false => None,
    };
    Checks { finding, busy_place, has_filled_the_stack }
}

/// What a sanitizer has found in a run, whose program may have been `probed`.
pub(super) fn finding(outcome: &Outcome, probed: Option<&Probed>) -> Option<Hint> {
    let finding = outcome.sanitizer.as_ref()?;
    let what = finding.what.trim_end_matches('.');
    let line = finding
        .line
        .clone()
        .and_then(|line| probed.map_or(Some(line.clone()), |it| it.listing.line(line.number)));
    Some(match line {
        Some(line) => {
            let text = tr!(
                "The sanitizer found: {what}. It is in {file}, line {line}:",
                what,
                file = line.file,
                line = line.number
            );
            Hint::at(HintKind::Sanitizer, &text, &line)
        }
        None => Hint::new(HintKind::Sanitizer, tr!("The sanitizer found: {what}.", what)),
    })
}

/// A program with probes, and an input to run it on.
pub(super) struct Bench<'a> {
    runs: &'a Runs,
    pub(super) probed: Rc<Probed>,
    program: ProgramId,
    pub(super) trial: &'a Trial,
    limits: Limits,
}

impl Bench<'_> {
    pub(super) async fn run(&self, orders: Orders) -> Outcome {
        let files = orders.files();
        self.runs
            .run(Request { files, ..Request::of(self.program, &self.trial.input, self.limits) })
            .await
    }

    /// With the sanitizers a program is so much slower that it may be stopped before its slow part.
    async fn busy_place_at_full_speed(self) -> Option<Hint> {
        let build = self.probed.build(ProgramId::JUDGED, Flavour::Usual);
        let bench = Self { program: self.runs.variant(Flavour::Usual, vec![build]).await?, ..self };
        let watched =
            Some(bench.run(Orders::default()).await).filter(|it| it.crash_kind().is_none())?;
        bench.busy_place(&watched, false).await
    }

    /// The run on a small input that the program passes, and not by printing what it prints when it fails.
    async fn run_a_passed_input<P: Problem>(&self, examiner: &Examiner<'_, P>) -> Option<Outcome> {
        let mut trials = examiner.history.iter().rev().map(|it| &it.trial);
        let trial = trials.find(|it| {
            it.has_passed() && it.is_small() && it.outcome.stdout != self.trial.outcome.stdout
        })?;
        Some(Bench { trial, probed: self.probed.clone(), ..*self }.run(Orders::default()).await)
    }

    /// The read that has failed in the `clean` run, unless the program expects that or survives it.
    async fn misread<P: Problem>(
        &self,
        clean: &Outcome,
        examiner: &Examiner<'_, P>,
    ) -> Option<Hint> {
        let mark = self
            .probed
            .unexpected_failed_read(clean)
            .filter(|_| !self.trial.outcome.left_input_unread)?;
        let passed = examiner.history.iter().map(|it| &it.trial).filter(|it| it.has_passed());
        let right_answers = HashSet::<_>::from_iter(passed.map(|it| &it.expected)).len();
        let is_survived = right_answers > MAX_LUCKY_ANSWERS
            && self
                .run_a_passed_input(examiner)
                .await
                .is_some_and(|it| failed_read(&it) == Some(mark));
        if is_survived {
            return None;
        }
        let (line, _) = self.probed.place(mark)?;
        let text = tr!(
            "A read gets no value: the input has ended, or what comes next does not fit the variable's type. The \
             usual cause is a row of digits or letters that is read as numbers. The read is on line {line}:",
            line = line.number
        );
        Some(Hint::at(HintKind::FailedRead, &text, &line))
    }

    /// A fault that is there on an input that the program passes need not be why it fails.
    async fn put_in_proportion<P: Problem>(&self, found: Hint, examiner: &Examiner<'_, P>) -> Hint {
        let Some(passed) = self.run_a_passed_input(examiner).await else { return found };
        let again = finding(&passed, Some(&self.probed));
        let is_there_too = found.line.is_some() && again.is_some_and(|it| it.line == found.line);
        let caveat = Phrase(
            "That also happens on an input that it passes, so it may have another mistake too.",
        );
        if is_there_too { found.and(caveat) } else { found }
    }

    /// A variable whose first contents change the result of the `clean` run, in which they were zeros.
    async fn unset_variable(&self, clean: &Outcome) -> Option<Hint> {
        // A minimum hides a large number, and a maximum a negative one.
        match self.variable_spoilt_by(0x55, clean).await {
            None => self.variable_spoilt_by(0xFE, clean).await,
            found => found,
        }
    }

    async fn variable_spoilt_by(&self, byte: u8, clean: &Outcome) -> Option<Hint> {
        let is_the_same = async |spoilt| {
            let outcome = self.run(Orders { spoilt, byte, ..Orders::default() }).await;
            let has_ended = [&outcome, clean].map(|it| it.ending == Ending::Exited);
            has_ended == [false; 2] || (has_ended == [true; 2] && outcome.stdout == clean.stdout)
        };
        let mut suspects = &self.probed.unset()[..];
        // A program that draws lots differs from itself.
        if is_the_same(suspects.last()? + 1).await || !is_the_same(0).await {
            return None;
        }
        while let (earlier @ [.., last], later) = suspects.split_at(suspects.len() / 2) {
            suspects = if is_the_same(last + 1).await { later } else { earlier };
        }
        let (line, name) = self.probed.place(suspects[0])?;
        let text = tr!(
            "The program reads `{name}` before it has a value: the result changes with what was in that \
             memory. A local variable or array does not start at 0. It is declared on line {line}:",
            name,
            line = line.number
        );
        let hint = Hint::at(HintKind::UnsetVariable, &text, &line);
        let zeros_fail =
            clean.ending == Ending::Exited && clean.stdout == self.trial.outcome.stdout;
        let caveat = Phrase(
            "Starting at 0, it prints the same. So it needs another first value, or the program has a further mistake.",
        );
        Some(if zeros_fail { hint.and(caveat) } else { hint })
    }
}
