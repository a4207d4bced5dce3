//! Making cases that obey a description.

mod board;
mod list;

use std::iter;

use grid_core::Size;

use super::check::{Breach, Part, breach};
use super::extent::{Axis, Count};
use super::families::{PATTERNS, Pattern};
use super::range::Values;
use super::{Description, Instance, Kind, MAX_CELLS, Numbers, Value, Wish};
use crate::Dice;

/// How often other numbers are tried, if no case fits those that were drawn.
const MAX_TRIES: usize = 40;

/// The tries also end when their cases come to this size, though never before the fifth.
const MAX_SPENT: usize = 1_000_000;

/// How often a number is changed, for one case or item, because it leaves no value for a later one.
const MAX_STEPS_BACK: usize = 100;

/// A pattern with its roles and numbers decided. It gives a similar case at every size.
#[derive(Clone, Debug)]
pub struct Design {
    /// Its pattern.
    pub family: &'static Pattern,
    /// What decides all else.
    pub dice: Dice,
}

impl Design {
    /// One of any family.
    pub fn any(dice: &mut Dice) -> Self {
        let table = PATTERNS.iter().flat_map(|family| iter::repeat_n(family, family.weight));
        Self { family: dice.pick(&table.collect::<Vec<_>>()), dice: dice.fork() }
    }
}

/// Most numbers say how many of something there are, and on a small board only a few make sense.
pub(super) fn likely_value(values: &Values, dice: &mut Dice) -> i64 {
    let (kind, few, any) = (dice.below(20), dice.between(0, 4), values.pick(dice));
    match kind {
        _ if values.highest().abs_diff(values.lowest()) < 8 => any,
        0..10 => values.nearest(values.nearest(0).saturating_add(few)),
        10..13 => values.nearest(values.nearest(0).saturating_add(3 + few * few)),
        13..15 => values.lowest(),
        15..17 => values.highest(),
        _ => any,
    }
}

fn saturated(extent: usize) -> i64 {
    extent.try_into().unwrap_or(i64::MAX)
}

/// What is wanted of a field's number, given its index, what it may be, and the values before it.
type Choose<'a> = &'a mut dyn FnMut(usize, &Values, &[Value]) -> i64;

impl Description {
    /// A case of `design`, unless none was found near `wish`.
    pub fn draw(&self, design: &Design, mut wish: Wish) -> Option<Instance> {
        let (mut dice, mut spent) = (design.dice.clone(), 0_usize);
        (0..MAX_TRIES).find_map(|tries| {
            // Fixed and counted cells may need a larger board, and distinct items too.
            let side = if tries % 2 == 0 { &mut wish.size.rows } else { &mut wish.size.cols };
            *side = side.saturating_add(tries / 4);
            let is_stuck = tries >= 3 && matches!(wish.numbers, Numbers::All(_));
            let wish = Wish { numbers: if is_stuck { Numbers::Any } else { wish.numbers }, ..wish };
            let values =
                self.draw_numbers(wish, &mut dice.fork()).ok().filter(|_| spent < MAX_SPENT)?;
            spent += self.volume(&values, wish.length).min(MAX_SPENT / 5);
            self.draw_rest(design.family, values, wish, &mut dice.fork()).ok()
        })
    }

    /// A case that is about the smallest, or else why the largest numbers give none either.
    pub fn smallest_case(&self) -> Result<Instance, Breach> {
        let dice = &mut Dice::new(0, 0);
        let sides = iter::successors(Some(1_usize), |side| side.checked_add(1 + side / 8));
        let sides = sides.take_while(|&side| side <= MAX_CELLS);
        let wishes = sides.flat_map(|side| {
            let sizes = [Size::new(1, side), Size::new(side, 1), Size::new(side, side)];
            sizes
                .map(|size| Wish { size, length: 0, ..Wish::even(1) })
                .into_iter()
                .chain([Wish::even(side)])
        });
        let all = [
            Numbers::All(i64::MIN),
            Numbers::Any,
            Numbers::Any,
            Numbers::Any,
            Numbers::All(i64::MAX),
        ];
        let mut wishes: Vec<_> =
            wishes.flat_map(|wish| all.map(|numbers| Wish { numbers, ..wish })).collect();
        wishes.sort_by_key(|wish| {
            wish.size.rows.saturating_mul(wish.size.cols).saturating_mul(wish.layers)
        });
        // A description that nothing meets must be refused at once, so little is spent on large cases.
        let mut budget = MAX_CELLS / 5;
        let mut draw = |wish: Wish, is_last: bool| {
            let values = self.draw_numbers(wish, dice)?;
            (0..self.boards.len()).try_for_each(|board| self.check_size(board, &values))?;
            if budget == 0 && !is_last {
                return breach(Part::Cases, String::new());
            }
            budget = budget.saturating_sub(self.volume(&values, wish.length));
            self.draw_rest(&PATTERNS[0], values, wish, dice)
        };
        let found = wishes.into_iter().find_map(|wish| draw(wish, false).ok());
        found.map_or_else(
            || draw(Wish { numbers: Numbers::All(i64::MAX), ..self.largest().0 }, true),
            Ok,
        )
    }

    /// The numbers of the fields that are in no item. A word is only its length so far.
    pub(super) fn draw_numbers(&self, wish: Wish, dice: &mut Dice) -> Result<Vec<Value>, Breach> {
        let mut values = vec![Value::Number(1); self.fields.len()];
        let mut lengths = 0;
        let choose = &mut |index: usize, allowed: &Values, values: &[Value]| {
            let (field, dice) = (&self.fields[index], &mut dice.fork());
            let likely = likely_value(allowed, dice);
            match (wish.numbers, &field.count) {
                (Numbers::One(one, value), _) if one == index => value,
                (_, Some(count)) => {
                    let mut extent = wish.along(count.axis);
                    lengths += usize::from(count.axis == Axis::Length);
                    // Short lists are not all equally long.
                    if count.axis == Axis::Length
                        && extent < 20
                        && dice.percent(if lengths > 1 { 30 } else { 10 })
                    {
                        extent = dice.below(extent + 1);
                    }
                    count_for(extent, index, count, allowed, values)
                }
                _ if matches!(field.kind, Kind::Letters(_)) => saturated(wish.length),
                (Numbers::All(value), _) => value,
                _ if field.index.is_some() && dice.percent(60) => allowed.pick(dice),
                _ => likely,
            }
        };
        self.draw_fields(&self.own_fields().collect::<Vec<_>>(), &mut values, choose, &mut {
            MAX_STEPS_BACK
        })?;
        Ok(values)
    }

    /// Gives each of `fields` a number among the `values`. It steps back where one leaves none for a later one.
    fn draw_fields(
        &self,
        fields: &[usize],
        values: &mut [Value],
        choose: Choose<'_>,
        steps: &mut usize,
    ) -> Result<(), Breach> {
        let Some((&index, later)) = fields.split_first() else { return Ok(()) };
        let allowed = self.values_of(index, values)?;
        let wanted = allowed.nearest(choose(index, &allowed, values));
        values[index] = Value::Number(wanted);
        let Err(breach) = self.draw_fields(later, values, choose, steps) else { return Ok(()) };
        let mut tried = vec![wanted];
        let distances = (0..62).flat_map(|power| [-1 << power, 1 << power]);
        for number in distances.map(|distance| allowed.nearest(wanted.saturating_add(distance))) {
            if *steps == 0 || later.iter().all(|&it| !self.fields[it].range.names(index)) {
                break;
            } else if !tried.contains(&number) {
                tried.push(number);
                (values[index], *steps) = (Value::Number(number), *steps - 1);
                if self.draw_fields(later, values, choose, steps).is_ok() {
                    return Ok(());
                }
            }
        }
        Err(breach)
    }

    fn draw_rest(
        &self,
        family: &Pattern,
        values: Vec<Value>,
        wish: Wish,
        dice: &mut Dice,
    ) -> Result<Instance, Breach> {
        if self.volume(&values, wish.length) > MAX_CELLS {
            return breach(Part::Cases, format!("a case may have up to {MAX_CELLS} cells"));
        }
        let mut case = Instance { values, ..Instance::default() };
        for field in self.own_fields() {
            case.values[field] = self.spelt(field, case.values[field].number(), dice);
        }
        for list in &self.lists {
            case.lists.push(self.draw_list(list, &case.values, family, wish, &mut dice.fork())?);
        }
        self.mend(&mut case);
        (0..self.boards.len())
            .try_for_each(|board| self.draw_board(board, &mut case, family, dice))?;
        self.push_cells_to_their_bounds(&mut case, wish, dice);
        self.check(&case).map(|()| case)
    }

    /// The value of a `field` whose number is `number`.
    pub(super) fn spelt(&self, field: usize, number: i64, dice: &mut Dice) -> Value {
        let Kind::Letters(letters) = &self.fields[field].kind else { return Value::Number(number) };
        // With few letters, a route goes far, and equal letters meet.
        let mut used = dice.shuffled(letters);
        used.truncate(dice.pick(&[1, 2, 2, 3, usize::MAX, usize::MAX, usize::MAX]));
        Value::Letters((0..number.min(MAX_CELLS as i64)).map(|_| dice.pick(&used)).collect())
    }
}

/// The largest number for the count with this `index` that gives no more than the `wanted` extent.
fn count_for(
    wanted: usize,
    index: usize,
    count: &Count,
    allowed: &Values,
    values: &[Value],
) -> i64 {
    if count.extent.number() == Some(index) {
        return saturated(wanted);
    }
    let (mut low, mut high, mut values) = (allowed.lowest(), allowed.highest(), values.to_vec());
    while low < high {
        let middle = low.midpoint(high).max(low + 1);
        values[index] = Value::Number(middle);
        let fits = count.extent.value(&values).is_some_and(|extent| extent <= saturated(wanted));
        (low, high) = if fits { (middle, high) } else { (low, middle - 1) };
    }
    low
}
