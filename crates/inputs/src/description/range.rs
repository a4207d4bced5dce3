//! Ranges such as `0..6, 9` or `1..N*M-1`, and the values that they stand for.

use std::ops::RangeInclusive;

use serde::Serialize;
use smallvec::SmallVec;

use super::Value;
use crate::Dice;

/// A list of ranges whose ends may name numbers.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Ranges(pub(super) Vec<[Bound; 2]>);

/// One end of a range, or an extent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Bound {
    Constant(i64),
    /// The number with this index.
    Number(usize),
    Operation(Box<Bound>, char, Box<Bound>),
}

/// Finds a number's index by its name, or says why it cannot be used.
pub(super) type Names<'a> = &'a mut dyn FnMut(&str) -> Result<usize, String>;

/// It keeps the recursion on a bound shallow.
const MAX_BOUND_LENGTH: usize = 100;

impl Default for Bound {
    fn default() -> Self {
        Self::Constant(1)
    }
}

impl Bound {
    /// The number that it is, if it is no more than a name.
    pub(super) fn number(&self) -> Option<usize> {
        if let &Self::Number(index) = self { Some(index) } else { None }
    }

    /// It, with a `constant` added.
    pub(super) fn plus(self, constant: i64) -> Self {
        let sign = if constant < 0 { '-' } else { '+' };
        if constant == 0 {
            self
        } else {
            self.with(sign, Self::Constant(constant.saturating_abs()))
        }
    }

    pub(super) fn with(self, operator: char, right: Self) -> Self {
        Self::Operation(self.into(), operator, right.into())
    }

    /// Its value as an extent, or 0 if it is none.
    pub(super) fn length(&self, values: &[Value]) -> usize {
        self.value(values).and_then(|value| value.try_into().ok()).unwrap_or(0)
    }

    pub(super) fn parse(text: &str, names: Names<'_>) -> Result<Self, String> {
        let text = text.trim();
        if let Ok(constant) = text.parse() {
            return Ok(Self::Constant(constant));
        }
        // The last of the weakest operators is applied last.
        let operators = [&['+', '-'][..], &['*', '/'], &['^']];
        let last = operators.into_iter().find_map(|operators| text.rfind(operators));
        if let Some(at) = last.filter(|_| text.len() <= MAX_BOUND_LENGTH) {
            let (left, operator) = (&text[..at], char::from(text.as_bytes()[at]));
            let left = Self::parse(if at == 0 && operator == '-' { "0" } else { left }, names)?;
            let right = Self::parse(&text[at + 1..], names)?;
            return Ok(left.with(operator, right));
        }
        match text {
            "" => Err("a number is missing in this range".into()),
            _ if is_name(text) => names(text).map(Self::Number),
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(format!("{text} does not fit in 64 bits"))
            }
            _ => Err(format!(
                "`{text}` is not a whole number or a name: write a range as \"1..100\""
            )),
        }
    }

    /// `None` if it does not fit in 64 bits, or divides by 0.
    pub(super) fn value(&self, values: &[Value]) -> Option<i64> {
        self.wide_value(values)?.try_into().ok()
    }

    /// Wide enough for the steps of `2^63-1`.
    fn wide_value(&self, values: &[Value]) -> Option<i128> {
        match self {
            &Self::Constant(constant) => Some(constant.into()),
            &Self::Number(index) => values.get(index).map(|value| value.number().into()),
            Self::Operation(left, operator, right) => {
                let (left, right) = (left.wide_value(values)?, right.wide_value(values)?);
                match operator {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    '/' => left.checked_div(right),
                    _ => left.checked_pow(right.try_into().ok()?),
                }
            }
        }
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::Operation(left, _, right) => left.is_constant() && right.is_constant(),
            bound => matches!(bound, Self::Constant(_)),
        }
    }

    pub(super) fn names(&self, number: usize) -> bool {
        match self {
            Self::Operation(left, _, right) => left.names(number) || right.names(number),
            bound => *bound == Self::Number(number),
        }
    }
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|it| it.is_alphanumeric() || it == '_')
}

impl Ranges {
    /// Reads `text`. If it `may_be_open`, a range such as `1..` has no upper end.
    pub(super) fn parse(text: &str, may_be_open: bool, names: Names<'_>) -> Result<Self, String> {
        let is_thousands = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if text.split(',').skip(1).any(is_thousands) {
            return Err(
                "write 1000 without a comma, and put a space after a comma in a list".into()
            );
        }
        let mut range = |part: &str| {
            let (low, high) = part.split_once("..").unwrap_or((part, part));
            let high = match high.strip_prefix('=').unwrap_or(high).trim() {
                "" if may_be_open => Bound::Constant(i64::MAX),
                high => Bound::parse(high, names)?,
            };
            let (ends, part) = ([Bound::parse(low, names)?, high], part.trim());
            match &ends {
                [Bound::Operation(left, '-', _), _]
                    if !part.contains("..")
                        && matches!(**left, Bound::Constant(_))
                        && part.trim_start_matches('-').contains('-') =>
                {
                    Err(format!("`{part}` is a subtraction: write a range as \"1..100\""))
                }
                _ if ends.iter().any(|end| end.is_constant() && end.value(&[]).is_none()) => {
                    Err(format!("`{part}` does not fit in 64 bits, or divides by 0"))
                }
                [low, high] if low.value(&[]).zip(high.value(&[])).is_some_and(|(a, b)| a > b) => {
                    Err(format!("the range `{part}` is empty: its lower end must come first"))
                }
                _ => Ok(ends),
            }
        };
        text.split(',').map(&mut range).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn between(low: i64, high: i64) -> Self {
        Self(vec![[low, high].map(Bound::Constant)])
    }

    /// These `values`, in their order. Neighbours that count up become one range.
    pub(super) fn of_each(values: &[i64]) -> Self {
        let runs = values.chunk_by(|&one, &next| one.checked_add(1) == Some(next));
        Self(runs.map(|run| [run[0], run[run.len() - 1]].map(Bound::Constant)).collect())
    }

    /// What they stand for, given the `values` before. `None` if that is nothing.
    pub(super) fn values(&self, values: &[Value]) -> Option<Values> {
        let range = |[low, high]: &[Bound; 2]| Some(low.value(values)?..=high.value(values)?);
        let ranges: SmallVec<_> =
            self.0.iter().filter_map(range).filter(|it| !it.is_empty()).collect();
        (!ranges.is_empty()).then_some(Values(ranges))
    }

    pub(super) fn is_one_value(&self) -> bool {
        matches!(&self.0[..], [[low, high]] if low == high)
    }

    /// How many characters are written before `cell`.
    pub(super) fn place_of(&self, cell: i64) -> usize {
        let mut place = 0;
        for range in &self.0 {
            let &[Bound::Constant(low), Bound::Constant(high)] = range else { continue };
            if (low..=high).contains(&cell) {
                return place + (cell - low) as usize;
            }
            place += (high - low) as usize + 1;
        }
        place
    }

    /// Whether an end names `number`.
    pub(super) fn names(&self, number: usize) -> bool {
        self.0.iter().flatten().any(|end| end.names(number))
    }

    /// If it ends as the number of a line does, at `N` or `N-1`: that count, and the first line's number.
    pub(super) fn last_line(&self) -> Option<(usize, i64)> {
        match self.0.last()? {
            [Bound::Constant(0), Bound::Operation(count, '-', margin)]
                if **margin == Bound::Constant(1) =>
            {
                Some((count.number()?, 0))
            }
            [_, Bound::Operation(count, '-', margin)] if matches!(**margin, Bound::Constant(_)) => {
                Some((count.number()?, 1))
            }
            [_, count] => Some((count.number()?, 1)),
        }
    }
}

/// Some whole numbers, as ranges in the order in which they were written. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Values(pub(super) SmallVec<[RangeInclusive<i64>; 2]>);

impl Values {
    pub(super) fn contains(&self, value: i64) -> bool {
        self.0.iter().any(|range| range.contains(&value))
    }

    pub(super) fn nearest(&self, value: i64) -> i64 {
        let each = self.0.iter().map(|range| value.clamp(*range.start(), *range.end()));
        each.min_by_key(|near| near.abs_diff(value)).expect("there is a range")
    }

    pub(super) fn lowest(&self) -> i64 {
        self.nearest(i64::MIN)
    }

    pub(super) fn highest(&self) -> i64 {
        self.nearest(i64::MAX)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = i64> + Clone {
        self.0.iter().cloned().flatten()
    }

    /// Any of them. Each range is as likely as any other.
    pub(super) fn pick(&self, dice: &mut Dice) -> i64 {
        let range = &self.0[dice.below(self.0.len())];
        dice.between(*range.start(), *range.end())
    }

    /// As they would be written, with `show` for each end.
    pub(super) fn in_words(&self, show: impl Fn(i64) -> String) -> String {
        let range = |range: &RangeInclusive<i64>| match range.clone().into_inner() {
            (low, high) if low == high => show(low),
            (low, i64::MAX) => format!("{}..", show(low)),
            (low, high) => format!("{}..{}", show(low), show(high)),
        };
        self.0.iter().map(range).collect::<Vec<_>>().join(", ")
    }
}
