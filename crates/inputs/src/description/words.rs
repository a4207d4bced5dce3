//! A description as the input's part of a statement.

use gridsolve_judge::words::listed;

use super::range::{Bound, Ranges};
use super::{Cases, Description, Line, Region, Side, Spelling};

/// `text` as code in Markdown. It may be a backtick.
fn code(text: impl AsRef<str>) -> String {
    format!("`` {} ``", text.as_ref())
}

impl Description {
    /// The sections on the input and its bounds, in Markdown.
    pub fn in_words(&self) -> String {
        let opening = match &self.cases {
            None => "The input has:".into(),
            Some(Cases { count, end }) => {
                let count = format!("from {} to {}", count.start(), count.end());
                match end {
                    Some(end) => format!(
                        "There are {count} cases, and then the line {}. Each case has:",
                        code(end)
                    ),
                    None => {
                        format!("The first line has the number of cases, {count}. Each case has:")
                    }
                }
            }
        };
        let list =
            |items: Vec<String>| items.iter().map(|item| format!("- {item}\n")).collect::<String>();
        let lines = list(self.lines.iter().map(|line| self.line_in_words(line)).collect());
        format!("## Input\n\n{opening}\n\n{lines}\n## Bounds\n\n{}", list(self.bounds_in_words()))
    }

    fn line_in_words(&self, line: &Line) -> String {
        let name = |&index: &usize| code(&self.numbers[index].name);
        let side = |side| match side {
            Side::Fixed(length) => length.to_string(),
            Side::Number(index) => name(&index),
        };
        let cells = match self.board.spelling {
            Spelling::Numbers => "numbers, with spaces between them",
            Spelling::Characters => "characters",
            Spelling::SpacedCharacters => "characters, with spaces between them",
        };
        match line {
            Line::Numbers(indices) if indices.is_empty() => "a blank line".into(),
            Line::Numbers(indices) => format!("a line with {}", listed(indices.iter().map(name))),
            Line::Board => format!(
                "the board: {} lines of {} {cells}",
                side(self.board.rows),
                side(self.board.cols)
            ),
        }
    }

    fn bounds_in_words(&self) -> Vec<String> {
        let (board, show) = (&self.board, |cell| code(self.board.spelling.show(cell)));
        let numbers = self.numbers.iter();
        let mut bounds: Vec<_> = numbers
            .map(|it| format!("{} is {}.", code(&it.name), self.ranges_in_words(&it.range)))
            .collect();
        bounds.push(
            match board.cells.values(&[]).filter(|_| board.spelling != Spelling::Numbers) {
                Some(cells) => format!("Each cell is one of {}.", listed(cells.iter().map(show))),
                None => format!("Each cell is {}.", self.ranges_in_words(&board.cells)),
            },
        );
        for (cell, count) in &board.counts {
            bounds.push(format!(
                "The number of cells with {} is {}.",
                show(*cell),
                self.ranges_in_words(count)
            ));
        }
        for &(region, cell) in &board.fixed {
            let place = match region {
                Region::Border => "Each cell on the border",
                Region::TopLeft => "The top left cell",
                Region::BottomRight => "The bottom right cell",
            };
            bounds.push(format!("{place} is {}.", show(cell)));
        }
        bounds
    }

    fn ranges_in_words(&self, ranges: &Ranges) -> String {
        let end = |bound: &Bound| match bound {
            Bound::Constant(constant) => constant.to_string(),
            bound => code(self.bound(bound)),
        };
        let range = |range: &[Bound; 2]| match range {
            [low, high] if low == high => end(low),
            [low, Bound::Constant(i64::MAX)] => format!("at least {}", end(low)),
            [low, high] => format!("from {} to {}", end(low), end(high)),
        };
        ranges.0.iter().map(range).collect::<Vec<_>>().join(", or ")
    }
}
