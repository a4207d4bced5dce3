//! Spreading a set of cells to its neighbours, with shifts and masks on whole tiles.

use super::{FIRST_COL, LAST_COL, SIDE, Stored, load};

/// `cells` and their neighbours inside the tile.
#[inline(always)]
pub(crate) fn grow<const DIAGONAL: bool>(cells: u64) -> u64 {
    let wide = widen(cells);
    let tall = if DIAGONAL { wide } else { cells };
    wide | tall << SIDE | tall >> SIDE
}

/// `cells` and their left and right neighbours inside the tile.
#[inline(always)]
fn widen(cells: u64) -> u64 {
    cells | (cells << 1 & !FIRST_COL) | (cells >> 1 & !LAST_COL)
}

/// The result of [`fill`].
pub(crate) struct Fill {
    pub(crate) filled: u64,
    /// The filled cells and their neighbours inside the tile.
    pub(crate) touched: u64,
}

/// Floods one tile from `cells`, which must all be `open`.
///
/// Each round follows every corridor to its end, first sideways and then up and down. So it takes a
/// round for each bend on the way, not for each step.
#[inline(always)]
pub(crate) fn fill<const DIAGONAL: bool>(mut cells: u64, open: u64) -> Fill {
    let (across, down) = (open & open >> 1 & !LAST_COL, open & open >> SIDE);
    loop {
        let filled = fill_columns(fill_rows(cells, across), down);
        // The columns are full, so no straight step up or down leads anywhere new.
        cells = open & if DIAGONAL { grow::<true>(filled) } else { widen(filled) };
        if cells == filled {
            return Fill { filled, touched: grow::<DIAGONAL>(filled) };
        }
    }
}

/// Spreads `cells` along their rows. `links` has each open cell whose right neighbour is open.
///
/// To the right, that is one addition: the carry runs through the links, and stops after the last.
/// To the left, it is half of [`fill_columns`].
///
/// ```text
///                 .x....#.
/// links           11111000    lowest bit first
/// links + x       10000100
/// bits changed    01111100
/// ```
#[inline(always)]
fn fill_rows(mut cells: u64, mut links: u64) -> u64 {
    let to_the_right = (links + (cells & links)) ^ links;
    for jump in [1, 2, 4] {
        cells |= cells >> jump & links;
        links &= links >> jump;
    }
    cells | to_the_right
}

/// A *Kogge-Stone fill*, as in chess programs: spreads `cells` up and down their columns.
/// Jumps of 1, 2 and 4 cells add up to any distance up to 7.
///
/// `links` has each cell from which the next jump passes only open cells. In one column, with a start
/// at `x`:
///
/// ```text
///            x.....#.    links
/// jump 1     xx....#.    11111000
/// jump 2     xxxx..#.    11110000
/// jump 4     xxxxxx#.    11000000
/// ```
#[inline(always)]
fn fill_columns(mut cells: u64, mut links: u64) -> u64 {
    for jump in [SIDE, 2 * SIDE, 4 * SIDE] {
        cells |= (cells & links) << jump | cells >> jump & links;
        links &= links >> jump;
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
