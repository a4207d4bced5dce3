//! The tables `[numbers]` and `[words]`, and which of their names may be used where.

use gridsolve_judge::words::listed;
use toml::Value;

use super::{Entry, MAX_ENTRIES, Mistake, Tables, Text, text_of, wrong};
use crate::description::range::{Bound, Ranges, is_name};
use crate::description::{Field, Kind};

/// The fields of an input.
pub(super) struct Scope<'a> {
    tables: &'a Tables,
    /// Their names in the order of the input, each with whether it is in an item.
    in_input: Vec<(&'a str, bool)>,
    pub(super) fields: Vec<Field>,
    /// Those on the lines so far.
    passed: Vec<usize>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(tables: &'a Tables) -> Result<Self, Mistake> {
        let is_a_part = |line: &&Text| {
            tables.board_named(line.get_ref().trim()).is_some()
                || tables.lists.contains_key(line.get_ref().trim())
        };
        let own = tables
            .input
            .lines
            .get_ref()
            .iter()
            .filter(|line| !is_a_part(line))
            .map(|line| (line, false));
        let mut in_input: Vec<(&str, bool)> = Vec::new();
        for (line, is_in_an_item) in own.chain(tables.lists.values().map(|list| (&list.item, true)))
        {
            let names: Vec<_> = line.get_ref().split_whitespace().collect();
            for (place, &name) in names.iter().enumerate() {
                // Two lists may have the same field.
                let is_shared = is_in_an_item
                    && in_input.contains(&(name, true))
                    && !names[..place].contains(&name);
                let mistake = match name {
                    _ if is_shared => continue,
                    _ if !is_name(name) => format!("`{name}` is not a name, such as N"),
                    _ if tables.board_named(name).is_some() || tables.lists.contains_key(name) => {
                        format!("`{name}` must be a line by itself")
                    }
                    _ if tables.entry(name).is_none() => {
                        format!("unknown number `{name}`: give its range under [numbers]")
                    }
                    _ if in_input.iter().any(|&(other, _)| other == name) => {
                        format!("`{name}` is in the input twice")
                    }
                    _ if in_input.len() == MAX_ENTRIES => {
                        format!("a case may have up to {MAX_ENTRIES} named numbers and words")
                    }
                    _ => {
                        in_input.push((name, is_in_an_item));
                        continue;
                    }
                };
                return wrong(line, mistake);
            }
        }
        let mut names = tables.numbers.keys().chain(tables.words.keys());
        if let Some(unused) = names.find(|name| in_input.iter().all(|(it, _)| it != name.get_ref()))
        {
            return wrong(unused, format!("`{unused}` is in none of the input's lines"));
        }
        let mut scope = Self { tables, in_input, fields: Vec::new(), passed: Vec::new() };
        scope
            .in_input
            .clone()
            .into_iter()
            .try_for_each(|field| scope.define(field, &[]).map(drop))?;
        Ok(scope)
    }

    fn index(&self, name: &str) -> Result<usize, String> {
        self.fields.iter().position(|field| field.name == name).ok_or_else(|| {
            match self.in_input[..] {
                [] => format!("unknown number `{name}`"),
                _ => format!(
                    "unknown number `{name}`: the input has {}",
                    listed(self.in_input.iter().map(|it| it.0))
                ),
            }
        })
    }

    /// The index of a number that may be named, which is one in an item only if that `may_be_in_an_item`.
    pub(super) fn number(&self, name: &str, may_be_in_an_item: bool) -> Result<usize, String> {
        let index = self.index(name)?;
        match &self.fields[index] {
            Field { kind: Kind::Choice(_) | Kind::Letters(_), .. } => {
                Err(format!("`{name}` is a word, and no number"))
            }
            Field { is_in_an_item: true, .. } if !may_be_in_an_item => {
                Err(format!("`{name}` is another number in each item, so it cannot be named here"))
            }
            _ => Ok(index),
        }
    }

    /// Defines a field, after any number that it names. Those in `waiting` name it.
    fn define(
        &mut self,
        (name, is_in_an_item): (&'a str, bool),
        waiting: &[&'a str],
    ) -> Result<usize, Mistake> {
        let (tables, waiting) = (self.tables, [waiting, &[name]].concat());
        let (Err(_), Some(entry)) = (self.index(name), tables.entry(name)) else {
            return self.index(name).map_err(|it| (0..0, it));
        };
        let (kind, range) = if tables.numbers.contains_key(name) {
            (Kind::Number, text_of(entry)?)
        } else {
            word(entry)?
        };
        let mut deeper = None;
        let range = Ranges::parse(&range, false, &mut |other| {
            if let Some(&field) = self.in_input.iter().find(|&&(known, _)| known == other) {
                let is_earlier = self.index(other).is_ok()
                    || tables.entry(other).is_some_and(|it| it.span().start < entry.span().start);
                if waiting.contains(&field.0) || !is_earlier {
                    return Err(format!(
                        "a range may name only an earlier number, and `{other}` is not one"
                    ));
                }
                self.define(field, &waiting).map_err(|mistake| deeper.insert(mistake).1.clone())?;
            }
            self.number(other, is_in_an_item)
        });
        let range = range.map_err(|message| deeper.unwrap_or((entry.span(), message)))?;
        if matches!(kind, Kind::Letters(_))
            && range.0.iter().any(|[low, _]| self.may_be_below(low, 1))
        {
            return wrong(entry, "a word must have at least 1 letter");
        }
        self.fields.push(Field {
            name: name.into(),
            kind,
            range,
            is_in_an_item,
            ..Field::default()
        });
        Ok(self.fields.len() - 1)
    }

    /// Whether `bound` is a constant below `least`, or a number whose range starts with one.
    fn may_be_below(&self, bound: &Bound, least: i64) -> bool {
        match *bound {
            Bound::Number(index) => {
                self.fields[index].range.0.iter().any(|[low, _]| self.may_be_below(low, least))
            }
            _ => bound.value(&[]).is_some_and(|value| value < least),
        }
    }

    /// The fields of the next `line`.
    pub(super) fn pass(&mut self, line: &Text) -> Result<Vec<usize>, Mistake> {
        let fields = self.fields_in(line)?;
        self.passed.extend(&fields);
        Ok(fields)
    }

    fn fields_in(&self, line: &Text) -> Result<Vec<usize>, Mistake> {
        line.get_ref()
            .split_whitespace()
            .map(|name| self.index(name).or_else(|it| wrong(line, it)))
            .collect()
    }

    /// The fields of an `item`.
    pub(super) fn item(&self, item: &Text) -> Result<Vec<usize>, Mistake> {
        let fields = self.fields_in(item)?;
        for (place, field) in fields.iter().map(|&it| &self.fields[it]).enumerate() {
            let is_missing = |&other: &usize| {
                self.fields[other].is_in_an_item
                    && field.range.names(other)
                    && !fields[..place].contains(&other)
            };
            if let Some(other) = (0..self.fields.len()).find(is_missing) {
                let (name, other) = (&field.name, &self.fields[other].name);
                return wrong(
                    item,
                    format!(
                        "the range of `{name}` names `{other}`, so that must come before it in this item"
                    ),
                );
            }
        }
        if fields.is_empty() {
            wrong(item, "an item must name a number or a word")
        } else {
            Ok(fields)
        }
    }

    pub(super) fn ranges(&self, entry: &Entry, may_be_open: bool) -> Result<Ranges, Mistake> {
        Ranges::parse(&text_of(entry)?, may_be_open, &mut |name| self.number(name, false))
            .or_else(|it| wrong(entry, it))
    }

    /// A side or a length of the `part` that comes next. It must be at `least` so large.
    pub(super) fn extent(&self, entry: &Entry, least: i64, part: &str) -> Result<Bound, Mistake> {
        let ranges = self.ranges(entry, false)?;
        let extent = match &ranges.0[..] {
            [[extent, same]] if extent == same && extent.value(&[]).is_none_or(|it| it >= 1) => {
                extent.clone()
            }
            _ => {
                return wrong(
                    entry,
                    "this must be a whole number from 1, or be made of numbers' names, such as \"N\" or \"N-1\"",
                );
            }
        };
        if let Some(late) =
            (0..self.fields.len()).find(|it| extent.names(*it) && !self.passed.contains(it))
        {
            let part = if part == "board" { "the board".into() } else { format!("`{part}`") };
            return wrong(
                entry,
                format!("`{}` must come before {part} in the input", self.fields[late].name),
            );
        }
        match extent.number().and_then(|it| self.tables.entry(&self.fields[it].name)) {
            Some(number) if self.may_be_below(&extent, least) => wrong(
                number,
                if least == 0 {
                    "the length of a list cannot be below 0"
                } else {
                    "a side of the board must be at least 1"
                },
            ),
            _ => Ok(extent),
        }
    }
}

/// The kind of a word, and the range of its number as text.
fn word(entry: &Entry) -> Result<(Kind, String), Mistake> {
    let is_a_word = |text: &&str| {
        !text.is_empty() && !text.contains(|it: char| it.is_whitespace() || it.is_control())
    };
    let text = |value: &Value| {
        value.as_integer().map(|it| it.to_string()).or(value.as_str().map(String::from))
    };
    match entry.get_ref() {
        Value::Array(choices) if !choices.is_empty() => {
            let mut words = Vec::new();
            for choice in choices {
                match text(choice).filter(|word| is_a_word(&word.as_str())) {
                    Some(word) if !words.contains(&word) => words.push(word),
                    _ => return wrong(entry, "write each word once, in quotes and with no spaces"),
                }
            }
            Ok((Kind::Choice(words), format!("0..{}", choices.len() - 1)))
        }
        Value::Table(table) if table.len() == 2 => {
            match (table.get("letters").and_then(Value::as_str), table.get("length").and_then(text))
            {
                (Some(letters), Some(length)) => Ok((
                    Kind::Letters(characters(letters, "letter").or_else(|it| wrong(entry, it))?),
                    length,
                )),
                _ => wrong(entry, WORD_FORMS),
            }
        }
        _ => wrong(entry, WORD_FORMS),
    }
}

const WORD_FORMS: &str = "a word is a list such as [\"L\", \"D\"], or a table such as { letters = \"UDLR\", length = \"1..50\" }";

/// Each character of `text`, which is a cell or a letter, as the `noun` says.
pub(super) fn characters(text: &str, noun: &str) -> Result<Vec<char>, String> {
    if text.is_empty()
        || text.contains(|symbol: char| symbol.is_whitespace() || symbol.is_control())
    {
        let advice =
            if noun == "cell" { "; for spaces in the input, add `spaced = true`" } else { "" };
        return Err(format!("write each {noun} once, with no spaces{advice}"));
    }
    if let Some(twice) = text.chars().find(|&symbol| text.find(symbol) != text.rfind(symbol)) {
        return Err(format!("`{twice}` is here twice: write out each {noun} once, as in \"abc\""));
    }
    // `a-z` or `0,1` would silently stand for three characters.
    let classes = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit];
    let is_a_range = |it: &[u8]| {
        b"-,".contains(&it[1]) && classes.iter().any(|class| class(&it[0]) && class(&it[2]))
    };
    if text.as_bytes().windows(3).any(is_a_range) {
        return Err(format!(
            "there are no ranges or lists here: write out each {noun}, with a `-` or `,` first if it is one"
        ));
    }
    Ok(text.chars().collect())
}
