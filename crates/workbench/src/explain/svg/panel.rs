//! The layout of one case: a title, notes, the board with its rulers, and a legend.

use grid_core::{BitBoard, Pos, Size};

use super::shapes::{CELL, line, path, region};

pub(super) const MARGIN: usize = 20;
pub(super) const LEAST_WIDTH: usize = 560;

/// A generous width for a character of a note, since a picture cannot measure its text.
const CHARACTER: f64 = 7.2;

/// The cell that a legend's samples are drawn on.
pub(super) const SAMPLE: Pos = Pos::new(0, 0);

/// A sample of `paint` for a legend.
pub(super) fn swatch(paint: &str) -> String {
    region(&BitBoard::full(Size::new(1, 1)), paint)
}

/// The picture of one case, as it is laid out from the top.
#[derive(Debug)]
pub struct Panel {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) body: String,
    /// The symbols and patterns that it uses.
    pub(super) definitions: Vec<String>,
    size: Size,
    /// Pixels along a cell's side.
    pitch: usize,
    /// Pixels between the board and its rulers.
    clearance: usize,
}

impl Panel {
    /// A panel for a board of `size`. With `has_outside`, there is room to draw around the board.
    pub(super) fn new(size: Size, has_outside: bool, title: &str) -> Self {
        let pitch = (1200 / size.rows.max(size.cols)).clamp(3, 44);
        let clearance = if has_outside { (pitch * 3 / 4).max(16) } else { 6 };
        let mut panel = Self {
            width: 0,
            height: MARGIN + 26,
            body: String::new(),
            definitions: Vec::new(),
            size,
            pitch,
            clearance,
        };
        let board_width = panel.board_left() + size.cols * pitch + clearance + MARGIN;
        panel.width = board_width.max(LEAST_WIDTH).max(2 * MARGIN + 21 * title.len() / 2);
        panel.body =
            format!("<text class=\"title\" x=\"{MARGIN}\" y=\"{}\">{title}</text>\n", MARGIN + 16);
        panel
    }

    /// Whether a cell is large enough to hold a digit that can be read.
    pub(super) fn is_detailed(&self) -> bool {
        self.pitch >= 12
    }

    /// `units` on the board, or as many more as it takes to cover `pixels`.
    pub(super) fn at_least(&self, units: f64, pixels: f64) -> f64 {
        units.max(pixels * CELL as f64 / self.pitch as f64)
    }

    pub(super) fn note(&mut self, note: &str) {
        for text in textwrap::wrap(note, ((self.width - 2 * MARGIN) as f64 / CHARACTER) as usize) {
            self.height += 18;
            self.body += &format!(
                "<text class=\"note\" x=\"{MARGIN}\" y=\"{}\">{text}</text>\n",
                self.height - 4
            );
        }
    }

    /// The lines between the cells, where they would not smother them.
    pub(super) fn grid_lines(&self, colour: &str) -> String {
        let (width, height) = (CELL * self.size.cols, CELL * self.size.rows);
        let across = (1..self.size.rows).map(|row| format!("M0 {}h{width}", CELL * row));
        let down = (1..self.size.cols).map(|col| format!("M{} 0v{height}", CELL * col));
        let outline: String = across.chain(down).filter(|_| self.is_detailed()).collect();
        path(&outline, &line(colour, 0.2))
    }

    /// Places the `drawing` of the board, with its rulers.
    pub(super) fn board(&mut self, drawing: &str) {
        let (left, top) = (self.board_left(), self.height + 20 + self.clearance);
        let Size { rows, cols } = self.size;
        let room = 7 * rows.max(cols).to_string().len() + 14;
        let every = [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|every| every * self.pitch >= room)
            .unwrap_or(100);
        let middle = |index: usize| index * self.pitch + self.pitch / 2;
        let label =
            |x, y, index| format!("<text class=\"ruler\" x=\"{x}\" y=\"{y}\">{index}</text>");
        let over = (0..cols)
            .step_by(every)
            .map(|col| label(left + middle(col), top - self.clearance - 2, col));
        let x = (MARGIN + left - self.clearance) / 2;
        let beside = (0..rows).step_by(every).map(|row| label(x, top + middle(row) + 4, row));
        let rulers: String = over.chain(beside).collect();

        let (scale, width, height) =
            (self.pitch as f64 / CELL as f64, cols * self.pitch, rows * self.pitch);
        self.body += &format!(
            "{rulers}\n<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#98a2b3\" stroke-width=\"2\"/>\n\
             <g transform=\"translate({left} {top}) scale({scale})\">\n{drawing}</g>\n"
        );
        self.height = top + height + self.clearance;
    }

    /// Ends the panel with a legend: samples drawn on the cell [`SAMPLE`], each with its meaning.
    pub(super) fn legend(mut self, entries: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut x = self.width;
        for (sample, meaning) in entries {
            let width = 32 + (CHARACTER * meaning.len() as f64) as usize + 14;
            if x + width > self.width - MARGIN {
                (x, self.height) = (MARGIN, self.height + 32);
            }
            let y = self.height - 24;
            self.body += &format!(
                "<g transform=\"translate({x} {y}) scale(2.4)\">{}</g><text class=\"note\" x=\"{}\" y=\"{}\">{meaning}</text>\n",
                sample.replace('\n', ""),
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
