//! Random changes to a case.

use std::iter;
use std::ops::RangeInclusive;

use grid_core::{Grid, Pos};
use gridsolve_judge::Case;

use super::draw::likely_value;
use super::extent::Axis;
use super::paints::{ROLES, kinds, some_of};
use super::shrinking::tally;
use super::{Description, Instance, Kind, Numbers, Spelling, Value, Wish};
use crate::Dice;

/// In a case that is larger than this, changing a few cells seldom matters.
pub const ROOMY: usize = 50;

/// A cell that occurs at most so often may be one that a validator wants just so.
const SCARCE: usize = 3;

impl Description {
    /// A legal case that is much like `case`, with a size of up to `max_size`, if this try gives one.
    pub fn mutated(&self, case: &Instance, max_size: usize, dice: &mut Dice) -> Option<Instance> {
        let mut case = case.clone();
        if dice.percent(if case.size() * 4 < max_size * 3 { 50 } else { 15 }) {
            self.reshape(&mut case, max_size, dice);
        }
        for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3]) {
            self.change(&mut case, dice)?;
        }
        for index in 0..self.boards.len() {
            self.mirror_letters(index, &mut case, dice);
        }
        self.settled(case, dice).filter(|case| case.size() <= max_size)
    }

    /// `case` with the extents of `wish`, and with its own cells at random, in somewhat other proportions.
    pub fn resampled(&self, case: &Instance, wish: Wish, dice: &mut Dice) -> Option<Instance> {
        let mut resized = self.resize(case, wish, dice)?;
        for (index, old) in case.boards.iter().enumerate() {
            let kinds = self.kinds(index, case);
            let weights: Vec<usize> =
                kinds.iter().map(|_| dice.pick(&[0, 1, 1, 2, 2, 2, 2, 4])).collect();
            let weight = |cell: &i64| {
                kinds.iter().position(|kind| kind.contains(cell)).map_or(0, |it| weights[it])
            };
            let old = old.as_slice().iter().flat_map(|cell| iter::repeat_n(*cell, weight(cell)));
            let old = Some(old.collect::<Vec<_>>()).filter(|old| !old.is_empty())?;
            resized.boards[index] =
                Grid::from_fn(resized.boards[index].size(), |_| dice.pick(&old));
        }
        self.settled(resized, dice)
    }

    /// `case` with the extents of `wish`. Its scarce cells stay as they lie to each other and to the edges, and
    /// some others are new. So a validator that takes `case` is likely to take this too.
    pub fn grown(&self, case: &Instance, wish: Wish, dice: &mut Dice) -> Option<Instance> {
        let (mut grown, percent) =
            (self.resize(case, wish, dice)?, dice.pick(&[0, 0, 10, 50, 100]));
        for (index, cells) in grown.boards.iter_mut().enumerate() {
            let scarce = self.scarce_cells(index, case);
            let others: Vec<i64> = case.boards[index]
                .as_slice()
                .iter()
                .copied()
                .filter(|it| !scarce.contains(it))
                .collect();
            for cell in cells
                .as_mut_slice()
                .iter_mut()
                .filter(|it| !scarce.contains(it) && !others.is_empty())
            {
                *cell = if dice.percent(percent) { dice.pick(&others) } else { *cell };
            }
        }
        self.push_cells_to_their_bounds(&mut grown, wish, dice);
        self.settled(grown, dice)
    }

    /// `case` without the items that lie in a corner, or where two of its numbers point, if it has any. A
    /// validator often keeps a start and a goal free, and a long list is sure to cover those.
    pub fn with_special_places_free(&self, case: &Instance) -> Option<Instance> {
        let numbers = Vec::from_iter(self.plain_fields().map(|it| case.values[it].number()));
        let mut freed = case.clone();
        for (list, items) in iter::zip(&self.lists, &mut freed.lists) {
            let Some(place) = list.place else { continue };
            let is_an_end = |at: usize, line: i64| {
                self.values_of(list.item[at], &case.values)
                    .is_ok_and(|it| line == it.lowest() || line == it.highest())
            };
            items.retain(|item| {
                let [row, col] = place.map(|at| item[at].number());
                let is_named =
                    numbers.windows(2).any(|pair| pair == [row, col] || pair == [col, row]);
                !(is_named || is_an_end(place[0], row) && is_an_end(place[1], col))
            });
        }
        self.mend(&mut freed);
        Some(freed).filter(|freed| freed != case && self.check(freed).is_ok())
    }

    /// Repeats or drops lines, and if it can, only those without a scarce cell.
    fn resize(&self, case: &Instance, wish: Wish, dice: &mut Dice) -> Option<Instance> {
        let (wanted, mut case) = (self.draw_numbers(wish, &mut dice.fork()).ok()?, case.clone());
        for count in self.counts() {
            let old = self.line_count(&case, count)?;
            let new = usize::try_from(wanted[count].number())
                .ok()
                .filter(|&it| it <= super::MAX_CELLS / 10)?;
            // A validator may forbid two equal items in a row.
            let is_cycled = !self.fields[count].is_a_side() && old > 0 && dice.percent(50);
            let [along, across] = self.scarce_lines(&case, count).map(|scarce| {
                if is_cycled {
                    return (0..new).map(|item| item % old).collect();
                }
                let free: Vec<usize> =
                    (0..old).filter(|line| scarce.binary_search(line).is_err()).collect();
                let mut picks = [dice.shuffled(&free), scarce.clone()]
                    .concat()
                    .split_off(old.saturating_sub(new));
                let pool = if free.is_empty() { &scarce } else { &free };
                picks.extend((old..new).take_while(|_| old > 0).map(|_| dice.pick(pool)));
                picks.sort_unstable();
                picks
            });
            self.pick_lines(&mut case, count, &along, &across);
        }
        for field in self.plain_fields().filter(|_| matches!(wish.numbers, Numbers::All(_))) {
            case.values[field] = self.spelt(field, wanted[field].number(), dice);
        }
        Some(case)
    }

    fn scarce_cells(&self, board: usize, case: &Instance) -> Vec<i64> {
        let kinds = self.kinds(board, case);
        let found = tally(&case.boards[board])
            .into_iter()
            .filter(|&(cell, count)| count <= SCARCE && kinds.contains(&(cell..=cell)));
        found.map(|(cell, _)| cell).collect()
    }

    /// The lines of a `count` that have a scarce cell: along it, and across.
    fn scarce_lines(&self, case: &Instance, count: usize) -> [Vec<usize>; 2] {
        let (mut lines, all) =
            ([Vec::new(), Vec::new()], self.line_count(case, count).unwrap_or(0));
        for (index, board) in self.boards.iter().enumerate() {
            let (scarce, rows) =
                (self.scarce_cells(index, case), board.rows.length(&case.values).max(1));
            for (pos, _) in case.boards[index].iter().filter(|(_, cell)| scarce.contains(cell)) {
                lines[0].extend(
                    board.layers.as_ref().filter(|it| it.names(count)).map(|_| pos.row / rows),
                );
                lines[0].extend(board.rows.names(count).then_some(pos.row % rows));
                lines[1].extend(board.cols.names(count).then_some(pos.col));
            }
        }
        for lines in &mut lines {
            lines.retain(|&line| line < all);
            lines.sort_unstable();
            lines.dedup();
        }
        lines
    }

    pub(super) fn kinds(&self, board: usize, case: &Instance) -> Vec<RangeInclusive<i64>> {
        self.cell_values(board, &case.values)
            .map_or(Vec::new(), |it| kinds(&it, self.boards[board].spelling))
    }

    /// Cases that ask less than `case`, where they are legal: for each kind of cell on its first board, one
    /// with no other kind; and for each list, one with as few items as it may have.
    pub fn blanks(&self, case: &Instance) -> Vec<Instance> {
        let of_kind = |kind: RangeInclusive<i64>| {
            let (board, mut blank) = (&self.boards[0], case.clone());
            let is_floor = |cell: &i64| kind.contains(cell) && !board.is_counted(*cell);
            let floor = case.boards[0].as_slice().iter().copied().find(is_floor)?;
            blank.boards[0] = case.boards[0]
                .map(|&it| if is_floor(&it) || board.is_counted(it) { it } else { floor });
            self.mend(&mut blank);
            Some(blank)
        };
        let kinds = if self.boards.is_empty() { Vec::new() } else { self.kinds(0, case) };
        let shorter = self.counts().filter_map(|count| self.with_fewest_items(case, count));
        let blanks = kinds.into_iter().filter_map(of_kind).chain(shorter);
        blanks.filter(|blank| self.check(blank).is_ok()).take(ROLES).collect()
    }

    fn with_fewest_items(&self, case: &Instance, count: usize) -> Option<Instance> {
        self.fields[count].axis().filter(|&it| it == Axis::Length)?;
        let fewest = self.values_of(count, &case.values).ok()?.lowest().max(0) as usize;
        self.line_count(case, count).filter(|&lines| lines > fewest)?;
        let (picks, mut case) = (Vec::from_iter(0..fewest), case.clone());
        self.pick_lines(&mut case, count, &picks, &picks);
        Some(case)
    }

    fn change(&self, case: &mut Instance, dice: &mut Dice) -> Option<()> {
        let plain: Vec<usize> = self.plain_fields().collect();
        let lists: Vec<usize> =
            (0..self.lists.len()).filter(|&it| !case.lists[it].is_empty()).collect();
        let share_of_plain = if case.letter_count() > 0 { 40 } else { 15 };
        if !plain.is_empty()
            && (dice.percent(share_of_plain) || (lists.is_empty() && self.boards.is_empty()))
        {
            let field = dice.pick(&plain);
            case.values[field] = self.changed(field, &case.values[field], &case.values, dice)?;
        } else if !lists.is_empty() && (self.boards.is_empty() || dice.percent(50)) {
            let index = dice.pick(&lists);
            let (list, items, mut values) =
                (&self.lists[index], &mut case.lists[index], case.values.clone());
            let (here, there, at) =
                (dice.below(items.len()), dice.below(items.len()), dice.below(list.item.len()));
            list.enter(&items[here], &mut values);
            match dice.below(10) {
                0 => items.swap(here, there),
                1 | 2 => items[here][at] = items[there][at].clone(),
                _ => {
                    items[here][at] =
                        self.changed(list.item[at], &items[here][at], &values, dice)?
                }
            }
        } else if !self.boards.is_empty() {
            self.change_a_cell(dice.below(self.boards.len()), case, dice);
        }
        Some(())
    }

    fn changed(
        &self,
        field: usize,
        value: &Value,
        values: &[Value],
        dice: &mut Dice,
    ) -> Option<Value> {
        let (Value::Letters(letters), Kind::Letters(known)) = (value, &self.fields[field].kind)
        else {
            return Some(Value::Number(match dice.percent(50) {
                true => value.number().saturating_add(dice.pick(&[-1, 1])),
                false => likely_value(&self.values_of(field, values).ok()?, dice),
            }));
        };
        let (mut letters, at) = (letters.clone(), dice.below(letters.len()));
        let replaced = at..letters.len().min(at + dice.pick(&[0, 1, 1, 1]));
        letters.splice(replaced, dice.percent(80).then(|| dice.pick(known)));
        Some(Value::Letters(letters))
    }

    fn change_a_cell(&self, index: usize, case: &mut Instance, dice: &mut Dice) {
        let (board, kinds) = (&self.boards[index], self.kinds(index, case));
        let cells = &mut case.boards[index];
        let (here, there) = (dice.cell(cells.size()), dice.cell(cells.size()));
        let counted: Vec<Pos> =
            cells.size().positions().filter(|&it| board.is_counted(cells[it])).collect();
        match dice.below(10) {
            // Where a start or a goal is matters most.
            _ if !counted.is_empty()
                && dice.percent(if cells.size().area() > ROOMY { 70 } else { 25 }) =>
            {
                let from = dice.pick(&counted);
                (cells[from], cells[there]) = (cells[there], cells[from]);
            }
            2..6 if !kinds.is_empty() => {
                cells[here] = some_of(&kinds[dice.below(kinds.len())], dice).pick(dice)
            }
            6 | 7 if !board.is_counted(cells[here]) => cells[here] = cells[there],
            _ => (cells[here], cells[there]) = (cells[there], cells[here]),
        }
    }

    /// Now and then, `a` and `A` become the last letters of their kinds, at which a mask or a loop may end too soon.
    fn mirror_letters(&self, index: usize, case: &mut Instance, dice: &mut Dice) {
        let mut runs = self.kinds(index, case);
        runs.retain(|kind| {
            kind.start() < kind.end() && self.boards[index].spelling != Spelling::Numbers
        });
        if runs.len() > 1 && dice.percent(30) {
            for cell in case.boards[index].as_mut_slice() {
                *cell = runs
                    .iter()
                    .find(|run| run.contains(cell))
                    .map_or(*cell, |run| run.start() + run.end() - *cell);
            }
        }
    }

    /// Turns a board over, or repeats or drops a line.
    fn reshape(&self, case: &mut Instance, max_size: usize, dice: &mut Dice) {
        let counts: Vec<usize> = self.counts().collect();
        let Some(&count) = counts.get(dice.below(counts.len())) else { return };
        let Some(lines) = self.line_count(case, count).filter(|&lines| lines > 0) else { return };
        let is_growing = case.size() + case.size() / lines <= max_size
            && (!self.boards.is_empty() || dice.percent(70));
        let kind = dice.below(10);
        if let (0, [board]) = (kind, &self.boards[..])
            && board.layers.is_none()
        {
            case.boards[0] = case.boards[0].transposed();
            return self.derive_sides(case);
        }
        let [along, across] = [(); 2].map(|()| {
            let (mut picks, at): (Vec<usize>, _) = ((0..lines).collect(), dice.below(lines));
            match kind {
                0..3 => picks.reverse(),
                _ if is_growing => picks.insert(at, at),
                _ => drop(picks.remove(at)),
            }
            picks
        });
        let before = case.lists.clone();
        self.pick_lines(case, count, &along, &across);
        // A repeated item of a distinct list is dropped again, so it gets a new place first.
        for (index, list) in self
            .lists
            .iter()
            .enumerate()
            .filter(|(_, it)| is_growing && it.length.number() == Some(count))
        {
            if case.lists[index].len() == before[index].len() && kind >= 3 {
                let mut item = before[index][dice.below(lines)].clone();
                for (&field, value) in list.item.iter().zip(&mut item) {
                    *value =
                        self.changed(field, value, &case.values, dice).unwrap_or(value.clone());
                }
                case.lists[index].push(item);
                case.values[count] = Value::Number(case.lists[index].len() as i64);
            }
        }
    }

    /// After its first board has changed its size, makes the rest of `case` agree.
    pub(super) fn derive_sides(&self, case: &mut Instance) {
        let (board, size) = (&self.boards[0], case.boards[0].size());
        for (side, length) in [(&board.rows, size.rows), (&board.cols, size.cols)] {
            side.number().inspect(|&count| case.values[count] = Value::Number(length as i64));
        }
        self.mend(case);
    }
}
