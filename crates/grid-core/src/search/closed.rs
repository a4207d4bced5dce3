//! The nodes that a search is done with, one bit each.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::Node;
use crate::Size;

/// The most states that get a layer of their own, and the most words that those layers take up.
const MOST_LAYERS: usize = 1024;
const MOST_LAYER_WORDS: usize = 1 << 23;

/// The first states that a search meets get a layer of bits, one for each cell. Later ones get a word
/// at a time, which is slower, but takes memory only for the cells that are met.
#[derive(Clone, Debug)]
pub(super) struct Closed<S> {
    size: Size,
    words: Vec<u64>,
    /// How many of them have been given out.
    taken: usize,
    /// The words that are not zero, so that clearing costs no more than the search did.
    used: Vec<usize>,
    /// The states that have a layer, in order, each with its first word.
    layers: Vec<(S, usize)>,
    /// The word for each other state and run of 64 cells.
    scattered: BTreeMap<(S, usize), usize>,
}

impl<S: Copy + Ord> Closed<S> {
    pub(super) fn new() -> Self {
        let (words, used, layers, scattered) = Default::default();
        Self { size: Size::default(), words, taken: 0, used, layers, scattered }
    }

    /// Empties the set, for a search on a board of `size`.
    pub(super) fn reset(&mut self, size: Size) {
        self.used.drain(..).for_each(|word| self.words[word] = 0);
        self.layers.clear();
        self.scattered.clear();
        (self.size, self.taken) = (size, 0);
        let words = size.area().div_ceil(64);
        if self.words.len() < words {
            self.words = vec![0; words];
        }
    }

    /// The number of `node`'s bit, or `None` if it is off the board.
    #[inline(always)]
    pub(super) fn bit_of(&mut self, node: &impl Node<State = S>) -> Option<usize> {
        let cell = self.size.index_of(node.pos())?;
        Some(if size_of::<S>() == 0 {
            cell
        } else {
            64 * self.word_of(node.state(), cell / 64) + cell % 64
        })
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
    fn word_of(&mut self, state: S, run: usize) -> usize {
        match self.layers.binary_search_by_key(&state, |&(state, _)| state) {
            Ok(found) => self.layers[found].1 + run,
            Err(place) => self.word_without_layer(place, state, run),
        }
    }

    fn word_without_layer(&mut self, place: usize, state: S, run: usize) -> usize {
        if self.layers.len() < MOST_LAYERS && self.taken < MOST_LAYER_WORDS {
            let first = self.take(self.size.area().div_ceil(64));
            self.layers.insert(place, (state, first));
            return first + run;
        }
        self.scattered.get(&(state, run)).copied().unwrap_or_else(|| {
            let word = self.take(1);
            self.scattered.insert((state, run), word);
            word
        })
    }

    /// Gives out `count` empty words, and returns the first.
    fn take(&mut self, count: usize) -> usize {
        self.taken += count;
        self.words.resize(self.words.len().max(self.taken), 0);
        self.taken - count
    }
}
