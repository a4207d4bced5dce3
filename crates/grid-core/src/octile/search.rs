//! Jump point search: A* that follows only one of each family of equally short paths.
//!
//! That one takes its diagonal steps first. So from the start it scans along each diagonal, and from
//! each cell of that, along its row and its column. Only the jump points that those scans find become
//! nodes. From a jump point, the path goes on straight, or around the end of the wall:
//!
//! ```text
//! . . . ↑ ↗
//! # # # ↑ ↗ .     The scan from the left stops at J.
//! → → → J → →
//! ```

use core::fmt;

use super::lanes::Stop;
use super::nodes::{Arrival, DIAGONAL, Node, Nodes, STRAIGHT};
use super::{OctileMap, OctilePath};
use crate::Pos;

/// Buffers for finding paths on an [`OctileMap`], to use again and again.
///
/// Each search may be on another map, of any size.
///
/// # Complexity
///
/// Once the buffers have grown, a search allocates nothing. It scans 64 cells at a time, and queues only
/// cells at the corners of walls. A goal that cannot be reached is answered in O(1), except just after
/// the map has [changed](OctileMap::set). Memory is 4 bytes a cell, of which only the part in use is
/// touched, and about 32 bytes for each corner that a search meets.
///
/// ```
/// use grid_core::{BitBoard, OctileMap, OctileSearch, Pos, Size};
///
/// let map = OctileMap::new(&BitBoard::full(Size::new(1000, 1000)));
/// let mut search = OctileSearch::new();
/// for row in 0..900 {
///     let path = search.path(&map, Pos::new(row, 0), Pos::new(row + 3, 10)).unwrap();
///     assert_eq!(path.length(), 7.0 + 3.0 * 2_f64.sqrt());
/// }
/// ```
#[derive(Clone)]
pub struct OctileSearch {
    nodes: Nodes,
    path: OctilePath,
}

impl OctileSearch {
    /// Empty buffers.
    pub fn new() -> Self {
        Self { nodes: Nodes::default(), path: OctilePath::empty() }
    }

    /// A shortest path from `start` to `goal`. `None` if there is none, or one of them is closed or off
    /// the map.
    pub fn path(&mut self, map: &OctileMap, start: Pos, goal: Pos) -> Option<&OctilePath> {
        if !(map.get(start)? && map.get(goal)?) {
            return None;
        }
        self.nodes.begin(map.size, start, goal);
        if start == goal {
            self.nodes.offer_goal(0);
        }
        let ends = [start, goal].map(|pos| map.rows.bit(pos.row, pos.col));
        let (mut expanded, time_to_ask) = (0, map.regions.worth_asking_after());
        while let Some(node) = self.nodes.next() {
            if expanded == time_to_ask && map.regions.are_apart(&map.rows, ends) {
                return None;
            }
            Scans { map, nodes: &mut self.nodes }.expand(node);
            expanded += 1;
        }
        let Some(way_back) = self.nodes.way_back() else {
            // The search was short in nodes, but may have scanned far. The next one need not.
            map.regions.are_apart(&map.rows, ends);
            return None;
        };
        self.path.trace_back(way_back);
        Some(&self.path)
    }
}

impl Default for OctileSearch {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for OctileSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OctileSearch").finish_non_exhaustive()
    }
}

/// A cell that a scan has got to.
#[derive(Clone, Copy)]
struct Cursor {
    pos: Pos,
    /// Its bit among the rows, and among the columns.
    in_rows: usize,
    in_columns: usize,
    length: u64,
}

/// The scans from one node. Directions are constants, so that each has code of its own: `DOWN` and
/// `RIGHT` are 1, 0 or -1.
struct Scans<'a> {
    map: &'a OctileMap,
    nodes: &'a mut Nodes,
}

impl Scans<'_> {
    #[inline(always)]
    fn expand(&mut self, node: Node) {
        let pos = node.pos();
        let (in_rows, in_columns) =
            (self.map.rows.bit(pos.row, pos.col), self.map.columns.bit(pos.col, pos.row));
        let from = Cursor { pos, in_rows, in_columns, length: node.length };
        match node.arrival {
            Arrival::Start => self.all_ways(from),
            Arrival::Up => self.on_along_a_column::<-1>(from),
            Arrival::Down => self.on_along_a_column::<1>(from),
            Arrival::Left => self.on_along_a_row::<-1>(from),
            Arrival::Right => self.on_along_a_row::<1>(from),
        }
    }

    #[inline(never)]
    fn all_ways(&mut self, from: Cursor) {
        self.along_the_row::<-1>(from);
        self.along_the_row::<1>(from);
        self.along_the_column::<-1>(from);
        self.along_the_column::<1>(from);
        self.diagonally::<-1, -1>(from);
        self.diagonally::<-1, 1>(from);
        self.diagonally::<1, -1>(from);
        self.diagonally::<1, 1>(from);
    }

    #[inline(always)]
    fn on_along_a_row<const RIGHT: isize>(&mut self, from: Cursor) {
        self.along_the_row::<RIGHT>(from);
        if self.is_open(from, -1, 0) & !self.is_open(from, -1, -RIGHT) {
            self.along_the_column::<-1>(from);
            self.diagonally::<-1, RIGHT>(from);
        }
        if self.is_open(from, 1, 0) & !self.is_open(from, 1, -RIGHT) {
            self.along_the_column::<1>(from);
            self.diagonally::<1, RIGHT>(from);
        }
    }

    #[inline(always)]
    fn on_along_a_column<const DOWN: isize>(&mut self, from: Cursor) {
        self.along_the_column::<DOWN>(from);
        if self.is_open(from, 0, -1) & !self.is_open(from, -DOWN, -1) {
            self.along_the_row::<-1>(from);
            self.diagonally::<DOWN, -1>(from);
        }
        if self.is_open(from, 0, 1) & !self.is_open(from, -DOWN, 1) {
            self.along_the_row::<1>(from);
            self.diagonally::<DOWN, 1>(from);
        }
    }

    /// The cells of a diagonal do not become nodes: what their scans find gets `at`'s node as its parent.
    #[inline(always)]
    fn diagonally<const DOWN: isize, const RIGHT: isize>(&mut self, mut at: Cursor) {
        let (row_stride, column_stride) =
            (self.map.rows.stride() as isize, self.map.columns.stride() as isize);
        let mut has_room = self.is_open(at, DOWN, 0) & self.is_open(at, 0, RIGHT);
        while has_room & self.is_open(at, DOWN, RIGHT) {
            at = Cursor {
                pos: Pos::new(
                    at.pos.row.wrapping_add_signed(DOWN),
                    at.pos.col.wrapping_add_signed(RIGHT),
                ),
                in_rows: at.in_rows.wrapping_add_signed(DOWN * row_stride + RIGHT),
                in_columns: at.in_columns.wrapping_add_signed(RIGHT * column_stride + DOWN),
                length: at.length + DIAGONAL,
            };
            has_room = self.along_the_row::<RIGHT>(at) & self.along_the_column::<DOWN>(at);
        }
    }

    /// Scans from `from`, and tells whether the next cell is open.
    #[inline(always)]
    fn along_the_row<const RIGHT: isize>(&mut self, from: Cursor) -> bool {
        let (stop, goal) = (self.map.rows.scan::<RIGHT>(from.in_rows), self.nodes.goal);
        let to_goal = (goal.row == from.pos.row)
            .then(|| goal.col.wrapping_sub(from.pos.col) as isize * RIGHT);
        let end =
            Pos::new(from.pos.row, from.pos.col.wrapping_add_signed(RIGHT * stop.steps as isize));
        self.end_scan(
            from,
            stop,
            to_goal,
            end,
            if RIGHT == 1 { Arrival::Right } else { Arrival::Left },
        )
    }

    /// Scans from `from`, and tells whether the next cell is open.
    #[inline(always)]
    fn along_the_column<const DOWN: isize>(&mut self, from: Cursor) -> bool {
        let (stop, goal) = (self.map.columns.scan::<DOWN>(from.in_columns), self.nodes.goal);
        let to_goal =
            (goal.col == from.pos.col).then(|| goal.row.wrapping_sub(from.pos.row) as isize * DOWN);
        let end =
            Pos::new(from.pos.row.wrapping_add_signed(DOWN * stop.steps as isize), from.pos.col);
        self.end_scan(from, stop, to_goal, end, if DOWN == 1 { Arrival::Down } else { Arrival::Up })
    }

    /// `to_goal` is how many steps ahead the goal is, if it is in the lane of the scan.
    #[inline(always)]
    fn end_scan(
        &mut self,
        from: Cursor,
        stop: Stop,
        to_goal: Option<isize>,
        end: Pos,
        arrival: Arrival,
    ) -> bool {
        if let Some(steps) = to_goal.filter(|&steps| steps as usize <= stop.steps) {
            self.nodes.offer_goal(from.length + steps as u64 * STRAIGHT);
        } else if stop.is_jump_point {
            self.nodes.offer(end, from.length + stop.steps as u64 * STRAIGHT, arrival);
        }
        stop.is_jump_point | (stop.steps > 1)
    }

    #[inline(always)]
    fn is_open(&self, at: Cursor, down: isize, right: isize) -> bool {
        let rows = &self.map.rows;
        rows.is_open(at.in_rows.wrapping_add_signed(down * rows.stride() as isize + right))
    }
}
