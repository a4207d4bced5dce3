//! The description of a grid problem's input: its lines, its numbers and its board.

mod check;
mod draw;
mod families;
mod file;
mod guess;
mod mutate;
mod paints;
mod patterns;
mod picture;
mod range;
mod reader;
mod shrinking;
mod template;
mod words;

use std::fmt::Write;
use std::ops::RangeInclusive;

use grid_core::{Grid, Pos, Size};
use gridsolve_judge::{Case, SMALL_NUMBER};
use range::Ranges;
use serde::Serialize;

pub use draw::{Design, Numbers, Wish};
pub use families::families;
pub use families::{LARGEST, PATTERNS, THIN, TINY};
pub use file::{DEFAULT_LIMITS, ProblemFile};
pub use guess::guess;
pub use mutate::ROOMY;
pub use shrinking::SIMPLIFICATIONS;
pub use template::Template;

/// The most cells on a board, and the most cases in an input, that a description may allow.
pub const MAX_CELLS: usize = 10_000_000;
/// See [`MAX_CELLS`].
pub const MAX_CASES: usize = 100_000;

/// What the inputs of a problem look like. A package's validator reads it as JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Description {
    /// `None` if an input is one case.
    cases: Option<Cases>,
    /// The lines of one case.
    lines: Vec<Line>,
    /// A number's range names only numbers before it in this list.
    numbers: Vec<Number>,
    board: Board,
    /// Whether any text may follow the lines. It is then kept as it is.
    has_rest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Cases {
    count: RangeInclusive<usize>,
    /// The line after the last case. Without it, the first line is their number.
    end: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
enum Line {
    /// These numbers, by their index.
    Numbers(Vec<usize>),
    Board,
}

#[derive(Clone, Debug, Serialize)]
struct Number {
    name: String,
    range: Ranges,
}

#[derive(Clone, Debug, Serialize)]
struct Board {
    rows: Side,
    cols: Side,
    spelling: Spelling,
    cells: Ranges,
    /// How often some cells occur.
    counts: Vec<(i64, Ranges)>,
    /// The cells that must stand in some places.
    fixed: Vec<(Region, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Side {
    Fixed(usize),
    /// The number with this index.
    Number(usize),
}

/// How a row is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Spelling {
    Numbers,
    Characters,
    SpacedCharacters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Region {
    Border,
    TopLeft,
    BottomRight,
}

/// One case of a problem from a folder. If no board is known, all of an input is the rest of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    numbers: Vec<i64>,
    /// A character is its code point.
    cells: Grid<i64>,
    /// The text after what the description knows.
    rest: String,
}

impl Instance {
    /// An input of which nothing is known.
    pub fn opaque(text: String) -> Self {
        Self { numbers: Vec::new(), cells: Grid::new(Size::new(0, 0), 0), rest: text }
    }

    /// The text that no description knows.
    pub fn rest(&self) -> &str {
        &self.rest
    }

    /// The size of its board.
    pub fn board_size(&self) -> Size {
        self.cells.size()
    }
}

impl Case for Instance {
    const STATE: &str = crate::STATE;

    fn size(&self) -> usize {
        if self.board_size().area() == 0 { self.rest.len() } else { self.board_size().area() }
    }

    fn unit(&self) -> &'static str {
        if self.board_size().area() == 0 { "byte" } else { "cell" }
    }
}

impl Side {
    fn length(self, numbers: &[i64]) -> usize {
        match self {
            Self::Fixed(length) => length,
            Self::Number(index) => numbers[index].try_into().unwrap_or(0),
        }
    }
}

impl Board {
    fn size(&self, numbers: &[i64]) -> Size {
        Size::new(self.rows.length(numbers), self.cols.length(numbers))
    }

    /// The cell that must stand at `pos`, if one must.
    fn fixed_at(&self, size: Size, pos: Pos) -> Option<i64> {
        self.fixed.iter().find(|(region, _)| region.contains(size, pos)).map(|&(_, cell)| cell)
    }
}

impl Spelling {
    fn show(self, cell: i64) -> String {
        let character = u32::try_from(cell).ok().and_then(char::from_u32);
        character.filter(|_| self != Self::Numbers).map_or_else(|| cell.to_string(), String::from)
    }
}

impl Region {
    const ALL: [Self; 3] = [Self::Border, Self::TopLeft, Self::BottomRight];

    /// Its key in `problem.toml`.
    fn key(self) -> &'static str {
        match self {
            Self::Border => "border",
            Self::TopLeft => "top_left",
            Self::BottomRight => "bottom_right",
        }
    }

    fn contains(self, size: Size, pos: Pos) -> bool {
        match self {
            Self::Border => size.is_border(pos),
            Self::TopLeft => pos == Pos::new(0, 0),
            Self::BottomRight => pos == Pos::new(size.rows - 1, size.cols - 1),
        }
    }
}

impl Description {
    /// How many cases an input may have.
    pub fn case_count(&self) -> RangeInclusive<usize> {
        self.cases.as_ref().map_or(1..=1, |cases| cases.count.clone())
    }

    /// Whether whole cases can be made from it alone.
    pub fn is_complete(&self) -> bool {
        !self.has_rest
    }

    /// A Python program that tells whether an input obeys it, for a package.
    pub fn validator(&self) -> String {
        // A string in JSON is one in Python too.
        let json = serde_json::to_string(self).and_then(|json| serde_json::to_string(&json));
        include_str!("validator.py").replacen(
            "\"DESCRIPTION\"",
            &json.expect("plain values are always JSON"),
            1,
        )
    }

    /// Whether a number of `case`, other than a side or a character, is too large to count as small.
    pub fn has_large_numbers(&self, case: &Instance) -> bool {
        let numbers = case.numbers.iter().enumerate().filter(|&(index, _)| !self.is_side(index));
        let cells =
            case.cells.as_slice().iter().filter(|_| self.board.spelling == Spelling::Numbers);
        numbers.map(|(_, number)| number).chain(cells).any(|it| it.unsigned_abs() > SMALL_NUMBER)
    }

    /// How many numbers a case has.
    pub fn number_count(&self) -> usize {
        self.numbers.len()
    }

    /// Whether the number with this index is a side of the board.
    pub fn is_side(&self, number: usize) -> bool {
        [self.board.rows, self.board.cols].contains(&Side::Number(number))
    }

    /// The input with `cases`, as a judge would give it.
    pub fn text(&self, cases: &[Instance]) -> String {
        let mut text = String::new();
        if let Some(Cases { end: None, .. }) = self.cases {
            text += &format!("{}\n", cases.len());
        }
        for case in cases {
            self.lines.iter().for_each(|line| self.write_line(line, case, &mut text));
            text += &case.rest;
        }
        if let Some(Cases { end: Some(end), .. }) = &self.cases {
            text += &format!("{end}\n");
        }
        text
    }

    fn write_line(&self, line: &Line, case: &Instance, text: &mut String) {
        match line {
            Line::Numbers(indices) => {
                write_row(indices.iter().map(|&it| case.numbers[it]), Spelling::Numbers, text);
            }
            Line::Board => {
                let spelling = self.board.spelling;
                case.cells.rows().for_each(|row| write_row(row.iter().copied(), spelling, text));
            }
        }
    }
}

fn write_row(cells: impl Iterator<Item = i64>, spelling: Spelling, text: &mut String) {
    for (index, cell) in cells.enumerate() {
        if index > 0 && spelling != Spelling::Characters {
            text.push(' ');
        }
        match spelling {
            Spelling::Numbers => write!(text, "{cell}").expect("a string takes any text"),
            _ => text.extend(char::from_u32(cell as u32)),
        }
    }
    text.push('\n');
}
