//! Directions and distances.

use grid_core::{Direction, Direction8, Neighbours, Pos, Size};
use proptest::prelude::*;

use crate::strategies::{neighbours, seeded, size};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn cells_within_a_distance(size in size(), row in 0..70_usize, col in 0..70_usize, distance in 0..80_usize, neighbours in neighbours()) {
        let centre = Pos::new(row, col);
        let measure = if neighbours == Neighbours::Four { Pos::manhattan } else { Pos::chebyshev };
        let near = size.positions().filter(|&pos| measure(centre, pos) <= distance);
        assert!(size.within(centre, distance, neighbours).eq(near));
        assert!(size.within(centre, usize::MAX, neighbours).eq(size.positions()));
    }
}

#[test]
fn eight_directions_agree_with_four() {
    for direction in Direction::ALL {
        let wide = Direction8::from(direction);
        assert_eq!((wide.offset(), wide.to_string()), (direction.offset(), direction.to_string()));
        assert_eq!(wide.turn_left(), direction.turn_left().into());
        assert_eq!(wide.turn_right(), direction.turn_right().into());
        assert_eq!(wide.opposite(), direction.opposite().into());

        let (ahead, left) = (direction.offset(), direction.turn_left().offset());
        assert_eq!(wide.veer_left().offset(), (ahead.0 + left.0, ahead.1 + left.1));
        assert_eq!(wide.veer_left().veer_right(), wide);
    }
}

#[test]
fn a_direction_lies_between_cells_in_line() {
    let centre = Pos::new(1, 1);
    for direction in Direction8::ALL {
        let next = Size::new(3, 3).step8(centre, direction).unwrap();
        assert_eq!(Direction8::between(centre, next), Some(direction));
        assert_eq!(Size::new(3, 3).step8(next, direction), None);
    }
    assert_eq!([centre, Pos::new(2, 3)].map(|to| Direction8::between(centre, to)), [None; 2]);
}

#[test]
fn arrows_are_directions_and_letters_are_not_arrows() {
    assert_eq!(['^', 'v', '<', '>'].map(Direction::from_arrow), Direction::ALL.map(Some));
    assert_eq!((Direction::from_arrow('U'), Direction::from_letter('^')), (None, None));
}
