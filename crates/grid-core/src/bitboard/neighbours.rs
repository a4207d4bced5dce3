//! Counting neighbours, and the cellular automata that are built on that.
//!
//! The counts are *bit-sliced*: one word holds the lowest bit of 64 counts, the next word their second
//! bit, and so on. A *full adder* of five logic operations then adds 64 times three bits at once:
//!
//! ```text
//! above    0 1 1 1
//! cells    0 0 1 1
//! below    0 0 0 1
//! low      0 1 0 1      low + 2 * high is
//! high     0 0 1 1      0 1 2 3
//! ```
//!
//! Each column of three is added up once, and serves the three cells whose 3×3 blocks hold it.

use alloc::{vec, vec::Vec};

use super::BitBoard;
use crate::tile::{self, SIDE, Stored, Tiling};
use crate::{Grid, Neighbours, Pos};

/// Neighbour counts and cellular automata. Each takes O(cells) time and memory.
///
/// Cells off the board count as clear. The `wrapping` methods join each edge to the opposite one
/// instead, to make a torus. If that is only one or two cells across, a cell may be counted more than
/// once, or be its own neighbour.
impl BitBoard {
    /// How many neighbours of each cell are set.
    ///
    /// To choose cells by their counts, [`evolved`](Self::evolved) is much faster.
    ///
    /// ```
    /// # use grid_core::{BitBoard, Neighbours};
    /// let mines: BitBoard = "#...\n.#..\n....".parse()?;
    /// assert_eq!(mines.neighbour_counts(Neighbours::Eight).to_string(), "1210\n2110\n1110");
    /// assert_eq!(mines.neighbour_counts_wrapping(Neighbours::Four).to_string(), "0201\n2010\n1100");
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    pub fn neighbour_counts(&self, neighbours: Neighbours) -> Grid<u8> {
        counts(self.tiling, self.tiles(), neighbours)
    }

    /// Like [`neighbour_counts`](Self::neighbour_counts), on a torus.
    pub fn neighbour_counts_wrapping(&self, neighbours: Neighbours) -> Grid<u8> {
        counts(self.tiling, &self.with_ghost_cells(), neighbours)
    }

    /// The cells for which `rule(is_set, set_neighbours)` is true: one step of a cellular automaton.
    ///
    /// `rule` is asked once about each case, not about each cell, and the answers are applied to 64 cells
    /// at a time.
    ///
    /// ```
    /// # use grid_core::{BitBoard, Neighbours};
    /// let life = |alive, count| count == 3 || alive && count == 2;
    /// let blinker: BitBoard = "...\n###\n...".parse()?;
    /// assert_eq!(blinker.evolved(Neighbours::Eight, life).to_string(), ".#.\n.#.\n.#.");
    ///
    /// let ends = blinker.evolved(Neighbours::Four, |is_set, count| is_set && count == 1);
    /// assert_eq!(ends.to_string(), "...\n#.#\n...");
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    #[must_use]
    pub fn evolved(&self, neighbours: Neighbours, rule: impl Fn(bool, u8) -> bool) -> Self {
        evolve(self.tiling, self.tiles(), neighbours, rule)
    }

    /// Like [`evolved`](Self::evolved), on a torus.
    ///
    /// ```
    /// # use grid_core::{BitBoard, Neighbours};
    /// let board: BitBoard = "#...\n....\n....".parse()?;
    /// let around = board.evolved_wrapping(Neighbours::Eight, |_, count| count > 0);
    /// assert_eq!(around.to_string(), ".#.#\n##.#\n##.#");
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    #[must_use]
    pub fn evolved_wrapping(
        &self,
        neighbours: Neighbours,
        rule: impl Fn(bool, u8) -> bool,
    ) -> Self {
        evolve(self.tiling, &self.with_ghost_cells(), neighbours, rule)
    }

    /// The tiles, with *ghost cells* just outside each edge that copy the opposite edge. They lie in the
    /// padding or in the guards. A guard between two rows has room for both rows' ghosts, one in its first
    /// column and one in its last.
    fn with_ghost_cells(&self) -> Vec<Stored> {
        let mut tiles = self.tiles().to_vec();
        let Some(last) = self.size().last() else { return tiles };
        let (stride, size) = (self.tiling.stride(), self.size());
        let tile_of = |row, col| self.tiling.locate(Pos::new(row, col)).0;
        let mut copy_column = |from: usize, from_col: usize, to: usize, to_col: usize| {
            let column = tile::load(&tiles[from]) >> (from_col % SIDE) & tile::rectangle(SIDE, 1);
            let cells = tile::load(&tiles[to]) | column << (to_col % SIDE);
            tile::store(&mut tiles[to], cells);
        };
        for row in (0..size.rows).step_by(SIDE) {
            copy_column(tile_of(row, last.col), last.col, tile_of(row, 0) - 1, SIDE - 1);
            copy_column(tile_of(row, 0), 0, tile_of(row, size.cols), size.cols);
        }
        // Whole rows from guard to guard, so the corners come too. Of a guard, only one column is ours.
        let [top, bottom, beyond] = [0, last.row, size.rows].map(|row| tile_of(row, 0) - 1);
        for along in 0..=stride {
            let ours = match along {
                0 => 1 << (SIDE - 1),
                _ if along == stride => 1,
                _ => u8::MAX,
            };
            tiles[along][SIDE - 1] |= tiles[bottom + along][last.row % SIDE] & ours;
            tiles[beyond + along][size.rows % SIDE] |= tiles[top + along][0] & ours;
        }
        tiles
    }
}

/// For each cell of a tile, how many are set of it and its neighbours. The lowest bit comes first.
type Totals = [u64; 4];

#[inline]
fn evolve(
    tiling: Tiling,
    tiles: &[Stored],
    neighbours: Neighbours,
    rule: impl Fn(bool, u8) -> bool,
) -> BitBoard {
    // For each total, whether a clear cell and a set one are in the result, as masks. When the rule is
    // known, the compiler drops the totals that it does not use.
    let mut masks = [[0; 2]; 10];
    for count in 0..=neighbours.offsets().len() {
        masks[count][0] = if rule(false, count as u8) { u64::MAX } else { 0 };
        masks[count + 1][1] = if rule(true, count as u8) { u64::MAX } else { 0 };
    }
    let next = map_totals(tiling, tiles, neighbours, |cells, totals| {
        let chosen = masks.iter().enumerate().map(|(total, &[if_clear, if_set])| {
            with_total(totals, total) & (!cells & if_clear | cells & if_set)
        });
        chosen.fold(0, |all, chosen| all | chosen).to_le_bytes()
    });
    let mut board = BitBoard::from_tiles(tiling, next);
    board.clear_padding();
    board
}

/// The cells whose total is `total`.
#[inline(always)]
fn with_total(totals: Totals, total: usize) -> u64 {
    let matching = |bit: usize| if total >> bit & 1 == 1 { totals[bit] } else { !totals[bit] };
    matching(0) & matching(1) & matching(2) & matching(3)
}

fn counts(tiling: Tiling, tiles: &[Stored], neighbours: Neighbours) -> Grid<u8> {
    let totals = map_totals(tiling, tiles, neighbours, |_, totals| totals);
    Grid::from_fn(tiling.size(), |pos| {
        let (tile, bit) = tiling.locate(pos);
        let digit = |word: u64| u8::from(word & bit != 0);
        let total = totals[tile].iter().rfold(0, |higher, &word| 2 * higher + digit(word));
        total - digit(tile::load(&tiles[tile]))
    })
}

/// What `map` makes of each real tile's cells and totals, with the default in place of each guard.
#[inline(always)]
fn map_totals<T: Copy + Default>(
    tiling: Tiling,
    tiles: &[Stored],
    neighbours: Neighbours,
    map: impl Fn(u64, Totals) -> T,
) -> Vec<T> {
    let stride = tiling.stride();
    let mut mapped = vec![T::default(); tiles.len()];
    // A row of tiles with the guard on each side.
    let width = stride + 1;
    let mut sums = vec![0; 2 * width];
    let (lows, highs) = sums.split_at_mut(width);
    let highs = &mut highs[..width];
    for first in (stride..tiles.len() - width).step_by(stride) {
        let [above, row, below] =
            [first - stride, first, first + stride].map(|at| &tiles[at..][..width]);
        let cells = |at: usize| tile::load(&row[at]);
        for at in 0..width {
            let from_above = tile::moved_down(cells(at), tile::load(&above[at]), 1);
            let from_below = tile::moved_up(cells(at), tile::load(&below[at]), 1);
            [lows[at], highs[at]] = full_adder([from_above, cells(at), from_below]);
        }
        let mapped = &mut mapped[first..][..width];
        for at in 1..width - 1 {
            let sideways = |left: u64, middle: u64, right: u64| {
                [tile::moved_right(middle, left, 1), tile::moved_left(middle, right, 1)]
            };
            let (low_sides, high_sides) = match neighbours {
                Neighbours::Four => (sideways(cells(at - 1), cells(at), cells(at + 1)), [0, 0]),
                Neighbours::Eight => (
                    sideways(lows[at - 1], lows[at], lows[at + 1]),
                    sideways(highs[at - 1], highs[at], highs[at + 1]),
                ),
            };
            let [ones, carry] = full_adder([low_sides[0], lows[at], low_sides[1]]);
            let [twos, fours] = full_adder([high_sides[0], highs[at], high_sides[1]]);
            let [twos, carry] = full_adder([twos, carry, 0]);
            let [fours, eights] = full_adder([fours, carry, 0]);
            mapped[at] = map(cells(at), [ones, twos, fours, eights]);
        }
    }
    mapped
}

/// The low and the high bit of the sum of three bits, 64 times over.
#[inline(always)]
fn full_adder([a, b, c]: [u64; 3]) -> [u64; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}
