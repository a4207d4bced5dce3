//! Making a described case smaller and simpler.

use std::collections::BTreeMap;
use std::iter;

use grid_core::{Grid, Pos, Size};
use gridsolve_judge::{Case, Edit, SMALL, chunks};

use super::range::Bound;
use super::{Board, Description, Instance, Kind, Spelling, Value, Wish};
use crate::edits::{Boards, Cut, fill, fillings, largest_first};

type Edits<'a> = Vec<Edit<'a, Instance>>;

/// The edits that keep the size of a case.
pub const SIMPLIFICATIONS: [for<'a> fn(&'a Description, &[Instance]) -> Edits<'a>; 4] =
    [lower_numbers, lower_items, fill_cells, lower_cells];

/// The most items or letters that are changed one by one. With more, the budget runs out first.
const MAX_ONE_BY_ONE: usize = 200;
const MAX_CASES_ONE_BY_ONE: usize = 4;

/// How far a number is from simple. A large one must be halved to be simpler.
pub(crate) fn magnitude(number: i64) -> usize {
    let size = number.unsigned_abs();
    2 * (size.min(64) + u64::from(size.max(1).ilog2())) as usize + usize::from(number < 0)
}

/// Simpler numbers to try in place of `number`, the simplest first.
pub(crate) fn simpler(number: i64) -> impl Iterator<Item = i64> {
    let next = (number.unsigned_abs() <= 20).then(|| number - number.signum());
    [0, 1, 2, number / 100, number / 2].into_iter().chain(next)
}

/// How often each cell occurs.
pub(super) fn tally(cells: &Grid<i64>) -> BTreeMap<i64, usize> {
    let mut counts = BTreeMap::new();
    cells.as_slice().iter().for_each(|&cell| *counts.entry(cell).or_default() += 1);
    counts
}

/// One board of a description.
#[derive(Clone, Copy, Debug)]
pub struct BoardOf<'a> {
    description: &'a Description,
    index: usize,
}

impl BoardOf<'_> {
    fn board(&self) -> &Board {
        &self.description.boards[self.index]
    }

    /// Moves what is worth keeping out of the lines that are cut, for the layers, the rows and the columns.
    fn save_cells(&self, case: &mut Instance, cuts: [Option<&Cut>; 3]) {
        let (kept, rows) = (self.worth_keeping(case), self.board().rows.length(&case.values));
        let cells = &mut case.boards[self.index];
        for (axis, Cut { lines, onto }) in
            (0..).zip(cuts).filter_map(|(axis, cut)| Some((axis, cut?)))
        {
            let Some(onto) = *onto else { continue };
            for pos in cells.size().positions() {
                let mut place = [pos.row / rows, pos.row % rows, pos.col];
                if lines.contains(&std::mem::replace(&mut place[axis], onto))
                    && kept.contains(&cells[pos])
                {
                    let target = Pos::new(place[0] * rows + place[1], place[2]);
                    if cells.get(target).is_some_and(|cell| !kept.contains(cell)) {
                        cells[target] = cells[pos];
                    }
                }
            }
        }
    }
}

impl Boards for BoardOf<'_> {
    type Case = Instance;
    type Cell = i64;

    fn cells<'a>(&self, case: &'a Instance) -> &'a Grid<i64> {
        &case.boards[self.index]
    }

    fn cells_mut<'a>(&self, case: &'a mut Instance) -> &'a mut Grid<i64> {
        &mut case.boards[self.index]
    }

    fn smallest(&self) -> Size {
        self.description.nearest(Wish::even(1)).map_or(Size::new(1, 1), |(wish, _)| wish.size)
    }

    fn is_square(&self) -> bool {
        self.board().rows == self.board().cols
    }

    fn simplest_first(&self, case: &Instance) -> Vec<i64> {
        let Ok(values) = self.description.cell_values(self.index, &case.values) else {
            return Vec::new();
        };
        // The floor and the wall are likely to be what the board has most of.
        let mut found: Vec<_> = tally(self.cells(case)).into_iter().collect();
        found.sort_by_key(|&(_, count)| usize::MAX - count);
        let commonest = found.into_iter().map(|(cell, _)| cell).take(2);
        let simplest = if self.board().spelling == Spelling::Numbers {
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
        if self.board().spelling == Spelling::Numbers {
            magnitude(cell)
        } else {
            self.board().cells.place_of(cell)
        }
    }

    fn is_unique(&self, cell: i64) -> bool {
        self.board().is_unique(cell)
    }

    /// A cell that must be there, or of which there is just one, is likely to be a start or a goal.
    fn worth_keeping(&self, case: &Instance) -> Vec<i64> {
        let cells = self.cells(case);
        let found = if cells.size().area() <= SMALL { tally(cells) } else { BTreeMap::new() };
        let single: Vec<i64> =
            found.into_iter().filter(|&(_, count)| count == 1).map(|(cell, _)| cell).collect();
        let counted = self.board().counts.iter().map(|&(cell, _)| cell);
        counted.chain(if single.len() <= 3 { single } else { Vec::new() }).collect()
    }

    fn show(&self, cell: i64) -> String {
        self.board().spelling.show(cell)
    }

    fn other_variations(&self, case: &Instance) -> Vec<(String, Instance)> {
        let fields = &self.description.fields;
        let numbers = self.description.plain_fields().filter(|&it| fields[it].kind == Kind::Number);
        let values = numbers
            .flat_map(|it| [-1, 1].map(|step| (it, case.values[it].number().saturating_add(step))));
        let variation = |(index, value): (usize, i64)| {
            let mut case = case.clone();
            case.values[index] = Value::Number(value);
            (format!("{} is {value}", fields[index].name), case)
        };
        values.map(variation).collect()
    }

    fn cut(&self, case: &mut Instance, rows: &Cut, cols: &Cut) {
        let Board { rows: of_rows, cols: of_cols, .. } = self.board();
        if let Some(count) = of_rows.number() {
            self.description.cut(case, count, rows, if self.is_square() { cols } else { rows });
        }
        if let Some(count) = of_cols.number().filter(|_| !self.is_square()) {
            self.description.cut(case, count, cols, cols);
        }
    }

    fn after_edit(&self, case: &mut Instance) {
        if self.index == 0 && self.board().layers.is_none() {
            self.description.derive_sides(case);
        } else {
            self.description.mend(case);
        }
    }
}

impl Description {
    fn board_of(&self, index: usize) -> BoardOf<'_> {
        BoardOf { description: self, index }
    }

    /// Its board, if it has just one, and that has no layers.
    pub fn only_board(&self) -> Option<BoardOf<'_>> {
        matches!(self.boards[..], [Board { layers: None, .. }]).then(|| self.board_of(0))
    }

    /// How far from simple `case` is.
    pub fn complexity(&self, case: &Instance) -> usize {
        let of_field = |field: usize| {
            let of_value = move |value: &Value| match (value, &self.fields[field].kind) {
                (Value::Letters(letters), Kind::Letters(known)) => letters
                    .iter()
                    .filter_map(|letter| known.iter().position(|it| it == letter))
                    .sum(),
                // A side that nothing else shows must get shorter line by line.
                _ if self.fields[field].count.is_some() => {
                    value.number().unsigned_abs().min(1 << 20) as usize + magnitude(value.number())
                }
                _ => magnitude(value.number()),
            };
            self.values_in(case, field).map(of_value)
        };
        let of_board = |(index, cells): (usize, &Grid<i64>)| -> usize {
            cells.as_slice().iter().map(|&cell| self.board_of(index).rank(cell)).sum()
        };
        (0..self.fields.len())
            .flat_map(of_field)
            .chain(case.boards.iter().enumerate().map(of_board))
            .sum()
    }

    /// Takes out rows, columns, layers, items or letters. From a square board, rows and columns go together.
    pub fn cuts(&self, cases: &[Instance]) -> Edits<'_> {
        let mut edits = Vec::new();
        // Cases that are needed only to make up their number.
        let smallest =
            (cases.len() > MAX_CASES_ONE_BY_ONE).then(|| self.smallest_case().ok()).flatten();
        for (chunk, smallest) in
            chunks(cases.len()).take(MAX_ONE_BY_ONE).zip(smallest.iter().cycle().cloned())
        {
            let extent = gridsolve_judge::size_of(&cases[chunk.clone()]);
            edits.push((
                extent,
                Edit::new(move |cases| cases[chunk.clone()].fill(smallest.clone())),
            ));
        }
        for (at, case) in cases.iter().enumerate().take(MAX_ONE_BY_ONE) {
            for count in self.counts() {
                let Some(lines) = self.line_count(case, count) else { continue };
                let fewest =
                    self.values_of(count, &case.values).map_or(0, |it| it.lowest().max(0)) as usize;
                let has_cells = self.boards.iter().any(|it| {
                    it.rows.names(count)
                        || it.cols.names(count)
                        || it.layers.iter().any(|it| it.names(count))
                });
                for along in Cut::all(lines, fewest)
                    .filter(|cut| has_cells || cut.onto.is_none())
                    .take(20 * MAX_ONE_BY_ONE)
                {
                    let across = if self.is_of_both_sides(count) {
                        along.partners(lines).collect()
                    } else {
                        vec![along.clone()]
                    };
                    for across in across {
                        let (extent, along) =
                            (case.size() * along.lines.len() / lines, along.clone());
                        edits.push((
                            extent,
                            Edit::of_case(at, move |case| self.cut(case, count, &along, &across)),
                        ));
                    }
                }
            }
            for spot in self.spots(case) {
                for chunk in chunks(spot.of(case).letter_count()).take(MAX_ONE_BY_ONE) {
                    let extent = chunk.len();
                    let cut = move |letters: &mut Vec<char>| drop(letters.drain(chunk.clone()));
                    edits.push((extent, self.of_letters(at, spot, cut)));
                }
            }
        }
        largest_first(edits)
    }

    fn cut(&self, case: &mut Instance, count: usize, along: &Cut, across: &Cut) {
        for (index, board) in self.boards.iter().enumerate() {
            let named = |extent: &Bound, cut| Some(cut).filter(|_| extent.names(count));
            let layers = board.layers.as_ref().and_then(|it| named(it, along));
            self.board_of(index)
                .save_cells(case, [layers, named(&board.rows, along), named(&board.cols, across)]);
        }
        let lines = self.line_count(case, count).unwrap_or(0);
        let [along, across] = [along, across]
            .map(|cut| Vec::from_iter((0..lines).filter(|it| !cut.lines.contains(it))));
        self.pick_lines(case, count, &along, &across);
    }

    /// Where `case` has a value that is no count, up to as many as are worth trying.
    fn spots(&self, case: &Instance) -> Vec<Spot> {
        let own = self.plain_fields().map(|field| Spot { field, item: None });
        let of_items =
            iter::zip(&self.lists, &case.lists).enumerate().flat_map(|(index, (list, items))| {
                let of_item = move |item| {
                    list.item
                        .iter()
                        .enumerate()
                        .map(move |(at, &field)| Spot { field, item: Some([index, item, at]) })
                };
                (0..items.len()).flat_map(of_item).take(MAX_ONE_BY_ONE)
            });
        own.chain(of_items).collect()
    }

    /// An edit of the case `at` this index, after which it is mended.
    fn mending<'a>(&'a self, at: usize, change: impl Fn(&mut Instance) + 'a) -> Edit<'a, Instance> {
        Edit::of_case(at, move |case| {
            change(case);
            self.mend(case);
        })
    }

    fn of_letters<'a>(
        &'a self,
        at: usize,
        spot: Spot,
        change: impl Fn(&mut Vec<char>) + 'a,
    ) -> Edit<'a, Instance> {
        self.mending(at, move |case| {
            if let Value::Letters(letters) = spot.of_mut(case) {
                change(letters);
            }
        })
    }
}

/// Where a value of a field is.
#[derive(Clone, Copy)]
struct Spot {
    field: usize,
    /// The list, the item and the place in it.
    item: Option<[usize; 3]>,
}

impl Spot {
    fn of(self, case: &Instance) -> &Value {
        self.item.map_or(&case.values[self.field], |[list, item, at]| &case.lists[list][item][at])
    }

    fn of_mut(self, case: &mut Instance) -> &mut Value {
        match self.item {
            Some([list, item, at]) => &mut case.lists[list][item][at],
            None => &mut case.values[self.field],
        }
    }
}

/// Makes each number and each letter simpler by itself.
fn lower_numbers<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    let mut edits = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let too_many =
            description.counts().filter(|&it| description.line_count(case, it).is_none());
        for spot in too_many.map(|field| Spot { field, item: None }).chain(description.spots(case))
        {
            if let Kind::Letters(known) = &description.fields[spot.field].kind {
                let fills = chunks(spot.of(case).letter_count()).take(MAX_ONE_BY_ONE);
                edits.extend(fills.map(|chunk| {
                    description.of_letters(at, spot, move |it| it[chunk.clone()].fill(known[0]))
                }));
            } else {
                let set = |number| {
                    description.mending(at, move |case| *spot.of_mut(case) = Value::Number(number))
                };
                edits.extend(simpler(spot.of(case).number()).map(set));
            }
        }
    }
    edits
}

/// Makes a field smaller in all items at once, which keeps their order.
fn lower_items<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    let changes: [fn(i64, i64) -> i64; 3] = [
        |it, least| it.saturating_sub(least).saturating_add(1),
        |it, _| it / 2,
        |it, _| it.saturating_sub(1),
    ];
    let mut edits = Vec::new();
    for (at, (index, list)) in
        (0..cases.len()).flat_map(|at| iter::repeat(at).zip(description.lists.iter().enumerate()))
    {
        let numbers = (0..list.item.len())
            .filter(|&it| description.fields[list.item[it]].kind == Kind::Number);
        for (place, change) in numbers.flat_map(|place| changes.map(|change| (place, change))) {
            edits.push(description.mending(at, move |case| {
                let items = &mut case.lists[index];
                let least = items.iter().map(|item| item[place].number()).min().unwrap_or(0);
                items.iter_mut().for_each(|item| {
                    item[place] = Value::Number(change(item[place].number(), least))
                });
            }));
        }
    }
    edits
}

fn fill_cells<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    let mut edits = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        for board in (0..case.boards.len()).map(|index| description.board_of(index)) {
            for (cells, filling) in fillings(&board, case) {
                edits.push((
                    cells.len(),
                    Edit::of_case(at, move |case| fill(&board, case, cells.clone(), filling)),
                ));
            }
        }
    }
    largest_first(edits)
}

/// Makes the numbers on the boards smaller, and keeps their order: all at once, and then one by one.
fn lower_cells<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    const MAX_VALUES: usize = 12;
    let is_of_numbers = |board: &Board| board.spelling == Spelling::Numbers;
    let mut edits = Vec::new();
    for (at, case) in
        cases.iter().enumerate().filter(|_| description.boards.iter().any(is_of_numbers))
    {
        let mut replace = |change: Box<dyn Fn(i64) -> i64>| {
            edits.push(description.mending(at, move |case| {
                for (board, cells) in iter::zip(&description.boards, &mut case.boards)
                    .filter(|it| is_of_numbers(it.0))
                {
                    *cells =
                        cells.map(|&cell| if board.is_unique(cell) { cell } else { change(cell) });
                }
            }));
        };
        let boards = iter::zip(&description.boards, &case.boards).filter(|it| is_of_numbers(it.0));
        let mut values: Vec<i64> =
            boards.flat_map(|(_, cells)| tally(cells).into_keys()).filter(|&it| it > 0).collect();
        values.sort_unstable();
        values.dedup();
        let ranked = values.clone();
        replace(Box::new(move |cell| {
            ranked.binary_search(&cell).map_or(cell, |rank| rank as i64 + 1)
        }));
        replace(Box::new(|cell| cell / 2));
        for &old in values.iter().rev().take(MAX_VALUES).filter(|&&value| value > 2) {
            for new in [1, old / 2] {
                replace(Box::new(move |cell| if cell == old { new } else { cell }));
            }
        }
    }
    edits
}
