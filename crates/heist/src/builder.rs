//! Turning rows of characters into a building's tiles.
//!
//! Eight rows make a *band*. Each row is dealt out, eight bytes at a time, so that the 64 characters
//! of a tile lie together in the order of its bits. One vector pass then gives the tile's words.

use alloc::vec::Vec;

use grid_core::internal::{Backend, ByteSet, Rows, SIDE, Stored, Tiling, reserve_towards};
use grid_core::{BitBoard, Size};

use crate::Building;
use crate::cell::{LETTERS, OPEN};

const TILE_CELLS: usize = SIDE * SIDE;

/// The characters of the open cells, the documents, and the doors and keys.
const PLANES: [ByteSet; 3] = [OPEN, ByteSet::of(b"$"), LETTERS];

pub(crate) struct Builder {
    tiling: Tiling,
    backend: Backend,
    rows: usize,
    /// The characters of the band under way, by tile. What is off the board is in no plane.
    band: Vec<[u8; TILE_CELLS]>,
    planes: [Vec<Stored>; 3],
    letters: Vec<u8>,
    first_letter: Vec<u32>,
}

impl Builder {
    pub(crate) fn new(size: Size, backend: Backend) -> Self {
        Self {
            tiling: Tiling::new(size),
            backend,
            rows: 0,
            band: Vec::new(),
            planes: Default::default(),
            letters: Vec::new(),
            first_letter: Vec::new(),
        }
    }

    /// Takes the next row: as many valid characters as the building is wide.
    #[inline]
    pub(crate) fn push(&mut self, row: &[u8]) {
        if self.rows == 0 {
            self.band.resize(row.len().div_ceil(SIDE), [0; TILE_CELLS]);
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

    /// The building, once every row has been pushed.
    pub(crate) fn finish(mut self) -> Building {
        let last_rows = self.rows % SIDE;
        if last_rows > 0 {
            self.band.iter_mut().for_each(|tile| tile[last_rows * SIDE..].fill(0));
            self.finish_band();
        }
        self.extend_to(self.tiling.count());
        self.letters.reserve_exact(TILE_CELLS);
        self.letters.extend([0; TILE_CELLS]);
        let [open, documents, lettered] =
            self.planes.map(|tiles| BitBoard::from_tiles(self.tiling, tiles));
        Building {
            open,
            documents,
            lettered,
            letters: self.letters,
            first_letter: self.first_letter,
        }
    }

    fn finish_band(&mut self) {
        let first_tile = self.tiling.locate(((self.rows - 1), 0).into()).0;
        self.extend_to(first_tile + self.band.len());
        reserve_towards(
            &mut self.letters,
            self.band.len() * TILE_CELLS,
            self.tiling.count() * TILE_CELLS,
        );
        for (tile, characters) in (first_tile..).zip(&self.band) {
            let words @ [_, _, lettered] = self.backend.classify(characters, &PLANES);
            for (plane, word) in self.planes.iter_mut().zip(words) {
                plane[tile] = word.to_le_bytes();
            }
            self.first_letter[tile] = self.letters.len() as u32;
            if lettered != 0 {
                self.backend.compress(lettered, characters, &mut self.letters);
            }
        }
    }

    /// Adds empty tiles until there are `tiles`.
    fn extend_to(&mut self, tiles: usize) {
        let (more, most) = (tiles - self.first_letter.len(), self.tiling.count());
        for plane in &mut self.planes {
            reserve_towards(plane, more, most);
            plane.resize(tiles, Stored::default());
        }
        reserve_towards(&mut self.first_letter, more, most);
        self.first_letter.resize(tiles, 0);
    }
}

impl<Fault> Rows<Fault> for Builder {
    #[inline]
    fn push_row(&mut self, cells: &[u8]) {
        self.push(cells);
    }
}
