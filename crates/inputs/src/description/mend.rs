//! Keeping the parts of a case in agreement when one of them changes.

use std::iter;

use grid_core::{Grid, Pos, Size};

use super::check::Earlier;
use super::extent::Axis;
use super::range::Bound;
use super::{Description, Instance, Item, Kind, MAX_CELLS, Value};
use crate::Dice;

impl Description {
    /// Makes all of `case` agree with its numbers, as far as that can be done. A list that is too short
    /// lowers its count instead.
    pub(super) fn mend(&self, case: &mut Instance) {
        for field in self.own_fields() {
            let mut value = case.values[field].clone();
            self.clamp(field, &mut value, &case.values);
            case.values[field] = value;
        }
        for (list, items) in iter::zip(&self.lists, &mut case.lists) {
            let (mut values, mut earlier) = (case.values.clone(), Earlier::default());
            items.retain_mut(|item| {
                for (&field, value) in list.item.iter().zip(&mut *item) {
                    self.clamp(field, value, &values);
                    values[field] = Value::Number(value.number());
                }
                earlier.add(list, item).is_ok()
            });
            let length = list.length.length(&case.values);
            items.truncate(length);
            let is_allowed = |&count: &usize| {
                self.values_of(count, &values).is_ok_and(|it| it.contains(items.len() as i64))
            };
            if let Some(count) =
                list.length.number().filter(|it| items.len() < length && is_allowed(it))
            {
                case.values[count] = Value::Number(items.len() as i64);
                return self.mend(case);
            }
        }
        for index in 0..case.boards.len() {
            let (size, old) =
                (self.boards[index].whole_size(&case.values), case.boards[index].size());
            let Ok(allowed) = self.cell_values(index, &case.values) else { continue };
            if !(1..=MAX_CELLS).contains(&size.rows.saturating_mul(size.cols)) {
                continue;
            }
            let old_cell = |pos: Pos| {
                case.boards[index][Pos::new(pos.row.min(old.rows - 1), pos.col.min(old.cols - 1))]
            };
            case.boards[index] = Grid::from_fn(size, |pos| allowed.nearest(old_cell(pos)));
            for (pos, cell) in self.fixed_cells(index, case).unwrap_or_default() {
                case.boards[index][pos] = cell;
            }
        }
    }

    fn clamp(&self, field: usize, value: &mut Value, values: &[Value]) {
        let Ok(allowed) = self.values_of(field, values) else { return };
        match (allowed.nearest(value.number()), value, &self.fields[field].kind) {
            (length, Value::Letters(letters), Kind::Letters(known)) => {
                letters.resize(
                    length.clamp(0, MAX_CELLS as i64) as usize,
                    letters.last().copied().unwrap_or(known[0]),
                );
            }
            (number, value, _) => *value = Value::Number(number),
        }
    }

    /// `case` made legal again after a change, if it can be.
    pub(super) fn settled(&self, mut case: Instance, dice: &mut Dice) -> Option<Instance> {
        for (list, items) in iter::zip(&self.lists, &mut case.lists) {
            list.increasing.inspect(|&at| items.sort_by_key(|item| item[at].number()));
        }
        self.mend(&mut case);
        for index in 0..self.boards.len() {
            let (size, cells) = (self.boards[index].whole_size(&case.values), &case.boards[index]);
            let filler = Some(cells[dice.cell(cells.size())]).filter(|_| cells.size() == size)?;
            self.meet_quotas(index, &mut case, &[], filler, dice).ok()?;
        }
        self.check(&case).is_ok().then_some(case)
    }

    /// Makes the lines that a `count` counts anew from the old ones, in every board, list and word that has
    /// them. Columns are picked by `across`, and all others by `along`. An index follows its line.
    pub(super) fn pick_lines(
        &self,
        case: &mut Instance,
        count: usize,
        along: &[usize],
        across: &[usize],
    ) {
        let old = case.values[count].number().max(0) as usize;
        // An extent such as `N+1` has lines that the count does not reach.
        let picked = |extent: &Bound, picks: &[usize], length: usize| -> Vec<usize> {
            let picks = picks.iter().copied().chain(old..length).filter(|&line| line < length);
            let picks = if extent.names(count) { picks.collect() } else { Vec::new() };
            if picks.is_empty() && !extent.names(count) { (0..length).collect() } else { picks }
        };
        for (board, cells) in iter::zip(&self.boards, &mut case.boards) {
            let size = board.size(&case.values);
            let layers = board
                .layers
                .as_ref()
                .map_or(vec![0], |it| picked(it, along, it.length(&case.values)));
            let (rows, cols) =
                (picked(&board.rows, along, size.rows), picked(&board.cols, across, size.cols));
            let whole = Size::new(layers.len() * rows.len(), cols.len());
            if whole.area() > 0 && cells.size() == board.whole_size(&case.values) {
                let old_row =
                    |row: usize| layers[row / rows.len()] * size.rows + rows[row % rows.len()];
                *cells =
                    Grid::from_fn(whole, |pos| cells[Pos::new(old_row(pos.row), cols[pos.col])]);
            }
        }

        let [along_anew, across_anew] = [along, across].map(|picks| new_lines(picks, old));
        let follow = |field: usize, value: &mut Value| match (value, &self.fields[field]) {
            (Value::Letters(letters), field) if field.range.is_one_value() => {
                *letters = picked(&field.range.0[0][1], across, letters.len())
                    .iter()
                    .map(|&it| letters[it])
                    .collect();
            }
            (Value::Number(number), field) => {
                let Some(index) = field.index.filter(|it| it.count == count) else { return };
                let anew = if index.is_across { &across_anew } else { &along_anew };
                let line = usize::try_from(number.saturating_sub(index.first))
                    .ok()
                    .and_then(|it| anew.get(it));
                *number = line.map_or(*number, |&line| line as i64 + index.first);
            }
            _ => {}
        };
        self.own_fields().for_each(|field| follow(field, &mut case.values[field]));
        for (list, items) in iter::zip(&self.lists, &mut case.lists) {
            let kept =
                picked(&list.length, along, items.len()).into_iter().map(|it| items[it].clone());
            *items = kept.collect::<Vec<Item>>();
            items
                .iter_mut()
                .flat_map(|item| list.item.iter().zip(item))
                .for_each(|(&field, it)| follow(field, it));
        }
        case.values[count] = Value::Number(along.len() as i64);
        self.mend(case);
    }

    /// How many lines a `count` counts in `case`, unless they are too many to pick from.
    pub(super) fn line_count(&self, case: &Instance, count: usize) -> Option<usize> {
        case.values[count].number().try_into().ok().filter(|&lines| lines <= MAX_CELLS / 10)
    }

    /// Whether a `count` is of the columns too, though it is of the rows first.
    pub(super) fn is_of_both_sides(&self, count: usize) -> bool {
        let is_of_rows = self.fields[count].axis() == Some(Axis::Rows);
        let has_columns =
            self.fields.iter().flat_map(|it| it.index).any(|it| it.count == count && it.is_across);
        is_of_rows && (has_columns || self.boards.iter().any(|board| board.cols.names(count)))
    }
}

/// For each of the `old` lines, its first place among the `picks`, or else that of the line before it.
fn new_lines(picks: &[usize], old: usize) -> Vec<usize> {
    let mut lines = vec![None; old];
    for (new, &line) in picks.iter().enumerate().rev().filter(|&(_, &line)| line < old) {
        lines[line] = Some(new);
    }
    let mut last = 0;
    let place = |line: Option<usize>| {
        last = line.unwrap_or(last);
        last
    };
    lines.into_iter().map(place).collect()
}
