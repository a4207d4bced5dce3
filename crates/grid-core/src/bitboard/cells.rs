//! The iterator over the set cells.

use super::BitBoard;
use crate::Pos;
use crate::tile::{SIDE, Stored, Tiling};

/// The set cells of a [`BitBoard`], in reading order. Made by [`BitBoard::iter`].
#[derive(Clone, Debug)]
pub struct Cells<'a> {
    tiling: Tiling,
    tiles: &'a [Stored],
    /// The first cell of the next eight to load.
    next: Pos,
    /// The first cell of `row`.
    origin: Pos,
    /// What is left of the eight cells loaded last.
    row: u8,
}

impl<'a> Cells<'a> {
    pub(super) fn new(board: &'a BitBoard) -> Self {
        Self {
            tiling: board.tiling,
            tiles: board.tiles(),
            next: Pos::default(),
            origin: Pos::default(),
            row: 0,
        }
    }
}

impl Iterator for Cells<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let size = self.tiling.size();
        while self.row == 0 {
            if !size.contains(self.next) {
                return None;
            }
            self.origin = self.next;
            self.row = self.tiles[self.tiling.locate(self.origin).0][self.origin.row % SIDE];
            self.next.col += SIDE;
            if self.next.col >= size.cols {
                self.next = Pos::new(self.next.row + 1, 0);
            }
        }
        let col = self.origin.col + self.row.trailing_zeros() as usize;
        self.row &= self.row - 1;
        Some(Pos::new(self.origin.row, col))
    }
}

impl core::iter::FusedIterator for Cells<'_> {}
