//! The flood over cells with labels.
//!
//! It is one flood that continues, and never starts again. A locked cell blocks it, and that cell's
//! tile then *waits*. Keys are picked up as the flood runs, so later tiles already find their doors
//! unlocked. When the flood stops, the tiles that wait for a newly unlocked label are offered again.

use core::fmt;

use super::Flood;
use super::locks::Locks;
use super::waiting::Buckets;
use crate::simd::{Backend, ByteSet};
use crate::tile::load;
use crate::{BitBoard, LabelBoard, Neighbours, Pos};

/// A flood fill over cells that carry labels, such as doors, keys and switches.
///
/// The flood does not enter a cell while its label is locked. When the label is unlocked, by a call or
/// because the flood reached a key, it continues from where it stopped. At first nothing is locked.
///
/// # Complexity
///
/// No cell is filled twice: all calls together take O(cells), plus O(1) for each source. Unlocking a
/// label also scans one bit for every 64 cells, and looks again near the cells with that label where
/// the flood was stopped. Memory is about a third of a byte a cell, plus 2 KiB. The first locked
/// source of [`pour`](Self::pour) adds one bit a cell.
///
/// # Panics
///
/// A method that takes a label panics if it is above [`LabelBoard::MAX_LABEL`].
///
/// # Examples
///
/// The key `k` opens the door `K`. Only the game can open the gate `G`.
///
/// ```
/// use grid_core::{BitBoard, Grid, LabelBoard, LabelFlood, Neighbours, Pos};
///
/// let map = Grid::from_text("k..K.G.\n##.###x", |c| u8::try_from(c).ok())?;
/// let open = BitBoard::from_fn(map.size(), |pos| map[pos] != b'#');
/// let labels = LabelBoard::from_fn(map.size(), |pos| Some(map[pos]).filter(u8::is_ascii_alphabetic));
///
/// let mut flood = LabelFlood::new(open, &labels, Neighbours::Four);
/// flood.lock([b'K', b'G']);
/// flood.unlock_on_reach(b'k', [b'K']);
/// flood.pour([Pos::new(1, 2)]);
/// assert_eq!(flood.reached().to_string(), "#####..\n..#....");
/// assert!(flood.reached_labels().eq([b'K', b'k']));
///
/// flood.unlock([b'G']);
/// assert!(flood.reached_labels().any(|label| label == b'x'));
/// # Ok::<(), grid_core::GridError>(())
/// ```
#[derive(Clone)]
pub struct LabelFlood<'a> {
    flood: Flood,
    locks: Locks<'a>,
    /// Whether every cell of the border is a source.
    from_border: bool,
    /// The other sources that were locked when they were given.
    locked_sources: Option<BitBoard>,
}

impl<'a> LabelFlood<'a> {
    /// A flood over the set cells of `open` that has reached nothing yet.
    ///
    /// A door must be set in `open`. The label of a closed cell has no effect.
    ///
    /// # Panics
    ///
    /// If the two boards differ in size.
    #[inline]
    #[track_caller]
    pub fn new(open: BitBoard, labels: &'a LabelBoard, neighbours: Neighbours) -> Self {
        let (ours, theirs) = (open.size(), labels.size());
        assert!(ours == theirs, "cannot combine boards of sizes {ours} and {theirs}");
        Self {
            flood: Flood::new(open, neighbours),
            locks: Locks::new(labels),
            from_border: false,
            locked_sources: None,
        }
    }

    /// Keeps the flood out of cells with one of `labels`. Cells that it has reached stay reached.
    #[inline]
    #[track_caller]
    pub fn lock(&mut self, labels: impl IntoIterator<Item = u8>) {
        for label in labels {
            self.locks.lock(LabelBoard::checked(label));
        }
    }

    /// Lets the flood into cells with one of `labels`, and continues it.
    #[track_caller]
    pub fn unlock(&mut self, labels: impl IntoIterator<Item = u8>) {
        let mut set = ByteSet::EMPTY;
        for label in labels {
            set.insert(LabelBoard::checked(label));
        }
        self.locks.unlock(set);
        self.run();
    }

    /// Unlocks `labels` the next time that the flood enters a cell with the label `key`.
    ///
    /// Call this before pouring: cells that are reached already do not count. One key may unlock many
    /// labels. If a label has several keys, any one of them unlocks it.
    #[inline]
    #[track_caller]
    pub fn unlock_on_reach(&mut self, key: u8, labels: impl IntoIterator<Item = u8>) {
        let key = LabelBoard::checked(key);
        for label in labels {
            self.locks.add_key(key, LabelBoard::checked(label));
        }
    }

    /// Floods from each of `sources`, which may be a `&BitBoard`.
    ///
    /// A source that is locked starts to flood when it is unlocked. Sources that are closed or off the
    /// board are ignored.
    pub fn pour(&mut self, sources: impl IntoIterator<Item = Pos>) {
        let tiling = self.reached().tiling();
        for source in sources.into_iter().filter(|&pos| tiling.size().contains(pos)) {
            if self.locks.is_locked(source) {
                let new_board = || BitBoard::new(tiling.size());
                self.locked_sources.get_or_insert_with(new_board).insert(source);
            }
            let (tile, bit) = tiling.locate(source);
            self.flood.offer(tile, bit);
        }
        self.run();
    }

    /// Floods from outside the board. It is the same as pouring [`BitBoard::border`], but faster.
    ///
    /// ```
    /// use grid_core::{BitBoard, LabelBoard, LabelFlood, Neighbours, Pos};
    ///
    /// let open: BitBoard = ".#.\n.#.\n...".parse()?;
    /// let door = LabelBoard::from_fn(open.size(), |pos| (pos == Pos::new(0, 1)).then_some(7));
    /// let mut flood = LabelFlood::new(open, &door, Neighbours::Eight);
    /// flood.lock([7]);
    /// flood.pour_border();
    /// assert_eq!(flood.reached().count(), 0);
    /// flood.unlock([7]);
    /// assert_eq!(flood.reached().count(), 2);
    /// # Ok::<(), grid_core::GridError>(())
    /// ```
    pub fn pour_border(&mut self) {
        self.from_border = true;
        self.flood.offer_border();
        self.run();
    }

    /// The cells reached so far. Takes O(1).
    pub fn reached(&self) -> &BitBoard {
        self.flood.reached()
    }

    /// The cells reached so far, without a copy.
    #[inline]
    pub fn into_reached(self) -> BitBoard {
        self.flood.into_reached()
    }

    /// The labels of the cells reached so far, each once, from the smallest. Takes O(cells).
    pub fn reached_labels(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        let mut found = ByteSet::EMPTY;
        for (tile, reached) in self.reached().tiles().iter().enumerate() {
            self.locks.labels.labels_at(tile, load(reached)).for_each(|label| found.insert(label));
        }
        (0..=LabelBoard::MAX_LABEL).filter(move |&label| found.contains(label))
    }

    /// Floods until there is nothing more to reach or to unlock.
    fn run(&mut self) {
        self.flood.run(&mut self.locks);
        while let Some(unlocked) = self.locks.take_unlocked() {
            Backend::best().run(
                #[inline(always)]
                |backend| self.offer_waiting_tiles(unlocked, backend),
            );
            self.flood.run(&mut self.locks);
        }
    }

    #[inline(always)]
    fn offer_waiting_tiles(&mut self, unlocked: Buckets, backend: Backend) {
        let tiling = self.reached().tiling();
        for tile in self.locks.tiles_waiting_for(unlocked) {
            let mut touched = self.flood.beside_reached(tile);
            if self.from_border {
                touched |= tiling.on_border(tiling.origin(tile));
            }
            if let Some(sources) = &self.locked_sources {
                touched |= load(&sources.tiles()[tile]);
            }
            // An offered cell counts as reached for the next tile, so it must not be locked.
            self.flood.offer(tile, touched & !self.locks.look_at(tile, backend).locked);
        }
    }
}

impl fmt::Debug for LabelFlood<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelFlood").field("reached", self.reached()).finish_non_exhaustive()
    }
}
