//! Dijkstra's search as students write it, with room for one flaw.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use Flaw::*;
use grid_core::{Direction, Grid, Pos};

use crate::Draft;
use crate::mistakes::{self, Prediction, directions_in_style};

/// A search that takes more steps for each cell than this never ends, or is many times too slow.
const MAX_STEPS_A_CELL: usize = 12;

/// One exact way to solve the ice maze wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::builtin::icemaze) enum Flaw {
    /// The edge stops a slide.
    EdgeIsAWall,
    /// A hole stops a slide.
    HoleIsAWall,
    /// Both do.
    EdgeAndHoleAreWalls,
    /// A hole is ice of this time.
    HoleIsIce(i64),
    /// The exit counts only where a slide ends on it.
    ExitIsIce,
    /// Entering the exit takes this time.
    ExitTakes(i64),
    /// An answer of 0 is printed as -1.
    ZeroMeansNoWayOut,
    /// The first slide that touches the exit gives the answer.
    FirstSightOfTheExit,
    /// The last slide that touches the exit gives the answer.
    LastSightOfTheExit,
    /// Stops are taken in the order found, and once only.
    BreadthFirst(Exit),
    /// A stop keeps the first time that is found for it.
    ClosedWhenQueued(Exit),
    /// No slide enters a cell that an earlier one has.
    CrossedCellsBlock,
    /// No slide ends on a cell that an earlier one has entered.
    NoStopOnCrossedCells,
    /// A slide is also charged for the cell that it starts from.
    FirstCellIsCharged,
    /// A slide that ends at a rock is not charged for its last cell.
    LastCellIsFree,
    /// A slide of time 0 is taken for no move.
    FreeSlideIsDropped,
    /// The same, unless it reaches the exit.
    FreeSlideToAStopIsDropped,
    /// Sliding onto the start crashes.
    StartCrashes,
    /// Width and height are mixed up somewhere.
    MixesUpSides,
    /// A stop is queued again at an equal time.
    EqualTimeIsBetter,
    /// The same, also after a slide that a rock blocks at once.
    EqualTimeIsBetterOnTheSpot,
    /// This time stands for "not reached".
    Infinity(i64),
    /// Nothing is remembered of a slide, so each is walked cell by cell.
    EverySlideIsWalked,
    /// No slide may end on this cell. It is no mistake, but shows whether there is another route.
    Avoids(Pos),
}

/// How a search that visits each stop only once treats the exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::builtin::icemaze) enum Exit {
    /// Like any stop: the first time found is kept.
    FirstTime,
    /// It keeps the best time found.
    BestTime,
}

impl mistakes::Flaw for Flaw {
    /// A style picks the order of the directions and of stops with equal times, and whether the search
    /// ends at the exit or goes on.
    fn styles(&self) -> usize {
        match self {
            FirstSightOfTheExit
            | LastSightOfTheExit
            | BreadthFirst(_)
            | ClosedWhenQueued(_)
            | CrossedCellsBlock
            | NoStopOnCrossedCells
            | StartCrashes
            | EqualTimeIsBetter
            | EqualTimeIsBetterOnTheSpot => 120,
            _ => 1,
        }
    }

    fn predict(&self, style: usize, cases: &[Draft]) -> Prediction {
        predict(Some(*self), style, &cases[0].cells)
    }
}

pub(in crate::builtin::icemaze) fn predict(
    flaw: Option<Flaw>,
    style: usize,
    cells: &Grid<u8>,
) -> Prediction {
    let size = cells.size();
    if flaw == Some(MixesUpSides) && size.rows != size.cols {
        return Prediction::Unknown;
    }
    let steps_left = MAX_STEPS_A_CELL * size.area() + 100;
    let mut search = Search { flaw, style, cells, crossed: Grid::new(size, false), steps_left };
    match search.run() {
        Ok(Some(0)) if flaw == Some(ZeroMeansNoWayOut) => Prediction::Answers(vec![-1]),
        Ok(time) => Prediction::Answers(vec![time.unwrap_or(-1)]),
        Err(prediction) => prediction,
    }
}

struct Search<'a> {
    flaw: Option<Flaw>,
    style: usize,
    cells: &'a Grid<u8>,
    crossed: Grid<bool>,
    steps_left: usize,
}

/// A stop in the queue. The first two fields decide its turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    rank: i64,
    among_equals: isize,
    time: i64,
    at: Pos,
}

struct Slide {
    to: Pos,
    time: i64,
}

impl Search<'_> {
    /// The answer, or else how the program ends without one.
    fn run(&mut self) -> Result<Option<i64>, Prediction> {
        let (flaw, size) = (self.flaw, self.cells.size());
        let find =
            |wanted| self.cells.position(|&cell| cell == wanted).expect("a maze has both ends");
        let (start, exit) = (find(b'T'), find(b'E'));
        let infinity = if let Some(Infinity(infinity)) = flaw { infinity } else { i64::MAX };
        let mut best = Grid::new(size, infinity);
        best[start] = 0;
        self.crossed[start] = true;
        let mut queue =
            BinaryHeap::from([Reverse(Queued { rank: 0, among_equals: 0, time: 0, at: start })]);
        let (mut queued, goes_on) = (0, self.style % 5 == 1 || flaw == Some(LastSightOfTheExit));
        while let Some(Reverse(Queued { time, at, .. })) = queue.pop() {
            if at == exit && !goes_on && !matches!(flaw, Some(BreadthFirst(_))) {
                break;
            } else if at == exit || time > best[at] {
                continue;
            }
            self.step()?;
            for direction in directions_in_style(self.style) {
                let Some(Slide { to, time: slide_time }) = self.slide(at, direction)? else {
                    continue;
                };
                let (time, known) = (time + slide_time, best[to]);
                let is_better = match (flaw, to == exit) {
                    (Some(FirstSightOfTheExit), true) => return Ok(Some(time)),
                    (Some(LastSightOfTheExit), true) => true,
                    (
                        Some(BreadthFirst(Exit::BestTime) | ClosedWhenQueued(Exit::BestTime)),
                        true,
                    ) => time < known,
                    (Some(BreadthFirst(_) | ClosedWhenQueued(_)), _) => known == infinity,
                    (Some(FreeSlideIsDropped), _) | (Some(FreeSlideToAStopIsDropped), false)
                        if slide_time == 0 =>
                    {
                        false
                    }
                    (Some(EqualTimeIsBetter), _) => time <= known && to != at,
                    (Some(EqualTimeIsBetterOnTheSpot), _) => time <= known,
                    (Some(Avoids(stop)), _) if stop == to => false,
                    _ => time < known,
                };
                if is_better {
                    (best[to], queued) = (time, queued + 1);
                    let rank = if matches!(flaw, Some(BreadthFirst(_))) { queued } else { time };
                    let place = (to.row * size.cols + to.col) as isize;
                    let among_equals = if self.style % 5 < 3 { place } else { -place };
                    queue.push(Reverse(Queued { rank, among_equals, time, at: to }));
                }
            }
        }
        Ok(Some(best[exit]).filter(|&time| time < infinity))
    }

    fn slide(&mut self, from: Pos, direction: Direction) -> Result<Option<Slide>, Prediction> {
        let (flaw, cells) = (self.flaw, self.cells);
        let time_of = |pos: Pos| match (cells[pos], flaw) {
            (digit @ b'0'..=b'9', _) => i64::from(digit - b'0'),
            (b'H', Some(HoleIsIce(time))) | (b'E', Some(ExitTakes(time))) => time,
            _ => 0,
        };
        let (mut at, mut time, mut ends_on_crossed) = (from, 0, false);
        while cells[at] != b'E' || flaw == Some(ExitIsIce) {
            let next = cells.size().step(at, direction);
            let to = match (next.map(|next| (next, cells[next])), flaw) {
                (None, Some(EdgeIsAWall | EdgeAndHoleAreWalls))
                | (Some((_, b'H')), Some(HoleIsAWall | EdgeAndHoleAreWalls))
                | (Some((_, b'R')), _) => break,
                (Some((to, b'H')), Some(HoleIsIce(_))) => to,
                (None | Some((_, b'H')), _) => return Ok(None),
                (Some((_, b'T')), Some(StartCrashes)) => return Err(Prediction::Crash),
                (Some((to, _)), Some(CrossedCellsBlock)) if self.crossed[to] => return Ok(None),
                (Some((to, _)), _) => to,
            };
            if flaw == Some(EverySlideIsWalked) {
                self.step()?;
            }
            ends_on_crossed = std::mem::replace(&mut self.crossed[to], cells[to] != b'E');
            (at, time) = (to, time + time_of(to));
        }
        let correction = match flaw {
            Some(NoStopOnCrossedCells) if ends_on_crossed => return Ok(None),
            _ if at == from => 0,
            Some(FirstCellIsCharged) => time_of(from),
            Some(LastCellIsFree) => -time_of(at),
            _ => 0,
        };
        Ok(Some(Slide { to: at, time: time + correction }))
    }

    fn step(&mut self) -> Result<(), Prediction> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Prediction::NoEnd)?;
        Ok(())
    }
}
