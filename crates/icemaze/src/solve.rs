//! The solver: Dijkstra's search over the *stops*, the cells where a slide ends.
//!
//! After a slide along a row, only slides along the column can help, and the reverse. To slide back
//! is to reach the other end of the same stretch of ice, which the stop before could reach directly,
//! sooner and with fewer slides. So each stop has two moves:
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
use crate::shortcuts::{Shortcuts, Way};

impl Maze {
    /// The least time in which she can reach the exit, or `None` if there is no way out.
    ///
    /// # Complexity
    ///
    /// O(cells) slides are followed, each in O(1) amortised time; a slide of time 4,096 or more takes
    /// O(log cells) to queue. Memory is about one byte a cell.
    ///
    /// ```
    /// use icemaze::Maze;
    ///
    /// assert_eq!("T12R\n00E0".parse::<Maze>()?.solve(), Some(3));
    /// assert_eq!("T120\n00E0".parse::<Maze>()?.solve(), None);
    /// # Ok::<(), icemaze::MazeError>(())
    /// ```
    pub fn solve(&self) -> Option<u64> {
        if self.exit_is_plainly_cut_off() {
            return None;
        }
        let is_exit = |stop: Stop| stop.pos() == self.exit();
        let time = Search::new().dijkstra_cost(&Slides::new(self), [Stop::start(self)], is_exit);
        time.expect("no route crosses a cell more than four times, so its time fits")
    }
}

/// A cell where she rests, seen along the axis on which she slides next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    lane: u32,
    along: u32,
    in_column: bool,
    /// At the start no slide came before, so both axes can help.
    is_start: bool,
}

impl Stop {
    pub(crate) fn start(maze: &Maze) -> Self {
        Self {
            lane: maze.start().row as u32,
            along: maze.start().col as u32,
            in_column: false,
            is_start: true,
        }
    }

    /// The cell `along` this stop's lane, seen along the other axis.
    #[inline(always)]
    fn turn_at(self, along: usize) -> Self {
        Self { lane: along as u32, along: self.lane, in_column: !self.in_column, is_start: false }
    }
}

impl Node for Stop {
    /// The axis is no state: a later arrival along the other axis could reach nothing sooner.
    type State = ();

    #[inline(always)]
    fn pos(&self) -> Pos {
        let pos = Pos::new(self.lane as usize, self.along as usize);
        select_unpredictable(self.in_column, pos.transposed(), pos)
    }

    #[inline(always)]
    fn state(&self) {}
}

/// The slides of a maze. One that is fatal or goes nowhere is given as a move from a stop to itself,
/// which the search drops without a branch.
pub(crate) struct Slides<'a> {
    maze: &'a Maze,
    columns: Lanes,
    shortcuts: RefCell<[Shortcuts; 2]>,
}

impl<'a> Slides<'a> {
    pub(crate) fn new(maze: &'a Maze) -> Self {
        Self { maze, columns: maze.rows.transposed(), shortcuts: RefCell::default() }
    }

    /// Where along its lane a slide from `stop` ends, and its time.
    #[inline(always)]
    fn slide(&self, stop: Stop, way: Way) -> (u32, u32) {
        let lanes = select_unpredictable(stop.in_column, &self.columns, &self.maze.rows);
        let (lane, along) = (stop.lane as usize, stop.along as usize);
        let mut run = way.run(lanes, lanes.index(lane, along));
        if run.obstacle == 0 {
            run = self.shortcuts.borrow_mut()[usize::from(stop.in_column)]
                .finish(lanes, lane, along, way, run);
        }
        let cells = select_unpredictable(
            run.obstacle == HOLE,
            0,
            run.cells + u32::from(run.obstacle == EXIT),
        );
        (way.moved(along, cells) as u32, run.time)
    }
}

impl Moves for Slides<'_> {
    type Node = Stop;
    type Cost = u64;

    fn size(&self) -> Size {
        self.maze.size()
    }

    #[inline(always)]
    fn for_each_move(&self, mut stop: Stop, mut visit: impl FnMut(Stop, u64)) {
        loop {
            let (back, forth) = (self.slide(stop, Way::Back), self.slide(stop, Way::Forth));
            // Among equal times the queue gives out the newest first. With the slide towards the exit
            // last, she heads straight for it over ice of time 0.
            let exit = self.maze.exit();
            let exit_is_ahead =
                select_unpredictable(stop.in_column, exit.row, exit.col) > stop.along as usize;
            let (away, towards) = select_unpredictable(exit_is_ahead, (back, forth), (forth, back));
            visit(stop.turn_at(away.0 as usize), away.1.into());
            visit(stop.turn_at(towards.0 as usize), towards.1.into());
            if !stop.is_start {
                return;
            }
            stop = stop.turn_at(stop.along as usize);
        }
    }
}
