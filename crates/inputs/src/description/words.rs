//! A description as the input's part of a statement.

use gridsolve_judge::words::listed;

use super::range::{Bound, Ranges};
use super::{Board, Cases, Description, Ending, Kind, Line, List, Region, Spelling};

/// `text` as code in Markdown. It may be a backtick.
fn code(text: impl AsRef<str>) -> String {
    format!("`` {} ``", text.as_ref())
}

impl Description {
    /// The sections on the input and its bounds, in Markdown.
    pub fn in_words(&self) -> String {
        let opening =
            self.cases.as_ref().map_or("The input has:".into(), |Cases { count, ending }| {
                let count = format!("from {} to {}", count.start(), count.end());
                match ending {
                    Ending::Line(end) => format!(
                        "There are {count} cases, and then the line {}. Each case has:",
                        code(end)
                    ),
                    Ending::Counted => {
                        format!("The first line has the number of cases, {count}. Each case has:")
                    }
                    Ending::EndOfInput => format!(
                        "There are {count} cases, up to the end of the input. Each case has:"
                    ),
                }
            });
        let list =
            |items: Vec<String>| items.iter().map(|item| format!("- {item}\n")).collect::<String>();
        let lines = list(self.lines.iter().map(|line| self.line_in_words(line)).collect());
        let lists = self.lists.iter().flat_map(|list| self.list_in_words(list));
        let boards = self.boards.iter().flat_map(|board| self.board_in_words(board));
        let bounds =
            (0..self.fields.len()).map(|it| self.field_in_words(it)).chain(lists).chain(boards);
        format!("## Input\n\n{opening}\n\n{lines}\n## Bounds\n\n{}", list(bounds.collect()))
    }

    fn line_in_words(&self, line: &Line) -> String {
        let names = |fields: &[usize]| listed(fields.iter().map(|&it| code(&self.fields[it].name)));
        match *line {
            Line::Fields(ref fields) if fields.is_empty() => "a blank line".into(),
            Line::Fields(ref fields) => format!("a line with {}", names(fields)),
            Line::List(index) => {
                let List { name, length, item, is_one_line, .. } = &self.lists[index];
                let (name, length, item) = (code(name), self.bound_in_words(length), names(item));
                match is_one_line {
                    true => format!("{name}: a line with {length} items, each of which is {item}"),
                    false => format!("{name}: {length} lines, each with {item}"),
                }
            }
            Line::Board(index) => {
                let board = &self.boards[index];
                let cells = match board.spelling {
                    Spelling::Numbers => "numbers, with spaces between them",
                    Spelling::Characters => "characters",
                    Spelling::SpacedCharacters => "characters, with spaces between them",
                };
                let name =
                    if board.name == "board" { "the board".into() } else { code(&board.name) };
                let layers = board.layers.as_ref().map_or(String::new(), |it| {
                    format!("{} layers, each ", self.bound_in_words(it))
                });
                let (rows, cols) =
                    (self.bound_in_words(&board.rows), self.bound_in_words(&board.cols));
                format!(
                    "{name}: {layers}{rows} lines of {cols} {cells}{}",
                    if board.has_gaps { ", and then a blank line" } else { "" }
                )
            }
        }
    }

    fn field_in_words(&self, index: usize) -> String {
        let field = &self.fields[index];
        let (name, range) = (code(&field.name), self.ranges_in_words(&field.range));
        match &field.kind {
            Kind::Number => format!("{name} is {range}."),
            Kind::Choice(words) => format!("{name} is one of {}.", listed(words.iter().map(code))),
            Kind::Letters(letters) => {
                format!(
                    "{name} is a word of the letters {}. Its length is {range}.",
                    code(String::from_iter(letters))
                )
            }
        }
    }

    fn list_in_words(&self, list: &List) -> Vec<String> {
        let (name, field) = (code(&list.name), |at: usize| code(&self.fields[list.item[at]].name));
        let distinct = list.is_distinct.then(|| match list.place {
            Some([row, col]) => {
                format!("No two items of {name} have the same {} and {}.", field(row), field(col))
            }
            None => format!("No two items of {name} are the same."),
        });
        let increasing = list
            .increasing
            .map(|at| format!("In {name}, each {} is larger than the one before.", field(at)));
        distinct.into_iter().chain(increasing).collect()
    }

    fn board_in_words(&self, board: &Board) -> Vec<String> {
        let show = |cell| code(board.spelling.show(cell));
        let mut bounds =
            vec![match board.cells.values(&[]).filter(|_| board.spelling != Spelling::Numbers) {
                Some(cells) => format!("Each cell is one of {}.", listed(cells.iter().map(show))),
                None => format!("Each cell is {}.", self.ranges_in_words(&board.cells)),
            }];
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
        for (place, cell) in &board.at {
            let lines = ["layer", "row", "column"][3 - place.len()..].iter().zip(place);
            let place =
                listed(lines.map(|(axis, line)| format!("{axis} {}", self.bound_in_words(line))));
            bounds.push(format!(
                "The cell in {place}, counted from {}, is {}.",
                board.counted_from.unwrap_or(0),
                show(*cell)
            ));
        }
        let of_board = |bound: String| {
            if self.boards.len() > 1 { format!("{}: {bound}", code(&board.name)) } else { bound }
        };
        bounds.into_iter().map(of_board).collect()
    }

    fn bound_in_words(&self, bound: &Bound) -> String {
        match bound {
            Bound::Constant(constant) => constant.to_string(),
            bound => code(self.bound(bound)),
        }
    }

    fn ranges_in_words(&self, ranges: &Ranges) -> String {
        let end = |bound| self.bound_in_words(bound);
        let ranges = ranges.0.iter().map(|range| match range {
            [low, high] if low == high => end(low),
            [low, Bound::Constant(i64::MAX)] => format!("at least {}", end(low)),
            [low, high] => format!("from {} to {}", end(low), end(high)),
        });
        ranges.collect::<Vec<_>>().join(", or ")
    }

    /// `ranges`, as in `problem.toml`.
    pub(super) fn written(&self, ranges: &Ranges) -> String {
        let range = |[low, high]: &[Bound; 2]| match low == high {
            true => self.bound(low),
            false => format!("{}..{}", self.bound(low), self.bound(high)),
        };
        ranges.0.iter().map(range).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn bound(&self, bound: &Bound) -> String {
        match bound {
            Bound::Constant(constant) => constant.to_string(),
            &Bound::Number(index) => self.fields[index].name.clone(),
            Bound::Operation(left, operator, right) => {
                format!("{}{operator}{}", self.bound(left), self.bound(right))
            }
        }
    }
}
