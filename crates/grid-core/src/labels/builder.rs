//! Making boards from rows of bytes, as the rows arrive.
//!
//! Eight rows make a *band*. Each row is copied in pieces of eight bytes, so that the 64 bytes of a
//! tile lie together in the order of its bits. One vector pass then gives the tile of each board.

use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::labels::LabelTile;
use crate::simd::{Backend, ByteClass};
use crate::text::format::{Rows, reserve_towards};
use crate::tile::{SIDE, Stored, TILE_CELLS, Tiling, store};
use crate::{BitBoard, LabelBoard, Pos, Size};

/// A byte that is in no [`ByteClass`].
pub(crate) const NO_CELL: u8 = 0xFF;

/// What the bytes of a board mean. It is a type, so that the compiler knows the classes.
pub trait Legend {
    /// The bytes that are set on each bit board.
    const BOARDS: [ByteClass; 2];
    /// The bytes that are the label of their cell.
    const LABELS: ByteClass;
}

/// Makes two bit boards and a label board in one pass over rows of bytes.
#[derive(Debug)]
pub struct BoardBuilder<L> {
    tiling: Tiling,
    backend: Backend,
    legend: PhantomData<L>,
    rows: usize,
    /// The bytes of the current band, by tile.
    band: Vec<[u8; TILE_CELLS]>,
    boards: [Vec<Stored>; 2],
    label_tiles: Vec<LabelTile>,
    labels: Vec<u8>,
}

impl<L: Legend> BoardBuilder<L> {
    /// A builder of boards of `size`.
    #[inline]
    pub fn new(size: Size, backend: Backend) -> Self {
        Self {
            tiling: Tiling::new(size),
            backend,
            legend: PhantomData,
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
        self.backend.run(
            #[inline(always)]
            |backend| self.classify_band(first_tile, backend),
        );
    }

    #[inline(always)]
    fn classify_band(&mut self, first_tile: usize, backend: Backend) {
        let [first_board, second_board] = &mut self.boards;
        let boards = first_board[first_tile..].iter_mut().zip(&mut second_board[first_tile..]);
        let tiles = boards.zip(&mut self.label_tiles[first_tile..]);
        for (bytes, ((first, second), label_tile)) in self.band.iter().zip(tiles) {
            store(first, backend.members(bytes, &L::BOARDS[0]));
            store(second, backend.members(bytes, &L::BOARDS[1]));
            let labelled = backend.members(bytes, &L::LABELS);
            if labelled != 0 {
                let first = self.labels.len().try_into().expect("there are too many labels");
                *label_tile = LabelTile { cells: labelled.to_le_bytes(), first };
                backend.compress(labelled, bytes, &mut self.labels);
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

impl<Fault, L: Legend> Rows<Fault> for BoardBuilder<L> {
    #[inline]
    fn push_row(&mut self, cells: &[u8]) {
        self.push(cells);
    }
}
