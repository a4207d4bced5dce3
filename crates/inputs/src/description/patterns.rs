//! Patterns of roles, which make boards of any cells.
//!
//! Each takes its style from the dice before anything that depends on the size. So the same dice give a
//! similar board at every size.

use grid_core::{Direction, Grid, Pos, Size};

use super::paints::ROLES;
use crate::Dice;

const FLOOR: usize = 0;
const WALL: usize = 1;

/// A board before its cells are chosen.
pub(super) struct Sketch {
    /// The role of each cell, or its rank if the sketch `is_ranked`.
    pub(super) roles: Grid<usize>,
    pub(super) is_ranked: bool,
    /// Good places for a start and a goal.
    pub(super) ends: Vec<Pos>,
}

pub(super) type Sketcher = fn(&mut Dice, Size) -> Sketch;

fn corners(size: Size) -> Vec<Pos> {
    vec![Pos::new(0, 0), Pos::new(size.rows - 1, size.cols - 1)]
}

impl Sketch {
    fn new(roles: Grid<usize>, ends: Vec<Pos>) -> Self {
        Self { roles, is_ranked: false, ends }
    }

    fn transposed(self) -> Self {
        let ends = self.ends.iter().map(|end| Pos::new(end.col, end.row)).collect();
        Self { roles: self.roles.transposed(), ends, ..self }
    }

    /// So many `layers` of `pattern`, one below the other. One with two ends may wind through them all:
    /// every second layer is then a wall, with a gap at either end in turn.
    pub(super) fn layered(
        pattern: Sketcher,
        dice: &mut Dice,
        size: Size,
        layers: usize,
        is_fenced: bool,
    ) -> Self {
        if layers == 1 {
            return Self::of(pattern, dice, size, is_fenced);
        }
        let (is_winding, first) =
            (dice.percent(50), Self::of(pattern, &mut dice.fork(), size, is_fenced));
        let way =
            Some(&first.ends).filter(|ends| is_winding && ends.len() == 2 && !first.is_ranked);
        let mut cells = first.roles.as_slice().to_vec();
        for layer in 1..layers {
            let roles =
                match way {
                    Some(ends) if layer % 2 == 1 => Grid::from_fn(size, |pos| {
                        if pos == ends[1 - layer / 2 % 2] { FLOOR } else { WALL }
                    }),
                    Some(_) => first.roles.clone(),
                    None if first.is_ranked => first.roles.map(|rank| rank + layer * size.area()),
                    None => Self::of(pattern, dice, size, is_fenced).roles,
                };
            cells.extend(roles.as_slice());
        }
        let mut ends = first.ends.clone();
        if let [_, goal] = &mut ends[..] {
            let end = way.map_or(*goal, |ends| ends[1 - (layers - 1) / 2 % 2]);
            *goal = Pos::new((layers - 1) * size.rows + end.row, end.col);
        }
        let roles = Grid::from_vec(Size::new(layers * size.rows, size.cols), cells)
            .expect("each layer is whole");
        Self { roles, ends, ..first }
    }

    /// `pattern` along either axis, and perhaps inside a wall with one gap beside its last end.
    pub(super) fn of(pattern: Sketcher, dice: &mut Dice, size: Size, is_fenced: bool) -> Self {
        if is_fenced && size.rows.min(size.cols) > 2 {
            let inner = Self::of(pattern, dice, Size::new(size.rows - 2, size.cols - 2), false);
            let role = |pos: Pos| pos.offset(-1, -1).and_then(|pos| inner.roles.get(pos).copied());
            let mut roles = Grid::from_fn(size, |pos| role(pos).unwrap_or(WALL));
            let ends: Vec<_> =
                inner.ends.iter().map(|end| Pos::new(end.row + 1, end.col + 1)).collect();
            let beside_last = ends
                .last()
                .into_iter()
                .flat_map(|&end| Direction::ALL.map(|way| size.step(end, way)));
            beside_last
                .flatten()
                .find(|&pos| size.is_border(pos))
                .inspect(|&gap| roles[gap] = FLOOR);
            return Self { roles, ends, ..inner };
        }
        match dice.percent(50) {
            true => pattern(dice, size.transposed()).transposed(),
            false => pattern(dice, size),
        }
    }
}

/// Each cell by itself, in random proportions.
pub(super) fn scattered(dice: &mut Dice, size: Size) -> Sketch {
    let weights = [
        dice.within(8..=16),
        dice.within(2..=10),
        dice.pick(&[0, 0, 1, 2, 5]),
        dice.pick(&[0, 0, 0, 1, 3]),
    ];
    let table: Vec<usize> =
        (0..ROLES).flat_map(|role| std::iter::repeat_n(role, weights[role])).collect();
    Sketch::new(Grid::from_fn(size, |_| dice.pick(&table)), Vec::new())
}

/// One role everywhere, but for a few cells.
pub(super) fn lonely(dice: &mut Dice, size: Size) -> Sketch {
    let mut roles = Grid::new(size, FLOOR);
    for _ in 0..dice.pick(&[0, 0, 1, 2, 3]) {
        roles[dice.cell(size)] = dice.within(1..=ROLES - 1);
    }
    Sketch::new(roles, corners(size))
}

/// Straight walls that start at an edge or another wall's line, and leave a way round.
pub(super) fn detours(dice: &mut Dice, size: Size) -> Sketch {
    let (mut roles, crossing) = (Grid::new(size, FLOOR), dice.pick(&[0, 20, 50]));
    for _ in 0..dice.within(1..=(size.rows + size.cols) / 3 + 1) {
        let ways = if dice.percent(crossing) {
            [Direction::Up, Direction::Down]
        } else {
            [Direction::Left, Direction::Right]
        };
        let (start, way) = (dice.cell(size), dice.pick(&ways));
        std::iter::successors(Some(start), |&pos| size.step(pos, way))
            .for_each(|pos| roles[pos] = WALL);
    }
    Sketch::new(roles, corners(size))
}

/// Lanes that are joined at alternate ends, from the first corner to the opposite one.
pub(super) fn corridor(dice: &mut Dice, size: Size) -> Sketch {
    let period = dice.pick(&[2, 2, 2, 3]);
    // After an odd number of lanes it is on the right, and can go straight down to the corner.
    let last_lane = (size.rows - 1) / (2 * period) * (2 * period);
    let is_floor = |Pos { row, col }| {
        let gap = if (row.min(last_lane) / period).is_multiple_of(2) { size.cols - 1 } else { 0 };
        col == gap || (row <= last_lane && row.is_multiple_of(period))
    };
    Sketch::new(Grid::from_fn(size, |pos| if is_floor(pos) { FLOOR } else { WALL }), corners(size))
}

/// Passages one cell wide that branch and never meet, dug depth first. The goal is the deepest cell.
pub(super) fn maze(dice: &mut Dice, size: Size) -> Sketch {
    let (mut roles, start) = (Grid::new(size, WALL), Pos::new(0, 0));
    roles[start] = FLOOR;
    let (mut trail, mut deepest) = (vec![start], (0, start));
    while let Some(&at) = trail.last() {
        let around = |pos| Direction::ALL.into_iter().filter_map(move |way| size.step(pos, way));
        let can_dig = |&pos: &Pos| {
            roles[pos] == WALL && around(pos).filter(|&it| roles[it] == FLOOR).count() == 1
        };
        let ways: Vec<Pos> = around(at).filter(can_dig).collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let next = dice.pick(&ways);
        roles[next] = FLOOR;
        trail.push(next);
        if trail.len() > deepest.0 {
            deepest = (trail.len(), next);
        }
    }
    Sketch::new(roles, vec![start, deepest.1])
}

/// Rectangles on a floor, which may touch and cover each other.
pub(super) fn blocks(dice: &mut Dice, size: Size) -> Sketch {
    let (mut roles, kinds) = (Grid::new(size, FLOOR), dice.within(2..=ROLES));
    for block in 0..dice.within(1..=5) {
        let (one, other, role) = (dice.cell(size), dice.cell(size), (block + 1) % kinds);
        for row in one.row.min(other.row)..=one.row.max(other.row) {
            (one.col.min(other.col)..=one.col.max(other.col))
                .for_each(|col| roles[Pos::new(row, col)] = role);
        }
    }
    Sketch::new(roles, Vec::new())
}

/// A chessboard, stripes or dots: as many separate parts as there can be.
pub(super) fn chequered(dice: &mut Dice, size: Size) -> Sketch {
    let roles: [fn(Pos) -> usize; 3] =
        [|pos| (pos.row + pos.col) % 2, |pos| pos.row % 2, |pos| pos.row * pos.col % 2];
    Sketch::new(Grid::from_fn(size, dice.pick(&roles)), corners(size))
}

/// Cells that rise or fall along a snake, along the diagonals, or in any order.
pub(super) fn slope(dice: &mut Dice, size: Size) -> Sketch {
    let (shape, is_falling) = (dice.below(3), dice.percent(50));
    let shuffled =
        if shape == 2 { dice.shuffled(&(0..size.area()).collect::<Vec<_>>()) } else { Vec::new() };
    let rank = |Pos { row, col }| match shape {
        0 => row * size.cols + if row % 2 == 0 { col } else { size.cols - 1 - col },
        1 => row + col,
        _ => shuffled[row * size.cols + col],
    };
    let roles = Grid::from_fn(size, rank);
    let roles = if is_falling { roles.mirrored_left_right().mirrored_top_bottom() } else { roles };
    Sketch { is_ranked: true, ..Sketch::new(roles, corners(size)) }
}
