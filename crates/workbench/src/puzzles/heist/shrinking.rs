//! How a failing input is made simpler.

use super::{Draft, Heist};
use crate::generate::Dice;
use crate::sorting::sort_by_rank;
use crate::stress::{Edit, Stress, chunks, rank};

impl Stress for Heist {
    const TRIES: usize = 115;
    const PATIENCE: usize = 30;
    const SIMPLEST_FIRST: &'static [u8] = b"*.$";
    const MUTATIONS: &'static [u8] = b"***...$$aAbBcC";
    const UNIQUE: &'static [u8] = b"";

    fn is_worth_keeping(cell: u8) -> bool {
        !matches!(cell, b'*' | b'.')
    }

    /// Drops held keys, and gives a letter's keys and doors an earlier letter.
    fn own_edits(drafts: &[Draft]) -> Vec<Edit<Draft>> {
        let mut drops: Vec<_> = (drafts.iter().enumerate())
            .flat_map(|(case, draft)| chunks(draft.keys.len()).map(move |keys| (case, keys)))
            .collect();
        sort_by_rank(&mut drops, |(_, keys)| usize::MAX - keys.len());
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

    /// Takes or gives a held key, or exchanges two letters.
    fn own_mutation(draft: &mut Draft, dice: &mut Dice) {
        let key = dice.pick(b"abcz");
        match draft.keys.iter().position(|&held| held == key) {
            _ if dice.percent(30) => exchange(draft, key, b'a' + dice.below(26) as u8),
            Some(index) => drop(draft.keys.remove(index)),
            None => draft.keys.insert(dice.below(draft.keys.len() + 1), key),
        }
    }

    fn own_complexity(draft: &Draft) -> usize {
        draft.keys.iter().map(|&key| rank::<Self>(key)).sum()
    }

    /// The judge never repeats a key.
    fn is_legal(Draft { keys, .. }: &Draft) -> bool {
        keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key))
    }
}

fn exchange(draft: &mut Draft, one: u8, other: u8) {
    for symbol in draft.cells.iter_mut().map(|(_, cell)| cell).chain(&mut draft.keys) {
        if [one, other].contains(&symbol.to_ascii_lowercase()) {
            *symbol ^= one ^ other;
        }
    }
}

fn rename(draft: &mut Draft, from: u8, to: u8) {
    for symbol in draft.cells.iter_mut().map(|(_, cell)| cell).chain(&mut draft.keys) {
        if symbol.to_ascii_lowercase() == from {
            *symbol -= from - to;
        }
    }
}
