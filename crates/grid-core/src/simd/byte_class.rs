//! Fixed sets of ASCII bytes, prepared for every back end.

use super::ByteSet;

/// Eight runs of bytes, such as `a` to `z`, have this many edges.
const MAX_EDGES: usize = 16;

/// A [`ByteSet`] that never changes, with the *edges* that the portable back end needs.
///
/// An edge is a byte at which a run of members starts, or the first byte after a run. So a byte is a
/// member if the number of edges up to it is odd. The digits have the edges `0` and `:`.
#[derive(Clone, Copy, Debug)]
pub struct ByteClass {
    pub(super) set: ByteSet,
    /// For each edge, `0x80 - edge` in every byte of a word.
    addends: [u64; MAX_EDGES],
    edge_count: usize,
}

impl ByteClass {
    /// The class of the bytes in `set`.
    ///
    /// # Panics
    ///
    /// If they make more than eight runs. In a constant, that is an error at compile time.
    pub const fn new(set: ByteSet) -> Self {
        let mut class = Self { set, addends: [0; MAX_EDGES], edge_count: 0 };
        let mut byte = 0;
        while byte < 0x80 {
            let is_in_run = class.edge_count % 2 == 1;
            if set.contains(byte) != is_in_run {
                class.addends[class.edge_count] = u64::from_le_bytes([0x80 - byte; 8]);
                class.edge_count += 1;
            }
            byte += 1;
        }
        class
    }

    #[inline(always)]
    pub(super) fn addends(&self) -> &[u64] {
        &self.addends[..self.edge_count]
    }
}
