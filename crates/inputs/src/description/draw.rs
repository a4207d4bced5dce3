//! Making cases that obey a description.

use grid_core::{Grid, Pos, Size};

use super::check::{Breach, Quota};
use super::families::{PATTERNS, Pattern};
use super::paints::{ROLES, kinds, paints};
use super::patterns::Sketch;
use super::range::Values;
use super::{Description, Instance, MAX_CELLS, Region, Side};
use crate::Dice;

/// How often other numbers are tried, if no board fits those that were drawn.
const MAX_TRIES: usize = 40;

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
        let table = PATTERNS.iter().flat_map(|family| std::iter::repeat_n(family, family.weight));
        Self { family: dice.pick(&table.collect::<Vec<_>>()), dice: dice.fork() }
    }
}

/// What is wanted of a case. It gets the nearest that the description allows.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// For the board.
    pub size: Size,
    /// For the numbers that are not sides.
    pub numbers: Numbers,
}

/// What is wanted of some numbers.
#[derive(Clone, Copy, Debug)]
pub enum Numbers {
    /// Likely ones.
    Any,
    /// All as near as they can be to this value.
    All(i64),
    /// The one with this index near this value.
    One(usize, i64),
}

impl From<Size> for Wish {
    fn from(size: Size) -> Self {
        Self { size, numbers: Numbers::Any }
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

impl Description {
    /// A case of `design`, unless no numbers near `wish` were found to have a board.
    pub fn draw(&self, design: &Design, wish: Wish) -> Option<Instance> {
        let (mut dice, mut size) = (design.dice.clone(), wish.size);
        (0..MAX_TRIES).find_map(|tries| {
            // Fixed and counted cells may need a larger board.
            let side = if tries % 2 == 0 { &mut size.rows } else { &mut size.cols };
            *side = side.saturating_add(tries / 4);
            let numbers = self.draw_numbers(Wish { size, ..wish }, &mut dice.fork()).ok()?;
            self.draw_board(design.family, numbers, &mut dice.fork()).ok()
        })
    }

    fn draw_numbers(&self, wish: Wish, dice: &mut Dice) -> Result<Vec<i64>, Breach> {
        let mut numbers = Vec::new();
        for index in 0..self.numbers.len() {
            let values = self.values_of(index, &numbers)?;
            let side = |length: usize| values.nearest(length.try_into().unwrap_or(i64::MAX).max(1));
            let likely = likely_value(&values, &mut dice.fork());
            numbers.push(match wish.numbers {
                _ if self.board.rows == Side::Number(index) => side(wish.size.rows),
                _ if self.board.cols == Side::Number(index) => side(wish.size.cols),
                Numbers::All(value) => values.nearest(value),
                Numbers::One(one, value) if one == index => values.nearest(value),
                _ => likely,
            });
        }
        Ok(numbers)
    }

    /// The size that comes nearest to `size`, with the other numbers free to be extreme.
    pub fn nearest_size(&self, size: Size) -> Option<Size> {
        let all = [i64::MAX, i64::MIN, 1].map(|value| Wish { size, numbers: Numbers::All(value) });
        let sizes =
            all.into_iter().filter_map(|wish| self.draw_numbers(wish, &mut Dice::new(0, 0)).ok());
        let distance = |near: &Size| {
            near.rows.abs_diff(size.rows) as u128 + near.cols.abs_diff(size.cols) as u128
        };
        sizes.map(|numbers| self.board.size(&numbers)).min_by_key(distance)
    }

    /// The board with the most cells. Where one side bounds the other, that is not the one with the most rows.
    pub fn largest_allowed(&self) -> Size {
        let wishes = [1, 1000, usize::MAX]
            .into_iter()
            .flat_map(|side| [Size::new(side, usize::MAX), Size::new(usize::MAX, side)]);
        let sizes = wishes.filter_map(|size| self.nearest_size(size));
        sizes
            .max_by_key(|size| (size.rows.saturating_mul(size.cols), size.rows.min(size.cols)))
            .unwrap_or(Size::new(1, 1))
    }

    /// A case that is about the smallest, or else why the largest numbers give none either.
    pub fn smallest_case(&self) -> Result<Instance, Breach> {
        let dice = &mut Dice::new(0, 0);
        let sides = std::iter::successors(Some(1_usize), |side| side.checked_add(1 + side / 8));
        let sides = sides.take_while(|&side| side <= MAX_CELLS);
        let sizes = sides.flat_map(|side| [(1, side), (side, 1), (side, side)]);
        let all = [
            Numbers::All(i64::MIN),
            Numbers::Any,
            Numbers::Any,
            Numbers::Any,
            Numbers::All(i64::MAX),
        ];
        let mut wishes: Vec<_> = sizes
            .flat_map(|(rows, cols)| {
                all.map(|numbers| Wish { size: Size::new(rows, cols), numbers })
            })
            .collect();
        wishes.sort_by_key(|wish| wish.size.rows.saturating_mul(wish.size.cols));
        let mut draw = |wish| self.draw_board(&PATTERNS[0], self.draw_numbers(wish, dice)?, dice);
        let found = wishes.into_iter().find_map(|wish| draw(wish).ok());
        found.map_or_else(
            || draw(Wish { size: self.largest_allowed(), numbers: Numbers::All(i64::MAX) }),
            Ok,
        )
    }

    fn draw_board(
        &self,
        family: &Pattern,
        numbers: Vec<i64>,
        dice: &mut Dice,
    ) -> Result<Instance, Breach> {
        let size = self.board.size(&numbers);
        if !(1..=MAX_CELLS).contains(&size.rows.saturating_mul(size.cols)) {
            return Err(Breach {
                part: super::check::Part::Cells,
                message: format!("a board of {size} is past the limit"),
                cell: None,
            });
        }
        let (quotas, values) = (self.quotas(&numbers)?, self.cell_values(&numbers)?);
        self.check_first_line(&Instance {
            numbers: numbers.clone(),
            ..Instance::opaque(String::new())
        })?;
        // A cell of which there are only a few is put in its places afterwards.
        let is_scarce = |cell| quotas.iter().any(|it| it.cell == cell && it.most <= 2);
        let mut common = kinds(&values, self.board.spelling);
        if common.iter().any(|kind| !kind.clone().all(is_scarce)) {
            common.retain(|kind| !kind.clone().all(is_scarce));
        }
        let paints = paints(&common, &mut dice.fork());
        let has_border = self.board.fixed.iter().any(|&(region, _)| region == Region::Border);
        let is_fenced = dice.percent(12) || has_border;
        let marks = [dice.percent(40), dice.percent(20)];
        let (is_reversed, dice) = (dice.percent(50), &mut dice.fork());
        let Sketch { mut roles, is_ranked, mut ends } =
            Sketch::of(family.pattern, dice, size, is_fenced);
        if is_reversed {
            ends.reverse();
        }
        for ((&end, role), _) in
            ends.iter().zip(2..ROLES).zip(marks).filter(|&(_, is_marked)| is_marked && !is_ranked)
        {
            roles[end] = role;
        }
        let in_order: Vec<i64> =
            values.iter().take(if is_ranked { size.area() } else { 0 }).collect();
        let cells = Grid::from_fn(size, |pos| match is_ranked {
            true => in_order[roles[pos] % in_order.len()],
            false => paints[roles[pos]].pick(dice),
        });
        let mut case = Instance { numbers, cells, rest: String::new() };
        self.mend(&mut case);
        self.meet_quotas(&mut case, &quotas, &ends, paints[0].lowest(), dice);
        self.check(&case).map(|()| case)
    }

    /// After its board has changed, makes the numbers of `case` agree, and puts fixed cells back.
    pub(super) fn mend(&self, case: &mut Instance) {
        let Instance { numbers, cells, .. } = case;
        let size = cells.size();
        for index in 0..numbers.len() {
            numbers[index] = match self.values_of(index, numbers) {
                _ if self.board.rows == Side::Number(index) => size.rows as i64,
                _ if self.board.cols == Side::Number(index) => size.cols as i64,
                Ok(values) => values.nearest(numbers[index]),
                Err(_) => return,
            };
        }
        let Ok(values) = self.cell_values(numbers) else { return };
        for (pos, cell) in cells.iter_mut() {
            *cell = self.board.fixed_at(size, pos).unwrap_or_else(|| values.nearest(*cell));
        }
    }

    /// Replaces counted cells that are too many, with `filler` if it may, and adds those that are too
    /// few, at the `ends` first.
    pub(super) fn meet_quotas(
        &self,
        case: &mut Instance,
        quotas: &[Quota],
        ends: &[Pos],
        filler: i64,
        dice: &mut Dice,
    ) {
        let Some(values) = self.cell_values(&case.numbers).ok().filter(|_| !quotas.is_empty())
        else {
            return;
        };
        let (cells, size) = (&mut case.cells, self.board.size(&case.numbers));
        let is_free = |&pos: &Pos| self.board.fixed_at(size, pos).is_none();
        let others: Vec<Pos> = size.positions().filter(|pos| !ends.contains(pos)).collect();
        let mut places: Vec<Pos> =
            ends.iter().copied().chain(dice.shuffled(&others)).filter(is_free).collect();
        places.dedup();
        let quota_of = |cell| quotas.iter().position(|quota| quota.cell == cell);
        let mut counts = vec![0; quotas.len()];
        for &pos in &places {
            let has_room =
                |&cell: &i64| quota_of(cell).is_none_or(|it| counts[it] < quotas[it].most);
            cells[pos] = [cells[pos], filler]
                .into_iter()
                .chain(values.iter())
                .find(has_room)
                .unwrap_or(filler);
            quota_of(cells[pos]).inspect(|&it| counts[it] += 1);
        }
        for wanted in dice.shuffled(&(0..quotas.len()).collect::<Vec<_>>()) {
            for &pos in &places {
                let old = quota_of(cells[pos]);
                if counts[wanted] >= quotas[wanted].least {
                    break;
                } else if old.is_none_or(|it| counts[it] > quotas[it].least) {
                    old.inspect(|&it| counts[it] -= 1);
                    (cells[pos], counts[wanted]) = (quotas[wanted].cell, counts[wanted] + 1);
                }
            }
        }
    }
}
