//! How a failing input is made simpler.

use std::cmp::Reverse;

use super::{Draft, Heist};
use crate::stress::{Edit, Stress, chunks, rank};

impl Stress for Heist {
    const TRIES: usize = 500;
    const PATIENCE: usize = 200;
    const SIMPLEST_FIRST: &'static [u8] = b"*.$";
    const MUTATIONS: &'static [u8] = b"**..$aAbB";
    const UNIQUE: &'static [u8] = b"";

    fn is_worth_keeping(cell: u8) -> bool {
        !matches!(cell, b'*' | b'.')
    }

    /// Drops held keys, and gives a letter's keys and doors an earlier letter.
    fn own_edits(drafts: &[Draft]) -> Vec<Edit<Draft>> {
        let mut drops: Vec<_> = (drafts.iter().enumerate())
            .flat_map(|(case, draft)| chunks(draft.keys.len()).map(move |keys| (case, keys)))
            .collect();
        drops.sort_by_key(|(_, keys)| Reverse(keys.len()));
        let drops = drops.into_iter().map(|(case, keys)| {
            Edit::of_case(case, move |draft: &mut Draft| drop(draft.keys.drain(keys.clone())))
        });
        let renames = (b'b'..=b'z').flat_map(|from| {
            (b'a'..from.min(b'e')).map(move |to| {
                Edit::new(move |drafts| drafts.iter_mut().for_each(|draft| rename(draft, from, to)))
            })
        });
        drops.chain(renames).collect()
    }

    fn own_complexity(draft: &Draft) -> usize {
        draft.keys.iter().map(|&key| rank::<Self>(key)).sum()
    }

    /// The judge never repeats a key.
    fn is_legal(Draft { keys, .. }: &Draft) -> bool {
        keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key))
    }
}

fn rename(draft: &mut Draft, from: u8, to: u8) {
    for symbol in draft.cells.iter_mut().map(|(_, cell)| cell).chain(&mut draft.keys) {
        if symbol.to_ascii_lowercase() == from {
            *symbol -= from - to;
        }
    }
}
