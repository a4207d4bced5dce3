//! Large mazes, in which limits and slowness show.

use grid_core::{Grid, Pos, Size};
use gridsolve_inputs::Dice;

use super::{DIGITS, as_maze};
use crate::Draft;
use crate::generate::Spec;

/// One slide along the whole first row, and one down the whole of the last column but one.
pub(super) fn far_end(dice: &mut Dice, spec: &Spec) -> Draft {
    let is_turned = dice.percent(50);
    let size = if is_turned { spec.size.transposed() } else { spec.size };
    let rest = dice.noise(size, &[(20, DIGITS), (3, b"R"), (1, b"H")]);
    let is_on_route = |pos: Pos| pos.row == 0 || pos.col == size.cols - 2;
    let mut cells =
        Grid::from_fn(size, |pos| if is_on_route(pos) { dice.pick(DIGITS) } else { rest[pos] });
    cells[Pos::new(0, 0)] = b'T';
    cells[Pos::new(0, size.cols - 1)] = b'R';
    cells[Pos::new(size.rows - 1, size.cols - 2)] = b'E';
    dice.mirrored(if is_turned { cells.transposed() } else { cells }).into()
}

/// Nearly all of its ice is nines.
pub(super) fn corridor(dice: &mut Dice, spec: &Spec) -> Draft {
    let Size { rows, cols } = spec.size;
    let last_lane = (rows - 2) / 2 * 2;
    let end_of = |lane: usize| if lane.is_multiple_of(4) { cols - 2 } else { 1 };
    let is_ice = |Pos { row, col }| {
        row <= last_lane
            && if row % 2 == 0 { 0 < col && col < cols - 1 } else { col == end_of(row - 1) }
    };
    let mut cells = Grid::from_fn(spec.size, |pos| if is_ice(pos) { b'9' } else { b'R' });
    for _ in 0..rows + cols {
        let pos = dice.cell(spec.size);
        cells[pos] = if is_ice(pos) { dice.pick(DIGITS) } else { b'R' };
    }
    (cells[Pos::new(0, 1)], cells[Pos::new(last_lane, end_of(last_lane))]) = (b'T', b'E');
    cells.into()
}

/// A square wave along the longer side: two cells on, and then two cells across.
pub(super) fn zigzag(dice: &mut Dice, spec: &Spec) -> Draft {
    const WAVE: [&[u8; 4]; 3] = [b"R...", b"R.R.", b"..R."];
    let size = spec.size;
    let mut cells = Grid::from_fn(size, |pos| match WAVE.get(pos.row.wrapping_sub(1)) {
        Some(row) if !size.is_border(pos) && row[pos.col % 4] == b'.' => dice.pick(DIGITS),
        _ => b'R',
    });
    (
        cells[Pos::new(3, 1)],
        cells[Pos::new(if size.cols.is_multiple_of(4) { 1 } else { 3 }, size.cols - 2)],
    ) = (b'T', b'E');
    dice.mirrored(cells).into()
}

pub(super) fn dense(dice: &mut Dice, spec: &Spec) -> Draft {
    rink(dice, spec.size, DIGITS, 20, 0).into()
}

pub(super) fn sparse(dice: &mut Dice, spec: &Spec) -> Draft {
    rink(dice, spec.size, DIGITS, 2, 0).into()
}

pub(super) fn holes(dice: &mut Dice, spec: &Spec) -> Draft {
    rink(dice, spec.size, DIGITS, 15, 1).into()
}

pub(super) fn free(dice: &mut Dice, spec: &Spec) -> Draft {
    rink(dice, spec.size, b"0", 15, 0).into()
}

pub(super) fn sealed(dice: &mut Dice, spec: &Spec) -> Draft {
    let (mut cells, Size { rows, cols }) = (rink(dice, spec.size, DIGITS, 15, 0), spec.size);
    (cells[Pos::new(rows - 2, cols - 3)], cells[Pos::new(rows - 3, cols - 2)]) = (b'R', b'R');
    cells.into()
}

/// Bands of five rows: a zigzag of time 0 with a way down every four columns, over a lane of digits.
pub(super) fn lanes(dice: &mut Dice, spec: &Spec) -> Draft {
    const ZIGZAG: [&[u8; 4]; 4] = [b"RRRR", b"000R", b"0R00", b"0RRR"];
    let (size, last_lane) = (spec.size, (spec.size.rows - 1) / 5 * 5 - 1);
    let mut cells = Grid::from_fn(size, |pos| match (pos.row % 5, pos.col) {
        _ if size.is_border(pos) || pos.row > last_lane => b'R',
        (0, 1) => b'1',
        (4, _) => dice.pick(DIGITS),
        (row, col) => ZIGZAG[row][col % 4],
    });
    (cells[Pos::new(1, 1)], cells[Pos::new(last_lane, size.cols - 2)]) = (b'T', b'E');
    cells.into()
}

/// A rink with these percentages of rocks and holes, and nearly always with a way across. One in which
/// she is stuck near the start would test nothing.
fn rink(dice: &mut Dice, size: Size, ice: &[u8], rocks: usize, holes: usize) -> Grid<u8> {
    const MAX_TRIES: usize = 20;
    let mut rinks = std::iter::repeat_with(|| any_rink(dice, size, ice, rocks, holes)).zip(1..);
    let found =
        rinks.find(|(cells, tries)| *tries == MAX_TRIES || as_maze(cells).solve().is_some());
    found.expect("the last try is taken").0
}

/// A fenced rink. The start and the exit are in opposite
/// corners, with clear ice along the fence so that neither is likely to be shut in.
fn any_rink(dice: &mut Dice, size: Size, ice: &[u8], rocks: usize, holes: usize) -> Grid<u8> {
    let mut cells = dice.noise(size, &[(100 - rocks - holes, ice), (rocks, b"R"), (holes, b"H")]);
    dice.fence(&mut cells, b'R', 100);
    let opposite = |pos: Pos| Pos::new(size.rows - 1 - pos.row, size.cols - 1 - pos.col);
    let clear = (1..size.cols / 8)
        .map(|col| Pos::new(1, col))
        .chain((1..size.rows / 8).map(|row| Pos::new(row, 1)));
    clear.for_each(|pos| (cells[pos], cells[opposite(pos)]) = (b'0', b'0'));
    (cells[Pos::new(1, 1)], cells[opposite(Pos::new(1, 1))]) = (b'T', b'E');
    cells
}
