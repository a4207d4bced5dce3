//! Small mazes, in which mistakes of logic show.

use grid_core::{BitBoard, Direction, Grid, Size};
use gridsolve_inputs::Dice;

use super::{DIGITS, as_maze};
use crate::Draft;
use crate::generate::Spec;

/// Mazes up to this area are cheap enough to choose among many.
const MAX_CELLS_TO_CHOOSE: usize = 1000;

pub(super) fn dense(dice: &mut Dice, spec: &Spec) -> Draft {
    let (ice, holes) = (dice.pick(&[DIGITS, DIGITS, b"01", b"0019"]), dice.within(0..=5));
    most_demanding(dice, spec.size, |dice| {
        dice.noise(spec.size, &[(10, ice), (4, b"R"), (holes, b"H")])
    })
    .into()
}

pub(super) fn ties(dice: &mut Dice, spec: &Spec) -> Draft {
    let ice = dice.pick(&[&b"01"[..], b"001", b"012"]);
    rink(dice, spec.size, ice).into()
}

pub(super) fn detours(dice: &mut Dice, spec: &Spec) -> Draft {
    let ice = dice.pick(&[DIGITS, b"009", b"0119", b"0001259"]);
    rink(dice, spec.size, ice).into()
}

pub(super) fn loops(dice: &mut Dice, spec: &Spec) -> Draft {
    let mut cells = dice.noise(spec.size, &[(4, b"0"), (1, b"R")]);
    dice.fence(&mut cells, b'R', 50);
    with_ends(dice, cells).into()
}

/// Random slides, each ended by a rock that is put there for it, with the exit after the last.
pub(super) fn route(dice: &mut Dice, spec: &Spec) -> Draft {
    let size = spec.size;
    let mut cells = dice.noise(size, &[(16, DIGITS), (4, b"R"), (1, b"H")]);
    let start = dice.cell(size);
    let (mut at, mut ice, mut rocks) =
        (start, BitBoard::from_cells(size, [start]), BitBoard::new(size));
    for _ in 0..4 * (size.rows + size.cols) {
        let direction = dice.pick(&Direction::ALL);
        let ahead =
            std::iter::successors(size.step(at, direction), |&pos| size.step(pos, direction));
        let slide: Vec<_> = ahead.take(dice.within(2..=2 + size.rows.min(size.cols) / 2)).collect();
        if let [path @ .., end, rock] = &slide[..]
            && !ice.contains(*end)
            && !ice.contains(*rock)
            && !path.iter().chain([end]).any(|&pos| rocks.contains(pos))
        {
            ice.extend(path.iter().chain([end]).copied());
            rocks.set(*rock, true);
            at = *end;
        }
    }
    ice.iter().for_each(|pos| cells[pos] = dice.pick(DIGITS));
    rocks.iter().for_each(|pos| cells[pos] = b'R');
    // With no room for a slide, the exit is next to the start.
    let beside = Direction::ALL.into_iter().find_map(|direction| size.step(start, direction));
    (cells[start], cells[beside.filter(|_| at == start).unwrap_or(at)]) = (b'T', b'E');
    cells.into()
}

/// Rocks within, and more along the border so that slides end on the board.
fn rink(dice: &mut Dice, size: Size, ice: &[u8]) -> Grid<u8> {
    let (rocks, holes, fence) = (dice.within(4..=9), dice.within(0..=1), dice.pick(&[20, 45, 70]));
    most_demanding(dice, size, |dice| {
        let mut cells = dice.noise(size, &[(25, ice), (rocks, b"R"), (holes, b"H")]);
        dice.fence(&mut cells, b'R', fence);
        cells
    })
}

/// The one that asks most of a search, among several mazes on ice from `draw`. In most random ones she is stuck at once or
/// slides straight out, which tests little.
fn most_demanding(dice: &mut Dice, size: Size, draw: impl Fn(&mut Dice) -> Grid<u8>) -> Grid<u8> {
    let choices =
        if size.area() <= MAX_CELLS_TO_CHOOSE { dice.pick(&[1, 4, 16, 40, 40]) } else { 1 };
    // A mistake that lets her do too much shows best where there is no way out.
    let wants_a_way_out = dice.percent(75);
    let score = |cells: &Grid<u8>| {
        let explanation = as_maze(cells).explain();
        let choices =
            explanation.stops.count() - if wants_a_way_out { explanation.traps.count() } else { 0 };
        (explanation.route.is_some() == wants_a_way_out, choices)
    };
    let mazes = (0..choices).map(|_| {
        let cells = draw(dice);
        with_ends(dice, cells)
    });
    mazes.max_by_key(score).expect("there is a choice")
}

fn with_ends(dice: &mut Dice, mut cells: Grid<u8>) -> Grid<u8> {
    let (size, start) = (cells.size(), dice.cell(cells.size()));
    let exit = std::iter::repeat_with(|| dice.cell(size)).find(|&exit| exit != start);
    (cells[start], cells[exit.expect("the search is endless")]) = (b'T', b'E');
    cells
}
