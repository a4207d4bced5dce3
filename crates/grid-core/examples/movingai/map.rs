//! Reading a Moving AI map.

use std::error::Error;
use std::fs;

use grid_core::{BitBoard, Size};

/// The cells that can be walked. Swamp is land like any other. Water can be crossed, but not entered
/// from land or left for it, so it is a map of its own.
pub(crate) struct Terrain {
    pub(crate) land: BitBoard,
    pub(crate) water: BitBoard,
}

pub(crate) fn read(path: &str) -> Result<Terrain, Box<dyn Error>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let side = |name: &str| {
        text.lines().take(4).find_map(|line| line.strip_prefix(name)?.trim().parse().ok())
    };
    let (Some(height), Some(width)) = (side("height"), side("width")) else {
        return Err(format!("{path}: expected a header with the height and the width").into());
    };
    let rows: Vec<&[u8]> = text.trim_end().lines().skip(4).map(str::as_bytes).collect();
    if rows.len() != height {
        return Err(format!("{path}: expected {height} rows, found {}", rows.len()).into());
    }
    let is_a_cell = |cell: &u8| matches!(cell, b'.' | b'G' | b'S' | b'W' | b'@' | b'O' | b'T');
    if let Some(row) = rows.iter().position(|row| row.len() != width || !row.iter().all(is_a_cell))
    {
        return Err(
            format!("{path}:{}: expected {width} cells out of . G S W @ O T", row + 5).into()
        );
    }
    let size = Size::new(height, width);
    let land = BitBoard::from_fn(size, |pos| matches!(rows[pos.row][pos.col], b'.' | b'G' | b'S'));
    let water = match rows.iter().any(|row| row.contains(&b'W')) {
        true => BitBoard::from_fn(size, |pos| rows[pos.row][pos.col] == b'W'),
        false => BitBoard::new(size),
    };
    Ok(Terrain { land, water })
}
