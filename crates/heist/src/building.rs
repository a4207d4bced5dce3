//! The building, and a case: a building with the keys held at the start.

use core::fmt;
use core::str::FromStr;

use grid_core::internal::{Backend, BoardBuilder};
use grid_core::text::limits::Limit;
use grid_core::{BitBoard, Grid, GridError, LabelBoard, Pos, Size};

use crate::cell::Symbols;
use crate::{Cell, KeySet};

/// A building with one floor, with at least one cell and within the [limits](crate::judge::limits).
///
/// As text it is its rows, one on a line. It takes half a byte a cell, and one more for each door
/// and key.
///
/// ```
/// use heist::{Building, Cell, Pos};
///
/// let building: Building = "*A*\n*$*\n***".parse()?;
/// assert_eq!(building.get(Pos::new(1, 1)), Some(Cell::Document));
/// assert_eq!(building.walls().count(), 7);
/// # Ok::<(), heist::BuildingError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Building {
    /// Everything but the walls.
    pub(crate) open: BitBoard,
    pub(crate) documents: BitBoard,
    /// The doors and the keys, each with its character as its label.
    pub(crate) letters: LabelBoard,
}

impl Building {
    /// A building of `cells`. Takes O(cells).
    ///
    /// # Errors
    ///
    /// If there are no cells, or too many.
    ///
    /// ```
    /// use heist::{Building, Cell, Grid, KeySet, Size};
    ///
    /// let vault = Grid::new(Size::new(3, 4), Cell::Document);
    /// assert_eq!(Building::new(&vault)?.solve(KeySet::EMPTY), 12);
    /// # Ok::<(), heist::BuildingError>(())
    /// ```
    pub fn new(cells: &Grid<Cell>) -> Result<Self, BuildingError> {
        if cells.size().is_empty() {
            return Err(BuildingError::Empty);
        }
        if let Some(limit) = Limit::passed_by(cells.size()) {
            return Err(BuildingError::Limit(limit));
        }
        let mut builder = Self::builder(cells.size(), Backend::best());
        cells.map(|cell| cell.to_char() as u8).rows().for_each(|row| builder.push(row));
        Ok(Self::from_builder(builder))
    }

    /// The number of rows and columns.
    pub fn size(&self) -> Size {
        self.open.size()
    }

    /// The cell at `pos`, or `None` outside. Takes O(1).
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        self.size().contains(pos).then(|| self.cell(pos))
    }

    /// Every cell, as [`new`](Self::new) takes them. Takes O(cells).
    pub fn to_grid(&self) -> Grid<Cell> {
        Grid::from_fn(self.size(), |pos| self.cell(pos))
    }

    /// The walls. Takes O(cells).
    pub fn walls(&self) -> BitBoard {
        self.open.complement()
    }

    /// The documents. Takes O(cells).
    pub fn documents(&self) -> BitBoard {
        self.documents.clone()
    }

    /// A builder that takes the rows of a building, for [`from_builder`](Self::from_builder).
    pub(crate) fn builder(size: Size, backend: Backend) -> BoardBuilder<Symbols> {
        BoardBuilder::new(size, backend)
    }

    /// The building, once every row has been pushed.
    pub(crate) fn from_builder(builder: BoardBuilder<Symbols>) -> Self {
        let ([open, documents], letters) = builder.finish();
        Self { open, documents, letters }
    }

    fn cell(&self, pos: Pos) -> Cell {
        if let Some(letter) = self.letters.get(pos) {
            Cell::of_letter(letter)
        } else if self.documents.contains(pos) {
            Cell::Document
        } else if self.open.contains(pos) {
            Cell::Floor
        } else {
            Cell::Wall
        }
    }
}

impl FromStr for Building {
    type Err = BuildingError;

    /// Reads rows alone, as [`Grid::from_text`] does. The [`judge`](crate::judge) module reads whole
    /// inputs.
    fn from_str(text: &str) -> Result<Self, BuildingError> {
        Self::new(&Grid::from_text(text, Cell::from_char).map_err(BuildingError::Grid)?)
    }
}

impl fmt::Display for Building {
    /// Writes a line for each row, without a final line end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_grid().fmt(f)
    }
}

impl fmt::Debug for Building {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Building {}\n{self}", self.size())
    }
}

/// Why cells or text cannot be made into a building.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuildingError {
    /// The text is not a rectangle of cells.
    Grid(GridError),
    /// There are no cells.
    Empty,
    /// There are too many cells.
    Limit(Limit),
}

impl fmt::Display for BuildingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(error) => error.fmt(f),
            Self::Empty => f.write_str("a building needs at least one cell"),
            Self::Limit(limit) => write!(f, "the building exceeds {limit}"),
        }
    }
}

impl core::error::Error for BuildingError {}

/// One case of the puzzle: a building, and the keys held at the start.
///
/// ```
/// let case = heist::Case { building: "*A*\n*$*\n***".parse()?, keys: "a".parse()? };
/// assert_eq!(case.solve(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Case {
    /// The building.
    pub building: Building,
    /// The keys held at the start.
    pub keys: KeySet,
}

impl Case {
    /// The answer: [`Building::solve`] with these keys.
    pub fn solve(&self) -> usize {
        self.building.solve(self.keys)
    }
}
