//! The rules, as plainly as they can be put. It works on characters, and shares no code with the crate.

use std::collections::BTreeMap;

use icemaze::{Grid, Pos};

/// Where each slide from `from` that she survives ends, and its time.
pub(crate) fn slides(board: &Grid<char>, from: Pos) -> Vec<(Pos, u64)> {
    let slide = |(down, right)| {
        let (mut at, mut time) = (from, 0);
        loop {
            let next = at.offset(down, right)?;
            match *board.get(next)? {
                'H' => return None,
                'R' => return Some((at, time)),
                'E' => return Some((next, time)),
                cell => (at, time) = (next, time + u64::from(cell.to_digit(10).unwrap_or(0))),
            }
        }
    };
    let directions = if board[from] == 'E' { &[][..] } else { &[(-1, 0), (1, 0), (0, -1), (0, 1)] };
    directions.iter().copied().filter_map(slide).collect()
}

/// For each cell where a slide can end, the least time from `from`, and then the fewest slides.
pub(crate) fn best_from(board: &Grid<char>, from: Pos) -> BTreeMap<Pos, (u64, usize)> {
    let mut best = BTreeMap::from([(from, (0, 0))]);
    let mut improved = std::collections::VecDeque::from([from]);
    while let Some(from) = improved.pop_front() {
        for (to, time) in slides(board, from) {
            let offer = (best[&from].0 + time, best[&from].1 + 1);
            if best.get(&to).is_none_or(|&known| offer < known) {
                best.insert(to, offer);
                improved.push_back(to);
            }
        }
    }
    best
}

pub(crate) fn find(board: &Grid<char>, symbol: char) -> Pos {
    board.position(|&cell| cell == symbol).unwrap()
}

/// The least time to the exit, and the fewest slides at that time.
pub(crate) fn answer(board: &Grid<char>) -> Option<(u64, usize)> {
    best_from(board, find(board, 'T')).remove(&find(board, 'E'))
}
