//! The programs in the ice maze's package.

use crate::Kit;

pub(super) static KIT: Kit = Kit {
    source: "ICPC Sinchon Winter Camp Contest 2021",
    validator: include_str!("validate_maze.py"),
    accepted: include_str!("right.cpp"),
    mistakes: &[
        ["a_hole_is_a_wall", "ahead == 'R'", "ahead == 'R' || ahead == 'H'"],
        ["infinity_is_a_million", "NEVER = 1'000'000'000", "NEVER = 1'000'000"],
    ],
    slow: include_str!("slow_maze.py"),
    colour: |cell| match cell {
        b'R' => "0.60,0.64,0.69",
        b'H' => "0.99,0.65,0.65",
        b'T' => "0.99,0.90,0.54",
        b'E' => "0.53,0.94,0.67",
        _ => "0.86,0.92,1.00",
    },
};
