//! The layout of one case: a title, notes, the board with its rulers, and a legend.

use std::fmt::Display;

use grid_core::{BitBoard, Pos, Size};

use super::Picture;
use super::shapes::{CELL, filled, line, path, runs};

pub(super) const MARGIN: usize = 20;
pub(super) const MIN_WIDTH: usize = 560;

/// A generous width for a character of a note, since a picture cannot measure its text.
const CHARACTER_WIDTH: f64 = 7.2;

/// The cell that a legend's samples are drawn on.
pub(crate) const SAMPLE: Pos = Pos::new(0, 0);

/// A sample of `paint` for a legend.
pub(crate) fn swatch(paint: &str) -> String {
    path(&runs(&BitBoard::full(Size::new(1, 1))).collect::<String>(), &filled(paint))
}

/// One symbol of a picture, and what it means.
pub(crate) struct LegendEntry {
    sample: String,
    meaning: String,
}

impl LegendEntry {
    /// An entry whose `sample` is drawn on the cell [`SAMPLE`].
    pub(crate) fn new(sample: String, meaning: impl Into<String>) -> Self {
        Self { sample, meaning: meaning.into() }
    }
}

/// The picture of one case, drawn from the top: [`note`](Self::note)s, then
/// [`begin_board`](Self::begin_board) and what is on the board, then the [`legend`](Self::legend).
pub(crate) struct Panel<'a, 'b> {
    picture: &'a mut Picture<'b>,
    width: usize,
    height: usize,
    size: Size,
    /// The length of a cell's side.
    cell_pixels: usize,
    /// Pixels between the board and its rulers.
    clearance: usize,
}

impl<'a, 'b> Panel<'a, 'b> {
    /// A panel for a board of `size`. With `has_outside`, there is room to draw around the board.
    pub(crate) fn new(
        picture: &'a mut Picture<'b>,
        size: Size,
        has_outside: bool,
        title: &str,
    ) -> Self {
        let cell_pixels = (1200 / size.rows.max(size.cols)).clamp(3, 44);
        let clearance = if has_outside { (cell_pixels * 3 / 4).max(16) } else { 6 };
        let top = picture.extent.height;
        let mut panel =
            Self { picture, width: 0, height: MARGIN + 26, size, cell_pixels, clearance };
        let board_width = panel.board_left() + size.cols * cell_pixels + clearance + MARGIN;
        panel.width = board_width.max(MIN_WIDTH).max(2 * MARGIN + 21 * title.len() / 2);
        panel.draw(format_args!("<g transform=\"translate(0 {top})\">\n"));
        panel.text("title", MARGIN, MARGIN + 16, title);
        panel
    }

    /// Whether a cell is large enough to hold a digit that can be read.
    pub(crate) fn is_detailed(&self) -> bool {
        self.cell_pixels >= 12
    }

    /// `units` on the board, or as many more as it takes to cover `pixels`.
    pub(crate) fn at_least(&self, units: f64, pixels: f64) -> f64 {
        units.max(pixels * CELL as f64 / self.cell_pixels as f64)
    }

    pub(crate) fn note(&mut self, note: &str) {
        let columns = ((self.width - 2 * MARGIN) as f64 / CHARACTER_WIDTH) as usize;
        for text in textwrap::wrap(note, columns) {
            self.height += 18;
            self.text("note", MARGIN, self.height - 4, text);
        }
    }

    /// Adds a symbol or a pattern, which any panel may then use by its id.
    pub(crate) fn define(&mut self, definition: String) {
        self.picture.extent.definitions.insert(definition);
    }

    /// Draws the rulers and the frame. What is drawn from now on is in the board's units.
    pub(crate) fn begin_board(&mut self) {
        let (left, top) = (self.board_left(), self.height + 20 + self.clearance);
        let (Size { rows, cols }, cell) = (self.size, self.cell_pixels);
        let room = 7 * rows.max(cols).to_string().len() + 14;
        let every =
            [1, 2, 5, 10, 20, 50].into_iter().find(|every| every * cell >= room).unwrap_or(100);
        for col in (0..cols).step_by(every) {
            self.text("ruler", left + col * cell + cell / 2, top - self.clearance - 2, col);
        }
        for row in (0..rows).step_by(every) {
            self.text(
                "ruler",
                (MARGIN + left - self.clearance) / 2,
                top + row * cell + cell / 2 + 4,
                row,
            );
        }
        let (scale, width, height) = (cell as f64 / CELL as f64, cols * cell, rows * cell);
        self.draw(format_args!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"none\" \
             stroke=\"#98a2b3\" stroke-width=\"2\"/>\n<g transform=\"translate({left} {top}) scale({scale})\">\n"
        ));
        self.height = top + height + self.clearance;
    }

    pub(crate) fn draw(&mut self, elements: impl Display) {
        self.picture.write(elements);
    }

    /// One path made of `pieces`, unless there are none.
    pub(crate) fn draw_path(&mut self, pieces: impl IntoIterator<Item = String>, attributes: &str) {
        let mut pieces = pieces.into_iter().peekable();
        if pieces.peek().is_some() {
            self.draw(format_args!("<path {attributes} d=\""));
            pieces.for_each(|piece| self.draw(piece));
            self.draw("\"/>\n");
        }
    }

    pub(crate) fn fill(&mut self, cells: &BitBoard, paint: &str) {
        self.draw_path(runs(cells), &filled(paint));
    }

    /// The lines between the cells, where they would not hide them.
    pub(crate) fn draw_grid_lines(&mut self) {
        if self.is_detailed() {
            let (width, height) = (CELL * self.size.cols, CELL * self.size.rows);
            let across = (1..self.size.rows).map(|row| format!("M0 {}h{width}", CELL * row));
            let down = (1..self.size.cols).map(|col| format!("M{} 0v{height}", CELL * col));
            self.draw_path(across.chain(down), &line("#0002", 0.2));
        }
    }

    /// Ends the board, and then the panel with a legend.
    pub(crate) fn legend(mut self, entries: impl IntoIterator<Item = LegendEntry>) {
        self.draw("</g>\n");
        let mut x = self.width;
        for LegendEntry { sample, meaning } in entries {
            let width = 32 + (CHARACTER_WIDTH * meaning.len() as f64) as usize + 14;
            if x + width > self.width - MARGIN {
                (x, self.height) = (MARGIN, self.height + 32);
            }
            let y = self.height - 24;
            self.draw(format_args!(
                "<g transform=\"translate({x} {y}) scale(2.4)\">\n{sample}</g>\n"
            ));
            self.text("note", x + 32, y + 17, meaning);
            x += width;
        }
        self.draw("</g>\n");
        let extent = &mut *self.picture.extent;
        extent.width = extent.width.max(self.width);
        extent.height += self.height + MARGIN;
    }

    fn text(&mut self, class: &str, x: usize, y: usize, text: impl Display) {
        self.draw(format_args!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{text}</text>\n"));
    }

    fn board_left(&self) -> usize {
        MARGIN + 7 * self.size.rows.to_string().len() + self.clearance
    }
}
