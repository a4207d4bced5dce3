//! The layout of one case: a title, notes, the board with its rulers, and a legend.

use grid_core::{BitBoard, Pos, Size};

use super::shapes::{CELL, line, path, region};

pub(crate) const MARGIN: usize = 20;
pub(crate) const MIN_WIDTH: usize = 560;

/// A generous width for a character of a note, since a picture cannot measure its text.
const CHARACTER_WIDTH: f64 = 7.2;

/// The cell that a legend's samples are drawn on.
pub(crate) const SAMPLE: Pos = Pos::new(0, 0);

/// A sample of `paint` for a legend.
pub(crate) fn swatch(paint: &str) -> String {
    region(&BitBoard::full(Size::new(1, 1)), paint)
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

/// The picture of one case, as it is laid out from the top.
#[derive(Debug)]
pub struct Panel {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) body: String,
    /// The symbols and patterns that it uses.
    pub(crate) definitions: Vec<String>,
    size: Size,
    /// The length of a cell's side.
    cell_pixels: usize,
    /// Pixels between the board and its rulers.
    clearance: usize,
}

impl Panel {
    /// A panel for a board of `size`. With `has_outside`, there is room to draw around the board.
    pub(crate) fn new(size: Size, has_outside: bool, title: &str) -> Self {
        let cell_pixels = (1200 / size.rows.max(size.cols)).clamp(3, 44);
        let clearance = if has_outside { (cell_pixels * 3 / 4).max(16) } else { 6 };
        let mut panel = Self {
            width: 0,
            height: MARGIN + 26,
            body: String::new(),
            definitions: Vec::new(),
            size,
            cell_pixels,
            clearance,
        };
        let board_width = panel.board_left() + size.cols * cell_pixels + clearance + MARGIN;
        panel.width = board_width.max(MIN_WIDTH).max(2 * MARGIN + 21 * title.len() / 2);
        panel.body =
            format!("<text class=\"title\" x=\"{MARGIN}\" y=\"{}\">{title}</text>\n", MARGIN + 16);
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
        for text in
            textwrap::wrap(note, ((self.width - 2 * MARGIN) as f64 / CHARACTER_WIDTH) as usize)
        {
            self.height += 18;
            self.body += &format!(
                "<text class=\"note\" x=\"{MARGIN}\" y=\"{}\">{text}</text>\n",
                self.height - 4
            );
        }
    }

    /// The lines between the cells, where they would not hide them.
    pub(crate) fn grid_lines(&self, colour: &str) -> String {
        let (width, height) = (CELL * self.size.cols, CELL * self.size.rows);
        let across = (1..self.size.rows).map(|row| format!("M0 {}h{width}", CELL * row));
        let down = (1..self.size.cols).map(|col| format!("M{} 0v{height}", CELL * col));
        let outline: String = across.chain(down).filter(|_| self.is_detailed()).collect();
        path(&outline, &line(colour, 0.2))
    }

    /// Places the `drawing` of the board, with its rulers.
    pub(crate) fn board(&mut self, drawing: &str) {
        let (left, top) = (self.board_left(), self.height + 20 + self.clearance);
        let Size { rows, cols } = self.size;
        let room = 7 * rows.max(cols).to_string().len() + 14;
        let every = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|every| every * self.cell_pixels >= room)
            .unwrap_or(100);
        let middle = |index: usize| index * self.cell_pixels + self.cell_pixels / 2;
        let label =
            |x, y, index| format!("<text class=\"ruler\" x=\"{x}\" y=\"{y}\">{index}</text>\n");
        let over = (0..cols)
            .step_by(every)
            .map(|col| label(left + middle(col), top - self.clearance - 2, col));
        let x = (MARGIN + left - self.clearance) / 2;
        let beside = (0..rows).step_by(every).map(|row| label(x, top + middle(row) + 4, row));
        let rulers: String = over.chain(beside).collect();

        let (scale, width, height) = (
            self.cell_pixels as f64 / CELL as f64,
            cols * self.cell_pixels,
            rows * self.cell_pixels,
        );
        self.body += &format!(
            "{rulers}<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#98a2b3\" stroke-width=\"2\"/>\n\
             <g transform=\"translate({left} {top}) scale({scale})\">\n{drawing}</g>\n"
        );
        self.height = top + height + self.clearance;
    }

    /// Ends the panel with a legend.
    pub(crate) fn legend(mut self, entries: impl IntoIterator<Item = LegendEntry>) -> Self {
        let mut x = self.width;
        for LegendEntry { sample, meaning } in entries {
            let width = 32 + (CHARACTER_WIDTH * meaning.len() as f64) as usize + 14;
            if x + width > self.width - MARGIN {
                (x, self.height) = (MARGIN, self.height + 32);
            }
            let y = self.height - 24;
            self.body += &format!(
                "<g transform=\"translate({x} {y}) scale(2.4)\">\n{sample}</g>\n\
                 <text class=\"note\" x=\"{}\" y=\"{}\">{meaning}</text>\n",
                x + 32,
                y + 17,
            );
            x += width;
        }
        self.height += MARGIN;
        self
    }

    fn board_left(&self) -> usize {
        MARGIN + 7 * self.size.rows.to_string().len() + self.clearance
    }
}
