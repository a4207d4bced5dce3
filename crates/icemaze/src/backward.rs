//! Looking at slides from where they end.

use core::iter;

use grid_core::{BitBoard, Direction, Pos};
use smallvec::{SmallVec, smallvec};

use crate::{Cell, Maze};

/// The search back from the exit gives up after this many cells or stops.
const MAX_CELLS: usize = 1024;
const MAX_STOPS: usize = 32;

impl Maze {
    /// The cells from which one slide ends on `end`. Each stretch of ice has two ends, so asking this
    /// of every stop takes O(cells) in all.
    pub(crate) fn slides_into(&self, end: Pos) -> impl Iterator<Item = Pos> {
        let stops_here =
            move |&direction: &Direction| end == self.exit() || self.has_rock(end, direction);
        let directions = Direction::ALL.into_iter().filter(stops_here);
        directions.flat_map(move |direction| self.ice_behind(end, direction))
    }

    /// The `stops` of an [`Explanation`](crate::Explanation), and the cells that slides from one
    /// of them to another pass over. Takes O(cells).
    #[doc(hidden)]
    pub fn ice_within_reach(&self, stops: &BitBoard) -> BitBoard {
        let mut reached = stops.clone();
        for end in stops {
            for direction in Direction::ALL.into_iter().filter(|&way| self.has_rock(end, way)) {
                let ice = self.ice_behind(end, direction);
                let farthest_stop = ice.clone().filter(|&pos| stops.contains(pos)).last();
                reached.extend(ice.take(farthest_stop.map_or(0, |stop| stop.manhattan(end))));
            }
        }
        reached
    }

    /// The ice from which a slide in `direction` gets to `end`, nearest first.
    fn ice_behind(&self, end: Pos, direction: Direction) -> impl Iterator<Item = Pos> + Clone {
        let behind = iter::successors(Some(end), move |pos| pos.step(direction.opposite()));
        behind.skip(1).take_while(|&pos| self.get(pos).is_some_and(Cell::is_ice))
    }

    /// Whether a short search back from the exit shows that nothing leads to it. A search from the
    /// start would have to try the whole maze to learn that.
    pub(crate) fn exit_is_clearly_unreachable(&self) -> bool {
        let mut stops: SmallVec<[Pos; MAX_STOPS]> = smallvec![self.exit()];
        let (mut followed, mut cells) = (0, 0);
        while let Some(&end) = stops.get(followed) {
            for from in self.slides_into(end) {
                cells += 1;
                if from == self.start() || cells > MAX_CELLS || stops.len() == MAX_STOPS {
                    return false;
                }
                let can_stop =
                    Direction::ALL.into_iter().any(|direction| self.has_rock(from, direction));
                if can_stop && !stops.contains(&from) {
                    stops.push(from);
                }
            }
            followed += 1;
        }
        true
    }

    fn has_rock(&self, pos: Pos, direction: Direction) -> bool {
        pos.step(direction).and_then(|next| self.get(next)) == Some(Cell::Rock)
    }
}
