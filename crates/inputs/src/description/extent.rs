//! How large a case is, how large it may be, and which numbers decide that.

use std::iter;

use grid_core::Size;
use gridsolve_judge::{SMALL_NUMBER, Span};

use super::range::Bound;
use super::{Board, Description, Instance, Kind, Line, Spelling, Value};
use crate::Dice;

/// What a count counts.
#[derive(Clone, Debug)]
pub(super) struct Count {
    pub(super) axis: Axis,
    /// The extent along that axis, which may be more than the number alone, as in `N+1`.
    pub(super) extent: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Layers,
    Rows,
    Cols,
    Length,
}

/// What a number picks one of. It moves with its line when others are cut out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Index {
    /// The count of those lines.
    pub(super) count: usize,
    /// Whether they are columns.
    pub(super) is_across: bool,
    /// The number of the first.
    pub(super) first: i64,
}

/// What is wanted of a case. It gets the nearest that the description allows.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// For a layer of each board.
    pub size: Size,
    /// For the layers of a board that has them.
    pub layers: usize,
    /// For each list and word.
    pub length: usize,
    /// For the numbers.
    pub numbers: Numbers,
}

/// What is wanted of some numbers.
#[derive(Clone, Copy, Debug)]
pub enum Numbers {
    /// Likely ones.
    Any,
    /// All but the counts as near as they can be to this value.
    All(i64),
    /// The field with this index near this value, even if it is a count.
    One(usize, i64),
}

impl Wish {
    /// One that has `extent` along every axis.
    pub const fn even(extent: usize) -> Self {
        Self {
            size: Size::new(extent, extent),
            layers: extent,
            length: extent,
            numbers: Numbers::Any,
        }
    }

    /// The same with sides that are shorter by `scale`.
    pub fn scaled(self, scale: f64) -> Self {
        let by = |extent: usize, scale: f64| ((extent as f64 * scale) as usize).max(1);
        let size = Size::new(by(self.size.rows, scale), by(self.size.cols, scale));
        Self {
            size,
            layers: by(self.layers, scale),
            length: by(self.length, scale * scale),
            ..self
        }
    }

    pub(super) fn along(self, axis: Axis) -> usize {
        [self.layers, self.size.rows, self.size.cols, self.length][axis as usize]
    }
}

/// A size of up to `max_area` cells, and mostly near that.
fn size_up_to(max_area: usize, dice: &mut Dice) -> Size {
    let area = dice.within((max_area * 3 / 5).max(1)..=max_area);
    let short = if dice.percent(60) { area.isqrt() } else { dice.within(1..=area.isqrt()) };
    let size = Size::new(short, (max_area / short).min(area.div_ceil(short)));
    if dice.percent(50) { size } else { size.transposed() }
}

/// The lowest and the highest of `numbers`.
pub(super) fn extremes(numbers: impl Iterator<Item = i64>) -> Option<[i64; 2]> {
    numbers.map(|it| [it, it]).reduce(|[low, high], [it, _]| [low.min(it), high.max(it)])
}

impl Description {
    /// Notes which fields are counts, and which are indices. The boards have the first word on both.
    pub(super) fn find_counts(&mut self) {
        let mut extents: Vec<(Axis, Bound)> = Vec::new();
        for board in &self.boards {
            extents.extend([(Axis::Rows, board.rows.clone()), (Axis::Cols, board.cols.clone())]);
            extents.extend(board.layers.clone().map(|layers| (Axis::Layers, layers)));
        }
        let mut columns: Vec<usize> = Vec::new();
        for (list, [row, col]) in self.lists.iter().filter_map(|list| Some((list, list.place?))) {
            let side = |axis, at: usize| {
                Some((axis, Bound::Number(self.fields[list.item[at]].range.last_line()?.0)))
            };
            extents.extend(side(Axis::Rows, row).into_iter().chain(side(Axis::Cols, col)));
            columns.push(list.item[col]);
        }
        extents.extend(self.lists.iter().map(|list| (Axis::Length, list.length.clone())));
        let words = self.fields.iter().filter(|field| matches!(field.kind, Kind::Letters(_)));
        extents.extend(
            words.flat_map(|word| &word.range.0).map(|[_, high]| (Axis::Length, high.clone())),
        );
        for (index, field) in self.fields.iter_mut().enumerate() {
            let named =
                extents.iter().find(|(_, extent)| extent.names(index) && !field.is_in_an_item);
            field.count = named.cloned().map(|(axis, extent)| Count { axis, extent });
        }

        let pins = self.boards.iter().flat_map(|board| &board.at);
        columns.extend(pins.filter_map(|(place, _)| place.last()?.number()));
        let lines = self.lines.iter().filter_map(|line| match line {
            Line::Fields(fields) => Some(fields.clone()),
            &Line::List(list) => Some(self.lists[list].item.clone()),
            Line::Board(_) => None,
        });
        for line in lines.collect::<Vec<_>>() {
            let is_told = line.iter().any(|field| columns.contains(field));
            let mut earlier = Vec::new();
            for field in line {
                let its = &self.fields[field];
                let is_plain = its.count.is_none() && its.kind == Kind::Number;
                let lines = its
                    .range
                    .last_line()
                    .filter(|it| is_plain && self.fields[it.0].count.is_some());
                self.fields[field].index = lines.map(|(count, first)| {
                    // On a square board, rows and columns take turns.
                    let is_second = earlier.iter().filter(|&&it| it == count).count() % 2 == 1;
                    earlier.push(count);
                    Index {
                        count,
                        first,
                        is_across: if is_told { columns.contains(&field) } else { is_second },
                    }
                });
            }
        }
    }

    /// The extents of a case with these `values`. Its size is that of its first board, or of the one that
    /// its places lie on.
    pub(super) fn extents(&self, values: &[Value]) -> Wish {
        let along = |axis| {
            let counts = self.fields.iter().filter_map(|field| field.count.as_ref());
            counts.filter(|it| it.axis == axis).map(|it| it.extent.length(values)).max()
        };
        let rows = along(Axis::Rows).unwrap_or(1);
        let size = self.boards.first().map(|board| board.size(values));
        let lengths = self.fields.iter().filter(|field| matches!(field.kind, Kind::Letters(_)));
        let lengths =
            lengths.filter_map(|word| word.range.values(values)?.highest().try_into().ok());
        Wish {
            size: size.unwrap_or(Size::new(rows, along(Axis::Cols).unwrap_or(rows))),
            layers: along(Axis::Layers).unwrap_or(1),
            length: lengths.chain(along(Axis::Length)).max().unwrap_or(1),
            numbers: Numbers::Any,
        }
    }

    /// The extents of `case`.
    pub fn extents_of(&self, case: &Instance) -> Wish {
        self.extents(&case.values)
    }

    /// The size of a case with these `values`, whose words are up to so long.
    pub(super) fn volume(&self, values: &[Value], word_length: usize) -> usize {
        let size_of = |&field: &usize| match self.fields[field].kind {
            Kind::Letters(_) => {
                let lengths = self.fields[field].range.values(values);
                lengths.map_or(1, |it| {
                    it.nearest(word_length.try_into().unwrap_or(i64::MAX)).max(1) as usize
                })
            }
            _ => usize::from(self.fields[field].is_in_an_item),
        };
        let boards = self.boards.iter().map(|board| board.whole_size(values));
        let lists = self.lists.iter().map(|list| {
            list.length
                .length(values)
                .saturating_mul(list.item.iter().map(size_of).fold(0, usize::saturating_add))
        });
        let parts = boards.map(|size| size.rows.saturating_mul(size.cols)).chain(lists);
        parts.chain(self.own_fields().map(|it| size_of(&it))).fold(0, usize::saturating_add)
    }

    /// About the size of a case for `wish`, without making one.
    pub fn volume_near(&self, wish: Wish) -> usize {
        self.draw_numbers(wish, &mut Dice::new(0, 0))
            .map_or(0, |values| self.volume(&values, wish.length))
    }

    /// The wish that comes nearest to `wish`, with the other numbers free to be extreme, and the size of
    /// such a case.
    pub fn nearest(&self, wish: Wish) -> Option<(Wish, usize)> {
        let all =
            [i64::MAX, i64::MIN, 1].map(|value| Wish { numbers: Numbers::All(value), ..wish });
        let found =
            all.into_iter().filter_map(|wish| self.draw_numbers(wish, &mut Dice::new(0, 0)).ok());
        let distance = |(near, _): &(Wish, usize)| {
            [Axis::Rows, Axis::Cols, Axis::Layers, Axis::Length]
                .map(|it| near.along(it).abs_diff(wish.along(it)) as u128)
        };
        let measured = found.map(|values| {
            let near = self.extents(&values);
            (
                Wish { length: near.length.min(wish.length), ..near },
                self.volume(&values, wish.length),
            )
        });
        measured.min_by_key(|it| distance(it).iter().sum::<u128>())
    }

    /// The largest case, and its size. Where one side bounds the other, that is not the one with the most rows.
    pub fn largest(&self) -> (Wish, usize) {
        let sizes = [1, 1000, usize::MAX]
            .into_iter()
            .flat_map(|side| [Size::new(side, usize::MAX), Size::new(usize::MAX, side)]);
        let found = sizes.filter_map(|size| self.nearest(Wish { size, ..Wish::even(usize::MAX) }));
        let key = |&(Wish { size, .. }, volume): &_| {
            (volume, size.rows.min(size.cols), size.rows.max(size.cols))
        };
        found.max_by_key(key).unwrap_or((Wish::even(1), 1))
    }

    /// The largest case of up to `volume` values that has the shape of the largest of all, and its size.
    pub fn largest_within(&self, volume: usize) -> Option<(Wish, usize)> {
        let (largest, scales) =
            (self.largest().0, iter::successors(Some(1.0), |scale| Some(scale * 0.97)));
        let mut wishes = scales.take(700).filter_map(|scale| self.nearest(largest.scaled(scale)));
        wishes.find(|&(_, its)| its <= volume)
    }

    /// Extents that it allows, for a case of up to `volume` values and mostly near that.
    pub fn wish_up_to(&self, volume: usize, dice: &mut Dice) -> Option<Wish> {
        let words =
            self.own_fields().filter(|&it| matches!(self.fields[it].kind, Kind::Letters(_)));
        let width = self.lists.iter().map(|list| list.item.len()).sum::<usize>() + words.count();
        let mut draw = || {
            let (mut area, mut wish) = (volume.max(1), Wish::even(1));
            if let Some(most) = area.checked_div(width) {
                wish.length =
                    dice.within(0..=most / if self.boards.is_empty() { 1 } else { 2 }).max(1);
                area = match self.boards.is_empty() {
                    // Places matter most where they lie close together.
                    true => dice.pick(&[area, 2 * wish.length + 4, 4 * wish.length + 4]),
                    false => area.saturating_sub(wish.length * width),
                };
            }
            area = (area / self.boards.len().max(1)).max(1);
            if self.boards.iter().any(|board| board.layers.is_some()) {
                wish.layers = dice.within(1..=(area as f64).powf(0.45) as usize + 1).min(area);
            }
            self.nearest(Wish { size: size_up_to(area / wish.layers, dice), ..wish })
        };
        (0..8).filter_map(|_| draw()).find(|&(_, its)| its <= volume).map(|(wish, _)| wish)
    }

    /// Whether the first board's sides are always equal.
    pub fn is_square(&self) -> bool {
        let has = |axis| self.fields.iter().any(|it| it.axis() == Some(axis));
        self.boards.first().map_or(!has(Axis::Cols), |it| it.rows == it.cols)
    }

    /// Whether `case` has a number that is too large to count as small, and that its size does not show.
    pub fn has_large_numbers(&self, case: &Instance) -> bool {
        let extents: Vec<_> = self
            .boards
            .iter()
            .flat_map(Board::extents)
            .chain(self.lists.iter().map(|list| &list.length))
            .collect();
        let own = self.own_fields().filter(|&field| extents.iter().all(|it| !it.names(field)));
        let values =
            own.map(|field| &case.values[field]).chain(case.lists.iter().flatten().flatten());
        let boards = iter::zip(&self.boards, &case.boards)
            .filter(|(it, _)| it.spelling == Spelling::Numbers);
        let cells = boards.flat_map(|(_, cells)| cells.as_slice().iter().copied());
        values.map(Value::number).chain(cells).any(|it| it.unsigned_abs() > SMALL_NUMBER)
    }

    /// What each number is in `cases`, beside what it may be.
    pub fn spans(&self, cases: &[Instance]) -> Vec<Span> {
        let span = |name: String, found: &mut dyn Iterator<Item = i64>, allowed: String| Span {
            name,
            tried: extremes(found),
            allowed,
        };
        let mut spans = Vec::from_iter(self.cases.as_ref().map(|it| {
            let allowed = format!("{}..{}", it.count.start(), it.count.end());
            span("cases".into(), &mut iter::once(cases.len() as i64), allowed)
        }));
        for (index, field) in self.fields.iter().enumerate() {
            let name = match field.kind {
                Kind::Number => field.name.clone(),
                Kind::Letters(_) => format!("length of {}", field.name),
                Kind::Choice(_) => continue,
            };
            let mut found =
                cases.iter().flat_map(|case| self.values_in(case, index)).map(Value::number);
            spans.push(span(name, &mut found, self.written(&field.range)));
        }
        for (index, board) in
            self.boards.iter().enumerate().filter(|(_, it)| it.spelling == Spelling::Numbers)
        {
            let mut found = cases.iter().flat_map(|case| case.boards[index].as_slice()).copied();
            spans.push(span(board.name.clone(), &mut found, self.written(&board.cells)));
        }
        spans
    }

    /// The value of a `field` in `case`, or each of them if it is in an item.
    pub(super) fn values_in<'a>(
        &'a self,
        case: &'a Instance,
        field: usize,
    ) -> impl Iterator<Item = &'a Value> {
        let own = Some(&case.values[field]).filter(|_| !self.fields[field].is_in_an_item);
        let columns = iter::zip(&self.lists, &case.lists).filter_map(move |(list, items)| {
            let at = list.item.iter().position(|&it| it == field)?;
            Some(items.iter().map(move |item| &item[at]))
        });
        own.into_iter().chain(columns.flatten())
    }
}
