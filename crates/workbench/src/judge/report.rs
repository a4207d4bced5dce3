//! Putting a failure into words.

use std::time::Duration;

use anstyle::{AnsiColor, Style};

use super::{Ending, Hint, HintKind, Limits, MEGABYTE, Repeats, Trial, Verdict};
use crate::explain::{Content, Page};
use crate::words::{count, escaped_lines};
use crate::{AnyPuzzle, Event, Input, Palette};

/// The most lines shown of an input, and of an output.
const INPUT_LINES: usize = 40;
const OUTPUT_LINES: usize = 10;

/// The most columns shown of an output. The end of a long message often matters.
const OUTPUT_WIDTH: usize = 300;

/// A failure, with all that is known of it.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The input, and a run that failed on it.
    pub trial: Trial,
    /// How further runs on it went.
    pub repeats: Repeats,
    /// What kind of input it is or came from, in words.
    pub kind_of_input: Option<&'static str>,
    /// The answers that the program finished, on this input and others.
    pub answers: Answers,
    /// Likely causes.
    pub hints: Vec<Hint>,
}

/// What is known of a program's finished answers, from best to worst news.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answers {
    /// There are none.
    None,
    /// All are right.
    AllRight,
    /// Some are wrong.
    SomeWrong,
}

impl Failure {
    /// A failure with the hints that follow from its facts alone.
    pub(crate) fn new(
        trial: Trial,
        repeats: Repeats,
        kind_of_input: Option<&'static str>,
        others: Answers,
    ) -> Self {
        // The last word may be cut off.
        let finished = trial.printed_words().count().saturating_sub(1);
        let answers = others.max(match finished {
            _ if !trial.verdict().is_a_limit() || trial.right_at_the_start() < finished => {
                Answers::SomeWrong
            }
            0 => Answers::None,
            _ => Answers::AllRight,
        });
        let mut hints = Vec::new();
        let Repeats { failed, runs } = repeats;
        if failed < runs {
            let text = format!(
                "This failure does not repeat reliably: run {runs} more times, the same input passed \
                 {}. Look for uninitialised memory, reads out of bounds, or chance.",
                count(runs - failed, "time")
            );
            hints.push(Hint::new(HintKind::Unsteady, text));
        }
        let is_large = !trial.is_small();
        if trial.outcome.ending == Ending::OutOfTime && answers == Answers::AllRight && is_large {
            let text = "The program seems to be right, but too slow on large inputs.";
            hints.push(Hint::new(HintKind::OnlySlow, text));
        }
        Self { trial, repeats, kind_of_input, answers, hints }
    }
}

/// `time` in seconds, without needless zeros.
pub(crate) fn seconds(time: Duration) -> String {
    format!("{} s", time.as_secs_f64())
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}

/// Puts results into words.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    /// The puzzle.
    pub puzzle: &'static dyn AnyPuzzle,
    /// The columns that text may take up.
    pub width: usize,
    /// Whether it may be in colour.
    pub palette: Palette,
}

impl Report {
    /// The verdict on a failed `trial`, to start a sentence.
    pub fn headline(&self, trial: &Trial, limits: Limits) -> String {
        let words = match &trial.outcome.ending {
            Ending::Exited | Ending::Excused => "Wrong answer".into(),
            Ending::Crashed { how, .. } => format!("Crash ({how})"),
            Ending::OutOfTime | Ending::Idle => {
                format!("Time-out (no end within {})", seconds(limits.time))
            }
            Ending::OutOfMemory => "Out of memory".into(),
            Ending::TooMuchOutput => "Endless output".into(),
        };
        self.painted(trial.verdict(), &words)
    }

    pub(crate) fn painted(&self, verdict: Verdict, text: &str) -> String {
        let colour = if verdict == Verdict::Accepted { AnsiColor::Green } else { AnsiColor::Red };
        self.palette.paint(colour.on_default().bold(), text)
    }

    /// Each hint as a paragraph, after a blank line.
    pub(crate) fn hints(&self, hints: &[Hint]) -> String {
        hints.iter().map(|hint| format!("\n{}", self.paragraph(&hint.text))).collect()
    }

    /// All that follows the headline.
    pub(crate) fn details(&self, failure: &Failure, limits: Limits) -> String {
        let Failure { trial, hints, .. } = failure;
        let mut text = self.hints(hints) + "\n";
        if matches!(trial.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
            return text + &self.figures(failure, limits);
        }
        text += &self.block("Input", &trial.input, INPUT_LINES, self.width);
        text += &self.block("Right answer", trial.expected.as_bytes(), OUTPUT_LINES, OUTPUT_WIDTH);
        text += &self.block("Your answer", &trial.outcome.stdout, OUTPUT_LINES, OUTPUT_WIDTH);
        let wrong_case = trial.first_wrong_case();
        if trial.cases > 1 && trial.verdict() == Verdict::WrongAnswer {
            text += &format!("They first differ at case {}.\n", wrong_case + 1);
        }
        let stderr = trial.telling_errors();
        if !stderr.is_empty() {
            text += &self.block("Your standard error", stderr.as_bytes(), usize::MAX, OUTPUT_WIDTH);
        }

        let mut page = Page::new(self.width, self.palette);
        let mut cases = self.puzzle.read(Input::new("", &trial.input[..], false));
        if let Some(Event::Case(case)) = cases.nth(wrong_case) {
            case.text(Content::Answer, &mut page);
        }
        text + "\n" + &page.finish()
    }

    /// The short report on a run that used too much time or memory.
    fn figures(&self, failure: &Failure, limits: Limits) -> String {
        let Failure { trial, kind_of_input, .. } = failure;
        let (time, memory) =
            (trial.outcome.cpu_time.as_secs_f64(), megabytes(trial.outcome.memory));
        let memory_limit = limits.memory.map(|limit| format!(" and {} MB", limit / MEGABYTE));
        let mut text = self.paragraph(&format!(
            "It used {time:.2} s of processor time and {memory} of memory. The limit is {}{}.",
            seconds(limits.time),
            memory_limit.unwrap_or_default()
        ));
        match trial.outcome.ending {
            Ending::Idle => {
                let idle_time = seconds(limits.idle_time);
                text += &format!("It was stopped after it had slept or waited for {idle_time}.\n");
            }
            Ending::OutOfMemory if limits.memory.is_none() => {
                text += "It asked for more memory than this machine can spare.\n";
            }
            _ => {}
        }
        text += match failure.answers {
            Answers::None => "It has finished no answer.\n",
            Answers::AllRight => "Every answer that it finished was right.\n",
            Answers::SomeWrong => "Not every answer that it finished was right.\n",
        };
        if let Some(advice) = trial.advice_on_a_hang() {
            text += &format!("{advice}\n\n");
            text += &self.block("Input", &trial.input, INPUT_LINES, self.width);
            return text
                + &self.block(
                    "Right answer",
                    trial.expected.as_bytes(),
                    OUTPUT_LINES,
                    OUTPUT_WIDTH,
                );
        }
        let kind = kind_of_input.map_or(String::new(), |kind| format!(": {kind}"));
        let (cases, cells) = (count(trial.cases, "case"), count(trial.cells, "cell"));
        text += &self.paragraph(&format!("The input has {cases}, with {cells} in all{kind}."));
        text + "The judge's own tests may be easier, so the program may still pass there.\n"
    }

    /// Up to `max_lines` lines of `bytes` under a heading, or one short line beside it.
    pub(crate) fn block(
        &self,
        heading: &str,
        bytes: &[u8],
        max_lines: usize,
        width: usize,
    ) -> String {
        let heading = self.palette.paint(Style::new().bold(), format!("{heading}:"));
        let room = width.max(20) - 5;
        let shown = |line: &str| match line.trim_end() {
            line if line.chars().count() > room => {
                line.chars().take(room).chain("...".chars()).collect()
            }
            line => line.to_owned(),
        };
        match &escaped_lines(&String::from_utf8_lossy(bytes)).lines().collect::<Vec<_>>()[..] {
            [] => format!("{heading} (nothing)\n"),
            [line] if line.len() < 30 => format!("{heading} {}\n", shown(line)),
            lines => {
                let kept = if lines.len() > max_lines { max_lines / 2 } else { lines.len() };
                let more = (kept < lines.len())
                    .then(|| format!("... and {} more lines", lines.len() - kept));
                let lines = lines[..kept].iter().map(|line| shown(line)).chain(more);
                lines.fold(heading, |text, line| text + "\n  " + &line) + "\n"
            }
        }
    }

    /// `text` broken into lines that fit.
    pub(crate) fn paragraph(&self, text: &str) -> String {
        let options = textwrap::Options::new(self.width.clamp(20, 100)).break_words(false);
        textwrap::fill(&escaped_lines(text), options)
    }
}
