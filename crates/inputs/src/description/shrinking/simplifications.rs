//! The edits that make a described case simpler, and keep its size.

use std::iter;

use gridsolve_judge::{Edit, chunks};

use super::{Edits, MAX_ONE_BY_ONE, Spot, simpler, tally};
use crate::description::{Board, Description, Instance, Kind, Spelling, Value};
use crate::edits::{fill, fillings, largest_first};

/// In the order in which they are tried.
pub const SIMPLIFICATIONS: [for<'a> fn(&'a Description, &[Instance]) -> Edits<'a>; 4] =
    [lower_numbers, lower_items, fill_cells, lower_cells];

/// Makes each number and each letter simpler by itself.
fn lower_numbers<'a>(description: &'a Description, cases: &[Instance]) -> Edits<'a> {
    let mut edits = Vec::new();
    for (at, case) in cases.iter().enumerate().take(MAX_ONE_BY_ONE) {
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
    for (at, (index, list)) in (0..cases.len().min(MAX_ONE_BY_ONE))
        .flat_map(|at| iter::repeat(at).zip(description.lists.iter().enumerate()))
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
    for (at, case) in cases.iter().enumerate().take(MAX_ONE_BY_ONE) {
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
    for (at, case) in cases
        .iter()
        .enumerate()
        .take(MAX_ONE_BY_ONE)
        .filter(|_| description.boards.iter().any(is_of_numbers))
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
