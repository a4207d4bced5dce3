//! Stages, walks, reasons and missing keys.

use std::collections::BTreeSet;

use heist::Direction::{Down, Left, Right, Up};
use heist::{Building, Case, Grid, KeySet, Pos, Reason, Trip};
use proptest::prelude::*;

use crate::oracle::{self, Cells};
use crate::solver::parse;
use crate::strategies::{AROUND_BOUNDARIES, SMALL, case, seeded};

fn those(board: &Grid<char>, cells: &Cells, is_wanted: impl Fn(char) -> bool) -> Vec<Pos> {
    cells.iter().map(|&cell| Pos::from(cell)).filter(|&pos| is_wanted(board[pos])).collect()
}

/// Follows `walk` by the rules, checks that no trip or dead end is useless, and counts the documents.
fn follow(mut board: Grid<char>, keys: &str, walk: &[Trip]) -> usize {
    let (size, mut keys, mut documents) = (board.size(), BTreeSet::from_iter(keys.chars()), 0);
    let mut enter = |pos: Pos| match board[pos] {
        '$' => {
            (board[pos], documents) = ('.', documents + 1);
            true
        }
        key @ 'a'..='z' => keys.insert(key),
        cell => {
            assert!(
                cell == '.' || keys.contains(&cell.to_ascii_lowercase()),
                "{cell} at {pos} is in the way"
            );
            false
        }
    };
    for Trip { enter: start, moves } in walk {
        let (mut at, mut trip_collects) = (*start, enter(*start));
        for (index, step) in moves.iter().enumerate() {
            at = at.step(*step).unwrap();
            let collects = enter(at);
            assert!(
                collects || moves.get(index + 1) != Some(&step.opposite()),
                "a useless dead end at {at}"
            );
            trip_collects |= collects;
        }
        assert!(size.is_border(*start) && size.is_border(at) && trip_collects);
    }
    documents
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn stages_are_the_rounds_of_the_rules((board, keys) in prop_oneof![4 => case(SMALL), 1 => case(AROUND_BOUNDARIES)]) {
        let Case { building, keys: held } = parse(&board, &keys);
        let (explanation, rounds) = (building.explain(held), oracle::rounds(&board, &keys));
        assert_eq!(explanation.stages.len(), rounds.len());
        let mut before = (BTreeSet::new(), Cells::new());
        for (index, (stage, round)) in explanation.stages.iter().zip(rounds).enumerate() {
            let fresh = &round.1 - &before.1;
            assert_eq!(stage.keys.to_string(), String::from_iter(&round.0 - &before.0));
            assert_eq!(stage.doors, those(&board, &fresh, char::is_uppercase));
            assert_eq!(stage.documents, those(&board, &fresh, |cell| cell == '$'));
            assert!(fresh.iter().all(|&cell| explanation.stage_at(cell.into()) == Some(index)));
            before = round;
        }
    }

    #[test]
    fn the_walk_keeps_the_rules_and_takes_everything((board, keys) in prop_oneof![case(SMALL), case(AROUND_BOUNDARIES)]) {
        let Case { building, keys: held } = parse(&board, &keys);
        let (explanation, answer) = (building.explain(held), oracle::answer(&board, &keys));
        assert_eq!(explanation.answer, answer);
        assert_eq!(building.replay(held, &explanation.walk).unwrap().documents.len(), answer);
        assert_eq!(follow(board, &keys, &explanation.walk), answer);
        assert!(explanation.walk.windows(2).all(|trips| trips[0].enter != trips[1].enter));
    }

    #[test]
    fn reasons_and_missing_keys_are_true((board, keys) in case(SMALL)) {
        let Case { building, keys: held } = parse(&board, &keys);
        let explanation = building.explain(held);

        let (_, reached) = oracle::rounds(&board, &keys).pop().unwrap();
        let with_every_key = oracle::reach(&board, &('a'..='z').collect());
        let missed = board.iter().filter(|&(pos, &cell)| cell == '$' && !reached.contains(&(pos.row, pos.col)));
        let reason = |pos: Pos| match with_every_key.contains(&(pos.row, pos.col)) {
            true => Reason::Locked,
            false => Reason::WalledIn,
        };
        assert!(explanation.missed.iter().map(|m| (m.at, m.reason)).eq(missed.map(|(pos, _)| (pos, reason(pos)))));

        let gain = |key| (key, oracle::answer(&board, &format!("{keys}{key}")) - explanation.answer);
        let gains = ('a'..='z').map(gain).filter(|&(_, gain)| gain > 0);
        assert!(explanation.missing_keys.iter().map(|m| (m.key.letter(), m.documents)).eq(gains));
    }
}

#[test]
fn a_replay_names_the_first_step_that_breaks_a_rule() {
    let building: Building = "*.**\n*.A*\n****".parse().unwrap();
    let fault = |enter: (usize, usize), moves: &[_]| {
        let trips = [
            Trip { enter: Pos::new(0, 1), moves: vec![] },
            Trip { enter: enter.into(), moves: moves.into() },
        ];
        building.replay(KeySet::EMPTY, &trips).unwrap_err().to_string()
    };
    assert_eq!(fault((1, 1), &[Up]), "trip 2: starts at (1, 1), which is not on the border");
    assert_eq!(fault((0, 9), &[]), "trip 2: starts at (0, 9), which is not on the border");
    assert_eq!(fault((0, 0), &[]), "trip 2: walks into the wall at (0, 0)");
    assert_eq!(fault((0, 1), &[Down]), "trip 2: ends at (1, 1), which is not on the border");
    assert_eq!(fault((0, 1), &[Up]), "trip 2, move 1: steps out of the building from (0, 1)");
    assert_eq!(fault((0, 1), &[Down, Left]), "trip 2, move 2: walks into the wall at (1, 0)");
    assert_eq!(fault((0, 1), &[Down, Right]), "trip 2, move 2: the door at (1, 2) needs the key a");
}
