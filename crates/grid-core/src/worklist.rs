//! A list of tiles that takes conditional pushes without a branch.

use alloc::vec::Vec;

/// The processor cannot predict whether a neighbouring tile needs a visit, and a mispredicted branch
/// costs as much as the visit. So a push is *branchless*: it always writes, and the condition only
/// changes the length.
#[derive(Clone, Debug, Default)]
pub(crate) struct Worklist {
    slots: Vec<usize>,
    len: usize,
}

impl Worklist {
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, tile: usize) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = tile,
            None => self.add_slot(tile),
        }
        self.len += usize::from(wanted);
    }

    #[cold]
    fn add_slot(&mut self, tile: usize) {
        self.slots.push(tile);
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[usize] {
        &self.slots[..self.len]
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}
