//! The monotone queue against a sorted set.

use std::collections::BTreeSet;

use grid_core::MonotoneQueue;
use proptest::prelude::*;

use crate::strategies::seeded;

/// A push this far above the last key popped, or a pop.
fn operation() -> impl Strategy<Value = Option<u64>> {
    prop::option::weighted(
        0.6,
        prop_oneof![0..3_u64, 0..200_u64, 4090..4100_u64, 0..20_000_u64, 0..1_u64 << 50],
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn pops_the_smallest_key_first(rounds in prop::collection::vec(prop::collection::vec(operation(), 0..400), 3)) {
        let mut queue = MonotoneQueue::new();
        for operations in rounds {
            queue.clear();
            let (mut model, mut floor) = (BTreeSet::new(), 0);
            for (id, operation) in operations.into_iter().enumerate() {
                if let Some(gap) = operation {
                    queue.push(floor + gap, id);
                    model.insert((floor + gap, id));
                } else {
                    let popped = queue.pop();
                    assert_eq!(popped.map(|(key, _)| key), model.first().map(|&(key, _)| key));
                    assert!(popped.is_none_or(|item| model.remove(&item)));
                    floor = popped.map_or(floor, |(key, _)| key);
                }
                assert_eq!(queue.len(), model.len());
            }
        }
    }
}

#[test]
fn keys_reach_the_ends_of_the_smallest_and_largest_types() {
    let mut small: MonotoneQueue<u8, ()> = [255, 0, 128].map(|key| (key, ())).into_iter().collect();
    assert!(std::iter::from_fn(|| small.pop()).map(|(key, ())| key).eq([0, 128, 255]));

    let keys = [0, 1 << 64, u128::MAX - 1, u128::MAX];
    let mut large: MonotoneQueue<u128, ()> = keys.into_iter().rev().map(|key| (key, ())).collect();
    assert!(std::iter::from_fn(|| large.pop()).map(|(key, ())| key).eq(keys));
}

#[test]
#[should_panic(expected = "key 4 is below 5")]
fn a_key_from_the_past_is_refused() {
    let mut queue = MonotoneQueue::from_iter([(5_u32, ())]);
    queue.pop();
    queue.push(4, ());
}
