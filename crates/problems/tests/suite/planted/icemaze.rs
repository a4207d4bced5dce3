//! Dijkstra's search with a binary heap and a table of best times.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use Mistake::*;
use gridsolve_judge::Ending;

use super::{Cell, Clock, Solver, WAYS, crash, number, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    Sound,
    EdgeStopsASlide,
    HoleStopsASlide,
    HoleIsSlidOver,
    MustStopOnTheExit,
    ZeroMeansNoWayOut,
    FirstSightOfTheExit,
    WorseTimeOverwritesTheExit,
    BreadthFirst,
    ClosedWhenQueued,
    CellsSlidOverAreVisited,
    NoStopOnACellSlidOver,
    FirstCellIsCharged,
    FreeSlideIsDropped,
    SlidingOverTheStartCrashes,
    SidesAreMixedUp,
    FreeLoopNeverEnds,
    InfinityIsAMillion,
    StartActsAsARock,
    TimeHasSixteenBits,
    RoomFor256Columns,
    TableIsIndexedByHeight,
    NineIsNoDigit,
    EverySlideIsWalked,
}

/// A mistake in sliding that is made in one direction only.
#[derive(Debug)]
pub(crate) struct OneWay(pub(crate) Mistake, pub(crate) (isize, isize));

impl Solver for Mistake {
    fn solve(
        &self,
        words: &mut dyn Iterator<Item = &str>,
        clock: &mut Clock,
    ) -> Result<String, Ending> {
        self.solve_towards(None, words, clock)
    }
}

impl Solver for OneWay {
    fn solve(
        &self,
        words: &mut dyn Iterator<Item = &str>,
        clock: &mut Clock,
    ) -> Result<String, Ending> {
        self.0.solve_towards(Some(self.1), words, clock)
    }
}

impl Mistake {
    fn solve_towards(
        self,
        only_way: Option<(isize, isize)>,
        words: &mut dyn Iterator<Item = &str>,
        clock: &mut Clock,
    ) -> Result<String, Ending> {
        let (cols, rows) = (number(words), number(words));
        let mut board: Vec<&[u8]> = words.map(str::as_bytes).collect();
        if self == RoomFor256Columns && cols > 256 {
            return crash();
        }
        if self == SidesAreMixedUp {
            board = board.into_iter().take(cols).map(|row| &row[..rows.min(cols)]).collect();
        }
        let time = Search {
            mistake: self,
            only_way,
            board: &board,
            clock,
            slid_over: Vec::new(),
            known: HashMap::new(),
        }
        .run()?;
        let time = time.map(|time| if self == TimeHasSixteenBits { time % 65_536 } else { time });
        Ok(time
            .filter(|&time| time > 0 || self != ZeroMeansNoWayOut)
            .map_or("-1\n".into(), |time| format!("{time}\n")))
    }
}

/// Where a slide ends, and its time.
type Slide = Option<(Cell, u64)>;

struct Search<'a> {
    mistake: Mistake,
    only_way: Option<(isize, isize)>,
    board: &'a [&'a [u8]],
    clock: &'a mut Clock,
    slid_over: Vec<Cell>,
    /// The slides worked out so far, by cell and way.
    known: HashMap<(Cell, (isize, isize)), Slide>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Option<u64>, Ending> {
        let (mistake, board) = (self.mistake, self.board);
        let mut cells =
            (0..board.len()).flat_map(|row| (0..board[row].len()).map(move |col| (row, col)));
        let Some(start) = cells.find(|&(row, col)| board[row][col] == b'T') else {
            return Ok(None);
        };
        let infinity = if mistake == InfinityIsAMillion { 1_000_000 } else { u64::MAX };
        let mut best = vec![infinity; board.len().max(board[0].len()) * board.len()];
        let stride = if mistake == TableIsIndexedByHeight { board.len() } else { board[0].len() };
        let index = |(row, col): Cell| row * stride + col;
        let (mut heap, mut answer) = (BinaryHeap::from([Reverse((0, 0, start))]), None);
        best[index(start)] = 0;
        while let Some(Reverse((rank, time, from))) = heap.pop() {
            if board[from.0][from.1] == b'E' {
                return Ok(Some(time));
            }
            for way in WAYS.into_iter().filter(|_| time <= best[index(from)]).collect::<Vec<_>>() {
                let Some((to, cost)) = self.slide(from, way)?.filter(|&(to, _)| to != from) else {
                    continue;
                };
                let (time, known) = (time + cost, best[index(to)]);
                let is_better = match (mistake, board[to.0][to.1]) {
                    (FirstSightOfTheExit, b'E') => return Ok(Some(time)),
                    (WorseTimeOverwritesTheExit, b'E') => {
                        answer = Some(time);
                        false
                    }
                    (BreadthFirst | ClosedWhenQueued, _) => known == infinity,
                    (NoStopOnACellSlidOver, _) if self.slid_over.contains(&to) => false,
                    (FreeSlideIsDropped, _) if cost == 0 => false,
                    (FreeLoopNeverEnds, _) => time <= known,
                    _ => time < known,
                };
                if is_better {
                    best[index(to)] = time;
                    heap.push(Reverse((
                        if mistake == BreadthFirst { rank + 1 } else { time },
                        time,
                        to,
                    )));
                }
            }
        }
        Ok(answer)
    }

    /// Follows a slide. Unless that is the mistake, it remembers the rest of it for every cell on the way.
    fn slide(&mut self, from: Cell, way: (isize, isize)) -> Result<Slide, Ending> {
        let board = self.board;
        let mistake =
            if self.only_way.is_none_or(|only| only == way) { self.mistake } else { Sound };
        let radix = if mistake == NineIsNoDigit { 9 } else { 10 };
        let time_of =
            |(row, col): Cell| char::from(board[row][col]).to_digit(radix).map_or(0, u64::from);
        let mut path = vec![from];
        let mut slide = loop {
            self.clock.tick()?;
            if mistake == EverySlideIsWalked {
                // It stands for a slow language: a compiled one is fast enough even so.
                self.clock.tick()?;
            }
            let at = path[path.len() - 1];
            if let Some(&rest) = self.known.get(&(at, way)) {
                break rest;
            }
            let Some(next) = step(board, at, way) else {
                break (mistake == EdgeStopsASlide).then_some((at, 0));
            };
            match (board[next.0][next.1], mistake) {
                (b'R', _) | (b'H', HoleStopsASlide) | (b'T', StartActsAsARock) => {
                    break Some((at, 0));
                }
                (b'H', HoleIsSlidOver) | (b'E', MustStopOnTheExit) => path.push(next),
                (b'H', _) => break None,
                (b'E', _) => break Some((next, 0)),
                (b'T', SlidingOverTheStartCrashes) => return crash(),
                (_, CellsSlidOverAreVisited) if self.slid_over.contains(&next) => break None,
                _ => path.push(next),
            }
        };
        if matches!(mistake, CellsSlidOverAreVisited | NoStopOnACellSlidOver) {
            self.slid_over
                .extend(path.iter().filter(|&&cell| slide.is_none_or(|(end, _)| cell != end)));
        }
        while let Some(at) = path.pop() {
            if mistake == Sound {
                self.known.insert((at, way), slide);
            }
            let is_charged = at != from || mistake == FirstCellIsCharged;
            slide = slide.map(|(end, time)| (end, time + if is_charged { time_of(at) } else { 0 }));
        }
        Ok(slide)
    }
}
