//! The tables of `problem.toml` that describe the input. Every mistake in them points at its line.

mod board;
mod fields;

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) use board::WrittenBoard;
use fields::Scope;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::check::Part;
use super::range::{Ranges, is_name};
use super::{Cases, Description, Ending, Kind, Line, List, MAX_CASES, MAX_CELLS};

/// The most fields in a case, and the most cells with a count.
const MAX_ENTRIES: usize = 100;

type Entry = Spanned<Value>;
type Text = Spanned<String>;
pub(super) type Named<T> = BTreeMap<Text, T>;

/// What is wrong, and its bytes in the file.
pub(super) type Mistake = (Range<usize>, String);

pub(super) fn wrong<T, U>(at: &Spanned<U>, message: impl Into<String>) -> Result<T, Mistake> {
    Err((at.span(), message.into()))
}

pub(super) struct Tables {
    pub(super) input: WrittenInput,
    pub(super) numbers: Named<Entry>,
    pub(super) words: Named<Entry>,
    pub(super) lists: Named<WrittenList>,
    pub(super) board: Option<WrittenBoard>,
    pub(super) boards: Named<WrittenBoard>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenInput {
    lines: Spanned<Vec<Text>>,
    cases: Option<Entry>,
    end: Option<Entry>,
    counted: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenList {
    length: Entry,
    item: Text,
    #[serde(default)]
    one_line: bool,
    #[serde(default)]
    distinct: bool,
    increasing: Option<Text>,
    place: Option<Text>,
}

/// A number or a string, as text.
fn text_of(entry: &Entry) -> Result<String, Mistake> {
    match entry.get_ref() {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => wrong(entry, "expected a whole number, or text in quotes such as \"1..100\""),
    }
}

impl Tables {
    pub(super) fn description(&self) -> Result<Description, Mistake> {
        self.check_names()?;
        let mut scope = Scope::new(self)?;
        let mut description = Description { cases: self.input.cases()?, ..Description::default() };
        for line in self.input.lines.get_ref() {
            let name = line.get_ref().trim();
            let line = if let Some(board) = self.board_named(name) {
                description.boards.push(board.read(name, &scope)?);
                Line::Board(description.boards.len() - 1)
            } else if let Some(list) = self.lists.get(name) {
                description.lists.push(list.read(name, &scope)?);
                Line::List(description.lists.len() - 1)
            } else {
                Line::Fields(scope.pass(line)?)
            };
            description.lines.push(line);
        }
        description.fields = scope.fields;
        description.find_counts();
        self.check_that_it_can_be_met(&description)?;
        Ok(description)
    }

    fn board_named(&self, name: &str) -> Option<&WrittenBoard> {
        if name == "board" { self.board.as_ref() } else { self.boards.get(name) }
    }

    /// Each list and board must be a line once, and have a name of its own.
    fn check_names(&self) -> Result<(), Mistake> {
        let lines = &self.input.lines;
        let lines_of = |name: &str| {
            lines.get_ref().iter().filter(|line| line.get_ref().trim() == name).count()
        };
        match (lines_of("board"), &self.board) {
            _ if lines_of("") == lines.get_ref().len() => {
                return wrong(lines, "a case must have a line that is not blank");
            }
            (0, None) | (1, Some(_)) => {}
            (_, None) => return wrong(lines, "the table [board] is missing"),
            _ => return wrong(lines, "exactly one of the lines must be \"board\""),
        }
        let (parts, fields) = (
            self.lists.keys().chain(self.boards.keys()),
            self.numbers.keys().chain(self.words.keys()),
        );
        for (place, name) in fields.clone().chain(parts.clone()).enumerate() {
            if fields.clone().chain(parts.clone()).take(place).any(|other| other == name) {
                return wrong(name, format!("two things are called `{name}`"));
            } else if !is_name(name.get_ref()) {
                return wrong(name, format!("`{name}` is not a name, such as N"));
            }
        }
        match parts.clone().find(|name| name.get_ref() == "board" || lines_of(name.get_ref()) != 1)
        {
            Some(name) if name.get_ref() == "board" => {
                wrong(name, "only the table [board] may be called `board`")
            }
            Some(name) => {
                wrong(name, format!("exactly one of the input's lines must be \"{name}\""))
            }
            None => Ok(()),
        }
    }

    fn check_that_it_can_be_met(&self, description: &Description) -> Result<(), Mistake> {
        let lines = self.input.lines.span();
        let of_field = |index: usize| self.entry(&description.fields[index].name).map(Entry::span);
        let board = |index: usize| self.board_named(&description.boards[index].name);
        let span_of = |part| match part {
            Part::Field(index) => of_field(index),
            Part::List(index) => {
                self.lists.get(description.lists[index].name.as_str()).map(|it| it.length.span())
            }
            Part::Cells(index)
            | Part::Count(index, _)
            | Part::Fixed(index, _)
            | Part::At(index, _) => board(index)?.span_of(part),
            Part::Cases => self.input.end.as_ref().map(Entry::span),
        };
        let (largest, size) = description.largest();
        if size > MAX_CELLS {
            let extent = |&count: &usize| {
                description.fields[count].count.as_ref().map(|it| largest.along(it.axis))
            };
            let span = description
                .counts()
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .max_by_key(extent)
                .and_then(of_field);
            let message = format!(
                "this allows a case of {size} cells or values, but the limit is {MAX_CELLS}"
            );
            return Err((span.unwrap_or(lines), message));
        }
        match (description.smallest_case(), &self.input.cases) {
            (Ok(case), Some(cases))
                if gridsolve_judge::Case::size(&case) * description.case_count().start()
                    > MAX_CELLS =>
            {
                wrong(cases, format!("so many cases pass the limit of {MAX_CELLS} cells"))
            }
            (Ok(_), _) => Ok(()),
            (Err(breach), _) => Err((
                span_of(breach.part).unwrap_or(lines),
                format!("no input can meet this: {}", breach.message),
            )),
        }
    }

    /// What is written of the field with this `name`.
    fn entry(&self, name: &str) -> Option<&Entry> {
        self.numbers.get(name).or_else(|| self.words.get(name))
    }
}

impl WrittenInput {
    fn cases(&self) -> Result<Option<Cases>, Mistake> {
        let Some(cases) = &self.cases else {
            self.counted
                .as_ref()
                .map_or(Ok(()), |counted| wrong(counted, "`counted` needs `cases` too"))?;
            return self.end.as_ref().map_or(Ok(None), |end| wrong(end, "`end` needs `cases` too"));
        };
        let no_names = &mut |name: &str| Err(format!("the number of cases cannot name `{name}`"));
        let ranges =
            Ranges::parse(&text_of(cases)?, false, no_names).or_else(|it| wrong(cases, it))?;
        let count = match ranges.values(&[]).as_ref().map(|values| &values.0[..]) {
            Some([range])
                if *range.start() >= 0 && (1..=MAX_CASES as i64).contains(range.end()) =>
            {
                (*range.start() as usize).max(1)..=*range.end() as usize
            }
            _ => {
                return wrong(
                    cases,
                    format!("the number of cases must be one range within 1..{MAX_CASES}"),
                );
            }
        };
        let ending = match (&self.end, &self.counted) {
            (Some(_), Some(counted)) if *counted.get_ref() => {
                return wrong(counted, "cases that have an `end` are not counted");
            }
            (Some(end), _) => {
                match text_of(end)?.split_whitespace().collect::<Vec<_>>().join(" ") {
                    line if line.is_empty() => return wrong(end, "the last line cannot be blank"),
                    line => Ending::Line(line),
                }
            }
            (None, Some(counted)) if !counted.get_ref() => Ending::EndOfInput,
            (None, _) => Ending::Counted,
        };
        Ok(Some(Cases { count, ending }))
    }
}

impl WrittenList {
    fn read(&self, name: &str, scope: &Scope<'_>) -> Result<List, Mistake> {
        let item = scope.item(&self.item)?;
        let places = |names: &Text| {
            let place = |name| {
                let is_it = |&field: &usize| {
                    scope.fields[field].name == name && scope.fields[field].kind == Kind::Number
                };
                item.iter().position(is_it).map_or_else(
                    || wrong(names, format!("`{name}` is no number of this list's item")),
                    Ok,
                )
            };
            names.get_ref().split_whitespace().map(place).collect::<Result<Vec<_>, _>>()
        };
        let increasing = self.increasing.as_ref().map(|names| match places(names)?[..] {
            [at] => Ok(at),
            _ => wrong(names, "name one number of the item"),
        });
        let place = self.place.as_ref().map(|names| match places(names)?[..] {
            [row, col] if row != col => Ok([row, col]),
            _ => wrong(names, "name two numbers of the item: its row and its column"),
        });
        Ok(List {
            name: name.into(),
            length: scope.extent(&self.length, 0, name)?,
            is_one_line: self.one_line,
            is_distinct: self.distinct,
            increasing: increasing.transpose()?,
            place: place.transpose()?,
            item,
        })
    }
}
