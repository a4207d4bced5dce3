//! Reading `problem.toml`. Every mistake in it points at its line.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use gridsolve_judge::words::listed;
use gridsolve_judge::{Diagnostic, JudgeLimits};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::check::Part;
use super::range::{Bound, Ranges, is_name};
use super::{
    Board, Cases, Description, Line, MAX_CASES, MAX_CELLS, Number, Region, Side, Spelling,
};

/// The version of the format that this release reads and writes.
pub(super) const VERSION: i64 = 1;

/// The limits of a problem that states none.
pub const DEFAULT_LIMITS: JudgeLimits =
    JudgeLimits { time: Duration::from_secs(2), megabytes: 512, has_language_bonus: true };

/// The most numbers in a case, and the most cells with a count.
const MAX_ENTRIES: usize = 100;

type Field = Spanned<Value>;
type Table = BTreeMap<Spanned<String>, Field>;

/// What a `problem.toml` says.
#[derive(Debug)]
#[allow(missing_docs, reason = "the names are the keys of the file")]
pub struct ProblemFile {
    pub name: Option<String>,
    pub description: Option<Description>,
    pub time_limit: Option<Duration>,
    /// In megabytes.
    pub memory_limit: Option<u64>,
    pub tolerance: Option<f64>,
    /// Where it says that it is a draft, if it does.
    pub draft: Option<usize>,
    /// The paths of its programs, from its folder.
    pub reference: Option<Spanned<String>>,
    pub validator: Option<Spanned<String>>,
    pub checker: Option<Spanned<String>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: Option<i64>,
    name: Option<String>,
    reference: Option<Spanned<String>>,
    validator: Option<Spanned<String>>,
    checker: Option<Spanned<String>>,
    time_limit: Option<Spanned<f64>>,
    memory_limit: Option<Spanned<u64>>,
    tolerance: Option<Spanned<f64>>,
    draft: Option<Spanned<bool>>,
    input: Option<WrittenInput>,
    #[serde(default)]
    numbers: Table,
    board: Option<WrittenBoard>,
}

/// The tables that describe the input.
struct Tables {
    input: WrittenInput,
    numbers: Table,
    board: WrittenBoard,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenInput {
    lines: Spanned<Vec<Spanned<String>>>,
    cases: Option<Field>,
    end: Option<Field>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBoard {
    rows: Field,
    cols: Field,
    values: Option<Field>,
    cells: Option<Spanned<String>>,
    #[serde(default)]
    spaced: bool,
    #[serde(default)]
    count: Table,
    border: Option<Field>,
    top_left: Option<Field>,
    bottom_right: Option<Field>,
}

/// What is wrong, and its bytes in the file.
type Mistake = (Range<usize>, String);

fn wrong<T, U>(at: &Spanned<U>, message: impl Into<String>) -> Result<T, Mistake> {
    Err((at.span(), message.into()))
}

impl ProblemFile {
    /// Reads the `text` of the file that messages call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let parsed = Self::from_text(text);
        parsed.map_err(|(span, message)| Diagnostic::error(message).at_byte(name, text, span.start))
    }

    fn from_text(text: &str) -> Result<Self, Mistake> {
        let of_toml =
            |error: toml::de::Error| (error.span().unwrap_or(0..0), error.message().into());
        let Versioned { version } = toml::from_str(text).map_err(of_toml)?;
        if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
            return wrong(
                &version,
                format!(
                    "this gridsolve reads version {VERSION}: a later one needs a newer gridsolve"
                ),
            );
        }
        let written: Written = toml::from_str(text).map_err(of_toml)?;
        let Written { name, reference, validator, checker, input, numbers, board, .. } = written;
        let description = match (input, board) {
            (Some(input), Some(board)) => Some(Tables { input, numbers, board }.description()?),
            (None, None) if numbers.is_empty() => None,
            (None, _) => return Err((0..0, "the table [input] is missing".into())),
            (Some(input), None) => return wrong(&input.lines, "the table [board] is missing"),
        };
        let seconds = within(
            written.time_limit,
            0.001..=3600.0,
            "the time limit must be from 0.001 to 3600 seconds",
        )?;
        Ok(Self {
            name,
            description,
            time_limit: seconds.map(Duration::from_secs_f64),
            memory_limit: within(
                written.memory_limit,
                1..=1 << 20,
                "the memory limit must be from 1 to 1048576 MB",
            )?,
            tolerance: within(
                written.tolerance,
                0.0..=0.5,
                "the tolerance must be from 0 to 0.5, such as 1e-6",
            )?,
            draft: written.draft.filter(|draft| *draft.get_ref()).map(|draft| draft.span().start),
            reference,
            validator,
            checker,
        })
    }
}

fn within<T: PartialOrd>(
    value: Option<Spanned<T>>,
    range: RangeInclusive<T>,
    message: &str,
) -> Result<Option<T>, Mistake> {
    match value {
        Some(value) if !range.contains(value.get_ref()) => wrong(&value, message),
        value => Ok(value.map(Spanned::into_inner)),
    }
}

impl Tables {
    fn description(&self) -> Result<Description, Mistake> {
        let mut scope =
            Scope { written: self, in_input: self.names_in_input()?, numbers: Vec::new() };
        for name in scope.in_input.clone() {
            scope.define(name, &[])?;
        }
        let line = |line: &Spanned<String>| match line.get_ref().trim() {
            "board" => Line::Board,
            names => Line::Numbers(
                names.split_whitespace().filter_map(|it| scope.index(it).ok()).collect(),
            ),
        };
        let lines: Vec<Line> = self.input.lines.get_ref().iter().map(line).collect();
        let (cases, board) = (self.input.cases()?, scope.board(&lines)?);
        let description =
            Description { cases, lines, numbers: scope.numbers, board, has_rest: false };
        self.check_that_it_can_be_met(&description)?;
        Ok(description)
    }

    /// The names of the numbers, in the order of the input.
    fn names_in_input(&self) -> Result<Vec<&str>, Mistake> {
        let (lines, mut names) = (&self.input.lines, Vec::new());
        let is_board = |line: &&Spanned<String>| line.get_ref().trim() == "board";
        if lines.get_ref().iter().filter(is_board).count() != 1 {
            return wrong(lines, "exactly one of the lines must be \"board\"");
        }
        for line in lines.get_ref().iter().filter(|line| !is_board(line)) {
            for name in line.get_ref().split_whitespace() {
                if !is_name(name) {
                    return wrong(line, format!("`{name}` is not a name, such as N"));
                } else if !self.numbers.contains_key(name) {
                    return wrong(
                        line,
                        format!("unknown number `{name}`: give its range under [numbers]"),
                    );
                } else if names.contains(&name) {
                    return wrong(line, format!("`{name}` is in the input twice"));
                } else if names.len() == MAX_ENTRIES {
                    return wrong(line, format!("a case may have up to {MAX_ENTRIES} numbers"));
                }
                names.push(name);
            }
        }
        match self.numbers.keys().find(|name| !names.contains(&name.get_ref().as_str())) {
            Some(unused) => wrong(unused, format!("`{unused}` is in none of the input's lines")),
            None => Ok(names),
        }
    }

    fn check_that_it_can_be_met(&self, description: &Description) -> Result<(), Mistake> {
        let span_of = |part| match part {
            Part::Number(index) => self.numbers[description.numbers[index].name.as_str()].span(),
            Part::Count(index) => self.board.count.values().nth(index).map_or(0..0, Field::span),
            Part::Fixed(index) => {
                self.board.fixed().nth(index).map_or(0..0, |(_, cell)| cell.span())
            }
            Part::Cells => self.board.values.as_ref().unwrap_or(&self.board.rows).span(),
            Part::Cases => self.input.end.as_ref().map_or(0..0, Field::span),
        };
        let largest = description.largest_allowed();
        if largest.rows.saturating_mul(largest.cols) > MAX_CELLS {
            let side = if largest.rows >= largest.cols {
                description.board.rows
            } else {
                description.board.cols
            };
            let span = if let Side::Number(index) = side {
                span_of(Part::Number(index))
            } else {
                self.board.rows.span()
            };
            return Err((
                span,
                format!("this allows a board of {largest}, but the limit is {MAX_CELLS} cells"),
            ));
        }
        match description.smallest_case() {
            Ok(case) if case.cells.size().area() * description.case_count().start() > MAX_CELLS => {
                let cases = self.input.cases.as_ref().unwrap_or(&self.board.rows);
                wrong(cases, format!("so many cases pass the limit of {MAX_CELLS} cells"))
            }
            Ok(_) => Ok(()),
            Err(breach) => {
                Err((span_of(breach.part), format!("no input can meet this: {}", breach.message)))
            }
        }
    }
}

/// A number or a string, as text.
fn text_of(field: &Field) -> Result<String, Mistake> {
    match field.get_ref() {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => wrong(field, "expected a whole number, or text in quotes such as \"1..100\""),
    }
}

impl WrittenInput {
    fn cases(&self) -> Result<Option<Cases>, Mistake> {
        let Some(cases) = &self.cases else {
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
        let end = |field| match text_of(field)?.split_whitespace().collect::<Vec<_>>().join(" ") {
            end if end.is_empty() => wrong(field, "the last line cannot be blank"),
            end => Ok(end),
        };
        Ok(Some(Cases { count, end: self.end.as_ref().map(end).transpose()? }))
    }
}

impl WrittenBoard {
    fn fixed(&self) -> impl Iterator<Item = (Region, &Field)> {
        let fields = [&self.border, &self.top_left, &self.bottom_right];
        Region::ALL
            .into_iter()
            .zip(fields)
            .filter_map(|(region, field)| Some((region, field.as_ref()?)))
    }
}

/// The numbers that have been defined so far.
struct Scope<'a> {
    written: &'a Tables,
    in_input: Vec<&'a str>,
    numbers: Vec<Number>,
}

impl<'a> Scope<'a> {
    fn index(&self, name: &str) -> Result<usize, String> {
        self.numbers.iter().position(|number| number.name == name).ok_or_else(|| {
            match self.in_input[..] {
                [] => format!("unknown number `{name}`"),
                _ => format!("unknown number `{name}`: the input has {}", listed(&self.in_input)),
            }
        })
    }

    /// Defines `name`, after any number that it names. Those in `waiting` name it.
    fn define(&mut self, name: &'a str, waiting: &[&'a str]) -> Result<usize, Mistake> {
        if let Ok(index) = self.index(name) {
            return Ok(index);
        }
        let (table, waiting) = (&self.written.numbers, [waiting, &[name]].concat());
        let (field, mut deeper) = (&table[name], None);
        let range = Ranges::parse(&text_of(field)?, false, &mut |other| {
            let Some(&other) = self.in_input.iter().find(|&&known| known == other) else {
                return self.index(other);
            };
            let is_earlier =
                self.index(other).is_ok() || table[other].span().start < field.span().start;
            if waiting.contains(&other) || !is_earlier {
                return Err(format!(
                    "a range may name only an earlier number, and `{other}` is not one"
                ));
            }
            self.define(other, &waiting).map_err(|mistake| deeper.insert(mistake).1.clone())
        });
        let range = range.map_err(|message| deeper.unwrap_or((field.span(), message)))?;
        self.numbers.push(Number { name: name.into(), range });
        Ok(self.numbers.len() - 1)
    }

    fn ranges(&self, field: &Field, may_be_open: bool) -> Result<Ranges, Mistake> {
        Ranges::parse(&text_of(field)?, may_be_open, &mut |name| self.index(name))
            .or_else(|it| wrong(field, it))
    }

    fn side(&self, field: &Field, lines: &[Line]) -> Result<Side, Mistake> {
        let mut above = lines
            .iter()
            .map_while(|line| if let Line::Numbers(it) = line { Some(it) } else { None });
        match self.ranges(field, false)?.0[..] {
            [[Bound::Constant(length @ 1..), Bound::Constant(same)]] if length == same => {
                Ok(Side::Fixed(length as usize))
            }
            [[Bound::Number(index), Bound::Number(same)]] if index == same => {
                let Number { name, range } = &self.numbers[index];
                if !above.any(|line| line.contains(&index)) {
                    wrong(field, format!("`{name}` must come before the board in the input"))
                } else if range.0.iter().any(|[low, _]| matches!(low, Bound::Constant(..1))) {
                    wrong(
                        &self.written.numbers[name.as_str()],
                        "a side of the board must be at least 1",
                    )
                } else {
                    Ok(Side::Number(index))
                }
            }
            _ => wrong(field, "a side is the name of a number, or a whole number from 1"),
        }
    }

    fn board(&self, lines: &[Line]) -> Result<Board, Mistake> {
        let written = &self.written.board;
        let (spelling, cells) = match (&written.values, &written.cells) {
            (Some(values), None) => (Spelling::Numbers, self.ranges(values, false)?),
            (None, Some(cells)) => (
                if written.spaced { Spelling::SpacedCharacters } else { Spelling::Characters },
                characters(cells)?,
            ),
            (Some(values), Some(_)) => {
                return wrong(values, "give either `values` or `cells`, not both");
            }
            (None, None) => {
                return wrong(
                    &written.rows,
                    "the board needs `values` for numbers, or `cells` for characters",
                );
            }
        };
        let cell = |text: &str, span: Range<usize>| match (
            spelling,
            &text.chars().collect::<Vec<_>>()[..],
        ) {
            (Spelling::Numbers, _) => {
                text.parse().map_err(|_| (span, format!("`{text}` is not a whole number")))
            }
            (_, &[symbol])
                if cells.values(&[]).is_some_and(|it| it.contains(u32::from(symbol).into())) =>
            {
                Ok(u32::from(symbol).into())
            }
            _ => Err((span, format!("`{text}` is not one of the board's cells"))),
        };
        let mut counts: Vec<(i64, Ranges)> = Vec::new();
        for (key, field) in &written.count {
            let (cell, range) = (cell(key.get_ref(), key.span())?, self.ranges(field, true)?);
            if range.0.len() > 1 || counts.iter().any(|(other, _)| *other == cell) {
                return wrong(field, "a cell has one count, which is a number or one range");
            } else if counts.len() == MAX_ENTRIES {
                return wrong(field, format!("up to {MAX_ENTRIES} cells may have a count"));
            }
            counts.push((cell, range));
        }
        let fixed =
            written.fixed().map(|(region, it)| Ok((region, cell(&text_of(it)?, it.span())?)));
        let fixed = fixed.collect::<Result<_, Mistake>>()?;
        let (rows, cols) = (self.side(&written.rows, lines)?, self.side(&written.cols, lines)?);
        Ok(Board { rows, cols, spelling, cells, counts, fixed })
    }
}

fn characters(written: &Spanned<String>) -> Result<Ranges, Mistake> {
    let text = written.get_ref();
    if text.is_empty()
        || text.contains(|symbol: char| symbol.is_whitespace() || symbol.is_control())
    {
        return wrong(
            written,
            "write each cell once, with no spaces; for spaces in the input, add `spaced = true`",
        );
    }
    let mut cells: Vec<i64> = Vec::new();
    for symbol in text.chars() {
        if cells.contains(&u32::from(symbol).into()) {
            return wrong(
                written,
                format!("`{symbol}` is here twice: write out each cell once, as in \"abc\""),
            );
        }
        cells.push(u32::from(symbol).into());
    }
    // `a-z` or `0,1` would silently stand for three cells.
    let is_a_range = |it: &[u8]| {
        b"-,".contains(&it[1])
            && [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit]
                .iter()
                .any(|class| class(&it[0]) && class(&it[2]))
    };
    if text.as_bytes().windows(3).any(is_a_range) {
        return wrong(
            written,
            "there are no ranges or lists here: write out each cell, with a `-` or `,` first if it is one",
        );
    }
    Ok(Ranges::of_each(&cells))
}
