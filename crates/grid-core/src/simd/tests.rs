//! Every back end against the plain meaning of each operation.

use alloc::{vec, vec::Vec};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Backend, ByteClass, ByteFlags, ByteSet};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[test]
fn a_span_ends_at_any_other_byte_at_every_place_and_length() {
    let set = ByteClass::new(ByteSet::of(b".*$az"));
    for backend in Backend::all() {
        for length in [0..20, 60..70, 126..131].into_iter().flatten() {
            assert_eq!(backend.span(&vec![b'z'; length], &set), length);
            for (place, other) in
                (0..length).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
            {
                let mut bytes = vec![b'.'; length];
                bytes[place] = other;
                let expected = if b".*$az".contains(&other) { length } else { place };
                assert_eq!(backend.span(&bytes, &set), expected, "{backend:?} on {bytes:?}");
            }
        }
    }
}

#[test]
fn this_target_has_its_vector_back_end() {
    let always_has_one = cfg!(any(target_feature = "neon", target_feature = "simd128"));
    assert!(!always_has_one || Backend::all().count() == 2);
    if cfg!(grid_core_backend = "portable") {
        assert_eq!(Backend::best(), Backend::PORTABLE);
    } else {
        assert_eq!(Some(Backend::best()), Backend::all().last());
    }
}

/// Words with any number of set bits, from none to all.
fn places() -> impl Strategy<Value = u64> {
    let few = prop::collection::vec(0..64, 0..7)
        .prop_map(|bits| bits.iter().fold(0, |word, bit| word | 1_u64 << bit));
    prop_oneof![any::<u64>(), few.clone(), few.prop_map(|word| !word)]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn members(runs in prop::collection::vec((0..128_u8, 0..40_u8), 0..=8), bytes: [u8; 64]) {
        let runs = runs.iter().map(|&(first, length)| first..=(first + length).min(127));
        let set = runs.clone().fold(ByteSet::EMPTY, |set, run| set.with_range(*run.start(), *run.end()));
        let is_member = |byte: u8| runs.clone().any(|run| run.contains(&byte));
        let expected: u64 = (0..64).map(|bit| u64::from(is_member(bytes[bit])) << bit).sum();
        for backend in Backend::all() {
            assert_eq!(backend.members(&bytes, &ByteClass::new(set)), expected, "{backend:?}");
        }
    }

    #[test]
    fn compressing(bytes: [u8; 64], places in places()) {
        let kept = (0..64).filter(|bit| places >> bit & 1 == 1).map(|bit| bytes[bit]);
        let expected: Vec<u8> = [7].into_iter().chain(kept).collect();
        for backend in Backend::all() {
            let mut list = vec![7];
            backend.compress(places, &bytes, &mut list);
            assert_eq!(list, expected, "{backend:?}");
        }
    }

    #[test]
    fn selecting(
        added in prop::collection::vec(0..128_u8, 0..99),
        removed in prop::collection::vec(0..128_u8, 0..30),
        bytes: [u8; 64],
        places in places(),
    ) {
        let mut set = ByteFlags::EMPTY;
        added.iter().for_each(|&byte| set.insert(byte));
        removed.iter().for_each(|&byte| _ = set.remove(byte));
        let is_member = |byte| added.contains(&byte) && !removed.contains(&byte);
        let placed = (0..64).filter(|bit| places >> bit & 1 == 1).zip(bytes);
        let expected: u64 = placed.map(|(bit, byte)| u64::from(is_member(byte)) << bit).sum();
        for backend in Backend::all() {
            assert_eq!(backend.select(places, &bytes, [&set, &ByteFlags::EMPTY]), [expected, 0]);
            assert_eq!(backend.select(places, &bytes, [&ByteFlags::EMPTY, &set]), [0, expected]);
        }
    }
}
