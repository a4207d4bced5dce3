//! Small random changes to a case.

use std::iter;
use std::ops::RangeInclusive;

use grid_core::{Grid, Pos, Size};

use super::draw::likely_value;
use super::paints::{ROLES, kinds, some_of};
use super::{Description, Instance};
use crate::Dice;

/// On a board of more cells than this, changing a few of them seldom matters.
pub const ROOMY: usize = 50;

impl Description {
    /// A legal case that is much like `case`, with up to `max_area` cells, if this try gives one.
    pub fn mutated(&self, case: &Instance, max_area: usize, dice: &mut Dice) -> Option<Instance> {
        let mut case = case.clone();
        if dice.percent(if case.board_size().area() * 4 < max_area * 3 { 50 } else { 15 }) {
            self.reshape(&mut case, max_area, dice);
        }
        for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3]) {
            self.change(&mut case, dice)?;
        }
        self.settled(case, dice).filter(|case| case.board_size().area() <= max_area)
    }

    /// `case` on a board of `size`, with its own cells at random, in somewhat other proportions.
    pub fn resampled(&self, case: &Instance, size: Size, dice: &mut Dice) -> Option<Instance> {
        let kinds = kinds(&self.cell_values(&case.numbers).ok()?, self.board.spelling);
        let weights: Vec<usize> =
            kinds.iter().map(|_| dice.pick(&[0, 1, 1, 2, 2, 2, 2, 4])).collect();
        let weight = |cell: &i64| {
            kinds.iter().position(|kind| kind.contains(cell)).map_or(0, |it| weights[it])
        };
        let old = case.cells.as_slice().iter().flat_map(|cell| iter::repeat_n(*cell, weight(cell)));
        let old = Some(old.collect::<Vec<_>>()).filter(|old| !old.is_empty())?;
        let cells = Grid::from_fn(size, |_| dice.pick(&old));
        self.settled(Instance { cells, ..case.clone() }, dice)
    }

    /// For each kind of cell on its board, `case` with no other kind, where that is legal.
    pub fn blanks(&self, case: &Instance) -> Vec<Instance> {
        let values = self.cell_values(&case.numbers);
        let blank = |kind: RangeInclusive<i64>| {
            let is_floor = |cell: &i64| kind.contains(cell) && !self.is_counted(*cell);
            let floor = case.cells.as_slice().iter().copied().find(is_floor)?;
            let cells =
                case.cells.map(|&it| if is_floor(&it) || self.is_counted(it) { it } else { floor });
            let mut blank = Instance { cells, ..case.clone() };
            self.mend(&mut blank);
            self.check(&blank).is_ok().then_some(blank)
        };
        let kinds = values.map_or(Vec::new(), |values| kinds(&values, self.board.spelling));
        kinds.into_iter().filter_map(blank).take(ROLES).collect()
    }

    fn is_counted(&self, cell: i64) -> bool {
        self.board.counts.iter().any(|&(counted, _)| counted == cell)
    }

    /// `case` made legal again after a change, if it can be.
    fn settled(&self, mut case: Instance, dice: &mut Dice) -> Option<Instance> {
        self.mend(&mut case);
        let (quotas, filler) =
            (self.quotas(&case.numbers).ok()?, case.cells[dice.cell(case.board_size())]);
        self.meet_quotas(&mut case, &quotas, &[], filler, dice);
        self.check(&case).is_ok().then_some(case)
    }

    fn change(&self, case: &mut Instance, dice: &mut Dice) -> Option<()> {
        let cells = &mut case.cells;
        let (here, there) = (dice.cell(cells.size()), dice.cell(cells.size()));
        let others: Vec<usize> = (0..self.numbers.len()).filter(|&it| !self.is_side(it)).collect();
        let counted: Vec<Pos> =
            cells.size().positions().filter(|&it| self.is_counted(cells[it])).collect();
        match dice.below(10) {
            // Where a start or a goal is matters most.
            _ if !counted.is_empty()
                && dice.percent(if cells.size().area() > ROOMY { 70 } else { 25 }) =>
            {
                let from = dice.pick(&counted);
                (cells[from], cells[there]) = (cells[there], cells[from]);
            }
            0 | 1 if !others.is_empty() => {
                let index = dice.pick(&others);
                case.numbers[index] = match dice.percent(50) {
                    true => case.numbers[index].saturating_add(dice.pick(&[-1, 1])),
                    false => likely_value(&self.values_of(index, &case.numbers).ok()?, dice),
                };
            }
            2..6 => {
                let kinds = kinds(&self.cell_values(&case.numbers).ok()?, self.board.spelling);
                cells[here] = some_of(&kinds[dice.below(kinds.len())], dice).pick(dice);
            }
            6 | 7 if !self.is_counted(cells[here]) => cells[here] = cells[there],
            _ => (cells[here], cells[there]) = (cells[there], cells[here]),
        }
        Some(())
    }

    /// Turns the board over, or repeats or drops a line.
    fn reshape(&self, case: &mut Instance, max_area: usize, dice: &mut Dice) {
        let (cells, size) = (&case.cells, case.cells.size());
        let is_growing = size.area() + size.rows.min(size.cols) <= max_area;
        let is_of_rows = dice.percent(50);
        let mut lines = |side: usize, changes: bool| {
            let (mut lines, at): (Vec<usize>, _) = ((0..side).collect(), dice.below(side));
            match changes || self.board.rows == self.board.cols {
                true if is_growing => lines.insert(at, at),
                true if side > 1 => drop(lines.remove(at)),
                _ => {}
            }
            lines
        };
        let (rows, cols) = (lines(size.rows, is_of_rows), lines(size.cols, !is_of_rows));
        case.cells = match dice.below(10) {
            0 => cells.transposed(),
            1 => cells.mirrored_left_right(),
            2 => cells.mirrored_top_bottom(),
            _ => Grid::from_fn(Size::new(rows.len(), cols.len()), |pos| {
                cells[Pos::new(rows[pos.row], cols[pos.col])]
            }),
        };
    }
}
