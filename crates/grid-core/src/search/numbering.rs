//! Numbers for nodes, so that facts about them fit in plain vectors.

use alloc::vec::Vec;

use super::Node;
use super::words::WordTable;
use crate::Size;

/// The numbers in a page, which fill one cache line.
const PAGE: usize = 16;

const NO_NUMBER: u32 = u32::MAX;

/// Numbers nodes from 0, in the order in which they are added. It is a *page table*: only groups of
/// cells that have been met take a page.
#[derive(Clone)]
pub(super) struct Numbering<S> {
    /// For each group, the index of its page plus one.
    directory: WordTable<S, PAGE>,
    pages: Vec<[u32; PAGE]>,
    len: u32,
}

impl<S: Copy + Ord> Numbering<S> {
    pub(super) fn new() -> Self {
        Self { directory: WordTable::new(), pages: Vec::new(), len: 0 }
    }

    /// Forgets all nodes, for a search on a board of `size`.
    pub(super) fn reset(&mut self, size: Size) {
        self.directory.reset(size);
        self.pages.clear();
        self.len = 0;
    }

    pub(super) fn size(&self) -> Size {
        self.directory.size()
    }

    /// The number of `node`, which gets the next one if it is new. `None` if it is off the board.
    #[inline(always)]
    pub(super) fn add(&mut self, node: &impl Node<State = S>) -> Option<usize> {
        let place = self.directory.place_of(node)?;
        if self.directory.word(place) == 0 {
            self.pages.push([NO_NUMBER; PAGE]);
            self.directory.set_bits(place, self.pages.len() as u64);
        }
        let number = &mut self.pages[self.directory.word(place) as usize - 1][place % PAGE];
        if *number == NO_NUMBER {
            *number = self.len;
            self.len = self.len.checked_add(1).expect("too many nodes to number");
        }
        Some(*number as usize)
    }

    /// The number of `node`, if it was added.
    #[inline]
    pub(super) fn get(&self, node: &impl Node<State = S>) -> Option<usize> {
        let place = self.directory.known_place_of(node)?;
        let page = (self.directory.word(place) as usize).checked_sub(1)?;
        let number = self.pages[page][place % PAGE];
        (number != NO_NUMBER).then_some(number as usize)
    }
}
