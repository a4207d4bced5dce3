//! Why the answer is what it is.

use alloc::vec::Vec;

use grid_core::text::limits::MAX_CELLS;
use grid_core::{BitBoard, Direction, Moves, Node, Pos, Size, dijkstra, flood_by, steps_from_fn};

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
        let by_rank = Ranked { slides: &slides, maze: self };
        let start = PlacedStop::new(&slides, slides.stop_at(self.start()));
        let fastest = dijkstra(&by_rank, [start], |stop| stop.pos() == self.exit());
        let route = fastest.expect("a rank fits").map(|path| {
            let directions = path.nodes.windows(2).map(|ends| {
                Direction::between(ends[0].pos(), ends[1].pos()).expect("a slide is straight")
            });
            self.replay(directions).expect("the search follows the rules")
        });

        let mut stops = flood_by(&by_rank, [start]);
        stops.set(self.exit(), false);
        let backwards = steps_from_fn(self.size(), |end: Pos| {
            self.slides_into(end).filter(|&from| stops.contains(from))
        });
        let traps = stops.difference(&flood_by(&backwards, [self.exit()]));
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

/// A stop that a search sees at its true place, so that what the search finds is a board of the maze.
#[derive(Clone, Copy)]
struct PlacedStop {
    stop: Stop,
    row: u32,
    col: u32,
}

impl PlacedStop {
    fn new(slides: &Slides<'_>, stop: Stop) -> Self {
        let Pos { row, col } = slides.pos_of(stop);
        Self { stop, row: row as u32, col: col as u32 }
    }
}

impl Node for PlacedStop {
    type State = ();

    fn pos(&self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }

    fn state(&self) {}
}

/// The slides with their [`rank`] as their cost, and none from the exit.
struct Ranked<'a> {
    slides: &'a Slides<'a>,
    maze: &'a Maze,
}

impl Moves for Ranked<'_> {
    type Node = PlacedStop;
    type Cost = u64;

    fn size(&self) -> Size {
        self.maze.size()
    }

    fn for_each_move(&self, from: PlacedStop, mut visit: impl FnMut(PlacedStop, u64)) {
        if from.pos() != self.maze.exit() {
            self.slides.for_each_move(from.stop, |to, time| {
                visit(PlacedStop::new(self.slides, to), rank(time));
            });
        }
    }
}
