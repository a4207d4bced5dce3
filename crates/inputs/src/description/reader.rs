//! Reading an input by its description. White space may be untidy.

use grid_core::{Grid, Size};
use gridsolve_judge::Diagnostic;
use gridsolve_judge::words::count;

use super::check::Part;
use super::{Cases, Description, Instance, Line, MAX_CELLS, Spelling};

/// What is wrong with an input, and the byte at which that starts.
#[derive(Debug)]
pub(super) struct Misread {
    at: usize,
    message: String,
}

type Result<T> = std::result::Result<T, Misread>;

/// The lines of a text that are not blank.
#[derive(Clone)]
struct Lines<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let line;
        (line, self.rest) = rest.split_at(rest.find(['\n', '\r']).unwrap_or(rest.len()));
        (!line.is_empty()).then(|| line.trim_end())
    }
}

impl<'a> Lines<'a> {
    /// An error at `part` of the text.
    fn error<T>(&self, part: &str, message: impl Into<String>) -> Result<T> {
        Err(Misread {
            at: part.as_ptr().addr() - self.text.as_ptr().addr(),
            message: message.into(),
        })
    }

    fn expect(&mut self, what: impl Fn() -> String) -> Result<&'a str> {
        let end = &self.text[self.text.trim_end().len()..];
        self.next().map_or_else(|| self.error(end, format!("the input ends before {}", what())), Ok)
    }

    fn number(&self, word: &str) -> Result<i64> {
        let not_a_number =
            |_| self.error(word, format!("`{word:.30}` is not a whole number of up to 18 digits"));
        word.parse().or_else(not_a_number)
    }
}

/// Where the parts of a case are in the text.
#[derive(Default)]
struct Places<'a> {
    numbers: Vec<&'a str>,
    rows: Vec<&'a str>,
}

impl Description {
    /// The cases of the input called `name`, if it obeys the description.
    pub fn read(&self, name: &str, text: &str) -> std::result::Result<Vec<Instance>, Diagnostic> {
        let cases = self.read_cases(text, true);
        cases.map_err(|Misread { at, message }| Diagnostic::error(message).at_byte(name, text, at))
    }

    /// The same, if its white space is also just as a judge would give it.
    pub fn read_strictly(&self, name: &str, text: &str) -> std::result::Result<(), Diagnostic> {
        let tidy = self.text(&self.read(name, text)?);
        let same =
            text.char_indices().zip(tidy.chars()).find(|&((_, found), wanted)| found != wanted);
        let at = same.map_or(text.len().min(tidy.len()), |((at, _), _)| at);
        let message = match text[at..].chars().next() {
            None if at == tidy.len() => return Ok(()),
            None => "the last line has no line end",
            Some('\r') => "this line ends with CR, as on Windows",
            Some('\n') => "a judge would not give a blank line here",
            Some(symbol) if symbol.is_whitespace() => "a judge would not give this white space",
            Some(_) => "a judge would not write it like this",
        };
        Err(Diagnostic::error(message).at_byte(name, text, at))
    }

    /// Reads the layout alone, unless it `has_bounds`.
    pub(super) fn read_cases(&self, text: &str, has_bounds: bool) -> Result<Vec<Instance>> {
        let (lines, mut cases) = (&mut Lines { text, rest: text }, Vec::new());
        let mut wanted = 1;
        if let Some(Cases { end: None, .. }) = self.cases {
            let line = lines.expect(|| "the number of cases".into())?;
            wanted = lines.number(line)?.try_into().unwrap_or(0);
        }
        let end = self.cases.as_ref().and_then(|cases| cases.end.as_deref());
        loop {
            if let Some(end) = end {
                let mut ahead = lines.clone();
                if ahead
                    .expect(|| format!("the line `{end}`"))?
                    .split_whitespace()
                    .eq(end.split(' '))
                {
                    *lines = ahead;
                    break;
                }
            } else if cases.len() == wanted {
                break;
            }
            cases.push(self.read_case(lines, has_bounds)?);
        }
        let allowed = self.case_count();
        if !allowed.contains(&cases.len()) {
            let (found, (least, most)) = (count(cases.len(), "case"), allowed.into_inner());
            return lines.error(
                text.trim_start(),
                format!("this has {found}, but must have {least}..{most}"),
            );
        }
        match lines.next() {
            Some(line) => lines.error(line, "there is more text after the end of the input"),
            None => Ok(cases),
        }
    }

    fn read_case(&self, lines: &mut Lines<'_>, has_bounds: bool) -> Result<Instance> {
        let mut case =
            Instance { numbers: vec![0; self.numbers.len()], ..Instance::opaque(String::new()) };
        let mut places = Places { numbers: vec![lines.text; self.numbers.len()], rows: Vec::new() };
        for line in &self.lines {
            match line {
                Line::Numbers(indices) if indices.is_empty() => {}
                Line::Numbers(indices) => {
                    let names = || {
                        indices
                            .iter()
                            .map(|&it| &*self.numbers[it].name)
                            .collect::<Vec<_>>()
                            .join(" ")
                    };
                    let line = lines.expect(|| format!("the line `{}`", names()))?;
                    if line.split_whitespace().count() != indices.len() {
                        let numbers = count(indices.len(), "number");
                        return lines.error(
                            line,
                            format!("expected the line `{}`, with {numbers}", names()),
                        );
                    }
                    for (&index, word) in indices.iter().zip(line.split_whitespace()) {
                        (case.numbers[index], places.numbers[index]) = (lines.number(word)?, word);
                    }
                }
                Line::Board => {
                    case.cells =
                        self.read_board(lines, self.board.size(&case.numbers), &mut places.rows)?;
                }
            }
        }
        if self.has_rest {
            let rest;
            (rest, lines.rest) = lines.rest.split_at(lines.rest.len());
            case.rest = rest.strip_prefix('\n').unwrap_or(rest).into();
        }
        let Some(breach) = has_bounds.then(|| self.check(&case).err()).flatten() else {
            return Ok(case);
        };
        let place = match (breach.part, breach.cell) {
            (Part::Number(index), _) => Some(places.numbers[index]),
            (_, Some(pos)) => self.words_of(places.rows[pos.row]).nth(pos.col),
            _ => None,
        };
        lines.error(place.unwrap_or(places.rows[0]), breach.message)
    }

    fn read_board<'a>(
        &self,
        lines: &mut Lines<'a>,
        size: Size,
        rows: &mut Vec<&'a str>,
    ) -> Result<Grid<i64>> {
        if !(1..=MAX_CELLS).contains(&size.rows.saturating_mul(size.cols)) {
            return lines
                .error(lines.rest, format!("a board must have from 1 to {MAX_CELLS} cells"));
        }
        let mut cells = Vec::new();
        for row in 1..=size.rows {
            let line = lines.expect(|| format!("row {row} of {}", size.rows))?;
            for word in self.words_of(line) {
                cells.push(match self.board.spelling {
                    Spelling::Numbers => lines.number(word)?,
                    _ => word.chars().next().map_or(0, |symbol| u32::from(symbol).into()),
                });
            }
            if cells.len() != row * size.cols {
                let found = count(cells.len() - (row - 1) * size.cols, "cell");
                return lines
                    .error(line, format!("row {row} has {found}, but must have {}", size.cols));
            }
            rows.push(line);
        }
        Ok(Grid::from_vec(size, cells).expect("each row is whole"))
    }

    /// The text of each cell in a `row`.
    fn words_of<'a>(&self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self.board.spelling {
            Spelling::Numbers => Box::new(row.split_whitespace()),
            _ => Box::new(row.matches(|symbol: char| !symbol.is_whitespace())),
        }
    }
}
