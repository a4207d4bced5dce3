//! Boards cut into tiles of 8×8 cells, one `u64` each.
//!
//! Bit `8 * row + col` of a word is that cell of its tile, so a shift by 1 moves every cell
//! sideways and a shift by 8 moves it up or down. A search is thus equally fast along both axes.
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

use crate::{Pos, Size};

/// The number of cells along a tile's side.
pub const SIDE: usize = 8;

const FIRST_ROW: u64 = 0xFF;
const FIRST_COL: u64 = 0x0101_0101_0101_0101;
const LAST_COL: u64 = FIRST_COL << 7;

/// A tile as it is stored: a byte for each row. `u64` is no `BitStore` on 32-bit targets.
pub type Stored = [u8; SIDE];

/// The cells of a stored tile.
#[inline]
pub fn load(tile: &Stored) -> u64 {
    u64::from_le_bytes(*tile)
}

/// Replaces the cells of a stored tile.
#[inline]
pub(crate) fn store(tile: &mut Stored, cells: u64) {
    *tile = cells.to_le_bytes();
}

/// Where the tiles of a board of one size lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    size: Size,
    /// Real tiles down and across.
    tiles: Size,
}

impl Tiling {
    /// The tiling of a board of `size`.
    #[inline]
    pub fn new(size: Size) -> Self {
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
    pub fn count(self) -> usize {
        Size::new(self.tiles.rows + 2, self.stride()).area() + 1
    }

    /// The tile that holds `pos`, which is on the board, and the cell's bit in it.
    #[inline]
    pub fn locate(self, pos: Pos) -> (usize, u64) {
        let tile = (pos.row / SIDE + 1) * self.stride() + pos.col / SIDE + 1;
        (tile, 1 << (pos.row % SIDE * SIDE + pos.col % SIDE))
    }

    /// The top left cell of a real tile.
    #[inline]
    pub fn origin(self, tile: usize) -> Pos {
        Pos::new((tile / self.stride() - 1) * SIDE, (tile % self.stride() - 1) * SIDE)
    }

    /// The positions of `cells` in a real tile.
    #[inline]
    pub(crate) fn positions(self, tile: usize, cells: u64) -> impl Iterator<Item = Pos> {
        let origin = self.origin(tile);
        ones(cells).map(move |bit| Pos::new(origin.row + bit / SIDE, origin.col + bit % SIDE))
    }

    /// Every real tile, with its top left cell.
    #[inline]
    pub(crate) fn tiles(self) -> impl Iterator<Item = (usize, Pos)> {
        self.tiles.positions().map(move |tile| self.tile_at(tile))
    }

    /// Every tile that holds cells of the border, with its top left cell. Some come twice.
    pub fn border_tiles(self) -> impl Iterator<Item = (usize, Pos)> {
        let Size { rows, cols } = self.tiles;
        let across = (0..cols).flat_map(move |col| [Pos::new(0, col), Pos::new(rows - 1, col)]);
        let down = (0..rows).flat_map(move |row| [Pos::new(row, 0), Pos::new(row, cols - 1)]);
        across.chain(down).map(move |tile| self.tile_at(tile))
    }

    /// The cells of the tile at `origin` that are on the board.
    #[inline]
    pub(crate) fn on_board(self, origin: Pos) -> u64 {
        rectangle(self.size.rows - origin.row, self.size.cols - origin.col)
    }

    /// The cells of the tile at `origin` that are on the board's border.
    #[inline]
    pub fn on_border(self, origin: Pos) -> u64 {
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
    fn tile_at(self, tile: Pos) -> (usize, Pos) {
        let origin = Pos::new(tile.row * SIDE, tile.col * SIDE);
        (self.locate(origin).0, origin)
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
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// `cells` and their neighbours inside the tile.
#[inline(always)]
pub(crate) fn grow<const DIAGONAL: bool>(cells: u64) -> u64 {
    let wide = widen(cells);
    let tall = if DIAGONAL { wide } else { cells };
    wide | tall << SIDE | tall >> SIDE
}

#[inline(always)]
fn widen(cells: u64) -> u64 {
    cells | (cells << 1 & !FIRST_COL) | (cells >> 1 & !LAST_COL)
}

/// The cells of `open` that are connected to `cells`, which are among them, inside the tile; and
/// those together with their neighbours.
///
/// A round follows every corridor to its end, sideways and then up and down, so the rounds are as
/// many as the bends on the way, not the steps.
#[inline(always)]
pub(crate) fn fill<const DIAGONAL: bool>(mut cells: u64, open: u64) -> (u64, u64) {
    let (across, down) = (open & open >> 1 & !LAST_COL, open & open >> SIDE);
    loop {
        let filled = follow::<SIDE>(follow::<1>(cells, across), down);
        let touched = grow::<DIAGONAL>(filled);
        cells = touched & open;
        if cells == filled {
            return (filled, touched);
        }
    }
}

/// Spreads `cells` both ways along one axis, on which neighbours are `STEP` bits apart. `links` has
/// the cells that are joined to their next neighbour. Leaps of 1, 2 and 4 cover any distance to 7.
#[inline(always)]
fn follow<const STEP: usize>(mut cells: u64, mut links: u64) -> u64 {
    for leap in [STEP, 2 * STEP, 4 * STEP] {
        cells |= (cells & links) << leap | cells >> leap & links;
        links &= links >> leap;
    }
    cells
}

/// Calls `give` with each tile around `tile` and the neighbours of `cells` that lie in it.
#[inline(always)]
pub(crate) fn spill<const DIAGONAL: bool>(
    tile: usize,
    stride: usize,
    cells: u64,
    mut give: impl FnMut(usize, u64),
) {
    let (left, right) = ((cells & FIRST_COL) << 7, (cells & LAST_COL) >> 7);
    let (above, below) = (tile - stride, tile + stride);
    if DIAGONAL {
        give(above - 1, left << 56);
        give(above, widen(cells) << 56);
        give(above + 1, right << 56);
        give(tile - 1, left | left << SIDE | left >> SIDE);
        give(tile + 1, right | right << SIDE | right >> SIDE);
        give(below - 1, left >> 56);
        give(below, widen(cells) >> 56);
        give(below + 1, right >> 56);
    } else {
        give(above, cells << 56);
        give(tile - 1, left);
        give(tile + 1, right);
        give(below, cells >> 56);
    }
}

/// The cells of a real `tile` that are set in `board` or next to a cell that is.
#[inline]
pub(crate) fn grown<const DIAGONAL: bool>(board: &[Stored], tile: usize, stride: usize) -> u64 {
    let cells = |tile: usize| load(&board[tile]);
    let wide = |tile: usize| {
        widen(cells(tile)) | (cells(tile - 1) & LAST_COL) >> 7 | (cells(tile + 1) & FIRST_COL) << 7
    };
    let tall = |tile: usize| if DIAGONAL { wide(tile) } else { cells(tile) };
    let from_above = tall(tile) << SIDE | tall(tile - stride) >> 56;
    let from_below = tall(tile) >> SIDE | tall(tile + stride) << 56;
    wide(tile) | from_above | from_below
}

/// Exchanges a tile's rows and columns, by swapping ever larger blocks across the diagonal.
pub(crate) fn transpose(mut cells: u64) -> u64 {
    for (shift, block) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
    {
        let differs = (cells ^ cells >> shift) & block;
        cells ^= differs | differs << shift;
    }
    cells
}
