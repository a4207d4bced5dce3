//! The table `[board]`, and each of `[boards]`.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::fields::{Scope, characters};
use super::{Entry, MAX_ENTRIES, Mistake, Named, Text, text_of, wrong};
use crate::description::check::Part;
use crate::description::range::{Bound, Ranges};
use crate::description::{Board, Region, Spelling};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::description) struct WrittenBoard {
    layers: Option<Entry>,
    gaps: Option<Spanned<bool>>,
    rows: Entry,
    cols: Entry,
    values: Option<Entry>,
    cells: Option<Text>,
    #[serde(default)]
    spaced: bool,
    #[serde(default)]
    count: Named<Entry>,
    border: Option<Entry>,
    top_left: Option<Entry>,
    bottom_right: Option<Entry>,
    #[serde(default)]
    at: Named<Entry>,
    counted_from: Option<Spanned<i64>>,
}

impl WrittenBoard {
    pub(super) fn read(&self, name: &str, scope: &Scope<'_>) -> Result<Board, Mistake> {
        let (spelling, cells) = self.cells(scope)?;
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
        for (key, entry) in &self.count {
            let (cell, range) = (cell(key.get_ref(), key.span())?, scope.ranges(entry, true)?);
            if range.0.len() > 1 || counts.iter().any(|(other, _)| *other == cell) {
                return wrong(entry, "a cell has one count, which is a number or one range");
            } else if counts.len() == MAX_ENTRIES {
                return wrong(entry, format!("up to {MAX_ENTRIES} cells may have a count"));
            }
            counts.push((cell, range));
        }
        let cell_in = |entry: &Entry| cell(&text_of(entry)?, entry.span());
        let fixed = self.fixed().map(|(region, entry)| Ok((region, cell_in(entry)?)));
        let at =
            self.at.iter().map(|(place, entry)| Ok((self.place(place, scope)?, cell_in(entry)?)));
        if let Some(first) = self.counted_from.as_ref().filter(|it| !(0..=1).contains(it.get_ref()))
        {
            return wrong(first, "rows and columns are counted from 0 or from 1");
        } else if let Some(gaps) = self.gaps.as_ref().filter(|_| self.layers.is_none()) {
            return wrong(gaps, "`gaps` needs `layers` too");
        }
        let side = |entry| scope.extent(entry, 1, name);
        Ok(Board {
            name: name.into(),
            layers: self.layers.as_ref().map(side).transpose()?,
            has_gaps: self.gaps.as_ref().is_some_and(|it| *it.get_ref()),
            rows: side(&self.rows)?,
            cols: side(&self.cols)?,
            spelling,
            counts,
            fixed: fixed.collect::<Result<_, Mistake>>()?,
            at: at.collect::<Result<_, Mistake>>()?,
            counted_from: self.counted_from.as_ref().map(|it| *it.get_ref()),
            cells,
        })
    }

    fn cells(&self, scope: &Scope<'_>) -> Result<(Spelling, Ranges), Mistake> {
        match (&self.values, &self.cells) {
            (Some(values), None) => Ok((Spelling::Numbers, scope.ranges(values, false)?)),
            (None, Some(cells)) => {
                let symbols = characters(cells.get_ref(), "cell").or_else(|it| wrong(cells, it))?;
                let symbols: Vec<i64> =
                    symbols.into_iter().map(|it| u32::from(it).into()).collect();
                Ok((
                    if self.spaced { Spelling::SpacedCharacters } else { Spelling::Characters },
                    Ranges::of_each(&symbols),
                ))
            }
            (Some(values), Some(_)) => wrong(values, "give either `values` or `cells`, not both"),
            (None, None) => {
                wrong(&self.rows, "the board needs `values` for numbers, or `cells` for characters")
            }
        }
    }

    /// A key of `at`.
    fn place(&self, place: &Text, scope: &Scope<'_>) -> Result<Vec<Bound>, Mistake> {
        let line = |word: &str| {
            word.parse()
                .map(Bound::Constant)
                .or_else(|_| scope.number(word, true).map(Bound::Number))
        };
        let lines: Vec<_> = place
            .get_ref()
            .split_whitespace()
            .map(line)
            .collect::<Result<_, _>>()
            .or_else(|it| wrong(place, it))?;
        match (lines.len(), &self.layers, &self.counted_from) {
            (.., None) => wrong(place, "`at` needs `counted_from = 0` or `counted_from = 1` too"),
            (2, None, _) | (3, Some(_), _) => Ok(lines),
            (_, None, _) => wrong(place, "a place is a row and a column, as in \"R C\""),
            (_, Some(_), _) => {
                wrong(place, "a place is a layer, a row and a column, as in \"L R C\"")
            }
        }
    }

    fn fixed(&self) -> impl Iterator<Item = (Region, &Entry)> {
        let entries = [&self.border, &self.top_left, &self.bottom_right];
        Region::ALL
            .into_iter()
            .zip(entries)
            .filter_map(|(region, entry)| Some((region, entry.as_ref()?)))
    }

    /// Where a `part` of it is written.
    pub(super) fn span_of(&self, part: Part) -> Option<Range<usize>> {
        let entry = match part {
            Part::Count(_, entry) => self.count.values().nth(entry),
            Part::Fixed(_, entry) => self.fixed().nth(entry).map(|(_, cell)| cell),
            Part::At(_, entry) => self.at.values().nth(entry),
            _ => self.at.values().next().or(self.values.as_ref()).or(Some(&self.rows)),
        };
        entry.map(Entry::span)
    }
}
