//! What the offline judge tells the user, as text and as JSON.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Results, Row, SmallestFailure};
use crate::explain::json::line;
use crate::judge::{Hint, HintKind, MEGABYTE, Report, Verdict, megabytes, seconds};
use crate::words::{count, escaped, escaped_lines};

/// One program, and how it did.
#[derive(Debug)]
pub struct Entry {
    /// The program's file, or its command.
    pub program: String,
    /// Its results, or the compiler's messages if it could not be built.
    pub results: Result<Results, String>,
}

/// Programs rely on these fields: more may be added, but none may change.
#[derive(Serialize)]
struct Object<'a> {
    program: &'a str,
    verdict: Verdict,
    tests: Vec<TestObject<'a>>,
    hints: Vec<&'a Hint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compiler_messages: Option<&'a str>,
}

#[derive(Serialize)]
struct TestObject<'a> {
    name: &'a str,
    verdict: Verdict,
    cpu_seconds: f64,
    memory_bytes: u64,
}

impl Entry {
    /// The verdict on the test with the smallest failure, if there is one.
    pub fn verdict(&self) -> Verdict {
        let Ok(results) = &self.results else { return Verdict::CompileError };
        let failed = results.smallest_failure.as_ref();
        failed.map_or(Verdict::Accepted, |failed| results.rows[failed.test].verdict)
    }

    fn rows(&self) -> &[Row] {
        self.results.as_ref().map_or(&[], |results| &results.rows)
    }

    fn smallest_failure(&self) -> Option<&SmallestFailure> {
        self.results.as_ref().ok()?.smallest_failure.as_ref()
    }

    fn hints(&self) -> impl Iterator<Item = &Hint> {
        let causes = self.smallest_failure().into_iter().flat_map(|found| &found.failure.hints);
        causes.chain(self.results.iter().flat_map(|results| &results.notes))
    }

    fn passed(&self) -> usize {
        self.rows().iter().filter(|row| row.verdict == Verdict::Accepted).count()
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        let tests = self.rows().iter().map(|row| TestObject {
            name: &row.name,
            verdict: row.verdict,
            cpu_seconds: row.cpu_time.as_secs_f64(),
            memory_bytes: row.memory,
        });
        let object = Object {
            program: &self.program,
            verdict: self.verdict(),
            tests: tests.collect(),
            hints: self.hints().collect(),
            compiler_messages: self.results.as_ref().err().map(String::as_str),
        };
        line(&object) + "\n"
    }

    /// The full report on this program: each test, and then the smallest failure.
    pub fn text(&self, report: Report) -> String {
        let results = match &self.results {
            Ok(results) => results,
            Err(messages) => {
                let headline = report.painted(Verdict::CompileError, "Compile error");
                return format!(
                    "{headline} in {}.\n\n{}",
                    escaped(&self.program),
                    escaped_lines(messages)
                );
            }
        };
        let Results { limits, rows, smallest_failure, notes } = results;
        let cells = |row: &Row| {
            let time = format!("{:.2} s", row.cpu_time.as_secs_f64());
            Line {
                verdict: row.verdict,
                cells: vec![
                    escaped(&row.name),
                    row.verdict.in_words().into(),
                    time,
                    megabytes(row.memory),
                ],
            }
        };
        let mut text =
            columns(report, &["Test", "Verdict", "Time", "Memory"], rows.iter().map(cells));
        let memory =
            limits.memory.map_or(String::new(), |limit| format!(" and {} MB", limit / MEGABYTE));
        let score = format!("Passed {} of {}", self.passed(), count(rows.len(), "test"));
        let score = report.painted(self.verdict(), &score);
        text += &format!("\n{score}, with a limit of {}{memory}.\n", seconds(limits.time));
        text += &report.hints(notes);
        if let Some(SmallestFailure { test, cases_in_test, failure }) = smallest_failure {
            let part = match failure.trial.cases {
                cases if cases == *cases_in_test => String::new(),
                cases => format!(", cut down to {cases} of its {cases_in_test} cases"),
            };
            let (verdict, name) =
                (report.headline(&failure.trial, *limits), escaped(&rows[*test].name));
            text += &format!("\n{verdict} on {name}{part}.\n{}", report.details(failure, *limits));
        }
        text
    }
}

/// One table for several programs, and under it the likely causes.
pub fn table(entries: &[Entry], report: Report) -> String {
    let line = |entry: &Entry| {
        let (rows, verdict) = (entry.rows(), entry.verdict());
        let mut cells = vec![escaped(&entry.program), verdict.in_words().into()];
        if let (Some(time), Some(memory)) =
            (rows.iter().map(|row| row.cpu_time).max(), rows.iter().map(|row| row.memory).max())
        {
            cells.push(format!("{:.2} s", time.as_secs_f64()));
            cells.extend([megabytes(memory), format!("{}/{}", entry.passed(), rows.len())]);
            cells.extend(entry.smallest_failure().map(|found| escaped(&rows[found.test].name)));
        }
        Line { verdict, cells }
    };
    let headings = ["Program", "Verdict", "Time", "Memory", "Passed", "Smallest failure"];
    let mut text = columns(report, &headings, entries.iter().map(line));
    for entry in entries {
        let first_error = entry.results.as_ref().err().and_then(|messages| {
            messages.lines().find(|line| line.to_lowercase().contains("error"))
        });
        let causes = entry.hints().filter(|hint| hint.kind != HintKind::OverJudgeTime);
        for remark in causes.map(|hint| hint.text.as_str()).chain(first_error) {
            text += &format!("\n{}", report.paragraph(&format!("{}: {remark}", entry.program)));
        }
    }
    text
}

struct Line {
    verdict: Verdict,
    cells: Vec<String>,
}

/// A table whose second column is a verdict. The three after it are figures, and line up on the right.
fn columns(report: Report, headings: &[&str], lines: impl Iterator<Item = Line>) -> String {
    let lines: Vec<Line> = lines.collect();
    let width = |column: usize| {
        let cells = lines.iter().filter_map(|line| line.cells.get(column));
        cells.map(|cell| cell.width()).fold(headings[column].len(), usize::max)
    };
    let row = |cells: Vec<&str>, verdict: Option<Verdict>| {
        let padded = cells.into_iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(width(column) - cell.width());
            match (column, verdict) {
                (1, Some(verdict)) => report.painted(verdict, cell) + &padding,
                (2..=4, _) => padding + cell,
                _ => format!("{cell}{padding}"),
            }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    let body = lines
        .iter()
        .map(|line| row(line.cells.iter().map(String::as_str).collect(), Some(line.verdict)));
    row(headings.to_vec(), None) + &body.collect::<String>()
}
