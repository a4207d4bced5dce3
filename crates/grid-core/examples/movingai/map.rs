//! Reading a Moving AI map.

use std::error::Error;
use std::fs;

use grid_core::{BitBoard, Grid, Size};

/// The passable cells of the map in the file `path`.
pub(crate) fn read(path: &str) -> Result<BitBoard, Box<dyn Error>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let side = |name: &str| {
        text.lines().take(4).find_map(|line| line.strip_prefix(name)?.trim().parse().ok())
    };
    let (Some(rows), Some(cols)) = (side("height"), side("width")) else {
        return Err(format!("{path}: expected a header with the height and the width").into());
    };
    let is_passable = |cell| match cell {
        '.' | 'G' | 'S' => Some(true),
        '@' | 'O' | 'T' | 'W' => Some(false),
        _ => None,
    };
    let cells = Grid::from_lines(text.trim_end().lines().skip(4), is_passable)
        .map_err(|error| format!("{path}: {error}"))?;
    if cells.size() != Size::new(rows, cols) {
        return Err(format!("{path}: expected {rows}×{cols} cells, found {}", cells.size()).into());
    }
    Ok(BitBoard::from(&cells))
}
