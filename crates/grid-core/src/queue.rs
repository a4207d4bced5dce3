//! The monotone priority queue.
//!
//! Keys near the last one popped go into a ring of buckets, one for each key. The buckets are linked
//! lists in one shared arena, whose freed slots are used again while they are still in the cache.
//! Keys beyond the ring wait in a binary heap, so large keys cost no memory.

use alloc::{boxed::Box, collections::BinaryHeap, vec::Vec};
use core::cmp::Ordering;
use core::fmt;
use core::hint::select_unpredictable;

use crate::Cost;

const BUCKETS: usize = 4096;
const WORDS: usize = BUCKETS / 64;

/// The end of a list of slots.
const END: u32 = u32::MAX;

/// A priority queue that gives out the smallest key first, for uses in which no key is smaller than
/// the last one popped, such as Dijkstra's search and event simulation.
///
/// Items of equal key come out in an order that is unspecified, but the same on every run.
///
/// # Complexity
///
/// A key that is less than 4,096 above the last one popped is pushed and popped in O(1), and any
/// other in O(log n). Memory is O(n) plus 17 KiB, however large the keys.
///
/// ```
/// use grid_core::MonotoneQueue;
///
/// let mut queue = MonotoneQueue::new();
/// queue.push(7_u64, "later");
/// queue.push(1 << 60, "much later");
/// queue.push(3, "soon");
/// assert_eq!(queue.pop(), Some((3, "soon")));
/// queue.push(3, "now");
/// assert_eq!(queue.pop(), Some((3, "now")));
/// assert_eq!(queue.len(), 2);
/// ```
#[derive(Clone)]
pub struct MonotoneQueue<K, T> {
    /// The last key popped. The ring holds every key less than `BUCKETS` above it.
    floor: K,
    ring: Box<Ring>,
    in_ring: usize,
    slots: Vec<Slot<T>>,
    /// The first free slot. The list of free slots ends at `slots.len()`.
    free: u32,
    far: BinaryHeap<Far<K, T>>,
}

#[derive(Clone)]
struct Ring {
    heads: [u32; BUCKETS],
    /// A bit for each bucket that is not empty. That of the floor's bucket may be out of date.
    occupied: [u64; WORDS],
}

#[derive(Clone, Copy)]
struct Slot<T> {
    item: T,
    next: u32,
}

impl<K: Cost, T: Copy> MonotoneQueue<K, T> {
    /// An empty queue.
    pub fn new() -> Self {
        Self {
            floor: K::default(),
            ring: Box::new(Ring { heads: [END; BUCKETS], occupied: [0; WORDS] }),
            in_ring: 0,
            slots: Vec::new(),
            free: 0,
            far: BinaryHeap::new(),
        }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.in_ring + self.far.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds `item` under `key`.
    ///
    /// # Panics
    ///
    /// If `key` is smaller than the last key popped, or the queue holds 2³² − 1 items.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, key: K, item: T) {
        assert!(key >= self.floor, "key {key:?} is below {:?}, the last one popped", self.floor);
        self.push_if(true, key, item);
    }

    /// Removes an item with the smallest key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(K, T)> {
        if self.ring.heads[bucket(self.floor)] == END {
            self.raise_floor()?;
        }
        let head = &mut self.ring.heads[bucket(self.floor)];
        let slot = &mut self.slots[*head as usize];
        (*head, slot.next, self.free) = (slot.next, self.free, *head);
        self.in_ring -= 1;
        Some((self.floor, slot.item))
    }

    /// Removes every item, keeps the memory, and allows any key again. Takes O(n).
    pub fn clear(&mut self) {
        for (word, occupied) in self.ring.occupied.iter_mut().enumerate() {
            for bit in crate::tile::ones(core::mem::take(occupied)) {
                self.ring.heads[64 * word + bit] = END;
            }
        }
        self.slots.clear();
        self.far.clear();
        (self.floor, self.in_ring, self.free) = (K::default(), 0, 0);
    }

    /// Adds `item` if it is `wanted`, without a branch on that: in a search it is close to a coin
    /// toss. `key` must not be below the floor.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, key: K, item: T) {
        if !key.minus(self.floor).less_than(BUCKETS) {
            if wanted {
                push_far(&mut self.far, Far { key, item });
            }
            return;
        }
        if self.free as usize >= self.slots.len() {
            add_slot(
                &mut self.slots,
                Slot { item, next: self.free.checked_add(1).expect("the queue is full") },
            );
        }
        let (bucket, free) = (bucket(key), self.free);
        let (head, slot) = (&mut self.ring.heads[bucket], &mut self.slots[free as usize]);
        let (after_free, old_head) = (slot.next, *head);
        self.free = select_unpredictable(wanted, after_free, free);
        *slot = Slot { item, next: select_unpredictable(wanted, old_head, after_free) };
        *head = select_unpredictable(wanted, free, old_head);
        self.ring.occupied[bucket / 64] |= u64::from(wanted) << (bucket % 64);
        self.in_ring += usize::from(wanted);
    }

    /// Moves the floor, whose bucket is empty, up to the smallest key, if there is one.
    #[inline]
    fn raise_floor(&mut self) -> Option<()> {
        let emptied = bucket(self.floor);
        self.ring.occupied[emptied / 64] &= !(1 << (emptied % 64));
        self.floor = match self.in_ring {
            0 => self.far.peek()?.key,
            _ => self.floor.advanced_by(self.ring.gap_to_occupied(emptied)),
        };
        if !self.far.is_empty() {
            self.bring_near();
        }
        Some(())
    }

    /// Moves into the ring the far items that it now covers.
    #[inline(never)]
    fn bring_near(&mut self) {
        while let Some(&Far { key, item }) = self.far.peek()
            && key.minus(self.floor).less_than(BUCKETS)
        {
            self.far.pop();
            self.push_if(true, key, item);
        }
    }
}

// These two are given copies of the item. A call that saw the item itself would force it into memory
// on the common path too.
#[inline(never)]
fn push_far<K: Ord, T>(far: &mut BinaryHeap<Far<K, T>>, entry: Far<K, T>) {
    far.push(entry);
}

#[cold]
fn add_slot<T>(slots: &mut Vec<Slot<T>>, slot: Slot<T>) {
    slots.push(slot);
}

#[inline]
fn bucket(key: impl Cost) -> usize {
    key.low_bits() % BUCKETS
}

impl Ring {
    /// How far round the ring from `bucket` the first occupied one is. There must be one.
    #[inline]
    fn gap_to_occupied(&self, bucket: usize) -> usize {
        let mut gap = 0;
        loop {
            let at = (bucket + gap) % BUCKETS;
            match self.occupied[at / 64] >> (at % 64) {
                0 => gap += 64 - at % 64,
                ahead => return gap + ahead.trailing_zeros() as usize,
            }
        }
    }
}

impl<K: Cost, T: Copy> Default for MonotoneQueue<K, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Cost, T: Copy> Extend<(K, T)> for MonotoneQueue<K, T> {
    /// Pushes each item, and panics as [`push`](Self::push) does.
    fn extend<I: IntoIterator<Item = (K, T)>>(&mut self, items: I) {
        items.into_iter().for_each(|(key, item)| self.push(key, item));
    }
}

impl<K: Cost, T: Copy> FromIterator<(K, T)> for MonotoneQueue<K, T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(items: I) -> Self {
        let mut queue = Self::new();
        queue.extend(items);
        queue
    }
}

impl<K: fmt::Debug, T> fmt::Debug for MonotoneQueue<K, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let len = self.in_ring + self.far.len();
        f.debug_struct("MonotoneQueue")
            .field("len", &len)
            .field("floor", &self.floor)
            .finish_non_exhaustive()
    }
}

/// An item beyond the ring, ordered so that the smallest key is on top of a max-heap.
#[derive(Clone, Copy)]
struct Far<K, T> {
    key: K,
    item: T,
}

impl<K: Ord, T> Ord for Far<K, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl<K: Ord, T> PartialOrd for Far<K, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Ord, T> PartialEq for Far<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<K: Ord, T> Eq for Far<K, T> {}
