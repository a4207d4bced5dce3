//! The heist's families, and its standard test set.

mod large;
mod small;

use super::Scale::{Edge, Full, Medium, Small};
use super::{Draft, Family, Generate, Recipe};
use crate::Heist;

const KEYS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
const DOORS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const TINY: Family = Family::new(
    "tiny",
    small::dense,
    (1, 2..=5),
    "tiny boards dense with doors, keys and documents",
)
.cases(1..=4);
const BORDER: Family = Family::new(
    "border",
    small::busy_border,
    (1, 3..=7),
    "doors, keys and documents all over the border",
)
.cases(1..=3);
const ROOMS: Family =
    Family::new("rooms", small::rooms, (1, 5..=16), "middling boards with few ways in")
        .cases(1..=3);
const KEYCHAIN: Family = Family::new(
    "keychain",
    small::keychain,
    (3, 4..=14),
    "each key lies behind the door of the last, back and forth",
);
const LEAK: Family = Family::new(
    "leak",
    small::leak,
    (1, 2..=5),
    "cases that go wrong if anything is left from the case before",
)
.cases(2..=8);
const THIN: Family =
    Family::new("thin", small::dense, (1, 4..=30), "boards of two or three rows").rows(2..=3);
const TALL: Family = Family::new(
    "tall",
    large::far_end,
    (1, 100..=100),
    "the most rows, with the answer at the far end",
)
.cols(2..=4);
const WIDE: Family = Family::new(
    "wide",
    large::far_end,
    (1, 100..=100),
    "the most columns, with the answer at the far end",
)
.rows(2..=4);
const HUGE: Family = Family::new(
    "huge",
    large::far_end,
    (1, 100..=100),
    "the most rows and columns, with the answer at the far end",
);
const MANY: Family =
    Family::new("many", small::dense, (1, 2..=5), "the most cases, all tiny").cases(100..=100);
const HOARD: Family =
    Family::new("hoard", large::hoard, (1, 100..=100), "nothing but documents: the largest answer");
const OPEN: Family =
    Family::new("open", large::open, (1, 100..=100), "a hall with hardly any walls");
const RANDOM: Family = Family::new(
    "random",
    large::random,
    (1, 100..=100),
    "just enough walls to split the floor into rooms",
);
const LETTERS: Family =
    Family::new("letters", large::letters, (1, 100..=100), "half of all cells are doors or keys");
const CHAIN: Family = Family::new(
    "chain",
    large::chain,
    (5, 100..=100),
    "a hall with up to 26 closets, each holding the key to the next",
);
const MAZE: Family = Family::new(
    "maze",
    large::maze,
    (3, 100..=100),
    "a perfect maze with one entrance, and doors on the way",
);
const SNAKE: Family = Family::new(
    "snake",
    large::snake,
    (3, 100..=100),
    "one corridor that runs up and down every other column",
);

impl Generate for Heist {
    const FAMILIES: &'static [Family] = &[
        TINY, BORDER, ROOMS, KEYCHAIN, LEAK, THIN, TALL, WIDE, HUGE, MANY, HOARD, OPEN, RANDOM,
        LETTERS, CHAIN, MAZE, SNAKE,
    ];

    const SUITE: &'static [Recipe] = &[
        Recipe::new(Small, &TINY, "smallest-boards").size(2, 2).cases(30),
        Recipe::new(Small, &TINY, "tiny-dense-boards").cases(100),
        Recipe::new(Small, &BORDER, "busy-borders").cases(100),
        Recipe::new(Small, &LEAK, "state-between-cases").cases(100),
        Recipe::new(Small, &KEYCHAIN, "short-key-chains").cases(100),
        Recipe::new(Small, &ROOMS, "few-ways-in").cases(100),
        Recipe::new(Small, &THIN, "thin-boards").cases(50),
        Recipe::new(Edge, &MANY, "most-cases").essential(),
        Recipe::new(Edge, &TALL, "most-rows").cases(8).essential(),
        Recipe::new(Edge, &WIDE, "most-columns").cases(8).essential(),
        Recipe::new(Medium, &KEYCHAIN, "long-key-chains").size(30, 30).cases(10),
        Recipe::new(Medium, &LETTERS, "every-letter").size(20, 30).cases(10),
        Recipe::new(Medium, &MAZE, "middling-mazes").size(41, 31).cases(5),
        Recipe::new(Medium, &HOARD, "largest-answer").essential(),
        Recipe::new(Medium, &HUGE, "largest-board").cases(4).essential(),
        Recipe::new(Medium, &SNAKE, "longest-corridor"),
        Recipe::new(Full, &OPEN, "full-size-open-halls").cases(100),
        Recipe::new(Full, &RANDOM, "full-size-rooms").cases(100),
        Recipe::new(Full, &LETTERS, "full-size-many-doors").cases(100),
        Recipe::new(Full, &MAZE, "full-size-mazes").cases(100),
        Recipe::new(Full, &SNAKE, "full-size-corridors").cases(100),
        Recipe::new(Full, &CHAIN, "full-size-chains-of-26-keys").cases(100).essential(),
    ];

    const MOST_CASES: usize = 100;
    const LEAST_AREA: usize = 1;

    fn write_case(Draft { cells, keys }: &Draft, text: &mut Vec<u8>) {
        text.extend(format!("{} {}\n", cells.size().rows, cells.size().cols).bytes());
        for line in cells.rows().chain([if keys.is_empty() { b"0" } else { &keys[..] }]) {
            text.extend(line);
            text.push(b'\n');
        }
    }
}
