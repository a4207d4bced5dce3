//! The search that students write, with room for one flaw.
//!
//! A locked door waits in a list for its letter, and goes back into the queue when its key is found.

use std::collections::VecDeque;

use Flaw::*;
use grid_core::{Grid, Size};
use gridsolve_inputs::Dice;
use gridsolve_judge::sort_by_rank;

use crate::Draft;
use crate::mistakes::{self, Prediction, directions_in_style};

/// A search that takes more steps for each cell than this is many times too slow.
const MAX_STEPS_A_CELL: usize = 16;

/// One exact way to solve the heist wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    /// Locked doors go to the back of the queue, and the search ends after this many in a row.
    GivesUpAfter(usize),
    /// The search starts again at each new key.
    SearchForEachKey,
    /// There is a whole search for each entrance.
    SearchForEachEntrance,
    /// A letter's doors are queued again at each copy of its key.
    DoorsForEachCopy,
}

impl mistakes::Flaw for Flaw {
    /// A style picks the order of the directions and of the entrances.
    fn styles(&self) -> usize {
        if let GivesUpAfter(_) = self { 240 } else { 1 }
    }

    fn predict(&self, style: usize, cases: &[Draft]) -> Prediction {
        predict(Some(*self), style, cases)
    }
}

pub(super) fn predict(flaw: Option<Flaw>, style: usize, cases: &[Draft]) -> Prediction {
    let answer = |Draft { cells, extra: held }: &Draft| {
        let mut keys = Keys::default();
        held.iter().for_each(|&key| keys[letter(key)] = true);
        Search::new(flaw, style, cells, keys).run()
    };
    cases.iter().map(answer).collect::<Option<_>>().map_or(Prediction::NoEnd, Prediction::Answers)
}

type Keys = [bool; 26];

fn letter(key_or_door: u8) -> usize {
    usize::from(key_or_door.to_ascii_lowercase() - b'a')
}

struct Search {
    flaw: Option<Flaw>,
    style: usize,
    /// The building inside walls, so that a neighbour is an addition.
    cells: Vec<u8>,
    size: Size,
    keys: Keys,
    queue: VecDeque<usize>,
    seen: Vec<bool>,
    waiting: [Vec<usize>; 26],
    documents: i64,
    steps_left: usize,
}

impl Search {
    fn new(flaw: Option<Flaw>, style: usize, board: &Grid<u8>, keys: Keys) -> Self {
        let size = board.size();
        let stride = size.cols + 4;
        let mut cells = vec![b'*'; (size.rows + 4) * stride];
        for (row, line) in board.rows().enumerate() {
            cells[(row + 2) * stride + 2..][..size.cols].copy_from_slice(line);
        }
        let is_slow =
            matches!(flaw, Some(SearchForEachKey | SearchForEachEntrance | DoorsForEachCopy));
        let steps_left = if is_slow { MAX_STEPS_A_CELL * cells.len() } else { usize::MAX };
        let (queue, waiting, seen) =
            (VecDeque::new(), Default::default(), vec![false; cells.len()]);
        Self { flaw, style, cells, size, keys, queue, seen, waiting, documents: 0, steps_left }
    }

    fn stride(&self) -> usize {
        self.size.cols + 4
    }

    /// The answer, or `None` if it takes too long.
    fn run(&mut self) -> Option<i64> {
        let starts = self.entrances();
        let passes = match self.flaw {
            Some(SearchForEachKey) => usize::MAX,
            Some(SearchForEachEntrance) => starts.len(),
            _ => 1,
        };
        for _ in 0..passes {
            let keys = self.keys;
            self.seen.fill(false);
            self.queue.extend(&starts);
            self.empty_the_queue()?;
            if self.keys == keys && self.flaw != Some(SearchForEachEntrance) {
                break;
            }
        }
        Some(self.documents)
    }

    /// The border cells that are not walls. Most styles scan them as programs usually
    /// do, and the others in any order.
    fn entrances(&self) -> Vec<usize> {
        let Size { rows, cols } = self.size;
        let mut border: Vec<_> =
            self.size.positions().filter(|&pos| self.size.is_border(pos)).collect();
        let is_top_or_bottom = |row| row == 0 || row == rows - 1;
        let is_left_or_right = |col| col == 0 || col == cols - 1;
        match self.style / 2 % 8 {
            0 | 1 => {}
            2 => sort_by_rank(&mut border, |pos| usize::from(!is_top_or_bottom(pos.row))),
            3 => sort_by_rank(
                &mut border,
                |pos| if is_top_or_bottom(pos.row) { pos.col } else { cols },
            ),
            4 => sort_by_rank(&mut border, |pos| usize::from(!is_left_or_right(pos.col))),
            5 => {
                sort_by_rank(&mut border, |pos| if is_left_or_right(pos.col) { 0 } else { pos.col })
            }
            _ => border = Dice::new(0, self.style as u64).shuffled(&border),
        }
        let border = border.into_iter().map(|pos| (pos.row + 2) * self.stride() + pos.col + 2);
        border.filter(|&at| self.cells[at] != b'*').collect()
    }

    fn empty_the_queue(&mut self) -> Option<()> {
        let stride = self.stride() as isize;
        let steps =
            directions_in_style(self.style).map(|way| way.offset().0 * stride + way.offset().1);
        let mut locked_in_a_row = 0;
        while let Some(at) = self.queue.pop_front() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            if self.seen[at] {
                continue;
            }
            if !self.enter(at) {
                locked_in_a_row += 1;
                if matches!(self.flaw, Some(GivesUpAfter(limit)) if locked_in_a_row >= limit) {
                    self.queue.clear();
                }
                continue;
            }
            locked_in_a_row = 0;
            self.seen[at] = true;
            let around = steps.map(|step| at.wrapping_add_signed(step));
            self.queue
                .extend(around.into_iter().filter(|&to| self.cells[to] != b'*' && !self.seen[to]));
        }
        Some(())
    }

    /// Takes what lies at `at`, or else tells that it is a locked door.
    fn enter(&mut self, at: usize) -> bool {
        match (self.cells[at], self.flaw) {
            (b'$', _) => (self.documents, self.cells[at]) = (self.documents + 1, b'.'),
            (key @ b'a'..=b'z', flaw) => {
                self.keys[letter(key)] = true;
                let doors = &mut self.waiting[letter(key)];
                self.queue.extend(doors.iter());
                if flaw != Some(DoorsForEachCopy) {
                    doors.clear();
                }
            }
            (door @ b'A'..=b'Z', _) if self.keys[letter(door)] => self.cells[at] = b'.',
            (door @ b'A'..=b'Z', flaw) => {
                let doors = &mut self.waiting[letter(door)];
                match flaw {
                    Some(SearchForEachKey) => {}
                    Some(GivesUpAfter(_)) => self.queue.push_back(at),
                    _ => doors.push(at),
                }
                return false;
            }
            _ => {}
        }
        true
    }
}
