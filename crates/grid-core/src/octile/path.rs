//! A path with eight-way moves.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::f64::consts::SQRT_2;
use core::iter;

use crate::Pos;

/// A shortest path on an [`OctileMap`](crate::OctileMap).
///
/// ```
/// use grid_core::{BitBoard, OctileMap, Pos, Size};
///
/// let map = OctileMap::new(&BitBoard::full(Size::new(2, 4)));
/// let path = map.path(Pos::new(0, 0), Pos::new(1, 3)).unwrap();
/// assert_eq!(path.waypoints(), [(0, 0), (1, 1), (1, 3)].map(Pos::from));
/// assert!(path.cells().eq([(0, 0), (1, 1), (1, 2), (1, 3)].map(Pos::from)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OctilePath {
    waypoints: Vec<Pos>,
}

impl OctilePath {
    /// Its length: 1 for each straight step, and √2 for each diagonal one. Takes O(waypoints).
    pub fn length(&self) -> f64 {
        let (mut steps, mut diagonal_steps) = (0, 0);
        for leg in self.waypoints.windows(2) {
            steps += leg[0].chebyshev(leg[1]);
            diagonal_steps += leg[0].manhattan(leg[1]) - leg[0].chebyshev(leg[1]);
        }
        (steps - diagonal_steps) as f64 + diagonal_steps as f64 * SQRT_2
    }

    /// The start, each cell where the path turns, and the goal. From one to the next it goes along a
    /// row, a column or a diagonal. If the start is the goal, there is only that one.
    pub fn waypoints(&self) -> &[Pos] {
        &self.waypoints
    }

    /// Every cell of the path, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + Clone {
        let legs = self.waypoints.windows(2).flat_map(|leg| {
            (1..=leg[0].chebyshev(leg[1])).map(move |steps| towards(leg[0], leg[1], steps))
        });
        iter::once(self.waypoints[0]).chain(legs)
    }

    pub(super) const fn empty() -> Self {
        Self { waypoints: Vec::new() }
    }

    /// Makes this the path through `points`, which are given from the goal back to the start. From each
    /// point to the next, the path takes its diagonal steps first.
    pub(super) fn trace_back(&mut self, points: impl Iterator<Item = Pos>) {
        self.waypoints.clear();
        for point in points {
            if let Some(&later) = self.waypoints.last() {
                let diagonal_steps = point.manhattan(later) - point.chebyshev(later);
                self.extend_to(towards(point, later, diagonal_steps));
            }
            self.extend_to(point);
        }
        self.waypoints.reverse();
    }

    fn extend_to(&mut self, next: Pos) {
        match &mut self.waypoints[..] {
            [.., last] if *last == next => {}
            [.., before, last] if heading(*before, *last) == heading(*last, next) => *last = next,
            _ => self.waypoints.push(next),
        }
    }
}

fn heading(from: Pos, to: Pos) -> [Ordering; 2] {
    [to.row.cmp(&from.row), to.col.cmp(&from.col)]
}

/// The cell this many `steps` from `from`, along each axis on which `to` differs from it.
fn towards(from: Pos, to: Pos, steps: usize) -> Pos {
    let [down, right] = heading(from, to).map(|sign| sign as isize * steps as isize);
    Pos::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right))
}
