//! The closed set: the nodes that a search has finished with, one bit each.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::Node;
use crate::Size;

/// The bits in a word.
const WORD: usize = 64;

/// How many states may get a layer of their own.
const MAX_LAYERS: usize = 1024;

/// No new layer is made once this many words (64 MiB) are in use.
const MAX_LAYER_WORDS: usize = (64 << 20) / size_of::<u64>();

/// The first states that a search meets get a *layer*: a bit for each cell. Later states get one word
/// at a time. That is slower, but takes memory only near the cells that are met.
#[derive(Clone, Debug)]
pub(super) struct Closed<S> {
    size: Size,
    /// Plain words: a `BitVec` here cost the ice maze up to 11% more instructions.
    words: Vec<u64>,
    /// How many words have been given to a state.
    allocated: usize,
    /// The words that are not zero, so that clearing costs no more than the search did.
    used: Vec<usize>,
    /// Sorted by state.
    layers: Vec<Layer<S>>,
    /// The words of the states that have no layer.
    single_words: BTreeMap<WordKey<S>, usize>,
}

#[derive(Clone, Debug)]
struct Layer<S> {
    state: S,
    first_word: usize,
}

/// A state, and which word of its layer is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct WordKey<S> {
    state: S,
    word: usize,
}

impl<S: Copy + Ord> Closed<S> {
    pub(super) fn new() -> Self {
        let (words, used, layers, single_words) = Default::default();
        Self { size: Size::default(), words, allocated: 0, used, layers, single_words }
    }

    /// Empties the set, for a search on a board of `size`.
    pub(super) fn reset(&mut self, size: Size) {
        self.used.drain(..).for_each(|word| self.words[word] = 0);
        self.layers.clear();
        self.single_words.clear();
        (self.size, self.allocated) = (size, 0);
        let words = size.area().div_ceil(WORD);
        if self.words.len() < words {
            self.words = vec![0; words];
        }
    }

    /// The index of `node`'s bit, or `None` if it is off the board.
    #[inline(always)]
    pub(super) fn bit_of(&mut self, node: &impl Node<State = S>) -> Option<usize> {
        let cell = self.size.index_of(node.pos())?;
        Some(if size_of::<S>() == 0 {
            cell
        } else {
            WORD * self.word_of(WordKey { state: node.state(), word: cell / WORD }) + cell % WORD
        })
    }

    #[inline(always)]
    pub(super) fn contains(&self, bit: usize) -> bool {
        self.words[bit / WORD] >> (bit % WORD) & 1 != 0
    }

    /// Sets `bit`, and tells whether it was clear.
    #[inline(always)]
    pub(super) fn insert(&mut self, bit: usize) -> bool {
        let word = &mut self.words[bit / WORD];
        let before = *word;
        *word |= 1 << (bit % WORD);
        if before == 0 {
            self.used.push(bit / WORD);
        }
        *word != before
    }

    #[inline]
    fn word_of(&mut self, key: WordKey<S>) -> usize {
        match self.layers.binary_search_by_key(&key.state, |layer| layer.state) {
            Ok(found) => self.layers[found].first_word + key.word,
            Err(place) => self.word_without_layer(place, key),
        }
    }

    fn word_without_layer(&mut self, place: usize, key: WordKey<S>) -> usize {
        if self.layers.len() < MAX_LAYERS && self.allocated < MAX_LAYER_WORDS {
            let first_word = self.allocate(self.size.area().div_ceil(WORD));
            self.layers.insert(place, Layer { state: key.state, first_word });
            return first_word + key.word;
        }
        self.single_words.get(&key).copied().unwrap_or_else(|| {
            let word = self.allocate(1);
            self.single_words.insert(key, word);
            word
        })
    }

    /// Takes `count` empty words, and returns the index of the first.
    fn allocate(&mut self, count: usize) -> usize {
        self.allocated += count;
        self.words.resize(self.words.len().max(self.allocated), 0);
        self.allocated - count
    }
}
