//! Why the answer is what it is.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use grid_core::text::limits::MAX_CELLS;
use grid_core::{BitBoard, Direction, Moves, Node, Pos, Search, Size, dijkstra, moves_from_fn};

use crate::Maze;
use crate::solve::{Slides, Stop};

/// The answer for a maze, with the reasons for it. Made by [`Maze::explain`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Explanation {
    /// A fastest route, with the fewest slides among those; `None` if there is no way out. The same
    /// maze always gives the same route.
    pub route: Option<Route>,
    /// The cells where she can stop, the start included and the exit not.
    pub stops: BitBoard,
    /// The stops from which the exit can no longer be reached.
    pub traps: BitBoard,
}

/// A way from the start to the exit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Route {
    /// The sum of its slides' times.
    pub time: u64,
    /// The slides in order. The last ends on the exit.
    pub slides: Vec<Slide>,
}

/// One slide of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slide {
    /// Which way she slides.
    pub direction: Direction,
    /// Where she starts.
    pub from: Pos,
    /// Where she stops: before a rock, or on the exit.
    pub to: Pos,
    /// The sum of the times of the cells that she enters.
    pub time: u64,
}

impl Maze {
    /// The answer of [`solve`](Self::solve), with a route, and the places from which there is none.
    ///
    /// # Complexity
    ///
    /// O(cells) time and memory.
    ///
    /// ```
    /// use icemaze::{Direction, Maze, Pos};
    ///
    /// let maze: Maze = "T12R\n00E0\nR000".parse()?;
    /// let explanation = maze.explain();
    /// let route = explanation.route.unwrap();
    /// assert_eq!((route.time, route.slides[0].direction), (0, Direction::Down));
    /// assert!(explanation.stops.contains(Pos::new(0, 2)) && explanation.traps.is_empty());
    /// # Ok::<(), icemaze::MazeError>(())
    /// ```
    pub fn explain(&self) -> Explanation {
        let slides = Slides::new(self);
        let by_rank = Reweighted { slides: &slides, exit: self.exit(), cost: rank };
        let fastest = dijkstra(&by_rank, [Stop::start(self)], |stop| stop.pos() == self.exit());
        let route = fastest.expect("a rank fits").map(|path| {
            let directions = path.nodes.windows(2).map(|ends| {
                Direction::between(ends[0].pos(), ends[1].pos()).expect("a slide is straight")
            });
            self.replay(directions).expect("the search follows the rules")
        });

        let mut stops = reach(
            &Reweighted { slides: &slides, exit: self.exit(), cost: |_| 0 },
            Stop::start(self),
        );
        stops.set(self.exit(), false);
        let backwards = moves_from_fn(self.size(), |end: Pos| {
            self.slides_into(end).filter(|&from| stops.contains(from)).map(|from| (from, 0))
        });
        let traps = stops.difference(&reach(&backwards, self.exit()));
        drop(backwards);
        Explanation { route, stops, traps }
    }
}

/// A slide's cost in a search that prefers less time, and then fewer slides. A route has fewer slides
/// than the maze has cells, so the count never outweighs a unit of time. Its time is below 2³⁴, so
/// the total fits.
fn rank(time: u64) -> u64 {
    time * MAX_CELLS as u64 + 1
}

/// The cells that moves of cost 0 reach from `source`.
fn reach<N: Node>(moves: &impl Moves<Node = N, Cost = u64>, source: N) -> BitBoard {
    let mut reached = BitBoard::new(moves.size());
    let outcome = Search::new().visit(moves, [source], |visit| {
        reached.set(visit.node.pos(), true);
        ControlFlow::<()>::Continue(())
    });
    outcome.expect("a sum of zeros fits");
    reached
}

/// The slides at other costs, and none from the exit.
struct Reweighted<'a> {
    slides: &'a Slides<'a>,
    exit: Pos,
    cost: fn(u64) -> u64,
}

impl Moves for Reweighted<'_> {
    type Node = Stop;
    type Cost = u64;

    fn size(&self) -> Size {
        self.slides.size()
    }

    fn for_each_move(&self, from: Stop, mut visit: impl FnMut(Stop, u64)) {
        if from.pos() != self.exit {
            self.slides.for_each_move(from, |to, time| visit(to, (self.cost)(time)));
        }
    }
}
