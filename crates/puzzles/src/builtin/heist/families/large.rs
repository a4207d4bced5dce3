//! Large buildings, in which limits and slowness show.

use grid_core::{Direction, Grid, Pos, Size};
use gridsolve_inputs::Dice;

use super::{DOORS, KEYS, few_letters};
use crate::Draft;
use crate::generate::Spec;

/// A closed hall, entered at one end. The key to its door lies in the farthest corner of the border,
/// and a document in the farthest corner of the hall.
pub(super) fn far_end(dice: &mut Dice, spec: &Spec) -> Draft {
    let (Size { rows, cols }, key) = (spec.size, dice.pick(&few_letters(spec)));
    let mut cells = dice.noise(spec.size, &[(30, b"."), (1, b"$")]);
    dice.fence(&mut cells, b'*', 100);
    cells[Pos::new(0, 1.min(cols - 1))] = key.to_ascii_uppercase();
    cells[Pos::new(rows.saturating_sub(2), cols.saturating_sub(2))] = b'$';
    cells[Pos::new(rows - 1, 0)] = b'$';
    cells[Pos::new(0, cols - 1)] = b'$';
    cells[Pos::new(rows - 1, cols - 1)] = key;
    dice.mirrored(cells).into()
}

pub(super) fn hoard(_: &mut Dice, spec: &Spec) -> Draft {
    Grid::new(spec.size, b'$').into()
}

pub(super) fn open(dice: &mut Dice, spec: &Spec) -> Draft {
    dice.noise(spec.size, &[(48, b"."), (1, b"*"), (1, b"$")]).into()
}

pub(super) fn random(dice: &mut Dice, spec: &Spec) -> Draft {
    dice.noise(spec.size, &[(118, b"."), (68, b"*"), (6, b"$"), (7, DOORS), (1, KEYS)]).into()
}

pub(super) fn letters(dice: &mut Dice, spec: &Spec) -> Draft {
    dice.noise(spec.size, &[(26, b"."), (16, b"*"), (8, b"$"), (39, DOORS), (11, KEYS)]).into()
}

/// The closets line the top of a large hall, which a search for each key crosses 26 times.
pub(super) fn chain(dice: &mut Dice, spec: &Spec) -> Draft {
    let hall = dice.noise(spec.size, &[(47, b"."), (2, b"*"), (1, b"$")]);
    let mut cells = Grid::from_fn(spec.size, |pos| match pos.row {
        0..3 => b'*',
        3 => b'.',
        _ => hall[pos],
    });
    let closets: Vec<usize> = (1..spec.size.cols - 1).step_by(2).take(KEYS.len()).collect();
    let mut prize = Pos::new(3, 0);
    for (col, key) in dice.shuffled(&closets).into_iter().zip(dice.shuffled(KEYS)) {
        (cells[prize], cells[Pos::new(2, col)]) = (key, key.to_ascii_uppercase());
        prize = Pos::new(1, col);
    }
    cells[prize] = b'$';
    cells.into()
}

/// Dug depth first between the cells of odd row and column. A door's key is always dug before it.
pub(super) fn maze(dice: &mut Dice, spec: &Spec) -> Draft {
    let (size, first) = (spec.size, Pos::new(1, 1));
    let mut cells = Grid::new(size, b'*');
    (cells[Pos::new(0, 1)], cells[first]) = (b'.', b'.');
    let (mut trail, mut dug, mut keys_laid) = (vec![first], 0_usize, 0);
    while let Some(&from) = trail.last() {
        let passage = |direction: Direction| {
            let gap = from.step(direction)?;
            size.step(gap, direction)
                .filter(|&to| !size.is_border(to) && cells[to] == b'*')
                .map(|to| (gap, to))
        };
        let passages: Vec<(Pos, Pos)> = Direction::ALL.into_iter().filter_map(passage).collect();
        if passages.is_empty() {
            trail.pop();
            continue;
        }
        let (gap, to) = dice.pick(&passages);
        cells[gap] =
            if keys_laid > 0 && dice.percent(2) { dice.pick(&DOORS[..keys_laid]) } else { b'.' };
        cells[to] = if dice.percent(5) { b'$' } else { b'.' };
        dug += 1;
        if keys_laid < KEYS.len() && dug.is_multiple_of((size.area() / 120).max(4)) {
            cells[to] = KEYS[keys_laid];
            keys_laid += 1;
        }
        trail.push(to);
    }
    cells.into()
}

pub(super) fn snake(dice: &mut Dice, spec: &Spec) -> Draft {
    let (size, floor) = (spec.size, dice.noise(spec.size, &[(49, b"."), (1, b"$")]));
    let is_wall =
        |Pos { row, col }| col % 2 == 0 && row != if col % 4 == 0 { 1 } else { size.rows - 2 };
    let mut cells =
        Grid::from_fn(
            size,
            |pos| if size.is_border(pos) || is_wall(pos) { b'*' } else { floor[pos] },
        );
    cells[Pos::new(0, 1)] = b'.';
    cells.into()
}
