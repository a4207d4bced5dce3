//! Making a described case smaller and simpler.

use std::collections::BTreeMap;
use std::ops::Range;

use grid_core::{Grid, Size};
use gridsolve_judge::{Edit, SMALL};

use super::{Description, Instance, Side, Spelling};
use crate::edits::{Boards, fill_cells};

type Edits<'a> = Vec<Edit<'a, Instance>>;

/// The edits that keep the size of a case.
pub const SIMPLIFICATIONS: [for<'a> fn(&'a Description, &[Instance]) -> Edits<'a>; 3] =
    [lower_numbers, fill_cells, lower_values];

/// How far a number is from simple. A large one must be halved to be simpler.
fn magnitude(number: i64) -> usize {
    let size = number.unsigned_abs();
    2 * (size.min(64) + u64::from(size.max(1).ilog2())) as usize + usize::from(number < 0)
}

/// Simpler numbers to try in place of `number`, the simplest first.
fn simpler(number: i64) -> impl Iterator<Item = i64> {
    let next = (number.unsigned_abs() <= 20).then(|| number - number.signum());
    [0, 1, 2, number / 100, number / 2].into_iter().chain(next)
}

impl Boards for Description {
    type Case = Instance;
    type Cell = i64;

    fn cells(case: &Instance) -> &Grid<i64> {
        &case.cells
    }

    fn cells_mut(case: &mut Instance) -> &mut Grid<i64> {
        &mut case.cells
    }

    fn smallest(&self) -> Size {
        self.nearest_size(Size::new(1, 1)).unwrap_or(Size::new(1, 1))
    }

    fn is_square(&self) -> bool {
        self.board.rows == self.board.cols
    }

    fn simplest_first(&self, case: &Instance) -> Vec<i64> {
        let Ok(values) = self.cell_values(&case.numbers) else { return Vec::new() };
        // The floor and the wall are likely to be what the board has most of.
        let mut found: Vec<_> = tally(&case.cells).into_iter().collect();
        found.sort_by_key(|&(_, count)| usize::MAX - count);
        let commonest = found.into_iter().map(|(cell, _)| cell).take(2);
        let simplest = if self.board.spelling == Spelling::Numbers {
            values.nearest(0)
        } else {
            *values.0[0].start()
        };
        let mut cells: Vec<i64> =
            commonest.chain([simplest]).filter(|&cell| !self.is_unique(cell)).collect();
        cells.sort_by_key(|&cell| self.rank(cell));
        cells.dedup();
        cells
    }

    fn rank(&self, cell: i64) -> usize {
        if self.board.spelling == Spelling::Numbers {
            return magnitude(cell);
        }
        self.board.cells.place_of(cell)
    }

    fn is_unique(&self, cell: i64) -> bool {
        self.board.counts.iter().any(|(counted, range)| *counted == cell && range.is_one_value())
    }

    /// A cell that must be there, or of which there is just one, is likely to be a start or a goal.
    fn worth_keeping(&self, case: &Instance) -> Vec<i64> {
        let found =
            if case.board_size().area() <= SMALL { tally(&case.cells) } else { BTreeMap::new() };
        let single: Vec<i64> =
            found.into_iter().filter(|&(_, count)| count == 1).map(|(cell, _)| cell).collect();
        let counted = self.board.counts.iter().map(|&(cell, _)| cell);
        counted.chain(if single.len() <= 3 { single } else { Vec::new() }).collect()
    }

    fn show(&self, cell: i64) -> String {
        self.board.spelling.show(cell)
    }

    fn other_variations(&self, case: &Instance) -> Vec<(String, Instance)> {
        let others = (0..self.numbers.len()).filter(|&index| !self.is_side(index));
        let values = others.flat_map(|index| {
            [-1, 1].map(|step| (index, case.numbers[index].saturating_add(step)))
        });
        let variation = |(index, value): (usize, i64)| {
            let mut case = case.clone();
            case.numbers[index] = value;
            (format!("{} is {value}", self.numbers[index].name), case)
        };
        values.map(variation).collect()
    }

    /// A number that is bounded by a side is likely to be a place, which moves with its line.
    fn after_edit(&self, case: &mut Instance, rows: &Range<usize>, cols: &Range<usize>) {
        let mut places = 0;
        for (index, number) in self.numbers.iter().enumerate().filter(|&(it, _)| !self.is_side(it))
        {
            let is_within = |side| matches!(side, Side::Number(side) if number.range.ends_at(side));
            let cut = match (is_within(self.board.rows), is_within(self.board.cols)) {
                (true, true) => [rows, cols][places % 2],
                (true, false) => rows,
                (false, true) => cols,
                (false, false) => continue,
            };
            places += 1;
            let first = self.values_of(index, &case.numbers).map_or(0, |values| values.lowest());
            let line = case.numbers[index].saturating_sub(first);
            case.numbers[index] -= line.saturating_sub(cut.start as i64).clamp(0, cut.len() as i64);
        }
        self.mend(case);
    }
}

impl Description {
    /// How far from simple `case` is.
    pub fn complexity(&self, case: &Instance) -> usize {
        let numbers = case.numbers.iter().map(|&number| magnitude(number));
        case.cells.as_slice().iter().map(|&cell| self.rank(cell)).chain(numbers).sum()
    }
}

/// How often each cell occurs.
pub(super) fn tally(cells: &Grid<i64>) -> BTreeMap<i64, usize> {
    let mut counts = BTreeMap::new();
    cells.as_slice().iter().for_each(|&cell| *counts.entry(cell).or_default() += 1);
    counts
}

fn lower_numbers<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    let mut edits = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        for index in (0..case.numbers.len()).filter(|&index| !description.is_side(index)) {
            edits.extend(simpler(case.numbers[index]).map(|value| {
                Edit::of_case(at, move |case: &mut Instance| {
                    case.numbers[index] = value;
                    description.mend(case);
                })
            }));
        }
    }
    edits
}

/// Makes the values on a board smaller, and keeps their order: all at once, and then one by one.
fn lower_values<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    const MAX_VALUES: usize = 12;
    let mut edits = Vec::new();
    for (at, case) in
        cases.iter().enumerate().filter(|_| description.board.spelling == Spelling::Numbers)
    {
        let mut replace = |change: Box<dyn Fn(i64) -> i64>| {
            edits.push(Edit::of_case(at, move |case: &mut Instance| {
                case.cells = case
                    .cells
                    .map(|&cell| if description.is_unique(cell) { cell } else { change(cell) });
                description.mend(case);
            }));
        };
        let values: Vec<i64> = tally(&case.cells).into_keys().filter(|&value| value > 0).collect();
        let ranked = values.clone();
        replace(Box::new(move |cell| {
            ranked.binary_search(&cell).map_or(cell, |rank| rank as i64 + 1)
        }));
        replace(Box::new(|cell| cell / 2));
        for &old in values.iter().rev().take(MAX_VALUES).filter(|&&value| value > 2) {
            [1, old / 2].into_iter().for_each(|new| {
                replace(Box::new(move |cell| if cell == old { new } else { cell }))
            });
        }
    }
    edits
}
