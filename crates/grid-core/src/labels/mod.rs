//! A board on which some cells carry a small label.

pub(crate) mod builder;

use alloc::vec::Vec;
use core::fmt;

use crate::labels::builder::{BoardBuilder, Legend, NO_CELL};
use crate::simd::{Backend, ByteClass, ByteFlags, ByteSet};
use crate::tile::{self, Stored, TILE_CELLS, Tiling, load};
use crate::{Pos, Size};

/// A board on which each cell has a label or none, for a [`LabelFlood`](crate::LabelFlood).
///
/// A label is a number up to [`MAX_LABEL`](Self::MAX_LABEL), so an ASCII character can be its own
/// label. Many cells may have the same one. The board takes a fifth of a byte a cell, and one more
/// byte for each cell with a label.
///
/// ```
/// use grid_core::{Grid, LabelBoard, Pos};
///
/// let map = Grid::from_text("a.\n.A", Some)?;
/// let labels = LabelBoard::from_fn(map.size(), |pos| (map[pos] != '.').then_some(map[pos] as u8));
/// assert_eq!(labels.get(Pos::new(1, 1)), Some(b'A'));
/// assert_eq!(labels.get(Pos::new(0, 1)), None);
/// # Ok::<(), grid_core::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LabelBoard {
    tiling: Tiling,
    tiles: Vec<LabelTile>,
    /// The labels in the order of tiles and bits. Padding follows, so that a vector can be loaded
    /// from the first label of any tile.
    labels: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LabelTile {
    /// The cells that have a label.
    pub(crate) cells: Stored,
    /// Where their labels start in the board's list.
    pub(crate) first: u32,
}

struct OnlyLabels;

impl Legend for OnlyLabels {
    const BOARDS: [ByteClass; 2] = [ByteClass::new(ByteSet::EMPTY); 2];
    const LABELS: ByteClass = ByteClass::new(ByteSet::ASCII);
}

impl LabelBoard {
    /// The largest label.
    pub const MAX_LABEL: u8 = 127;

    /// A board whose labels come from `label`, called in reading order. Takes O(cells).
    ///
    /// # Panics
    ///
    /// If a label is above [`MAX_LABEL`](Self::MAX_LABEL), the board is too large to address, or
    /// the labels take more than 4 GiB.
    #[track_caller]
    pub fn from_fn(size: Size, mut label: impl FnMut(Pos) -> Option<u8>) -> Self {
        let mut builder = BoardBuilder::<OnlyLabels>::new(size, Backend::best());
        let mut row = Vec::new();
        for pos in size.positions() {
            row.push(match label(pos) {
                Some(label) => Self::checked(label),
                None => NO_CELL,
            });
            if row.len() == size.cols {
                builder.push(&row);
                row.clear();
            }
        }
        builder.finish().1
    }

    /// The number of rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.tiling.size()
    }

    /// The label of the cell at `pos`, or `None` if it has none or is off the board. Takes O(1).
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u8> {
        let (tile, bit) = self.size().contains(pos).then(|| self.tiling.locate(pos))?;
        self.labels_at(tile, bit).next()
    }

    pub(crate) fn from_tiles(tiling: Tiling, tiles: Vec<LabelTile>, mut labels: Vec<u8>) -> Self {
        labels.reserve_exact(TILE_CELLS);
        labels.extend([0; TILE_CELLS]);
        Self { tiling, tiles, labels }
    }

    /// Returns `label`, or panics if it is too large.
    #[inline]
    #[track_caller]
    pub(crate) fn checked(label: u8) -> u8 {
        assert!(label <= Self::MAX_LABEL, "a label must be at most {}", Self::MAX_LABEL);
        label
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    #[inline]
    pub(crate) fn has_labels(&self, tile: usize) -> bool {
        load(&self.tiles[tile].cells) != 0
    }

    /// All labels in `tile`, in the order of its bits.
    #[inline]
    pub(crate) fn labels_in(&self, tile: usize) -> &[u8] {
        let LabelTile { cells, first } = self.tiles[tile];
        &self.labels[first as usize..][..load(&cells).count_ones() as usize]
    }

    /// The labels of the `wanted` cells of `tile`.
    #[inline]
    pub(crate) fn labels_at(&self, tile: usize, wanted: u64) -> impl Iterator<Item = u8> {
        let LabelTile { cells, first } = self.tiles[tile];
        let cells = load(&cells);
        tile::ones(cells & wanted).map(move |bit| {
            let earlier = cells & !(u64::MAX << bit);
            self.labels[first as usize + earlier.count_ones() as usize]
        })
    }

    /// For each of `sets`, the cells of `tile` whose label is in it.
    #[inline(always)]
    pub(crate) fn select(&self, backend: Backend, tile: usize, sets: [&ByteFlags; 2]) -> [u64; 2] {
        let LabelTile { cells, first } = &self.tiles[tile];
        let labels = self.labels[*first as usize..].first_chunk().expect("the labels are padded");
        backend.select(load(cells), labels, sets)
    }
}

impl fmt::Debug for LabelBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LabelBoard {} ", self.size())?;
        let labels = self.size().positions().filter_map(|pos| Some((pos, self.get(pos)?)));
        f.debug_map().entries(labels).finish()
    }
}
