//! The rules, as plainly as they can be put. It works on characters, and shares no code with the crate.

use std::collections::BTreeSet;

use heist::Grid;

pub(crate) type Cells = BTreeSet<(usize, usize)>;

/// The cells that a thief reaches with `keys`, picking none up.
pub(crate) fn reach(board: &Grid<char>, keys: &BTreeSet<char>) -> Cells {
    let (rows, cols) = (board.size().rows, board.size().cols);
    let everywhere = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let mut todo: Vec<_> =
        everywhere.filter(|&(r, c)| r == 0 || c == 0 || r + 1 == rows || c + 1 == cols).collect();
    let mut reached = Cells::new();
    while let Some((row, col)) = todo.pop() {
        let Some(&cell) = board.get((row, col).into()) else { continue };
        let is_locked = cell.is_ascii_uppercase() && !keys.contains(&cell.to_ascii_lowercase());
        if cell != '*' && !is_locked && reached.insert((row, col)) {
            todo.extend([
                (row + 1, col),
                (row, col + 1),
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
            ]);
        }
    }
    reached
}

/// The keys held and the cells reached, round by round, until a round finds no new key.
pub(crate) fn rounds(board: &Grid<char>, keys: &str) -> Vec<(BTreeSet<char>, Cells)> {
    let mut keys: BTreeSet<char> = keys.chars().collect();
    let mut rounds = Vec::new();
    loop {
        let (held, reached) = (keys.clone(), reach(board, &keys));
        keys.extend(
            reached.iter().map(|&cell| board[cell.into()]).filter(char::is_ascii_lowercase),
        );
        rounds.push((held.clone(), reached));
        if keys == held {
            return rounds;
        }
    }
}

pub(crate) fn answer(board: &Grid<char>, keys: &str) -> usize {
    let (_, reached) = rounds(board, keys).pop().unwrap();
    reached.into_iter().filter(|&cell| board[cell.into()] == '$').count()
}
