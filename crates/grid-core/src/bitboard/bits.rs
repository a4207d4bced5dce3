//! Converting a board from and to plain bits in reading order.

use alloc::vec;

use bitvec::field::BitField;
use bitvec::prelude::{BitOrder, BitSlice, BitStore, BitVec};

use super::BitBoard;
use crate::tile::SIDE;
use crate::{GridError, Pos, Size};

impl BitBoard {
    /// A board from a bit for each cell, in reading order. Takes O(cells).
    ///
    /// The bits are a slice of the [`bitvec`] crate, version 1, with any store and order.
    ///
    /// # Errors
    ///
    /// If there is not exactly one bit for each cell.
    ///
    /// ```
    /// use bitvec::prelude::*;
    /// use grid_core::{BitBoard, Size};
    ///
    /// let board = BitBoard::from_bits(Size::new(2, 4), 0b1100_0001_u8.view_bits::<Msb0>())?;
    /// assert_eq!(board.to_string(), "##..\n...#");
    /// assert_eq!(board.to_bits(), bits![1, 1, 0, 0, 0, 0, 0, 1]);
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    pub fn from_bits<T: BitStore, O: BitOrder>(
        size: Size,
        bits: &BitSlice<T, O>,
    ) -> Result<Self, GridError> {
        if size.rows.checked_mul(size.cols) != Some(bits.len()) {
            return Err(GridError::CellCount { size, found: bits.len() });
        }
        let position = |index| Pos::new(index / size.cols, index % size.cols);
        Ok(Self::from_cells(size, bits.iter_ones().map(position)))
    }

    /// A bit for each cell in reading order, as [`from_bits`](Self::from_bits) takes them. Takes
    /// O(cells).
    ///
    /// The unused bits of the last word are clear.
    pub fn to_bits(&self) -> BitVec {
        let (size, tiles) = (self.size(), self.tiles());
        let mut bits = BitVec::from_vec(vec![0; size.area().div_ceil(usize::BITS as usize)]);
        bits.truncate(size.area());
        for (row, cells) in bits.chunks_mut(size.cols.max(1)).enumerate() {
            let (first_tile, _) = self.tiling.locate(Pos::new(row, 0));
            for (piece, tile) in cells.chunks_mut(SIDE).zip(&tiles[first_tile..]) {
                piece.store_le(tile[row % SIDE]);
            }
        }
        bits
    }
}
