//! The ice maze's families, and its standard test set.

mod large;
mod small;

use grid_core::Grid;
use icemaze::{Cell, Maze};

use super::Scale::{Edge, Full, Medium, Small};
use super::{Draft, Family, Generate, Recipe};
use crate::IceMaze;

const DIGITS: &[u8] = b"0123456789";

const TINY: Family =
    Family::new("tiny", small::dense, (1, 2..=5), "tiny mazes dense with rocks and holes");
const TIES: Family = Family::new(
    "ties",
    small::ties,
    (1, 3..=8),
    "times of 0 and 1, so that many routes tie or nearly tie",
);
const DETOURS: Family = Family::new(
    "detours",
    small::detours,
    (1, 3..=10),
    "fast and slow ice, so that the long way round often wins",
);
const LOOPS: Family = Family::new(
    "loops",
    small::loops,
    (1, 2..=7),
    "fenced ice of time 0, with loops that cost nothing",
);
const ROUTE: Family = Family::new(
    "route",
    small::route,
    (2, 4..=14),
    "a way out is laid first, and the maze grows around it",
);
const THIN: Family =
    Family::new("thin", small::dense, (1, 4..=24), "mazes of two or three rows").rows(2..=3);
const TALL: Family = Family::new(
    "tall",
    large::far_end,
    (2, 500..=500),
    "the most rows, with the exit at the far end",
)
.cols(2..=3);
const WIDE: Family = Family::new(
    "wide",
    large::far_end,
    (2, 500..=500),
    "the most columns, with the exit at the far end",
)
.rows(2..=3);
const HUGE: Family = Family::new(
    "huge",
    large::far_end,
    (2, 500..=500),
    "the most rows and columns, with the exit at the far end",
);
const CORRIDOR: Family = Family::new(
    "corridor",
    large::corridor,
    (4, 500..=500),
    "a winding corridor of nines: an answer past 1,100,000",
);
const DENSE: Family = Family::new(
    "dense",
    large::dense,
    (4, 500..=500),
    "a fenced rink with a rock on every fifth cell",
);
const SPARSE: Family = Family::new(
    "sparse",
    large::sparse,
    (4, 500..=500),
    "a fenced rink with few rocks and long slides",
);
const HOLES: Family =
    Family::new("holes", large::holes, (4, 500..=500), "a fenced rink with rocks and some holes");
const FREE: Family =
    Family::new("free", large::free, (4, 500..=500), "a fenced rink where all ice has time 0");
const SEALED: Family =
    Family::new("sealed", large::sealed, (4, 500..=500), "a fenced rink whose exit is walled in");
const LANES: Family = Family::new(
    "lanes",
    large::lanes,
    (6, 500..=500),
    "zigzags feed many stops into long lanes: slow to walk cell by cell",
);

impl Generate for IceMaze {
    const FAMILIES: &'static [Family] = &[
        TINY, TIES, DETOURS, LOOPS, ROUTE, THIN, TALL, WIDE, HUGE, CORRIDOR, DENSE, SPARSE, HOLES,
        FREE, SEALED, LANES,
    ];

    const SUITE: &'static [Recipe] = &[
        Recipe::new(Small, &TINY, "smallest-maze").size(2, 2),
        Recipe::new(Small, &TINY, "tiny-dense-maze"),
        Recipe::new(Small, &TIES, "tied-routes"),
        Recipe::new(Small, &TIES, "tied-routes-in-a-wide-maze").size(5, 12),
        Recipe::new(Small, &DETOURS, "fast-detour"),
        Recipe::new(Small, &DETOURS, "fast-detour-in-a-tall-maze").size(14, 6),
        Recipe::new(Small, &LOOPS, "loops-of-time-zero"),
        Recipe::new(Small, &ROUTE, "laid-route"),
        Recipe::new(Small, &THIN, "thin-maze"),
        Recipe::new(Edge, &TALL, "most-rows").essential(),
        Recipe::new(Edge, &WIDE, "most-columns").essential(),
        Recipe::new(Medium, &CORRIDOR, "short-corridor").size(12, 12),
        Recipe::new(Medium, &DENSE, "middling-rink").size(30, 40),
        Recipe::new(Medium, &HOLES, "middling-rink-with-holes").size(60, 50),
        Recipe::new(Medium, &SEALED, "middling-rink-with-no-way-out").size(40, 40),
        Recipe::new(Medium, &CORRIDOR, "answer-past-16-bits").size(130, 130),
        Recipe::new(Full, &HUGE, "largest-maze").essential(),
        Recipe::new(Full, &CORRIDOR, "answer-past-a-million").essential(),
        Recipe::new(Full, &DENSE, "full-size-many-rocks"),
        Recipe::new(Full, &SPARSE, "full-size-long-slides"),
        Recipe::new(Full, &HOLES, "full-size-with-holes"),
        Recipe::new(Full, &FREE, "full-size-time-zero"),
        Recipe::new(Full, &SEALED, "full-size-no-way-out"),
        Recipe::new(Full, &LANES, "full-size-shared-lanes").essential(),
    ];

    const MOST_CASES: usize = 1;
    const LEAST_AREA: usize = 2;

    fn write_case(Draft { cells, .. }: &Draft, text: &mut Vec<u8>) {
        text.extend(format!("{} {}\n", cells.size().cols, cells.size().rows).bytes());
        for row in cells.rows() {
            text.extend(row);
            text.push(b'\n');
        }
    }
}

/// The maze that a family has drawn, so that it can choose among its drawings.
fn as_maze(cells: &Grid<u8>) -> Maze {
    let cells = cells.map(|&cell| Cell::from_char(cell.into()).expect("a family draws cells"));
    Maze::new(&cells).expect("a family draws both ends")
}
