//! *Adjacency lists*, linked through one vector so that no list needs an allocation of its own.

use alloc::{vec, vec::Vec};
use core::iter;

const END: u32 = u32::MAX;

/// A list of items for each number below a bound.
#[derive(Clone)]
pub(super) struct Lists<T> {
    heads: Vec<u32>,
    links: Vec<Link<T>>,
}

#[derive(Clone)]
struct Link<T> {
    item: T,
    next: u32,
}

impl<T: Copy> Lists<T> {
    /// `count` empty lists.
    pub(super) fn new(count: usize) -> Self {
        Self { heads: vec![END; count], links: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, list: usize, item: T) {
        assert!(self.links.len() < END as usize, "too many moves to keep");
        self.links.push(Link { item, next: self.heads[list] });
        self.heads[list] = (self.links.len() - 1) as u32;
    }

    /// The items of one list, the newest first.
    #[inline]
    pub(super) fn iter(&self, list: usize) -> impl Iterator<Item = T> + Clone {
        let link = |index: u32| self.links.get(index as usize);
        iter::successors(link(self.heads[list]), move |last| link(last.next)).map(|link| link.item)
    }
}
