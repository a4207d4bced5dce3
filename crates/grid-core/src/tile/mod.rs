//! Boards cut into tiles of 8×8 cells. Each tile is one `u64`, like a *bitboard* in chess programs.
//!
//! Bit `8 * row + col` of a word is that cell of its tile, so a shift by 1 moves every cell
//! sideways and a shift by 8 moves it up or down. So a search is equally fast along both axes.
//!
//! Tiles are numbered in reading order, inside a frame of guard tiles that hold no cells. Every real
//! tile has all eight neighbours, and no search tests for the edge of the board:
//!
//! ```text
//!  0  1  2  3      guard row
//!  4  5  6  7      4 and 8 are guards: each is both the end of one row and the start of the next
//!  8  9 10 11
//! 12 13 14 15 16   guard row
//! ```

mod moved;
mod spread;

pub(crate) use moved::{moved_down, moved_left, moved_right, moved_up};
pub(crate) use spread::{Fill, fill, grow, grown, spill};

use crate::{Pos, Size};

/// The number of cells along a tile's side.
pub(crate) const SIDE: usize = 8;

/// The number of cells in a tile.
pub(crate) const TILE_CELLS: usize = SIDE * SIDE;

const FIRST_ROW: u64 = 0xFF;
const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;

/// A tile as it is stored: a byte for each row. `u64` is not a `BitStore` on 32-bit targets.
pub(crate) type Stored = [u8; SIDE];

/// The cells of a stored tile.
#[inline]
pub(crate) fn load(tile: &Stored) -> u64 {
    u64::from_le_bytes(*tile)
}

/// Replaces the cells of a stored tile.
#[inline]
pub(crate) fn store(tile: &mut Stored, cells: u64) {
    *tile = cells.to_le_bytes();
}

/// Some cells of one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileCells {
    pub(crate) tile: usize,
    pub(crate) cells: u64,
}

/// A real tile's number and its top left cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TilePlace {
    pub(crate) tile: usize,
    pub(crate) origin: Pos,
}

/// Where the tiles of a board of one size lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tiling {
    size: Size,
    /// Real tiles down and across.
    tiles: Size,
}

impl Tiling {
    /// The tiling of a board of `size`.
    #[inline]
    pub(crate) fn new(size: Size) -> Self {
        let tiles = Size::new(size.rows.div_ceil(SIDE), size.cols.div_ceil(SIDE));
        Self { size, tiles: if size.is_empty() { Size::default() } else { tiles } }
    }

    /// The size in cells.
    #[inline]
    pub(crate) fn size(self) -> Size {
        self.size
    }

    /// The distance from a tile to the one below it.
    #[inline]
    pub(crate) fn stride(self) -> usize {
        self.tiles.cols + 1
    }

    /// The number of tiles, guards included.
    #[inline]
    pub(crate) fn count(self) -> usize {
        Size::new(self.tiles.rows + 2, self.stride()).area() + 1
    }

    /// The tile that holds `pos`, which is on the board, and the cell's bit in it.
    #[inline]
    pub(crate) fn locate(self, pos: Pos) -> (usize, u64) {
        let tile = (pos.row / SIDE + 1) * self.stride() + pos.col / SIDE + 1;
        (tile, 1 << (pos.row % SIDE * SIDE + pos.col % SIDE))
    }

    /// The top left cell of a real tile.
    #[inline]
    pub(crate) fn origin(self, tile: usize) -> Pos {
        Pos::new((tile / self.stride() - 1) * SIDE, (tile % self.stride() - 1) * SIDE)
    }

    /// The positions of `cells` in a real tile.
    #[inline]
    pub(crate) fn positions(self, tile: usize, cells: u64) -> impl Iterator<Item = Pos> {
        let origin = self.origin(tile);
        ones(cells).map(move |bit| Pos::new(origin.row + bit / SIDE, origin.col + bit % SIDE))
    }

    /// Every real tile.
    #[inline]
    pub(crate) fn tiles(self) -> impl Iterator<Item = TilePlace> {
        self.tiles.positions().map(move |tile| self.tile_at(tile))
    }

    /// Calls `give` with each tile along each side of the board, and the whole row or column of the
    /// tile in which that side lies.
    #[inline]
    pub(crate) fn for_each_side_tile(self, mut give: impl FnMut(usize, u64)) {
        if self.size.is_empty() {
            return;
        }
        let last = Pos::new(self.size.rows - 1, self.size.cols - 1);
        let (top_left, bottom_right) = (self.locate(Pos::new(0, 0)).0, self.locate(last).0);
        for across in 0..self.tiles.cols {
            give(top_left + across, FIRST_ROW);
            give(bottom_right - across, FIRST_ROW << (last.row % SIDE * SIDE));
        }
        for down in (0..self.tiles.rows).map(|row| row * self.stride()) {
            give(top_left + down, FIRST_COL);
            give(bottom_right - down, FIRST_COL << (last.col % SIDE));
        }
    }

    /// The cells of the tile at `origin` that are on the board.
    #[inline]
    pub(crate) fn on_board(self, origin: Pos) -> u64 {
        rectangle(self.size.rows - origin.row, self.size.cols - origin.col)
    }

    /// The cells of the tile at `origin` that are on the board's border.
    #[inline]
    pub(crate) fn on_border(self, origin: Pos) -> u64 {
        let mut inner = rectangle(self.size.rows - 1 - origin.row, self.size.cols - 1 - origin.col);
        if origin.row == 0 {
            inner &= !FIRST_ROW;
        }
        if origin.col == 0 {
            inner &= !FIRST_COL;
        }
        self.on_board(origin) & !inner
    }

    #[inline]
    fn tile_at(self, tile: Pos) -> TilePlace {
        let origin = Pos::new(tile.row * SIDE, tile.col * SIDE);
        TilePlace { tile: self.locate(origin).0, origin }
    }
}

/// The cells of a tile that lie in its first `rows` rows and first `cols` columns.
#[inline]
pub(crate) fn rectangle(rows: usize, cols: usize) -> u64 {
    let low_bits = |count: usize| !u64::MAX.unbounded_shl(count as u32);
    low_bits(SIDE * rows.min(SIDE)) & (FIRST_COL * low_bits(cols.min(SIDE)))
}

/// The numbers of the set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Exchanges a tile's rows and columns with three *delta swaps* (Hacker's Delight, section 7-3).
///
/// A delta swap exchanges the bits of a mask with those a fixed distance above them. Here they swap
/// the top right and bottom left quarters of every 2×2 block, then of every 4×4, then of the 8×8.
pub(crate) fn transpose(mut cells: u64) -> u64 {
    for (shift, block) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
    {
        let differs = (cells ^ cells >> shift) & block;
        cells ^= differs | differs << shift;
    }
    cells
}
