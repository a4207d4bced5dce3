//! Shapes on a board, at ten units a cell.
//!
//! Cells of one kind share one path, so that a full-size board is a few elements and opens at once.

use grid_core::{BitBoard, Pos};

/// The units along a cell's side.
pub(crate) const CELL: usize = 10;

/// The middle of a cell, as `(x, y)`.
pub(crate) fn centre(pos: Pos) -> (usize, usize) {
    (CELL * pos.col + CELL / 2, CELL * pos.row + CELL / 2)
}

/// Path data for `cells`: one rectangle for each run along a row.
pub(crate) fn runs(cells: &BitBoard) -> impl Iterator<Item = String> {
    let mut cells = cells.iter().peekable();
    std::iter::from_fn(move || {
        let (first, mut length) = (cells.next()?, 1);
        while cells.next_if_eq(&Pos::new(first.row, first.col + length)).is_some() {
            length += 1;
        }
        let (x, y, width) = (CELL * first.col, CELL * first.row, CELL * length);
        Some(format!("M{x} {y}h{width}v{CELL}h-{width}z"))
    })
}

/// Path data for the same `shape` at the middle of each of `cells`. It is in relative commands.
pub(crate) fn repeated(
    cells: impl IntoIterator<Item = Pos>,
    shape: &str,
) -> impl Iterator<Item = String> {
    cells.into_iter().map(centre).map(move |(x, y)| format!("M{x} {y}{shape}"))
}

/// The attributes of an area.
pub(crate) fn filled(paint: &str) -> String {
    format!("fill=\"{paint}\" shape-rendering=\"crispEdges\"")
}

/// A path with this `outline` and these `attributes`.
pub(crate) fn path(outline: &str, attributes: &str) -> String {
    format!("<path {attributes} d=\"{outline}\"/>\n")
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
    let size = radius * (2.4 / text.len() as f64).min(1.3);
    format!(
        "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{colour}\" stroke=\"#fff\" stroke-width=\"{:.1}\"/>\n{}",
        radius / 7.0,
        mark(text, (x, y), size, "#fff"),
    )
}

/// A head and shoulders in white, on a disc of this `radius`.
pub(crate) fn person((x, y): (f64, f64), radius: f64, colour: &str) -> String {
    format!(
        "<g transform=\"translate({x:.1} {y:.1}) scale({:.2})\" fill=\"#fff\">\n\
         <circle r=\"10\" fill=\"{colour}\" stroke=\"#fff\" stroke-width=\"1.4\"/>\n\
         <circle cy=\"-3\" r=\"3.2\"/>\n<path d=\"M-5.4 6a5.4 4.8 0 0 1 10.8 0z\"/>\n</g>\n",
        radius / 10.0
    )
}

/// A paint that repeats `contents` in every cell.
pub(crate) fn pattern(id: &str, background: &str, contents: &str) -> String {
    format!(
        "<pattern id=\"{id}\" width=\"{CELL}\" height=\"{CELL}\" patternUnits=\"userSpaceOnUse\">\n\
         <rect width=\"{CELL}\" height=\"{CELL}\" fill=\"{background}\"/>\n{contents}</pattern>\n"
    )
}
