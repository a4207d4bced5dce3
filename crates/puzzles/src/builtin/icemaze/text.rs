//! The explanation as text.

use anstyle::{AnsiColor, Style};
use grid_core::{Grid, Pos};
use gridsolve_inputs::text_board::FAINT;
use gridsolve_judge::words::count;
use icemaze::{Cell, Explanation, Maze};

use super::summary::{QUESTION, headline, slide_in_words, why_no_way_out};
use crate::drawing::Page;
use crate::drawing::text::board::{Glyph, LegendEntry, Square, arrow, in_ring, ringed};

const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const ENDS: Style = AnsiColor::Green.on_default().bold();
const ROCK: Style = Style::new().bold();
const HOLE: Style = AnsiColor::Magenta.on_default().bold();
const TRAP: Style = AnsiColor::Red.on_default().bold();

const BOARD_LEGEND: [LegendEntry; 5] = [
    LegendEntry::new("T", ENDS, "start"),
    LegendEntry::new("E", ENDS, "exit"),
    LegendEntry::new("0-9", FAINT, "ice and its time"),
    LegendEntry::new("R", ROCK, "rock"),
    LegendEntry::new("H", HOLE, "hole"),
];

pub(super) fn write_bare(maze: &Maze, page: &mut Page) {
    page.heading(QUESTION);
    if page.board(maze.size(), 3, || bare_squares(maze)) {
        page.legend(BOARD_LEGEND);
    }
}

pub(super) fn write(maze: &Maze, explanation: &Explanation, page: &mut Page) {
    let Explanation { route, stops, traps, .. } = explanation;
    page.heading(&headline(explanation));
    if route.is_none() {
        page.sentence("", &why_no_way_out(maze, stops));
    }
    let mut has_crossing = false;
    if page.board(maze.size(), 3, || squares(maze, explanation, &mut has_crossing)) {
        page.legend(
            BOARD_LEGEND.into_iter().chain([
                LegendEntry::new("v^<>", ROUTE, "the way she slides on").only_if(route.is_some()),
                LegendEntry::new("+", ROUTE, "passed more than once").only_if(has_crossing),
                LegendEntry::new("x", TRAP, "trap").only_if(route.is_some() && !traps.is_empty()),
                LegendEntry::new("x", TRAP, "trap: wherever she can come to rest")
                    .only_if(route.is_none()),
            ]),
        );
    }

    let places = page.first_few(traps.iter());
    let Some(route) = route else {
        page.heading("Where she can get to");
        return page.sentence("  ", &format!("She can rest only at {places}."));
    };
    page.heading("The route");
    page.numbered(&route.slides, |_, _, slide| slide_in_words(maze, slide));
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

fn bare_squares(maze: &Maze) -> Grid<Square> {
    ringed(maze.size(), |pos| {
        let cell = maze.get(pos).unwrap_or(Cell::Hole);
        let style = match cell {
            Cell::Ice(_) => FAINT,
            Cell::Rock => ROCK,
            Cell::Hole => HOLE,
            Cell::Start | Cell::Exit => ENDS,
        };
        Square::plain(Glyph::new(cell.to_char(), style))
    })
}

fn squares(maze: &Maze, explanation: &Explanation, has_crossing: &mut bool) -> Grid<Square> {
    let mut squares = bare_squares(maze);
    let mut mark = |pos: Pos, symbol: char, style: Style| {
        let square = &mut squares[in_ring(pos)];
        let is_crossed = square.beside.symbol != ' ' && square.beside.symbol != symbol;
        *has_crossing |= is_crossed;
        square.beside = Glyph::new(if is_crossed { '+' } else { symbol }, style);
        if pos != maze.start() {
            (square.glyph.style, square.alone) = (style, square.beside);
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
        square.beside = Glyph::new('x', TRAP);
        if pos != maze.start() {
            square.alone = square.beside;
        }
    }
    squares
}
