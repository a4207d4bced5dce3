//! Growing, turning and mirroring a board.

use super::BitBoard;
use crate::tile::{self, SIDE};
use crate::{Neighbours, Pos};

impl BitBoard {
    /// The set cells and their neighbours.
    ///
    /// ```
    /// # use grid_core::{BitBoard, Neighbours};
    /// let board: BitBoard = ".#..\n....".parse()?;
    /// assert_eq!(board.grown(Neighbours::Four).to_string(), "###.\n.#..");
    /// assert_eq!(board.grown(Neighbours::Eight).to_string(), "###.\n###.");
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    #[must_use]
    pub fn grown(&self, neighbours: Neighbours) -> Self {
        Self::from_tile_fn(self.size(), |tile, _| self.grown_tile(tile, neighbours))
    }

    /// The board with rows and columns exchanged.
    ///
    /// ```
    /// # use grid_core::BitBoard;
    /// let board: BitBoard = "##.\n...".parse()?;
    /// assert_eq!(board.transposed().to_string(), "#.\n#.\n..");
    /// assert_eq!(board.mirrored_left_right().to_string(), ".##\n...");
    /// assert_eq!(board.rotated_clockwise().to_string(), ".#\n.#\n..");
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_tile_fn(self.size().transposed(), |_, origin| {
            tile::transpose(self.tile_at(origin.transposed()))
        })
    }

    /// The board with its columns in reverse order.
    #[must_use]
    pub fn mirrored_left_right(&self) -> Self {
        let last = self.size().cols.wrapping_sub(SIDE) as isize;
        self.rearranged(|row, col| self.window(row, last - col).reverse_bits().swap_bytes())
    }

    /// The board with its rows in reverse order.
    #[must_use]
    pub fn mirrored_top_bottom(&self) -> Self {
        let last = self.size().rows.wrapping_sub(SIDE) as isize;
        self.rearranged(|row, col| self.window(last - row, col).swap_bytes())
    }

    /// The board after a quarter turn clockwise.
    #[must_use]
    pub fn rotated_clockwise(&self) -> Self {
        self.transposed().mirrored_left_right()
    }

    /// The board after a quarter turn counterclockwise.
    #[must_use]
    pub fn rotated_counterclockwise(&self) -> Self {
        self.transposed().mirrored_top_bottom()
    }

    /// One real tile of [`grown`](Self::grown). It may hold bits that are off the board.
    #[inline]
    pub(crate) fn grown_tile(&self, tile: usize, neighbours: Neighbours) -> u64 {
        match neighbours {
            Neighbours::Four => tile::grown::<false>(self.tiles(), tile, self.tiling.stride()),
            Neighbours::Eight => tile::grown::<true>(self.tiles(), tile, self.tiling.stride()),
        }
    }

    /// A board of the same size whose tiles come from `cells`, given each one's top left cell.
    fn rearranged(&self, cells: impl Fn(isize, isize) -> u64) -> Self {
        Self::from_tile_fn(self.size(), |_, origin| cells(origin.row as isize, origin.col as isize))
    }

    /// The 8×8 cells from (`row`, `col`), which may lie across four tiles or off the board.
    fn window(&self, row: isize, col: isize) -> u64 {
        // A negative coordinate wraps to a huge one: off the board, with the same remainder.
        let (row, col) = (row as usize, col as usize);
        let (down, right) = (row % SIDE, col % SIDE);
        let column = |col: usize| {
            let upper = self.tile_at(Pos::new(row - down, col));
            let lower = self.tile_at(Pos::new((row - down).wrapping_add(SIDE), col));
            upper >> (SIDE * down) | lower.unbounded_shl((SIDE * (SIDE - down)) as u32)
        };
        let from_left = tile::rectangle(SIDE, SIDE - right);
        column(col - right) >> right & from_left
            | column((col - right).wrapping_add(SIDE)) << (SIDE - right) & !from_left
    }

    /// The tile whose top left cell is `origin`, or no cells off the board.
    fn tile_at(&self, origin: Pos) -> u64 {
        if self.size().contains(origin) {
            tile::load(&self.tiles()[self.tiling.locate(origin).0])
        } else {
            0
        }
    }
}
