//! The story of an ice maze.

use anstyle::{AnsiColor, Style};
use grid_core::{Grid, Pos};
use icemaze::{Cell, Explanation, Maze, Slide};

use super::Page;
use super::board::{FAINT, Square, arrow, in_ring, ringed};
use crate::explain::summary::{maze_headline, why_no_way_out};
use crate::words::count;

const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const ENDS: Style = AnsiColor::Green.on_default().bold();
const ROCK: Style = Style::new().bold();
const HOLE: Style = AnsiColor::Magenta.on_default().bold();
const TRAP: Style = AnsiColor::Red.on_default().bold();

pub(in crate::explain) fn tell(maze: &Maze, explanation: &Explanation, page: &mut Page) {
    let Explanation { route, stops, traps, .. } = explanation;
    page.heading(&maze_headline(explanation));
    if route.is_none() {
        page.sentence("", &why_no_way_out(maze, stops));
    }
    let mut has_crossing = false;
    if page.board(maze.size(), 3, || squares(maze, explanation, &mut has_crossing)) {
        page.legend(&[
            (true, "T", ENDS, "start"),
            (true, "E", ENDS, "exit"),
            (true, "0-9", FAINT, "ice and its time"),
            (true, "R", ROCK, "rock"),
            (true, "H", HOLE, "hole"),
            (route.is_some(), "v^<>", ROUTE, "the way she slides on"),
            (has_crossing, "+", ROUTE, "passed more than once"),
            (route.is_some() && !traps.is_empty(), "x", TRAP, "trap"),
            (route.is_none(), "x", TRAP, "trap: wherever she can come to rest"),
        ]);
    }

    let places = page.some(traps.iter());
    let Some(route) = route else {
        page.heading("Where she can get to");
        return page.sentence("  ", &format!("She can rest only at {places}."));
    };
    page.heading("The route");
    page.numbered(&route.slides, |_, _, &Slide { direction, from, to, time, .. }| {
        let end = if to == maze.exit() { "the exit at " } else { "" };
        format!("Slide {direction} from {from} to {end}{to}, in time {time}.")
    });
    page.heading("Traps");
    page.sentence(
        "  ",
        &match traps.count() {
            0 => "None: wherever she can come to rest, she can still reach the exit.".into(),
            traps => format!(
                "She could come to rest on {} with no way on to the exit: {places}.",
                count(traps, "cell")
            ),
        },
    );
}

fn squares(maze: &Maze, explanation: &Explanation, has_crossing: &mut bool) -> Grid<Square> {
    let mut squares = ringed(maze.size(), |pos| {
        let cell = maze.get(pos).unwrap_or(Cell::Hole);
        let style = match cell {
            Cell::Ice(_) => FAINT,
            Cell::Rock => ROCK,
            Cell::Hole => HOLE,
            Cell::Start | Cell::Exit => ENDS,
        };
        Square::plain((cell.to_char(), style))
    });
    let mut mark = |pos: Pos, symbol: char, style: Style| {
        let square = &mut squares[in_ring(pos)];
        let is_crossed = square.beside.0 != ' ' && square.beside.0 != symbol;
        *has_crossing |= is_crossed;
        square.beside = (if is_crossed { '+' } else { symbol }, style);
        if pos != maze.start() {
            (square.glyph.1, square.alone) = (style, square.beside);
        }
    };
    for slide in explanation.route.iter().flat_map(|route| &route.slides) {
        let cells = std::iter::successors(Some(slide.from), |pos| pos.step(slide.direction));
        cells
            .take_while(|&pos| pos != slide.to)
            .for_each(|pos| mark(pos, arrow(slide.direction), ROUTE));
    }
    // The route may slide over a trap, which then shows as a trap.
    for pos in &explanation.traps {
        let square = &mut squares[in_ring(pos)];
        square.beside = ('x', TRAP);
        if pos != maze.start() {
            square.alone = square.beside;
        }
    }
    squares
}
