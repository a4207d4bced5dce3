//! Label boards, and the flood over them against one that follows the documentation cell by cell.

use std::collections::BTreeSet;

use grid_core::{BitBoard, Grid, LabelBoard, LabelFlood, Neighbours, Pos, Size};
use proptest::prelude::*;
use proptest::sample::select;

use crate::strategies::{around, booleans, grid, neighbours, positions, seeded, size};

/// Few labels, so that calls meet on the same ones. Some are equal modulo 16, 32 and 64.
fn label() -> impl Strategy<Value = u8> + Clone {
    select(&[0, 1, 33, 64, b'A', b'Z', b'a', 127][..])
}

#[derive(Clone, Debug)]
enum Call {
    Lock(Vec<u8>),
    Unlock(Vec<u8>),
    UnlockOnReach(u8, Vec<u8>),
    Pour(Vec<Pos>),
    PourBorder,
}

fn call(size: Size) -> impl Strategy<Value = Call> {
    let labels = || prop::collection::vec(label(), 0..3);
    prop_oneof![
        2 => labels().prop_map(Call::Lock),
        3 => labels().prop_map(Call::Unlock),
        5 => (label(), labels()).prop_map(|(key, labels)| Call::UnlockOnReach(key, labels)),
        3 => positions(size).prop_map(Call::Pour),
        1 => Just(Call::PourBorder),
    ]
}

#[derive(Debug)]
struct Script {
    open: Grid<bool>,
    labels: Grid<Option<u8>>,
    calls: Vec<Call>,
}

/// Boards, and calls that begin by locking most labels.
fn script() -> impl Strategy<Value = Script> {
    (booleans(), select(&[0.02, 0.3, 0.6, 0.95][..])).prop_flat_map(|(open, share)| {
        let labels = grid(open.size(), prop::option::weighted(share, label()));
        let calls = prop::collection::vec(call(open.size()), 1..16);
        let locked = prop::collection::vec(label(), 0..16);
        (Just(open), labels, locked, calls).prop_map(|(open, labels, locked, mut calls)| {
            calls.insert(0, Call::Lock(locked));
            Script { open, labels, calls }
        })
    })
}

#[derive(Default)]
struct SlowFlood {
    locked: BTreeSet<u8>,
    /// Each key with a label that it will unlock.
    rules: BTreeSet<(u8, u8)>,
    sources: Vec<Pos>,
    reached: BTreeSet<Pos>,
}

impl SlowFlood {
    fn call(&mut self, call: Call, size: Size) {
        match call {
            Call::Lock(labels) => self.locked.extend(labels),
            Call::Unlock(labels) => self.locked.retain(|label| !labels.contains(label)),
            Call::UnlockOnReach(key, labels) => self.rules.extend(labels.iter().map(|&l| (key, l))),
            Call::Pour(sources) => self.sources.extend(sources),
            Call::PourBorder => {
                self.sources.extend(size.positions().filter(|&p| size.is_border(p)))
            }
        }
    }

    /// Searches from all sources and reached cells, again and again, until it finds nothing new.
    fn spread(&mut self, Script { open, labels, .. }: &Script, neighbours: Neighbours) {
        let around = |pos| around(open.size(), pos, neighbours);
        loop {
            let before = self.reached.len();
            let mut todo = self.sources.clone();
            todo.extend(self.reached.iter().copied().flat_map(around));
            while let Some(pos) = todo.pop() {
                let can_enter = open.get(pos) == Some(&true)
                    && labels[pos].is_none_or(|label| !self.locked.contains(&label));
                if can_enter && self.reached.insert(pos) {
                    todo.extend(around(pos));
                    if let Some(key) = labels[pos] {
                        self.locked.retain(|&label| !self.rules.contains(&(key, label)));
                        self.rules.retain(|&(other, _)| other != key);
                    }
                }
            }
            if self.reached.len() == before {
                return;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_board_gives_back_its_labels(labels in size().prop_flat_map(|size| grid(size, prop::option::of(0..=127_u8)))) {
        let (size, mut asked) = (labels.size(), Vec::new());
        let board = LabelBoard::from_fn(size, |pos| {
            asked.push(pos);
            labels[pos]
        });
        assert!(asked.into_iter().eq(size.positions()));
        assert_eq!(board.size(), size);
        for pos in Size::new(size.rows + 9, size.cols + 9).positions() {
            assert_eq!(board.get(pos), labels.get(pos).copied().flatten());
        }
    }

    #[test]
    fn after_every_call_it_has_reached_what_a_slow_flood_has(script in script(), neighbours in neighbours()) {
        let size = script.open.size();
        let labels = LabelBoard::from_fn(size, |pos| script.labels[pos]);
        let mut flood = LabelFlood::new(BitBoard::from(&script.open), &labels, neighbours);
        let mut slow = SlowFlood::default();
        for call in &script.calls {
            match call.clone() {
                Call::Lock(labels) => flood.lock(labels),
                Call::Unlock(labels) => flood.unlock(labels),
                Call::UnlockOnReach(key, labels) => flood.unlock_on_reach(key, labels),
                Call::Pour(sources) => flood.pour(sources),
                Call::PourBorder => flood.pour_border(),
            }
            slow.call(call.clone(), size);
            slow.spread(&script, neighbours);
            assert_eq!(flood.reached(), &BitBoard::from_cells(size, slow.reached.iter().copied()));
            let found: BTreeSet<u8> = slow.reached.iter().filter_map(|&pos| script.labels[pos]).collect();
            assert!(flood.reached_labels().eq(found));
        }
    }
}

#[test]
#[should_panic = "a label must be at most 127"]
fn a_board_refuses_a_label_that_is_too_large() {
    LabelBoard::from_fn(Size::new(1, 1), |_| Some(128));
}

#[test]
#[should_panic = "a label must be at most 127"]
fn a_flood_refuses_a_label_that_is_too_large() {
    let labels = LabelBoard::from_fn(Size::new(1, 1), |_| None);
    LabelFlood::new(BitBoard::full(labels.size()), &labels, Neighbours::Four).lock([128]);
}

#[test]
#[should_panic = "cannot combine boards of sizes 1×2 and 2×1"]
fn a_flood_refuses_boards_of_two_sizes() {
    let labels = LabelBoard::from_fn(Size::new(2, 1), |_| None);
    LabelFlood::new(BitBoard::full(Size::new(1, 2)), &labels, Neighbours::Four);
}
