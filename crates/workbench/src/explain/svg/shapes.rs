//! Shapes on a board, at ten units a cell.
//!
//! Cells of one kind share one path, so that a full-size board is a few elements and opens at once.

use std::fmt::Write;

use grid_core::{BitBoard, Pos};

/// The units along a cell's side.
pub(crate) const CELL: usize = 10;

/// The middle of a cell, as `(x, y)`.
pub(crate) fn centre(pos: Pos) -> (usize, usize) {
    (CELL * pos.col + CELL / 2, CELL * pos.row + CELL / 2)
}

/// `cells` filled with `paint`, as one rectangle for each run along a row.
pub(crate) fn region(cells: &BitBoard, paint: &str) -> String {
    let cells: Vec<Pos> = cells.iter().collect();
    let mut outline = String::new();
    for run in cells.chunk_by(|a, b| a.row == b.row && a.col + 1 == b.col) {
        let (x, y, width) = (CELL * run[0].col, CELL * run[0].row, CELL * run.len());
        let _ = write!(outline, "M{x} {y}h{width}v{CELL}h-{width}z");
    }
    path(&outline, &format!("fill=\"{paint}\" shape-rendering=\"crispEdges\""))
}

/// The same `shape` at the middle of each of `cells`. It is path data in relative commands.
pub(crate) fn repeated(
    cells: impl IntoIterator<Item = Pos>,
    shape: &str,
    attributes: &str,
) -> String {
    let mut outline = String::new();
    for (x, y) in cells.into_iter().map(centre) {
        let _ = write!(outline, "M{x} {y}{shape}");
    }
    path(&outline, attributes)
}

/// A path with these `attributes`, or nothing if the `outline` is empty.
pub(crate) fn path(outline: &str, attributes: &str) -> String {
    if outline.is_empty() {
        String::new()
    } else {
        format!("<path {attributes} d=\"{outline}\"/>\n")
    }
}

/// The attributes of a line.
pub(crate) fn line(colour: &str, width: f64) -> String {
    format!("class=\"line\" stroke=\"{colour}\" stroke-width=\"{width:.1}\"")
}

/// The symbol `id` with its middle on the cell at `pos`.
pub(crate) fn symbol(id: &str, pos: Pos) -> String {
    let (x, y) = centre(pos);
    format!("<use href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>\n")
}

/// Bold `text` of this `size` with its middle at (`x`, `y`).
pub(crate) fn mark(
    text: impl std::fmt::Display,
    (x, y): (f64, f64),
    size: f64,
    colour: &str,
) -> String {
    let y = y + 0.36 * size;
    format!(
        "<text class=\"mark\" x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" style=\"fill:{colour}\">{text}</text>\n"
    )
}

/// `text` in white on a disc of this `radius`.
pub(crate) fn badge(text: impl ToString, (x, y): (f64, f64), radius: f64, colour: &str) -> String {
    let text = text.to_string();
    let size = radius * [1.3, 1.1, 0.85, 0.65][text.len().clamp(1, 4) - 1];
    format!(
        "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{colour}\" stroke=\"#fff\" stroke-width=\"{:.1}\"/>\n{}",
        radius / 7.0,
        mark(text, (x, y), size, "#fff"),
    )
}

/// A paint that repeats `contents` in every cell.
pub(crate) fn pattern(id: &str, background: &str, contents: &str) -> String {
    format!(
        "<pattern id=\"{id}\" width=\"{CELL}\" height=\"{CELL}\" patternUnits=\"userSpaceOnUse\">\n\
         <rect width=\"{CELL}\" height=\"{CELL}\" fill=\"{background}\"/>\n{contents}</pattern>\n"
    )
}
