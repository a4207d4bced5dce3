//! Finding the ranges and the names of a layout's fields: from a trace, or else from what the inputs have.

use std::collections::BTreeSet;
use std::iter;

use super::Sample;
use super::trace::Read;
use crate::description::extent::{Axis, extremes};
use crate::description::range::{Bound, Ranges, is_name};
use crate::description::{Description, Kind, MAX_CASES, Spelling, Value};

/// How many items of a list, and rows of a board, are looked at in each case.
const MAX_LOOKED_AT: usize = 12;

/// Up to this many different words are taken to be all that there are.
const MAX_CHOICES: usize = 8;

/// One value in an input.
struct Sighting<'a> {
    word: &'a str,
    /// Those of its case and its item.
    values: Vec<Value>,
    read: Option<&'a Read>,
}

impl Description {
    /// Gives its fields and boards their ranges and names, and tells whether a validator gave all bounds.
    pub(super) fn learn_bounds(&mut self, samples: &[&Sample]) -> Option<bool> {
        let [mut of_fields, mut of_boards] = [self.fields.len(), self.boards.len()]
            .map(|it| Vec::from_iter((0..it).map(|_| Vec::new())));
        let mut inputs = Vec::new();
        for sample in samples {
            let cases = self.read_cases(&sample.text, false).ok()?;
            for found in cases.iter().take(MAX_LOOKED_AT) {
                let mut values = found.case.values.clone();
                let sighting = |word, values: &[Value]| Sighting {
                    word,
                    values: values.into(),
                    read: sample.read_of(word),
                };
                self.own_fields().for_each(|field| {
                    of_fields[field].push(sighting(found.fields[field], &values))
                });
                iter::zip(&mut of_boards, &found.boards)
                    .for_each(|(all, rows)| all.push(sighting(rows[0], &values)));
                for ((list, items), words) in
                    self.lists.iter().zip(&found.case.lists).zip(&found.lists)
                {
                    for (item, words) in
                        items.iter().zip(words.chunks(list.item.len())).take(MAX_LOOKED_AT)
                    {
                        list.enter(item, &mut values);
                        iter::zip(&list.item, words).for_each(|(&field, word)| {
                            of_fields[field].push(sighting(word, &values))
                        });
                    }
                }
            }
            inputs.push(Vec::from_iter(cases.into_iter().map(|it| it.case)));
        }
        let counted = samples[0]
            .text
            .split_whitespace()
            .next()
            .and_then(|word| samples[0].read_of(word)?.bounds);
        let counted =
            counted.filter(|_| self.ending() == Some(&crate::description::Ending::Counted));
        if let Some(cases) = &mut self.cases {
            let seen = [1, inputs.iter().map(Vec::len).max()? as i64];
            let [least, most] =
                counted.unwrap_or(seen).map(|it| it.clamp(1, MAX_CASES as i64) as usize);
            cases.count = least..=most;
        }

        self.find_counts();
        let (cases, mut is_all_known) = (inputs.concat(), true);
        for (index, sightings) in of_fields.iter().enumerate() {
            let values: Vec<&Value> =
                cases.iter().flat_map(|case| self.values_in(case, index)).collect();
            let seen = seen_in(values.iter().map(|it| it.number()));
            let (kind, range) = match self.fields[index].kind {
                Kind::Number => {
                    let told = self.told_range(index, sightings, seen);
                    is_all_known &= told.is_some();
                    (Kind::Number, told.unwrap_or_else(|| self.seen_range(index, sightings, seen)))
                }
                _ => self.learn_word(index, sightings, &values),
            };
            (self.fields[index].kind, self.fields[index].range) = (kind, range);
        }
        for (index, sightings) in of_boards.iter().enumerate() {
            let seen: BTreeSet<i64> =
                cases.iter().flat_map(|case| case.boards[index].as_slice()).copied().collect();
            let ends = seen_in(seen.iter().copied());
            self.boards[index].cells = if self.boards[index].spelling == Spelling::Numbers {
                self.told_range(self.fields.len(), sightings, ends)
                    .unwrap_or_else(|| Ranges::between(ends[0], ends[1]))
            } else {
                let told = sightings
                    .iter()
                    .filter_map(|it| it.read?.class())
                    .flat_map(|(letters, _)| letters);
                let all: BTreeSet<i64> = told.map(|it| u32::from(it).into()).chain(seen).collect();
                Ranges::of_each(&Vec::from_iter(all))
            };
        }
        self.find_places();
        self.find_counts();
        self.name_all(&of_fields);
        Some(is_all_known)
    }

    /// The numbers that the range of the field with this `index` may name. After the last field come the cells.
    fn earlier_numbers(&self, index: usize) -> Vec<usize> {
        let is_beside = |other: &usize| {
            self.lists.iter().any(|list| list.item.contains(other) && list.item.contains(&index))
        };
        let is_known = |other: &usize| !self.fields[*other].is_in_an_item || is_beside(other);
        (0..index).filter(|it| self.fields[*it].kind == Kind::Number && is_known(it)).collect()
    }

    /// The range that a validator gave in each of the `sightings`. The values were `seen` between these two.
    fn told_range(
        &self,
        index: usize,
        sightings: &[Sighting<'_>],
        seen: [i64; 2],
    ) -> Option<Ranges> {
        let told: Vec<_> =
            sightings.iter().filter_map(|it| Some((&it.values[..], it.read?.bounds?))).collect();
        let count = self.fields.get(index).and_then(|field| field.count.as_ref());
        let end = |side: usize| {
            let targets = || told.iter().map(|&(values, bounds)| (values, bounds[side]));
            let (first_values, first) = targets().next()?;
            let numbers = || self.earlier_numbers(index).into_iter().rev().map(Bound::Number);
            let is_a_count =
                |it: &Bound| it.number().is_some_and(|it| self.fields[it].count.is_some());
            // One input cannot tell a side from a constant that equals it, and a side is likelier.
            let sides = numbers()
                .filter(|it| side == 1 && count.is_none() && is_a_count(it))
                .flat_map(|it| [it.clone(), it.plus(-1)]);
            let pairs = numbers().flat_map(|left| {
                numbers().flat_map(move |right| {
                    ['*', '+', '-'].map(|it| left.clone().with(it, right.clone()))
                })
            });
            let two = || Bound::Constant(2);
            let scaled = numbers().flat_map(|it| {
                [two().with('*', it.clone()), it.clone().with('/', two()), two().with('^', it)]
            });
            let shifted = |it: Bound| {
                Some(first.checked_sub(it.value(first_values)?)?)
                    .filter(|it| it.abs() < 10)
                    .map(|shift| it.plus(shift))
            };
            let mut guesses = sides
                .chain([Bound::Constant(first)])
                .chain(numbers().chain(scaled).chain(pairs).filter_map(shifted));
            let fitting = guesses.find(|guess| {
                targets().all(|(values, target)| guess.value(values) == Some(target))
            });
            let widest = seen_in(targets().map(|(_, target)| target).chain([seen[side]]))[side];
            Some(fitting.unwrap_or(Bound::Constant(widest)))
        };
        let (mut low, high) = (end(0)?, end(1)?);
        // A validator may let a side be 0, for the line that ends the input.
        let fewest = if count.is_some_and(|it| it.axis == Axis::Length) && self.cases.is_none() {
            0
        } else {
            1
        };
        if let (Bound::Constant(low), Some(_)) = (&mut low, count) {
            *low = (*low).max(fewest.min(seen[0]));
        }
        Some(Ranges(vec![[low, high]]))
    }

    /// From 1, or lower, to the highest value that was `seen`.
    fn seen_range(
        &self,
        index: usize,
        sightings: &[Sighting<'_>],
        [low, high]: [i64; 2],
    ) -> Ranges {
        let is_a_side = |&it: &usize| match &self.fields[it].count {
            Some(count) => matches!(count.axis, Axis::Rows | Axis::Cols),
            None => {
                self.boards.is_empty()
                    && self.fields[index].is_in_an_item
                    && !self.fields[it].is_in_an_item
            }
        };
        // A number that never passes a side may be a place on the board. Rows and columns take turns.
        let mut sides: Vec<usize> =
            self.earlier_numbers(index).into_iter().filter(is_a_side).take(2).collect();
        sides.sort_by_key(|&side| self.fields[side].axis() == Some(Axis::Cols));
        let places = (0..index).filter(|&it| self.fields[it].range.last_line().is_some()).count();
        if places % 2 == 1 {
            sides.reverse();
        }
        let margins = if low == 0 { &[-1, 0][..] } else { &[0] };
        let mut ends = sides
            .into_iter()
            .flat_map(|side| margins.iter().map(move |&it| Bound::Number(side).plus(it)));
        let holds = |end: &Bound| {
            sightings.iter().all(|it| Some(it.values[index].number()) <= end.value(&it.values))
        };
        let end = ends.find(holds).filter(|_| low >= 0 && self.fields[index].count.is_none());
        Ranges(vec![[Bound::Constant(low.min(1)), end.unwrap_or(Bound::Constant(high))]])
    }

    fn learn_word(
        &self,
        index: usize,
        sightings: &[Sighting<'_>],
        values: &[&Value],
    ) -> (Kind, Ranges) {
        let words: BTreeSet<String> = values.iter().map(|value| self.show(index, value)).collect();
        let read = sightings.iter().find_map(|it| it.read);
        let is_its_length = |&count: &usize| {
            sightings.iter().all(|it| it.values[count].number() == it.word.chars().count() as i64)
        };
        let [shortest, longest] = seen_in(values.iter().map(|it| it.number()));
        let count = self
            .earlier_numbers(index)
            .into_iter()
            .rev()
            .find(is_its_length)
            .filter(|_| longest > 1);
        let class = read.and_then(Read::class);
        let are_few =
            longest == 1 || (words.len() <= MAX_CHOICES && 2 * words.len() <= values.len());
        let seen = (are_few && count.is_none() && class.is_none()).then(Vec::new);
        if let Some(told) = read.and_then(Read::choices).filter(|_| count.is_none()).or(seen) {
            let words = Vec::from_iter(words.into_iter().chain(told).collect::<BTreeSet<_>>());
            let range = Ranges::between(0, words.len() as i64 - 1);
            return (Kind::Choice(words), range);
        }
        let (told, lengths) = class.unwrap_or_default();
        let letters: BTreeSet<char> =
            words.iter().flat_map(|word| word.chars()).chain(told).collect();
        let (low, high) = lengths.split_once(',').unwrap_or((lengths, lengths));
        let [low, high] =
            [(low, 1), (high, longest)].map(|(told, seen)| told.trim().parse().unwrap_or(seen));
        let range = match count {
            Some(count) => Ranges(vec![[count; 2].map(Bound::Number)]),
            None => Ranges::between(low.clamp(1, shortest.max(1)), high.max(longest)),
        };
        (Kind::Letters(letters.into_iter().collect()), range)
    }

    /// Two numbers side by side in an item are a place, if each ends where a side does.
    fn find_places(&mut self) {
        for index in 0..self.lists.len() {
            let list = &self.lists[index];
            let side = |&field: &usize| {
                self.fields[field]
                    .range
                    .last_line()
                    .map(|it| it.0)
                    .filter(|&it| !self.fields[it].is_in_an_item)
            };
            let sides: Vec<_> = list.item.iter().map(side).collect();
            let is_of_cols = |side: Option<usize>| {
                side.and_then(|it| self.fields[it].axis()) == Some(Axis::Cols)
            };
            let first = sides.windows(2).position(|pair| pair.iter().all(Option::is_some));
            self.lists[index].place =
                first.map(|at| if is_of_cols(sides[at]) { [at + 1, at] } else { [at, at + 1] });
        }
    }

    fn name_all(&mut self, sightings: &[Vec<Sighting<'_>>]) {
        let mut taken = Vec::new();
        let mut free = |mut wanted: &mut dyn Iterator<Item = String>| {
            let name =
                Iterator::find(&mut wanted, |name| !taken.contains(name)).unwrap_or_default();
            taken.push(name.clone());
            name
        };
        let numbered = |name: String| {
            (1..).map(move |it| if it == 1 { name.clone() } else { format!("{name}{it}") })
        };
        self.boards.iter_mut().for_each(|board| board.name = free(&mut numbered("board".into())));
        self.lists.iter_mut().for_each(|list| list.name = free(&mut numbered("list".into())));
        for (field, sightings) in self.fields.iter_mut().zip(sightings) {
            let told = sightings.iter().find_map(|it| it.read).map(|it| it.name.clone());
            let usual = match field.axis() {
                Some(Axis::Rows) => "N",
                Some(Axis::Cols) => "M",
                Some(Axis::Layers) => "H",
                Some(Axis::Length) => "KL",
                None => "",
            };
            field.name = match told.filter(|name| is_name(name) && name != "board") {
                Some(name) => free(&mut numbered(name)),
                None => free(
                    &mut usual
                        .chars()
                        .chain(('A'..='Z').filter(|it| !"NMHKL".contains(*it)))
                        .map(String::from),
                ),
            };
        }
    }

    /// The highest value of the number with this `index`, if that is a constant.
    pub fn upper_bound(&self, index: usize) -> Option<i64> {
        let field = self.fields.get(index).filter(|field| field.kind == Kind::Number)?;
        if let [[_, Bound::Constant(high)]] = field.range.0[..] { Some(high) } else { None }
    }

    /// The same description, in which that number may be as large as `high`.
    pub fn with_upper_bound(&self, index: usize, high: i64) -> Self {
        let mut other = self.clone();
        other.fields[index].range.0[0][1] = Bound::Constant(high);
        other
    }
}

/// A list may be empty in every input.
fn seen_in(numbers: impl Iterator<Item = i64>) -> [i64; 2] {
    extremes(numbers).unwrap_or([1, 1])
}
