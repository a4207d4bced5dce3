//! What a stress test tells the user.

use anstyle::{AnsiColor, Style};

use super::{Counterexample, Ending, Failure, Origin, Repeats, Settings, Slowest, Tally};
use crate::explain::Page;
use crate::words::{count, escaped, listed};
use crate::{AnyPuzzle, Event, Input, Palette};

/// The most lines shown of an input.
const INPUT_LINES: usize = 40;

/// The most lines shown of an output, and the most columns. The end of a long message often matters.
const OUTPUT: (usize, usize) = (10, 300);

/// Puts a finding into words.
#[derive(Debug)]
pub struct Report {
    /// The puzzle.
    pub puzzle: &'static dyn AnyPuzzle,
    /// How the test was run.
    pub settings: Settings,
    /// The columns that text may take up.
    pub width: usize,
    /// Whether it may be in colour.
    pub palette: Palette,
}

impl Report {
    /// The report when no input failed.
    pub fn of_passes(&self, tally: &Tally) -> String {
        let inputs: usize = tally.families.iter().map(|(_, tried)| tried).sum();
        let kinds = listed(tally.families.iter().map(|(name, tried)| format!("{tried}~{name}")));
        let mut text = self.palette.paint(
            AnsiColor::Green.on_default().bold(),
            format!("No failure in {}.", count(inputs, "input")),
        );
        text += &format!(
            " That does not prove the program right.\n\n{}\n",
            self.wrapped(&format!("By family: {kinds}."))
        );
        if let Some(Slowest { time, family, cells }) = tally.slowest {
            let (time, limit) = (time.as_secs_f64(), self.settings.time_limit.as_secs_f64());
            text += &format!(
                "The slowest took {time:.3} s of the {limit} s allowed: family {family}, {}.\n",
                count(cells, "cell")
            );
        }
        if tally.unrepeated_time_outs > 0 {
            let runs = count(tally.unrepeated_time_outs, "run");
            text += &format!(
                "{runs} timed out, but that did not repeat when the input was run again alone.\n"
            );
        }
        text
    }

    /// The report on a failing input.
    pub fn of_counterexample(&self, found: &Counterexample) -> String {
        let Counterexample {
            trial,
            failure,
            repeats: Repeats { failed, runs },
            origin: Origin { number, family, cells: first_cells },
        } = found;
        let verdict = match (failure, &trial.outcome.ending) {
            (_, Ending::Crashed(how)) => format!("Crash ({how})"),
            (Failure::TimeOut, _) => {
                format!("Time-out (no end within {} s)", self.settings.time_limit.as_secs_f64())
            }
            (Failure::EndlessOutput, _) => "Endless output".into(),
            _ => "Wrong answer".into(),
        };
        let shrunk = if *first_cells > trial.cells {
            format!(", shrunk from {first_cells}")
        } else {
            String::new()
        };
        let verdict = self.palette.paint(AnsiColor::Red.on_default().bold(), verdict);
        let mut text = format!(
            "{verdict} on {}{shrunk} (try {number}, family {family}).\n",
            count(trial.cells, "cell")
        );
        if failed < runs {
            text += &self.wrapped(&format!(
                "This failure does not repeat reliably: the same input failed in {failed} of {runs} more runs. \
                 Look for uninitialised memory, reads out of bounds, or chance.\n"
            ));
        }

        if *failure == Failure::Crash && *number == 1 && trial.outcome.stdout.is_empty() {
            text += "It crashed on the very first input: check that the command runs by itself.\n";
        }

        text += &format!("\n{}", self.block("Input", &trial.input, (INPUT_LINES, self.width)));
        let wrong_case = trial.first_wrong_word().unwrap_or(usize::MAX).min(trial.cases - 1);
        text += &self.block("Right answer", trial.expected.as_bytes(), OUTPUT);
        text += &self.block("Your answer", &trial.outcome.stdout, OUTPUT);
        if trial.cases > 1 && *failure == Failure::WrongAnswer {
            text += &format!("They first differ at case {}.\n", wrong_case + 1);
        }
        let stderr = String::from_utf8_lossy(&trial.outcome.stderr);
        let lines: Vec<&str> = stderr.lines().collect();
        if !lines.is_empty() {
            let last = lines[lines.len().saturating_sub(OUTPUT.0)..].join("\n");
            text += &self.block("The last of your standard error", last.as_bytes(), OUTPUT);
        }

        let mut page = Page::new(self.width, self.palette);
        let mut cases = self.puzzle.read(Input::new("", &trial.input[..], false));
        if let Some(Event::Case(case)) = cases.nth(wrong_case) {
            case.text(&mut page);
        }
        text + "\n" + &page.finish()
    }

    /// Up to `most` lines of `bytes` under a heading, or one short line beside it.
    fn block(&self, heading: &str, bytes: &[u8], (most, width): (usize, usize)) -> String {
        let (heading, text) = (
            self.palette.paint(Style::new().bold(), format!("{heading}:")),
            String::from_utf8_lossy(bytes),
        );
        let room = width.max(20) - 5;
        let shown = |line: &str| match escaped(line.trim_end()) {
            line if line.chars().count() > room => {
                line.chars().take(room).chain("...".chars()).collect()
            }
            line => line,
        };
        match &text.trim_end().lines().collect::<Vec<_>>()[..] {
            [] => format!("{heading} (nothing)\n"),
            [line] if line.len() < 30 => format!("{heading} {}\n", shown(line)),
            lines => {
                let kept = if lines.len() > most { most / 2 } else { lines.len() };
                let more = (kept < lines.len())
                    .then(|| format!("... and {} more lines", lines.len() - kept));
                lines[..kept]
                    .iter()
                    .map(|line| shown(line))
                    .chain(more)
                    .fold(heading, |text, line| text + "\n  " + &line)
                    + "\n"
            }
        }
    }

    /// `text` broken into lines, but never at a `~`, which stands for a space.
    fn wrapped(&self, text: &str) -> String {
        textwrap::fill(text, self.width.clamp(20, 100)).replace('~', " ")
    }
}
