//! Making a board.

use grid_core::{Direction, Grid, Pos, Size};

use crate::Dice;
use crate::description::check::{Breach, Part, breach};
use crate::description::families::Pattern;
use crate::description::paints::{ROLES, kinds, paints};
use crate::description::patterns::Sketch;
use crate::description::{
    Description, Instance, MAX_CELLS, Numbers, Region, Spelling, Value, Wish,
};

impl Description {
    /// Fails if no board with this `index` fits the `values`.
    pub(super) fn check_size(&self, index: usize, values: &[Value]) -> Result<(), Breach> {
        let size = self.boards[index].whole_size(values);
        if !(1..=MAX_CELLS).contains(&size.rows.saturating_mul(size.cols)) {
            return breach(
                Part::Cells(index),
                format!("a board must have from 1 to {MAX_CELLS} cells, and not {size}"),
            );
        }
        self.quotas(index, values).map(drop)
    }

    /// Adds the board with this `index` to `case`.
    pub(super) fn draw_board(
        &self,
        index: usize,
        case: &mut Instance,
        family: &Pattern,
        dice: &mut Dice,
    ) -> Result<(), Breach> {
        self.check_size(index, &case.values)?;
        let (board, quotas) = (&self.boards[index], self.quotas(index, &case.values)?);
        let values = self.cell_values(index, &case.values)?;
        // A cell of which there are only a few is put in its places afterwards.
        let is_scarce = |cell| quotas.iter().any(|it| it.cell == cell && it.most <= 2);
        let mut common = kinds(&values, board.spelling);
        if common.iter().any(|kind| !kind.clone().all(is_scarce)) {
            common.retain(|kind| !kind.clone().all(is_scarce));
        }
        let paints = paints(&common, &mut dice.fork());
        let has_border = board.fixed.iter().any(|&(region, _)| region == Region::Border);
        let is_fenced = dice.percent(12) || has_border;
        let marks = [dice.percent(40), dice.percent(20)];
        let (is_reversed, dice) = (dice.percent(50), &mut dice.fork());
        let (size, layers) = (board.size(&case.values), board.layer_count(&case.values));
        let Sketch { mut roles, is_ranked, mut ends } =
            Sketch::layered(family.pattern, dice, size, layers, is_fenced);
        if is_reversed {
            ends.reverse();
        }
        for ((&end, role), _) in
            ends.iter().zip(2..ROLES).zip(marks).filter(|&(_, is_marked)| is_marked && !is_ranked)
        {
            roles[end] = role;
        }
        let whole = roles.size();
        let in_order: Vec<i64> =
            values.iter().take(if is_ranked { whole.area() } else { 0 }).collect();
        let mut cells = Grid::from_fn(whole, |pos| match is_ranked {
            true => in_order[roles[pos] % in_order.len()],
            false => paints[roles[pos]].pick(dice),
        });
        if let Some(twin) =
            case.boards.iter().find(|other| other.size() == whole).filter(|_| dice.percent(70))
        {
            cells = altered(twin, [0, 1].map(|role| paints[role].pick(dice)), dice);
        }
        case.boards.push(cells);
        self.mend(case);
        self.meet_quotas(index, case, &ends, paints[0].lowest(), dice)
    }

    /// Where the other numbers are to be extreme, the cells that are numbers often are too, each within its kind.
    pub(in crate::description) fn push_cells_to_their_bounds(
        &self,
        case: &mut Instance,
        wish: Wish,
        dice: &mut Dice,
    ) {
        let Numbers::All(end @ (i64::MIN | i64::MAX)) = wish.numbers else { return };
        let is_wanted = wish.size == Size::new(1, 1) || dice.percent(50);
        for (index, board) in self
            .boards
            .iter()
            .enumerate()
            .filter(|(_, it)| is_wanted && it.spelling == Spelling::Numbers)
        {
            let (kinds, mut pushed) = (self.kinds(index, case), case.clone());
            for cell in
                pushed.boards[index].as_mut_slice().iter_mut().filter(|it| !board.is_counted(**it))
            {
                *cell = kinds
                    .iter()
                    .find(|it| it.contains(cell))
                    .map_or(*cell, |it| end.clamp(*it.start(), *it.end()));
            }
            if self.check(&pushed).is_ok() {
                *case = pushed;
            }
        }
    }

    /// On the board with this `index`, replaces counted cells that are too many, with `filler` if it may,
    /// and adds those that are too few, at the `ends` first.
    pub(in crate::description) fn meet_quotas(
        &self,
        index: usize,
        case: &mut Instance,
        ends: &[Pos],
        filler: i64,
        dice: &mut Dice,
    ) -> Result<(), Breach> {
        let (quotas, values) =
            (self.quotas(index, &case.values)?, self.cell_values(index, &case.values)?);
        if quotas.is_empty() {
            return Ok(());
        }
        let (board, size) = (&self.boards[index], case.boards[index].size());
        let quota_of = |cell| quotas.iter().position(|quota| quota.cell == cell);
        let (mut is_free, mut counts) = (Grid::new(size, true), vec![0; quotas.len()]);
        // The quotas have allowed for the regions already.
        for &(region, _) in &board.fixed {
            region
                .positions(size, board.rows.length(&case.values))
                .into_iter()
                .for_each(|pos| is_free[pos] = false);
        }
        for (pos, cell) in self.fixed_cells(index, case)? {
            quota_of(cell).inspect(|&it| counts[it] += usize::from(is_free[pos]));
            is_free[pos] = false;
        }
        let others: Vec<Pos> = size.positions().filter(|pos| !ends.contains(pos)).collect();
        let mut places: Vec<Pos> =
            ends.iter().copied().chain(dice.shuffled(&others)).filter(|&it| is_free[it]).collect();
        places.dedup();
        let cells = &mut case.boards[index];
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
        Ok(())
    }
}

/// A second board is often the first with a connected area painted, or with two `paints` swapped in a few blocks.
fn altered(first: &Grid<i64>, [paint, other]: [i64; 2], dice: &mut Dice) -> Grid<i64> {
    let (mut cells, size) = (first.clone(), first.size());
    let (is_flooded, side) = (dice.percent(40), dice.pick(&[1, 2, 3, 3]));
    let block = Size::new(side.min(size.rows), side.min(size.cols));
    for _ in 0..dice.pick(&[0, 1, 1, 1, 1, 2, 3]) {
        let start = dice.cell(size);
        let mut waiting = Vec::from_iter((is_flooded && first[start] != paint).then_some(start));
        while let Some(pos) = waiting.pop() {
            let neighbours = Direction::ALL.into_iter().filter_map(|way| size.step(pos, way));
            waiting.extend(neighbours.filter(|&it| cells[it] == first[start]));
            cells[pos] = paint;
        }
        let corner = dice.cell(Size::new(size.rows - block.rows + 1, size.cols - block.cols + 1));
        for pos in block.positions().filter(|_| !is_flooded) {
            let cell = &mut cells[Pos::new(corner.row + pos.row, corner.col + pos.col)];
            *cell = if *cell == paint { other } else { paint };
        }
    }
    cells
}
