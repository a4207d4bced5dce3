//! The nodes that a search is done with, one bit each.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::Node;
use crate::Size;

/// A sorted list keeps its memory from search to search, but is slow to insert into when it is long.
const LISTED_STATES: usize = 1024;

/// A layer of bits, one for each cell, for every state that the search has met.
#[derive(Clone, Debug)]
pub(super) struct Closed<S> {
    size: Size,
    words: Vec<u64>,
    /// The words that are not zero, so that clearing costs no more than the search did.
    used: Vec<usize>,
    /// The first states met, in order, each with the first bit of its layer.
    layers: Vec<(S, usize)>,
    more_layers: BTreeMap<S, usize>,
}

impl<S: Copy + Ord> Closed<S> {
    pub(super) fn new() -> Self {
        Self {
            size: Size::default(),
            words: Vec::new(),
            used: Vec::new(),
            layers: Vec::new(),
            more_layers: BTreeMap::new(),
        }
    }

    /// Empties the set, for a search on a board of `size`.
    pub(super) fn reset(&mut self, size: Size) {
        self.used.drain(..).for_each(|word| self.words[word] = 0);
        self.layers.clear();
        self.more_layers.clear();
        self.size = size;
        let words = size.area().div_ceil(64);
        if self.words.len() < words {
            self.words = vec![0; words];
        }
    }

    /// The number of `node`'s bit, or `None` if it is off the board.
    #[inline(always)]
    pub(super) fn bit_of(&mut self, node: &impl Node<State = S>) -> Option<usize> {
        let cell = self.size.index_of(node.pos())?;
        Some(if size_of::<S>() == 0 { cell } else { self.layer_of(node.state()) + cell })
    }

    #[inline(always)]
    pub(super) fn contains(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }

    /// Sets `bit`, and tells whether it was clear.
    #[inline(always)]
    pub(super) fn insert(&mut self, bit: usize) -> bool {
        let word = &mut self.words[bit / 64];
        let before = *word;
        *word |= 1 << (bit % 64);
        if before == 0 {
            self.used.push(bit / 64);
        }
        *word != before
    }

    #[inline]
    fn layer_of(&mut self, state: S) -> usize {
        match self.layers.binary_search_by_key(&state, |&(state, _)| state) {
            Ok(found) => self.layers[found].1,
            Err(place) => self
                .more_layers
                .get(&state)
                .copied()
                .unwrap_or_else(|| self.add_layer(place, state)),
        }
    }

    #[cold]
    fn add_layer(&mut self, place: usize, state: S) -> usize {
        let end =
            Size::new(self.layers.len() + self.more_layers.len() + 1, self.size.area()).area();
        if self.words.len() < end.div_ceil(64) {
            self.words.resize(end.div_ceil(64), 0);
        }
        let first = end - self.size.area();
        if self.layers.len() < LISTED_STATES {
            self.layers.insert(place, (state, first));
        } else {
            self.more_layers.insert(state, first);
        }
        first
    }
}
