//! Making boards from rows of bytes, as the rows arrive.
//!
//! Eight rows make a *band*. Each row is copied in pieces of eight bytes, so that the 64 bytes of a
//! tile lie together in the order of its bits. One vector pass then gives the tile of each board.

use alloc::vec::Vec;

use crate::labels::LabelTile;
use crate::simd::{Backend, ByteSet};
use crate::text::format::{Rows, reserve_towards};
use crate::tile::{SIDE, Stored, TILE_CELLS, Tiling};
use crate::{BitBoard, LabelBoard, Pos, Size};

/// A byte that is in no [`ByteSet`].
pub(crate) const NO_CELL: u8 = 0xFF;

/// Makes two bit boards and a label board in one pass over rows of bytes.
#[derive(Debug)]
pub struct BoardBuilder {
    tiling: Tiling,
    backend: Backend,
    /// The bytes that are set on each bit board, then those that are labels.
    sets: [ByteSet; 3],
    rows: usize,
    /// The bytes of the current band, by tile.
    band: Vec<[u8; TILE_CELLS]>,
    boards: [Vec<Stored>; 2],
    label_tiles: Vec<LabelTile>,
    labels: Vec<u8>,
}

impl BoardBuilder {
    /// A builder of a bit board for each of `sets`. A byte in `labels` is the label of its cell.
    #[inline]
    pub fn new(size: Size, sets: [ByteSet; 2], labels: ByteSet, backend: Backend) -> Self {
        Self {
            tiling: Tiling::new(size),
            backend,
            sets: [sets[0], sets[1], labels],
            rows: 0,
            band: Vec::new(),
            boards: Default::default(),
            label_tiles: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// Takes the next row, which must be as long as the board is wide.
    #[inline]
    pub fn push(&mut self, row: &[u8]) {
        if self.rows == 0 {
            self.band.resize(row.len().div_ceil(SIDE), [NO_CELL; TILE_CELLS]);
        }
        let start = self.rows % SIDE * SIDE;
        let (pieces, rest) = row.as_chunks::<SIDE>();
        for (tile, piece) in self.band.iter_mut().zip(pieces) {
            tile[start..][..SIDE].copy_from_slice(piece);
        }
        if let Some(last) = self.band.get_mut(pieces.len()) {
            last[start..][..rest.len()].copy_from_slice(rest);
        }
        self.rows += 1;
        if self.rows.is_multiple_of(SIDE) {
            self.finish_band();
        }
    }

    /// The boards, once every row has been pushed.
    pub fn finish(mut self) -> ([BitBoard; 2], LabelBoard) {
        let last_rows = self.rows % SIDE;
        if last_rows > 0 {
            self.band.iter_mut().for_each(|tile| tile[last_rows * SIDE..].fill(NO_CELL));
            self.finish_band();
        }
        self.extend_to(self.tiling.count());
        let boards = self.boards.map(|tiles| BitBoard::from_tiles(self.tiling, tiles));
        (boards, LabelBoard::from_tiles(self.tiling, self.label_tiles, self.labels))
    }

    fn finish_band(&mut self) {
        let (first_tile, _) = self.tiling.locate(Pos::new(self.rows - 1, 0));
        self.extend_to(first_tile + self.band.len());
        let max_labels = self.tiling.count().saturating_mul(TILE_CELLS);
        reserve_towards(&mut self.labels, self.band.len() * TILE_CELLS, max_labels);
        for (tile, bytes) in (first_tile..).zip(&self.band) {
            let [cells @ .., labelled] = self.backend.classify(bytes, &self.sets);
            for (board, cells) in self.boards.iter_mut().zip(cells) {
                board[tile] = cells.to_le_bytes();
            }
            if labelled != 0 {
                let first = self.labels.len().try_into().expect("there are too many labels");
                self.label_tiles[tile] = LabelTile { cells: labelled.to_le_bytes(), first };
                self.backend.compress(labelled, bytes, &mut self.labels);
            }
        }
    }

    /// Adds empty tiles until there are `tiles`.
    fn extend_to(&mut self, tiles: usize) {
        let (more, max) = (tiles - self.label_tiles.len(), self.tiling.count());
        for board in &mut self.boards {
            reserve_towards(board, more, max);
            board.resize(tiles, Stored::default());
        }
        reserve_towards(&mut self.label_tiles, more, max);
        self.label_tiles.resize(tiles, LabelTile::default());
    }
}

impl<Fault> Rows<Fault> for BoardBuilder {
    #[inline]
    fn push_row(&mut self, cells: &[u8]) {
        self.push(cells);
    }
}
