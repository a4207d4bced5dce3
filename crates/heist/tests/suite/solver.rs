//! The answer.

use grid_core::internal::Backend;
use heist::judge::{self, Reader, limits};
use heist::{Building, BuildingError, Case, Cell, Grid, KeySet, Size};
use proptest::prelude::*;

use crate::oracle;
use crate::strategies::{AROUND_BOUNDARIES, SMALL, case, seeded};

pub(crate) fn parse(board: &Grid<char>, keys: &str) -> Case {
    Case { building: board.to_string().parse().unwrap(), keys: keys.parse().unwrap() }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_back_end_reads_the_case_and_the_answer_follows_the_rules((board, keys) in prop_oneof![case(SMALL), case(AROUND_BOUNDARIES)]) {
        let (case, expected) = (parse(&board, &keys), oracle::answer(&board, &keys));
        assert_eq!(case.building.to_string(), board.to_string());
        let input = judge::input(std::slice::from_ref(&case));
        for backend in Backend::all() {
            let read = Reader::new(input.as_bytes()).with_backend(backend).next().unwrap().unwrap();
            assert_eq!(read, case);
        }
        assert_eq!(case.solve(), expected);
    }

    #[test]
    fn turning_or_mirroring_keeps_the_answer((board, keys) in case(AROUND_BOUNDARIES)) {
        let answer = parse(&board, &keys).solve();
        for other in [board.rotated_clockwise(), board.transposed(), board.mirrored_left_right()] {
            assert_eq!(parse(&other, &keys).solve(), answer);
        }
    }

    #[test]
    fn one_more_key_never_lowers_the_answer((board, keys) in case(SMALL)) {
        let Case { building, keys } = parse(&board, &keys);
        assert!(KeySet::ALL.iter().all(|key| building.solve(keys.with(key)) >= building.solve(keys)));
    }
}

#[test]
fn a_locked_door_that_waits_does_not_open_its_neighbour_in_the_next_tile() {
    // Keys a and b release both tiles at once, while Z, between their doors, stays locked.
    let building: Building = "******.***\nab....AZB*\n********$*\n**********".parse().unwrap();
    assert_eq!(building.solve(KeySet::EMPTY), 0);
    assert_eq!(building.solve("z".parse().unwrap()), 1);
}

#[test]
fn a_building_has_cells_and_keeps_to_the_limits() {
    assert_eq!("".parse::<Building>(), Err(BuildingError::Empty));
    let too_wide = Grid::new(Size::new(1, limits::MAX_SIDE + 1), Cell::Floor);
    assert_eq!(Building::new(&too_wide), Err(BuildingError::Limit(limits::Limit::Side)));
}
