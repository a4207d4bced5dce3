//! One generation of Life on a torus, with grid-core and with plain `u64` rows.

use std::array;

use grid_core::{BitBoard, Neighbours};

use crate::map::SIDE;

const WORDS: usize = SIDE / 64;

pub(crate) fn step(board: &BitBoard) -> BitBoard {
    board
        .evolved_wrapping(Neighbours::Eight, |is_alive, count| count == 3 || is_alive && count == 2)
}

#[derive(Debug, PartialEq)]
pub(crate) struct Rows(Vec<[u64; WORDS]>);

impl Rows {
    pub(crate) fn new(board: &BitBoard) -> Self {
        let mut rows = vec![[0; WORDS]; SIDE];
        board.iter().for_each(|pos| rows[pos.row][pos.col / 64] |= 1 << (pos.col % 64));
        Self(rows)
    }

    pub(crate) fn step(&self) -> Self {
        let next_row = |row: usize| {
            let [above, middle, below] = [SIDE - 1, 0, 1].map(|down| &self.0[(row + down) % SIDE]);
            array::from_fn(|at| {
                let (left, right) = ((at + WORDS - 1) % WORDS, (at + 1) % WORDS);
                let from_left = |row: &[u64; WORDS]| row[at] << 1 | row[left] >> 63;
                let from_right = |row: &[u64; WORDS]| row[at] >> 1 | row[right] << 63;
                let (low_above, high_above) = add(from_left(above), above[at], from_right(above));
                let (low_below, high_below) = add(from_left(below), below[at], from_right(below));
                let (low_beside, high_beside) = add(from_left(middle), 0, from_right(middle));
                let (ones, carry) = add(low_above, low_beside, low_below);
                let (twos, fours) = add(high_above, high_beside, high_below);
                (twos ^ carry) & !fours & (ones | middle[at])
            })
        };
        Self((0..SIDE).map(next_row).collect())
    }
}

/// A full adder.
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
