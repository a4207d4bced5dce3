//! From one cell to another with four neighbours, by Hadlock's minimum-detour algorithm (1977).
//!
//! Each step goes either towards the goal or away from it, and each step away must be made up for. So a
//! path with `d` *detours* has `manhattan + 2 * d` steps, and only detours need counting. All cells with
//! the same count are one flood, which goes only towards the goal, a tile at a time:
//!
//! ```text
//! S 0 # 1 G      Level 0 ends at the wall. One step down starts level 1,
//! 1 1 1 1 1      which floods all the way to the goal.
//! ```
//!
//! A cell keeps only whether its level is odd. That is enough to trace a path back, since the levels of
//! neighbours differ by at most one, and the direction of the step tells which way.

use alloc::{vec, vec::Vec};
use core::mem;

use crate::tile::{self, SIDE, load, rectangle};
use crate::worklist::Worklist;
use crate::{BitBoard, Direction, Pos};

#[derive(Clone, Debug, Default)]
pub(super) struct Hadlock {
    tiles: Vec<TileState>,
    /// The tiles that the last search reached.
    used: Worklist,
    /// The tiles with seeds for an even level, and for an odd one.
    waiting: [Worklist; 2],
    visiting: Worklist,
}

#[derive(Clone, Copy, Debug, Default)]
struct TileState {
    seen: u64,
    /// The cells of `seen` whose level is odd.
    odd: u64,
    /// The cells to flood from, in the next even level and in the next odd one.
    seeds: [u64; 2],
}

impl Hadlock {
    /// The number of steps from `start` to `goal`.
    pub(super) fn distance(&mut self, open: &BitBoard, start: Pos, goal: Pos) -> Option<usize> {
        if !open.contains(start) || !open.contains(goal) {
            return None;
        }
        self.begin(open, start);
        let mut level = 0;
        while !self.waiting[level % 2].is_empty() {
            let found = match level % 2 {
                0 => self.flood::<0>(open, goal),
                _ => self.flood::<1>(open, goal),
            };
            if found {
                return Some(start.manhattan(goal) + 2 * level);
            }
            level += 1;
        }
        None
    }

    /// Fills `path` with the cells of the last search's path, which has `steps` steps.
    pub(super) fn trace_back(&self, open: &BitBoard, goal: Pos, steps: usize, path: &mut Vec<Pos>) {
        let is_odd = |pos: Pos| {
            let (tile, bit) = open.tiling().locate(pos);
            let state = &self.tiles[tile];
            (state.seen & bit != 0).then_some(state.odd & bit != 0)
        };
        path.clear();
        path.resize(steps + 1, goal);
        for step in (0..steps).rev() {
            let (later, later_is_odd) = (path[step + 1], is_odd(path[step + 1]) == Some(true));
            let mut around =
                Direction::ALL.into_iter().filter_map(|way| open.size().step(later, way));
            let earlier = around.find(|&pos| {
                let is_a_detour = pos.manhattan(goal) < later.manhattan(goal);
                is_odd(pos) == Some(later_is_odd != is_a_detour)
            });
            path[step] = earlier.expect("a cell is reached from a neighbour one step nearer");
        }
    }

    fn begin(&mut self, open: &BitBoard, start: Pos) {
        let [even, odd] = &mut self.waiting;
        for list in [&mut self.used, &mut self.visiting, even, odd] {
            list.as_slice().iter().for_each(|&tile| self.tiles[tile] = TileState::default());
            list.clear();
        }
        if self.tiles.len() < open.tiling().count() {
            self.tiles = vec![TileState::default(); open.tiling().count()];
        }
        let (tile, bit) = open.tiling().locate(start);
        self.tiles[tile].seeds[0] = bit;
        self.waiting[0].push_if(true, tile);
    }

    /// Floods one level, whose number is `PARITY` modulo 2, and tells whether it has the goal.
    fn flood<const PARITY: usize>(&mut self, open: &BitBoard, goal: Pos) -> bool {
        let (tiling, (goal_tile, goal_bit)) = (open.tiling(), open.tiling().locate(goal));
        let (stride, open) = (tiling.stride(), open.tiles());
        let tiles = &mut self.tiles[..open.len()];
        while !self.waiting[PARITY].is_empty() {
            mem::swap(&mut self.waiting[PARITY], &mut self.visiting);
            self.waiting[PARITY].clear();
            for &tile in self.visiting.as_slice() {
                let (origin, state) = (tiling.origin(tile), &mut tiles[tile]);
                let free = load(&open[tile]) & !state.seen;
                let seeds = mem::take(&mut state.seeds[PARITY]) & free;
                if seeds == 0 {
                    continue;
                }
                let filled = Towards::new(origin, goal).fill(seeds, free);
                self.used.push_if(state.seen == 0, tile);
                state.seen |= filled;
                state.odd |= if PARITY == 1 { filled } else { 0 };
                if tile == goal_tile && filled & goal_bit != 0 {
                    return true;
                }
                let mut offer = |tile: usize, cells: u64, is_towards: bool| {
                    let (state, parity) = (&mut tiles[tile], PARITY ^ usize::from(!is_towards));
                    let new = cells & load(&open[tile]) & !state.seen;
                    self.waiting[parity].push_if((new != 0) & (state.seeds[parity] == 0), tile);
                    state.seeds[parity] |= new;
                };
                offer(tile, tile::grow::<false>(filled), false);
                let is_towards = [
                    goal.row < origin.row,
                    goal.col < origin.col,
                    goal.col >= origin.col + SIDE,
                    goal.row >= origin.row + SIDE,
                ];
                let mut side = 0;
                tile::spill::<false>(tile, stride, filled, |next, cells| {
                    if cells != 0 {
                        offer(next, cells, is_towards[side]);
                    }
                    side += 1;
                });
            }
        }
        false
    }
}

/// The cells of one tile from which a step in each direction, inside the tile, goes towards the goal.
struct Towards {
    up: u64,
    down: u64,
    left: u64,
    right: u64,
}

impl Towards {
    #[inline(always)]
    fn new(origin: Pos, goal: Pos) -> Self {
        let row = goal.row.saturating_sub(origin.row).min(SIDE - 1);
        let col = goal.col.saturating_sub(origin.col).min(SIDE - 1);
        let (down, right) = (rectangle(row, SIDE), rectangle(SIDE, col));
        Self { up: !down << SIDE, down, left: !(right << 1 | rectangle(SIDE, 1)), right }
    }

    /// Floods `cells` over the `free` ones.
    #[inline(always)]
    fn fill(&self, mut cells: u64, free: u64) -> u64 {
        loop {
            let before = cells;
            cells |= ((cells & self.right) << 1 | (cells & self.left) >> 1) & free;
            cells |= ((cells & self.down) << SIDE | (cells & self.up) >> SIDE) & free;
            if cells == before {
                return cells;
            }
        }
    }
}
