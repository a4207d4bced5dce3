//! Giving cells their roles.
//!
//! Nobody says which cell is the wall, so each kind of cell gets each role by turns. A *kind* is one
//! cell, or a run of them such as the digits, which a problem is likely to treat alike.

use std::ops::RangeInclusive;

use smallvec::smallvec;

use super::Spelling;
use super::range::Values;
use crate::Dice;

/// A run this long is one kind. In a shorter one, each cell is likely to mean something else.
const MIN_RUN: u64 = 4;

/// How many roles a pattern has: the floor, the wall, and two kinds of thing that lie about.
pub(super) const ROLES: usize = 4;

pub(super) fn kinds(values: &Values, spelling: Spelling) -> Vec<RangeInclusive<i64>> {
    let mut kinds = Vec::new();
    for (low, high) in values.0.iter().map(|range| range.clone().into_inner()) {
        if low.abs_diff(high) < MIN_RUN - 1 {
            kinds.extend((low..=high).map(|cell| cell..=cell));
        } else if spelling == Spelling::Numbers && (low..=high).contains(&0) {
            // Zero often means that there is nothing.
            kinds.extend([low..=-1, 0..=0, 1..=high].into_iter().filter(|it| !it.is_empty()));
        } else {
            kinds.push(low..=high);
        }
    }
    kinds
}

/// The cells for each role, taken from `kinds`. The first roles get different kinds where there are enough.
pub(super) fn paints(kinds: &[RangeInclusive<i64>], dice: &mut Dice) -> [Values; ROLES] {
    let order = dice.shuffled(&(0..kinds.len()).collect::<Vec<_>>());
    // With the same dice, the last key meets the last door.
    let shared = dice.percent(60).then(|| dice.fork());
    std::array::from_fn(|role| {
        let dice = &mut dice.fork();
        let Some(&kind) = order.get(role) else { return some_of(&kinds[dice.pick(&order)], dice) };
        some_of(&kinds[kind], shared.clone().as_mut().unwrap_or(dice))
    })
}

/// One cell of a kind, a few, or all. With few, equal cells meet, and so do a key and its door.
pub(super) fn some_of(kind: &RangeInclusive<i64>, dice: &mut Dice) -> Values {
    let (low, high) = kind.clone().into_inner();
    let one = |cell| cell..=cell;
    let first = |count: i64| low..=low.saturating_add(count - 1).min(high);
    Values(match dice.below(12) {
        0 | 1 => smallvec![one(low)],
        2 => smallvec![one(high)],
        3 | 4 => smallvec![first(2)],
        5 | 6 => smallvec![first(3)],
        7 => smallvec![first(10)],
        8 => smallvec![one(low), one(high)],
        9 => smallvec![one(low), one(dice.between(low, high))],
        _ => smallvec![low..=high],
    })
}
