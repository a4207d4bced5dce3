//! The solver: Dijkstra's search over the *stops*, the cells where a slide ends.
//!
//! After a slide along a row, only slides along the column can help, and the reverse. A slide back
//! ends at the other end of the same ice. The stop before could go there directly, sooner and with
//! fewer slides. So each stop has two moves:
//!
//! ```text
//!       ^
//! T > > * R
//!       v
//! ```

use core::cell::RefCell;
use core::hint::select_unpredictable;

use grid_core::{Moves, Node, Pos, Search, Size};

use crate::Maze;
use crate::lanes::{EXIT, HOLE, Lanes};
use crate::long_slides::{LongSlides, Way};

impl Maze {
    /// The least time in which she can reach the exit, or `None` if there is no way out.
    ///
    /// # Complexity
    ///
    /// O(cells) slides are followed, each in O(1) amortised time, plus a little for queueing a slide
    /// that takes thousands of time units. Memory is about one byte a cell.
    ///
    /// ```
    /// use icemaze::Maze;
    ///
    /// assert_eq!("T12R\n00E0".parse::<Maze>()?.solve(), Some(3));
    /// assert_eq!("T120\n00E0".parse::<Maze>()?.solve(), None);
    /// # Ok::<(), icemaze::MazeError>(())
    /// ```
    pub fn solve(&self) -> Option<u64> {
        if self.exit_is_clearly_unreachable() {
            return None;
        }
        let is_exit = |stop: Stop| stop.pos() == self.exit();
        let time = Search::new().dijkstra_cost(&Slides::new(self), [Stop::start(self)], is_exit);
        time.expect("no route crosses a cell more than four times, so its time fits")
    }
}

/// A cell where she rests, and the axis along which she slides next.
///
/// It has no padding: copying a half-written word into the queue would stall the processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    row: u32,
    col: u32,
    axis: Axis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
enum Axis {
    Row,
    Column,
    /// At the start no slide came before.
    Both,
}

impl Stop {
    pub(crate) fn start(maze: &Maze) -> Self {
        Self { row: maze.start().row as u32, col: maze.start().col as u32, axis: Axis::Both }
    }
}

impl Node for Stop {
    /// The axis is not part of the state: a later arrival along the other axis could reach nothing sooner.
    type State = ();

    #[inline(always)]
    fn pos(&self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }

    #[inline(always)]
    fn state(&self) {}
}

/// The slides of a maze. One that is fatal or goes nowhere is given as a move from a stop to itself,
/// which the search drops without a branch.
pub(crate) struct Slides<'a> {
    maze: &'a Maze,
    columns: Lanes,
    long_slides: RefCell<[LongSlides; 2]>,
}

/// Where along its lane a slide ends, and its time.
struct SlideEnd {
    along: usize,
    time: u32,
}

impl<'a> Slides<'a> {
    pub(crate) fn new(maze: &'a Maze) -> Self {
        Self { maze, columns: maze.rows.transposed(), long_slides: RefCell::default() }
    }

    /// Follows one slide from the cell `along` a `lane`.
    #[inline(always)]
    fn slide(
        &self,
        lanes: &Lanes,
        in_column: bool,
        lane: usize,
        along: usize,
        way: Way,
    ) -> SlideEnd {
        let mut run = way.run(lanes, lanes.index(lane, along));
        if run.obstacle == 0 {
            run = self.long_slides.borrow_mut()[usize::from(in_column)]
                .finish(lanes, lane, along, way, run);
        }
        let cells = run.cells + u32::from(run.obstacle == EXIT);
        let along = way.moved(along, select_unpredictable(run.obstacle == HOLE, 0, cells));
        SlideEnd { along, time: run.time }
    }

    /// Calls `visit` with the two slides from `from`, along its column or else its row.
    #[inline(always)]
    fn both_ways(&self, from: Pos, in_column: bool, visit: &mut impl FnMut(Stop, u64)) {
        // The processor cannot predict the axis, so nothing branches on it.
        let as_lanes = |pos: Pos| select_unpredictable(in_column, pos.transposed(), pos);
        let lanes = select_unpredictable(in_column, &self.columns, &self.maze.rows);
        let Pos { row: lane, col: along } = as_lanes(from);
        let mut first = self.slide(lanes, in_column, lane, along, Way::Back);
        let mut last = self.slide(lanes, in_column, lane, along, Way::Forward);
        // Among equal times the queue returns the newest first. With the slide towards the exit last,
        // she heads straight for it over ice of time 0.
        if first.time + last.time == 0 && as_lanes(self.maze.exit()).col < along {
            (first, last) = (last, first);
        }
        let stop_at = |along: usize| {
            let Pos { row, col } = as_lanes(Pos::new(lane, along));
            Stop {
                row: row as u32,
                col: col as u32,
                axis: if in_column { Axis::Row } else { Axis::Column },
            }
        };
        visit(stop_at(first.along), first.time.into());
        visit(stop_at(last.along), last.time.into());
    }
}

impl Moves for Slides<'_> {
    type Node = Stop;
    type Cost = u64;

    fn size(&self) -> Size {
        self.maze.size()
    }

    #[inline(always)]
    fn for_each_move(&self, from: Stop, mut visit: impl FnMut(Stop, u64)) {
        if from.axis == Axis::Both {
            self.both_ways(from.pos(), true, &mut visit);
        }
        self.both_ways(from.pos(), from.axis == Axis::Column, &mut visit);
    }
}
