//! Routes, stops and traps.

use icemaze::Direction::{Down, Left, Right, Up};
use icemaze::{Direction, Maze, Pos};
use proptest::prelude::*;

use crate::oracle;
use crate::solver::parse;
use crate::strategies::{AROUND_BOUNDARIES, SMALL, crowded_lane, maze, seeded};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_route_is_fastest_then_shortest(board in prop_oneof![maze(SMALL), maze(AROUND_BOUNDARIES), crowded_lane()]) {
        let maze = parse(&board);
        let route = maze.explain().route;
        assert_eq!(route.as_ref().map(|route| (route.time, route.slides.len())), oracle::answer(&board));
        if let Some(route) = route {
            let mut at = oracle::find(&board, 'T');
            for slide in &route.slides {
                assert_eq!((slide.from, Direction::between(at, slide.to)), (at, Some(slide.direction)));
                assert!(oracle::slides(&board, at).contains(&(slide.to, slide.time)));
                at = slide.to;
            }
            assert_eq!(board[at], 'E');
            assert_eq!(maze.replay(route.slides.iter().map(|slide| slide.direction)), Ok(route));
        }
    }

    #[test]
    fn traps_are_the_stops_without_a_way_out(board in maze(SMALL)) {
        let (explanation, exit) = (parse(&board).explain(), oracle::find(&board, 'E'));
        let stops = oracle::best_from(&board, oracle::find(&board, 'T'));
        let stops = stops.into_keys().filter(|&stop| stop != exit).collect::<Vec<_>>();
        assert_eq!(explanation.stops.iter().collect::<Vec<_>>(), stops);
        let traps = stops.into_iter().filter(|&stop| !oracle::best_from(&board, stop).contains_key(&exit));
        assert!(explanation.traps.iter().eq(traps));
    }

    #[test]
    fn the_ice_within_reach_is_what_slides_between_stops_cover(board in maze(SMALL)) {
        let maze = parse(&board);
        let stops = maze.explain().stops;
        let mut expected = stops.clone();
        for from in &stops {
            for (to, _) in oracle::slides(&board, from).into_iter().filter(|&(to, _)| board[to] != 'E') {
                let is_between = |pos: &Pos| from.manhattan(*pos) + pos.manhattan(to) == from.manhattan(to);
                expected.extend(board.size().positions().filter(is_between));
            }
        }
        assert_eq!(maze.ice_within_reach(&stops), expected);
    }
}

#[test]
fn a_replay_names_the_first_slide_that_breaks_a_rule() {
    let maze: Maze = "T12R\nH0E0".parse().unwrap();
    let fault =
        |directions: &[Direction]| maze.replay(directions.iter().copied()).unwrap_err().to_string();
    assert_eq!(fault(&[Down]), "slide 1 ends in the hole at (1, 0)");
    assert_eq!(fault(&[Right, Left]), "slide 2 leaves the board at (0, 0)");
    assert_eq!(fault(&[Right, Right]), "slide 2 is blocked by a rock next to (0, 2)");
    assert_eq!(fault(&[Right, Down, Up]), "slide 3 comes after the exit");
    assert_eq!(fault(&[Right]), "the route stops at (0, 2), before the exit");
}
