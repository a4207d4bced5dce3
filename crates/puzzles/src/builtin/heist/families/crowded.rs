//! Buildings with many of one thing, in which a list, queue or counter that is too small shows, and
//! work that is repeated multiplies.

use grid_core::{Grid, Pos, Size};
use gridsolve_inputs::Dice;

use super::{DOORS, KEYS, few_letters};
use crate::Draft;
use crate::generate::Spec;

/// Doors that never open all along the top, or all round. One door among them does, and guards a
/// document. Its key lies at the far end of the bottom edge.
pub(super) fn doors_in_a_row(dice: &mut Dice, spec: &Spec) -> Draft {
    let Size { rows, cols } = spec.size;
    let letters = dice.shuffled(KEYS);
    let (key, others) = (letters[0], letters[1..=dice.pick(&[1, 1, 25])].to_ascii_uppercase());
    let is_all_round = dice.percent(30);
    let is_a_door = |pos: Pos| pos.row == 0 || (is_all_round && spec.size.is_border(pos));
    let mut cells =
        Grid::from_fn(spec.size, |pos| if is_a_door(pos) { dice.pick(&others) } else { b'*' });
    let col = dice.pick(&[cols - 2, cols - 2, 1]);
    (cells[Pos::new(0, col)], cells[Pos::new(1, col)]) = (key.to_ascii_uppercase(), b'$');
    cells[Pos::new(rows - 1, cols - 1)] = key;
    let cells = dice.mirrored(cells);
    if dice.percent(25) { cells.transposed() } else { cells }.into()
}

/// A row of closets that open to the outside, each with a document. All of their entrances are of one
/// kind: floor, keys, doors whose key is held, or doors whose key lies at the far end.
pub(super) fn closets(dice: &mut Dice, spec: &Spec) -> Draft {
    let (Size { rows, cols }, key) = (spec.size, dice.pick(&few_letters(spec)));
    let door = key.to_ascii_uppercase();
    let entrance = dice.pick(&[b'.', key, door, door, door]);
    let mut cells = Grid::from_fn(spec.size, |Pos { row, col }| match row {
        0 => entrance,
        1 if col % 2 == 1 && col < cols - 1 => b'$',
        _ => b'*',
    });
    let is_held = dice.percent(20);
    if !is_held {
        cells[Pos::new(rows - 1, cols - 1)] = key;
    }
    Draft { cells: dice.mirrored(cells), extra: is_held.then_some(key).into_iter().collect() }
}

/// A winding corridor past doors on both sides, each with a document behind it. The keys lie at its end,
/// so every door has to wait.
pub(super) fn gallery(dice: &mut Dice, spec: &Spec) -> Draft {
    let keys = if dice.percent(50) { few_letters(spec) } else { KEYS.to_vec() };
    let doors = keys.to_ascii_uppercase();
    let is_closet = |pos: Pos| pos.col % 2 == 1 && (3..spec.size.cols - 3).contains(&pos.col);
    let mut cells = Grid::from_fn(spec.size, |pos| match pos.row % 4 {
        _ if spec.size.is_border(pos) => b'*',
        2 if (3..spec.size.cols - 3).contains(&pos.col) => dice.pick(&doors),
        3 if is_closet(pos) => b'$',
        _ => b'*',
    });
    let corridor = dig_winding(&mut cells, 4, spec.size.rows - 1);
    corridor.iter().rev().zip(keys).for_each(|(&pos, key)| cells[pos] = key);
    dice.mirrored(cells).into()
}

/// A winding corridor past thousands of doors of one letter, then a hall of copies of their key.
pub(super) fn copies(dice: &mut Dice, spec: &Spec) -> Draft {
    let (size, letter) = (spec.size, dice.below(KEYS.len()));
    let hall = (size.rows / 2 - 2) / 3 * 3 + 2;
    let mut cells = Grid::from_fn(size, |pos| match pos.row {
        _ if size.is_border(pos) => b'*',
        row if row < hall => DOORS[letter],
        row if row == hall => b'*',
        _ => KEYS[letter],
    });
    let end = *dig_winding(&mut cells, 3, hall).last().expect("the corridor has an entrance");
    cells[Pos::new(hall, end.col)] = b'.';
    for _ in 0..dice.within(1..=5) {
        let pos = dice.cell(Size::new(size.rows - hall - 2, size.cols - 2));
        cells[Pos::new(hall + 1 + pos.row, 1 + pos.col)] = b'$';
    }
    cells.into()
}

/// Digs in from the top left, along every row that is `gap` below the last, and stops above the row
/// `end`. Returns the cells in the order dug.
fn dig_winding(cells: &mut Grid<u8>, gap: usize, end: usize) -> Vec<Pos> {
    let (last, mut dug) = (cells.size().cols - 2, vec![Pos::new(0, 1)]);
    for (lane, row) in (1..end).step_by(gap).enumerate() {
        let along = |step: usize| if lane % 2 == 0 { step } else { last + 1 - step };
        dug.extend(
            (row.saturating_sub(gap - 1).max(1)..row).map(|above| Pos::new(above, along(1))),
        );
        dug.extend((1..=last).map(|step| Pos::new(row, along(step))));
    }
    dug.iter().for_each(|&pos| cells[pos] = b'.');
    dug
}
