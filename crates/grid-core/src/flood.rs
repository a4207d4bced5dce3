//! Flood fill, 64 cells at a time.
//!
//! A visit fills one tile to its fixed point in a register, then hands the bits along its edges to
//! the tiles around it, which join the worklist if that gives them something new.
//!
//! Two bits describe a cell:
//!
//! | `dry` | `marked` | |
//! |---|---|---|
//! | 0 | 0 | closed |
//! | 1 | 0 | open |
//! | 1 | 1 | open, and waiting for its tile's visit |
//! | 0 | 1 | reached |
//!
//! A tile is on the worklist exactly while it has a waiting cell.

use core::mem;

use crate::tile::{self, Stored, load, store};
use crate::worklist::Worklist;
use crate::{BitBoard, Neighbours, Pos};

/// The cells of `open` that are connected to one of `sources`.
///
/// Sources that are closed or off the board are ignored. Use [`Flood`] to go on after more cells
/// open.
///
/// # Complexity
///
/// O(cells). An open area is filled 64 cells at a time.
///
/// ```
/// use grid_core::{BitBoard, Neighbours, Pos, flood};
///
/// let open: BitBoard = "##.#\n.#.#".parse()?;
/// let reached = flood(&open, Neighbours::Four, [Pos::new(0, 0)]);
/// assert_eq!(reached.to_string(), "##..\n.#..");
/// # Ok::<(), grid_core::GridError>(())
/// ```
pub fn flood(
    open: &BitBoard,
    neighbours: Neighbours,
    sources: impl IntoIterator<Item = Pos>,
) -> BitBoard {
    let mut flood = Flood::new(open.clone(), neighbours);
    flood.pour(sources);
    flood.into_reached()
}

/// A flood fill that can go on when it gets new sources or closed cells open.
///
/// # Complexity
///
/// No cell is filled twice: all calls together take O(cells), plus O(1) for each position given.
///
/// ```
/// use grid_core::{BitBoard, Flood, Neighbours, Pos};
///
/// let rooms = BitBoard::from_text("..|..|.", |c| c == '.')?;
/// let mut flood = Flood::new(rooms, Neighbours::Four);
/// flood.pour([Pos::new(0, 0)]);
/// assert_eq!(flood.reached().to_string(), "##.....");
/// flood.open([Pos::new(0, 2)]);
/// assert_eq!(flood.reached().to_string(), "#####..");
/// # Ok::<(), grid_core::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Flood {
    neighbours: Neighbours,
    dry: BitBoard,
    marked: BitBoard,
    waiting: Worklist,
    /// The tiles of the round under way.
    visiting: Worklist,
}

impl Flood {
    /// A flood over the set cells of `open` that has reached nothing yet.
    pub fn new(open: BitBoard, neighbours: Neighbours) -> Self {
        let marked = BitBoard::new(open.size());
        Self {
            neighbours,
            dry: open,
            marked,
            waiting: Worklist::default(),
            visiting: Worklist::default(),
        }
    }

    /// Floods from each of `sources`.
    ///
    /// Sources that are closed or off the board are ignored, and not remembered for when they open.
    pub fn pour(&mut self, sources: impl IntoIterator<Item = Pos>) {
        let tiling = self.dry.tiling();
        for source in sources.into_iter().filter(|&pos| tiling.size().contains(pos)) {
            let (tile, bit) = tiling.locate(source);
            self.offer(tile, bit);
        }
        self.run(&mut |_, _| {});
    }

    /// Opens `cells`, and floods on through those that touch what is reached.
    ///
    /// Cells that are open already or off the board are ignored.
    pub fn open(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let tiling = self.dry.tiling();
        for pos in cells {
            if self.marked.get(pos) == Some(false) {
                self.dry.set(pos, true);
                let (tile, bit) = tiling.locate(pos);
                self.offer(tile, bit & self.beside_reached(tile));
            }
        }
        self.run(&mut |_, _| {});
    }

    /// Forgets what was reached. Cells that were opened stay open.
    pub fn reset(&mut self) {
        self.dry |= &self.marked;
        self.marked.clear();
    }

    /// The cells reached so far. Takes O(1).
    pub fn reached(&self) -> &BitBoard {
        &self.marked
    }

    /// The cells reached so far, without a copy.
    pub fn into_reached(self) -> BitBoard {
        self.marked
    }
}

/// Watches a flood tile by tile, and may hold it back from open cells.
pub trait Gate {
    /// The cells of `tile` that the flood may not enter for now.
    #[inline]
    fn barred(&mut self, _tile: usize) -> u64 {
        0
    }

    /// The flood has `filled` these cells of the tile that it last asked about, and was turned away
    /// from the `refused` ones. It forgets those until they are offered again.
    fn visited(&mut self, tile: usize, filled: u64, refused: u64);
}

/// A function is a gate that bars nothing, and hears what is filled.
impl<F: FnMut(usize, u64)> Gate for F {
    #[inline]
    fn visited(&mut self, tile: usize, filled: u64, _refused: u64) {
        self(tile, filled);
    }
}

/// The same flood, driven tile by tile.
#[doc(hidden)]
impl Flood {
    /// Makes the open ones among `cells` sources of the next [`run`](Self::run).
    #[inline]
    pub fn offer(&mut self, tile: usize, cells: u64) {
        offer(self.dry.tiles(), self.marked.tiles_mut(), &mut self.waiting, tile, cells);
    }

    /// The cells of `tile` that are next to one that is reached or offered.
    #[inline]
    pub fn beside_reached(&self, tile: usize) -> u64 {
        self.marked.grown_tile(tile, self.neighbours)
    }

    /// Floods from what was offered until nothing more can be reached.
    pub fn run(&mut self, gate: &mut impl Gate) {
        match self.neighbours {
            Neighbours::Four => self.run_with::<false>(gate),
            Neighbours::Eight => self.run_with::<true>(gate),
        }
    }

    fn run_with<const DIAGONAL: bool>(&mut self, gate: &mut impl Gate) {
        let stride = self.dry.tiling().stride();
        let dry = self.dry.tiles_mut();
        let marked = &mut self.marked.tiles_mut()[..dry.len()];
        while !self.waiting.is_empty() {
            mem::swap(&mut self.waiting, &mut self.visiting);
            self.waiting.clear();
            for &tile in self.visiting.as_slice() {
                let (open, marks) = (load(&dry[tile]), load(&marked[tile]));
                let (offered, barred) = (open & marks, open & gate.barred(tile));
                let (filled, touched) = tile::fill::<DIAGONAL>(offered & !barred, open & !barred);
                store(&mut dry[tile], open & !filled);
                store(&mut marked[tile], marks & !offered | filled);
                tile::spill::<DIAGONAL>(tile, stride, filled, |next, cells| {
                    offer(dry, marked, &mut self.waiting, next, cells);
                });
                gate.visited(tile, filled, barred & (offered | touched));
            }
        }
    }
}

#[inline(always)]
fn offer(dry: &[Stored], marked: &mut [Stored], waiting: &mut Worklist, tile: usize, cells: u64) {
    let open = load(&dry[tile]);
    // Along a corridor three neighbours in four get nothing, and predictably so.
    if cells & open != 0 {
        let marks = load(&marked[tile]);
        store(&mut marked[tile], marks | cells & open);
        waiting.push_if(marks & open == 0, tile);
    }
}
