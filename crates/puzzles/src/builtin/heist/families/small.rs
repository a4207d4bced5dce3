//! Small buildings, in which mistakes of logic show.

use grid_core::{Grid, Neighbours, Pos};
use gridsolve_inputs::Dice;

use super::{KEYS, few_letters};
use crate::Draft;
use crate::generate::Spec;

/// Each case has a mix of its own, since different mistakes need different ones. A mostly walled
/// border makes single doors and keys decide the answer.
pub(super) fn dense(dice: &mut Dice, spec: &Spec) -> Draft {
    let (floor, walls) = (dice.within(0..=4), dice.within(1..=6));
    let fence = dice.pick(&[0, 40, 60, 80]);
    mixed(dice, spec, floor, walls, fence)
}

pub(super) fn rooms(dice: &mut Dice, spec: &Spec) -> Draft {
    let (floor, walls) = (dice.within(5..=30), dice.within(8..=20));
    let fence = dice.pick(&[70, 90, 95]);
    let mut draft = mixed(dice, spec, floor, walls, fence);
    if dice.percent(10) {
        draft.extra = dice.shuffled(KEYS);
        draft.extra.truncate(dice.within(20..=26));
    }
    draft
}

pub(super) fn busy_border(dice: &mut Dice, spec: &Spec) -> Draft {
    let mut draft = mixed(dice, spec, 0, 3, 30);
    for (_, cell) in draft.cells.iter_mut().filter(|&(pos, _)| !spec.size.is_border(pos)) {
        *cell = dice.pick(b"$$**.");
    }
    draft
}

/// Cases take turns: one has every key, and the next has the same doors and no key at all.
pub(super) fn leak(dice: &mut Dice, spec: &Spec) -> Draft {
    let Draft { cells, .. } = dense(dice, spec);
    match spec.case % 2 {
        0 => Draft {
            cells,
            extra: if dice.percent(50) { dice.shuffled(&few_letters(spec)) } else { Vec::new() },
        },
        _ => cells.map(u8::to_ascii_uppercase).into(),
    }
}

fn mixed(dice: &mut Dice, spec: &Spec, floor: usize, walls: usize, fence: usize) -> Draft {
    let (documents, doors, keys) = (dice.within(1..=3), dice.within(1..=5), dice.within(1..=3));
    let letters = few_letters(spec);
    let capitals = letters.to_ascii_uppercase();
    let kinds = [
        (floor, &b"."[..]),
        (walls, b"*"),
        (documents, b"$"),
        (doors, &capitals),
        (keys, &letters),
    ];
    let mut cells = dice.noise(spec.size, &kinds);
    dice.fence(&mut cells, b'*', fence);
    // A document on the border is taken whatever else happens, so one lies deeper.
    let deep = dice.cell(spec.size);
    let inwards = |at: usize, side: usize| if side > 2 { at.clamp(1, side - 2) } else { at };
    cells[Pos::new(inwards(deep.row, spec.size.rows), inwards(deep.col, spec.size.cols))] = b'$';

    let mut keys = dice.shuffled(&letters);
    keys.truncate(if dice.percent(50) { 0 } else { dice.within(1..=keys.len()) });
    Draft { cells, extra: keys }
}

/// Corridors dug out of solid wall. Each starts at a door anywhere along the earlier ones or on the
/// border, and ends at the next key; the last ends at a document.
pub(super) fn keychain(dice: &mut Dice, spec: &Spec) -> Draft {
    let mut cells = Grid::new(spec.size, b'*');
    let mut prize = Pos::new(0, dice.below(spec.size.cols));
    cells[prize] = b'$';
    let (longest, mut keys) = (dice.pick(&[1, 1, 2, 6]), Vec::new());
    for key in dice.shuffled(KEYS) {
        let Some(end) =
            (0..60).find_map(|_| dig(dice, &mut cells, key.to_ascii_uppercase(), longest))
        else {
            break;
        };
        (cells[prize], cells[end]) = (key, b'$');
        keys.push(prize);
        prize = end;
    }
    // Sometimes a link is missing, and the answer stops short.
    if !keys.is_empty() && dice.percent(25) {
        cells[dice.pick(&keys)] = b'$';
    }
    dice.mirrored(cells).into()
}

/// Tries to dig a corridor of up to `longest` cells behind a new `door`. Returns its end.
fn dig(dice: &mut Dice, cells: &mut Grid<u8>, door: u8, longest: usize) -> Option<Pos> {
    let size = cells.size();
    let around = |pos| size.neighbours(pos, Neighbours::Four);
    let openings = |cells: &Grid<u8>, pos| around(pos).filter(|&next| cells[next] != b'*').count();
    let start = dice.cell(size);
    if cells[start] != b'*' || openings(cells, start) != usize::from(!size.is_border(start)) {
        return None;
    }
    cells[start] = door;
    let mut end = start;
    for _ in 0..dice.within(1..=longest) {
        let is_sealed = |&next: &Pos| {
            cells[next] == b'*' && !size.is_border(next) && openings(cells, next) == 1
        };
        let ways: Vec<Pos> = around(end).filter(is_sealed).collect();
        if !ways.is_empty() {
            end = dice.pick(&ways);
            cells[end] = b'.';
        }
    }
    if end == start {
        cells[start] = b'*';
    }
    (end != start).then_some(end)
}
