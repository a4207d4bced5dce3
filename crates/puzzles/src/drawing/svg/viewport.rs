//! The layout of one case on a screen: only the part of the board that is in sight is drawn, and the
//! words are handed over as text.

use std::ops::Range;

use grid_core::{BitBoard, Size};
use serde::{Deserialize, Serialize};

use super::panel::LegendEntry;
use super::shapes::CELL;
use super::sheet::ruler_step;
use super::{Extent, Picture, STYLE};

/// The rulers stay in sight, so they may lie over the board. They do that on the page's own ground.
const RULER_STYLE: &str = "
.ground{fill:#f6f7f9}
@media (prefers-color-scheme:dark){.ground{fill:#10151d}.ruler{fill:#aab4c4}}
";

/// The pixels of the ruler above a board, and of one digit.
const RULER_HEIGHT: f64 = 18.0;
const DIGIT_WIDTH: f64 = 7.0;

/// Where a board lies on a screen, in pixels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Camera {
    /// The width of the screen.
    pub width: f64,
    /// Its height.
    pub height: f64,
    /// From the screen's left edge to the board's.
    pub left: f64,
    /// From the screen's top edge to the board's.
    pub top: f64,
    /// The length of a cell's side.
    pub cell: f64,
}

/// A case as a [`Camera`] sees it.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    /// What it shows, in one sentence.
    pub title: String,
    /// More sentences.
    pub notes: Vec<String>,
    /// The board, as an SVG picture of the screen's size.
    pub picture: String,
    /// What the symbols mean.
    pub legend: Vec<Symbol>,
}

/// One symbol of a [`Frame`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(rename = "LegendEntry"))]
pub struct Symbol {
    /// A sample, as a square SVG picture.
    pub picture: String,
    /// What it means.
    pub meaning: String,
}

/// The words of a frame, while its picture is drawn.
pub(super) struct Viewport {
    pub(super) camera: Camera,
    pub(super) title: String,
    pub(super) notes: Vec<String>,
    pub(super) legend: Vec<LegendEntry>,
}

impl Camera {
    /// The frame of the one panel that `draw` adds.
    pub(crate) fn shoot(self, draw: impl FnOnce(&mut Picture<'_>)) -> Frame {
        let (mut extent, mut body) = (Extent::default(), Vec::new());
        let (title, notes, legend) = Default::default();
        let mut viewport = Viewport { camera: self, title, notes, legend };
        draw(&mut Picture {
            viewport: Some(&mut viewport),
            ..Picture::new(&mut extent, &mut body)
        });

        let definitions = extent.definitions.concat();
        let svg = |width: f64, height: f64, body: &str| {
            format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
                 viewBox=\"0 0 {width} {height}\">\n<style>{STYLE}{RULER_STYLE}</style>\n\
                 <defs>\n{definitions}</defs>\n{body}</svg>\n"
            )
        };
        let symbol = |LegendEntry { sample, meaning }| Symbol {
            picture: svg(CELL as f64, CELL as f64, &sample),
            meaning,
        };
        Frame {
            title: viewport.title,
            notes: viewport.notes,
            picture: svg(self.width, self.height, &String::from_utf8_lossy(&body)),
            legend: viewport.legend.into_iter().map(symbol).collect(),
        }
    }

    /// The cells in sight, and those next to them, whose marks may reach in.
    pub(super) fn visible(self, size: Size) -> BitBoard {
        let (rows, cols) = self.rows_and_cols(size);
        BitBoard::from_fn(size, |pos| rows.contains(&pos.row) && cols.contains(&pos.col))
    }

    fn rows_and_cols(self, size: Size) -> (Range<usize>, Range<usize>) {
        // A cast of a negative number gives 0.
        let cell_at = |pixels: f64, cells: usize| ((pixels / self.cell) as usize).min(cells);
        let range = |start: f64, length: f64, cells: usize| {
            cell_at(-start - self.cell, cells)..cell_at(length - start + 2.0 * self.cell, cells)
        };
        (range(self.top, self.height, size.rows), range(self.left, self.width, size.cols))
    }

    pub(super) fn begin_board(self, picture: &mut Picture<'_>, size: Size) {
        let Self { left, top, cell, .. } = self;
        let (width, height) = (size.cols as f64 * cell, size.rows as f64 * cell);
        picture.write(format_args!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\" \
             stroke=\"#98a2b3\" stroke-width=\"2\"/>\n\
             <g transform=\"translate({left} {top}) scale({})\">\n",
            cell / CELL as f64
        ));
    }

    /// With `has_outside`, the rulers leave a row and a column free.
    pub(super) fn draw_rulers(self, picture: &mut Picture<'_>, size: Size, has_outside: bool) {
        let Self { width, height, left, top, cell } = self;
        let (step, (rows, cols)) = (ruler_step(size, cell), self.rows_and_cols(size));
        let clearance = if has_outside { cell } else { 0.0 };
        let ruler_width = DIGIT_WIDTH * size.rows.to_string().len() as f64 + 6.0;
        let ground = |picture: &mut Picture<'_>, width: f64, height: f64| {
            picture.write(format_args!(
                "<rect class=\"ground\" width=\"{width}\" height=\"{height}\"/>\n"
            ));
        };
        if top < RULER_HEIGHT {
            ground(picture, width, RULER_HEIGHT);
        }
        if left < ruler_width {
            ground(picture, ruler_width, height);
        }

        let ruler_x = (left - clearance).max(ruler_width) - ruler_width / 2.0;
        let ruler_y = (top - clearance).max(RULER_HEIGHT) - 5.0;
        let middle = |start: f64, index: usize| start + (index as f64 + 0.5) * cell;
        let across = cols.map(|col| (col, middle(left, col), ruler_y));
        let down = rows.map(|row| (row, ruler_x, middle(top, row) + 4.0));
        // The two rulers leave their corner empty.
        let is_clear = |x: f64, y: f64| x > ruler_width || y > RULER_HEIGHT + 4.0;
        for (index, x, y) in across.chain(down) {
            if index % step == 0 && is_clear(x, y) {
                picture.write(format_args!(
                    "<text class=\"ruler\" x=\"{x:.1}\" y=\"{y:.1}\">{index}</text>\n"
                ));
            }
        }
    }
}
