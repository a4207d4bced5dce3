//! The lists of the radix heap.
//!
//! A crowd of items passes through one list after another. If each list were one `Vec`, each would keep
//! room for the whole crowd. So the lists are made of small chunks, and share those that are spare.

use alloc::vec::Vec;
use core::mem;

const CHUNK_BYTES: usize = 8192;

#[derive(Clone, Copy)]
pub(super) struct Entry<K, T> {
    pub(super) key: K,
    pub(super) item: T,
}

pub(super) type Chunk<K, T> = Vec<Entry<K, T>>;

/// A list of entries for each bit of a key, each in the order in which it was filled.
#[derive(Clone)]
pub(super) struct FarLists<K, T> {
    /// No chunk in these is empty.
    lists: Vec<Vec<Chunk<K, T>>>,
    spare: Vec<Chunk<K, T>>,
}

impl<K, T> FarLists<K, T> {
    const CHUNK_LEN: usize = CHUNK_BYTES.div_ceil(size_of::<Entry<K, T>>());

    pub(super) fn new() -> Self {
        Self { lists: Vec::new(), spare: Vec::new() }
    }

    #[inline(never)]
    pub(super) fn push(&mut self, bit: usize, entry: Entry<K, T>) {
        match self.lists.get_mut(bit).and_then(|list| list.last_mut()) {
            Some(chunk) if chunk.len() < Self::CHUNK_LEN => chunk.push(entry),
            _ => self.push_in_new_chunk(bit, entry),
        }
    }

    #[cold]
    fn push_in_new_chunk(&mut self, bit: usize, entry: Entry<K, T>) {
        if self.lists.len() <= bit {
            self.lists.resize_with(bit + 1, Vec::new);
        }
        let mut chunk = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(Self::CHUNK_LEN));
        chunk.push(entry);
        self.lists[bit].push(chunk);
    }

    /// Takes out the lowest list that has entries, with its bit.
    pub(super) fn take_lowest(&mut self) -> Option<(usize, Vec<Chunk<K, T>>)> {
        let bit = self.lists.iter().position(|list| !list.is_empty())?;
        Some((bit, mem::take(&mut self.lists[bit])))
    }

    /// Keeps the memory of an emptied chunk for any list.
    pub(super) fn recycle_chunk(&mut self, chunk: Chunk<K, T>) {
        debug_assert!(chunk.is_empty());
        self.spare.push(chunk);
    }

    /// Keeps the memory of the emptied list that [`Self::take_lowest`] gave.
    pub(super) fn recycle_list(&mut self, bit: usize, list: Vec<Chunk<K, T>>) {
        debug_assert!(list.is_empty() && self.lists[bit].is_empty());
        self.lists[bit] = list;
    }

    pub(super) fn clear(&mut self) {
        for mut chunk in self.lists.iter_mut().flat_map(|list| list.drain(..)) {
            chunk.clear();
            self.spare.push(chunk);
        }
    }
}
