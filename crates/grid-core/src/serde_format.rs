//! The stored form of boards, which the crate's front page states. It must never change.

use alloc::{string::String, vec::Vec};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{BitBoard, Grid, Size};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct Stored<Cells> {
    rows: usize,
    cols: usize,
    cells: Cells,
}

impl<Cells> Stored<Cells> {
    fn new(Size { rows, cols }: Size, cells: Cells) -> Self {
        Self { rows, cols, cells }
    }

    fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }
}

impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::new(self.size(), self.as_slice()).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<Vec<T>>::deserialize(deserializer)?;
        Grid::from_vec(stored.size(), stored.cells).map_err(Error::custom)
    }
}

impl Serialize for BitBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells: String = self.size().positions().map(|pos| self.symbol(pos)).collect();
        Stored::new(self.size(), cells).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BitBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<String>::deserialize(deserializer)?;
        let symbols = Grid::from_vec(stored.size(), stored.cells.chars().collect());
        symbols.and_then(|symbols| Self::from_symbols(&symbols)).map_err(Error::custom)
    }
}
