//! Every vector back end against the plain meaning of each operation.

use alloc::vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Backend, ByteSet};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[test]
fn a_span_ends_at_any_other_byte_at_every_place_and_length() {
    let set = ByteSet::of(b".*$az");
    for backend in Backend::all() {
        for length in 0..100 {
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

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn classifying_and_selecting(members in prop::collection::vec(0..128_u8, 0..99), bytes: [u8; 64], places: u64) {
        let set = ByteSet::of(&members);
        let bit_if_member = |(bit, byte): (usize, &u8)| u64::from(members.contains(byte)) << bit;
        let classified: u64 = bytes.iter().enumerate().map(bit_if_member).sum();
        let selected: u64 = (0..64).filter(|bit| places >> bit & 1 == 1).zip(&bytes).map(bit_if_member).sum();
        for backend in Backend::all() {
            assert_eq!(backend.classify(&bytes, &[set, ByteSet::default()]), [classified, 0]);
            let mut list = vec![7];
            backend.compress(places, &bytes, &mut list);
            assert!(list[0] == 7 && list[1..].iter().copied().eq((0..64).filter(|bit| places >> bit & 1 == 1).map(|bit| bytes[bit])));
            assert_eq!(backend.select(places, &bytes, &[set]), [selected]);
        }
    }
}
