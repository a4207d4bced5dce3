//! The draft of a `problem.toml`, from samples.

use gridsolve_judge::Diagnostic;
use toml::Value;

use super::file::VERSION;
use super::guess::{Guess, guess};
use super::range::{Bound, Ranges};
use super::{Cases, DEFAULT_LIMITS, Description, Line, ProblemFile, Side, Spelling};

/// The draft of a `problem.toml`.
#[derive(Debug)]
pub struct Template {
    /// The file.
    pub text: String,
    /// What could only be guessed, a sentence each. The file has them as comments.
    pub guesses: Vec<String>,
}

fn quoted(text: impl Into<String>) -> Value {
    Value::String(text.into())
}

impl Template {
    /// Drafts the file of the problem `name` from the text of its `samples`.
    ///
    /// # Errors
    ///
    /// If they have no layout in common that can be described.
    pub fn new(name: &str, reference: &str, samples: &[String]) -> Result<Self, Diagnostic> {
        let tidy = |sample: &String| {
            let lines = sample
                .split(['\r', '\n'])
                .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
            lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
        };
        let has_blank_line = |sample: &String| sample.trim().lines().any(|it| it.trim().is_empty());
        let has_blank_lines = samples.iter().any(has_blank_line);
        let samples: Vec<String> = samples.iter().map(tidy).collect();
        let guess = guess(&samples.iter().map(String::as_str).collect::<Vec<_>>());
        let Guess { description, are_sides_in_doubt, are_lines_in_doubt } = guess.filter(|it| it.description.is_complete()).ok_or_else(|| {
            Diagnostic::error("found no board that all the samples have in the same place")
                .hint("a case must be lines of numbers around one board, whose sides are among those numbers")
                .hint("give the inputs alone, with no title or answer, and one with at least 2 rows and 2 columns")
        })?;
        let mut draft = Self { text: String::new(), guesses: Vec::new() };
        draft.text += &format!(
            "version = {VERSION}\n\n\
             # Drafted from the samples. `grade` and `export` refuse it until you delete the next line. First\n\
             # compare each GUESS with the statement: the limits, both ends of each bound, the cells, and any\n\
             # promise such as \"there is a way\", which needs a validator.\n\
             draft = true\n\n"
        );
        draft.text += &format!("name = {}\nreference = {}\n", quoted(name), quoted(reference));
        draft.guess(&format!(
            "The limits are {} s and {} MB.",
            DEFAULT_LIMITS.time.as_secs(),
            DEFAULT_LIMITS.megabytes
        ));
        draft.text += &format!(
            "time_limit = {}\nmemory_limit = {}\n",
            DEFAULT_LIMITS.time.as_secs(),
            DEFAULT_LIMITS.megabytes
        );
        draft.guess("The statement promises nothing more. If it does, name a validator.");
        draft.text += "# That is a program which reads an input, and exits with 0 if it is legal.\n\
                       # validator = \"check.py\"\n";
        draft.add_input(&description);
        if are_lines_in_doubt {
            draft.guess("The samples also fit another layout. Compare `lines` and `cases` with the statement.");
        }
        if has_blank_lines {
            draft.guess("The blank lines of the samples do not matter. If they do, add \"\" to `lines` for each.");
        }
        draft.add_board(&description, are_sides_in_doubt);
        ProblemFile::parse("the draft", &draft.text)?;
        Ok(draft)
    }

    fn guess(&mut self, sentence: &str) {
        self.text += &format!("# GUESS: {sentence}\n");
        self.guesses.push(sentence.into());
    }

    fn add_input(&mut self, description: &Description) {
        let line = |line: &Line| match line {
            Line::Numbers(indices) => quoted(
                indices
                    .iter()
                    .map(|&it| &*description.numbers[it].name)
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            Line::Board => quoted("board"),
        };
        let lines = Value::Array(description.lines.iter().map(line).collect());
        self.text += &format!(
            "\n[input]\n# The lines of one case. You may rename the numbers.\nlines = {lines}\n"
        );
        if let Some(Cases { count, end }) = &description.cases {
            self.guess("There are at most as many cases as in the samples.");
            self.text += &format!("cases = \"1..{}\"\n", count.end());
            self.text.extend(end.iter().map(|end| format!("end = {}\n", quoted(end))));
        }
        if !description.numbers.is_empty() {
            self.text += "\n[numbers]\n";
            self.guess(
                "The bounds go from 1, or lower, to the largest in the samples. Correct both ends.",
            );
        }
        for number in &description.numbers {
            self.text += &format!("{} = {}\n", number.name, description.written(&number.range));
        }
    }

    fn add_board(&mut self, description: &Description, are_sides_in_doubt: bool) {
        let board = &description.board;
        self.text += "\n[board]\n";
        if are_sides_in_doubt {
            self.guess(
                "The samples do not show which side comes first. One that is not square would.",
            );
        }
        for (key, side) in [("rows", board.rows), ("cols", board.cols)] {
            self.text += &match side {
                Side::Fixed(length) => format!("{key} = {length}\n"),
                Side::Number(index) => {
                    format!("{key} = {}\n", quoted(&description.numbers[index].name))
                }
            };
        }
        self.guess("The board has only the cells that the samples have.");
        let show = |cell| quoted(board.spelling.show(cell));
        let characters = board.cells.values(&[]).filter(|_| board.spelling != Spelling::Numbers);
        self.text += &match characters {
            Some(cells) => format!(
                "cells = {}\n",
                quoted(cells.iter().map(|it| board.spelling.show(it)).collect::<String>())
            ),
            None => format!("values = {}\n", description.written(&board.cells)),
        };
        if board.spelling == Spelling::SpacedCharacters {
            self.text += "spaced = true\n";
        }
        if !board.counts.is_empty() {
            self.guess("A cell that occurs once in every sample always does.");
            let counts: Vec<_> = board
                .counts
                .iter()
                .map(|&(cell, _)| format!("{} = 1", Value::String(board.spelling.show(cell))))
                .collect();
            self.text += &format!("count = {{ {} }}\n", counts.join(", "));
        }
        if !board.fixed.is_empty() {
            self.guess("A corner or border that is the same in every sample always is.");
            self.text.extend(
                board
                    .fixed
                    .iter()
                    .map(|&(region, cell)| format!("{} = {}\n", region.key(), show(cell))),
            );
        }
    }
}

impl Description {
    fn written(&self, ranges: &Ranges) -> Value {
        let range = |[low, high]: &[Bound; 2]| format!("{}..{}", self.bound(low), self.bound(high));
        quoted(ranges.0.iter().map(range).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn bound(&self, bound: &Bound) -> String {
        match bound {
            Bound::Constant(constant) => constant.to_string(),
            &Bound::Number(index) => self.numbers[index].name.clone(),
            Bound::Operation(left, operator, right) => {
                format!("{}{operator}{}", self.bound(left), self.bound(right))
            }
        }
    }
}
