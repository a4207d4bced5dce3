//! The cells of a maze, and their characters.

use core::fmt;

/// One cell of a maze.
///
/// ```
/// use icemaze::Cell;
///
/// assert_eq!(Cell::from_char('7'), Some(Cell::Ice(7)));
/// assert_eq!(Cell::Rock.to_string(), "R");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `0` to `9`: ice, with the time that it takes to slide onto it. A maze takes no time above 9.
    Ice(u8),
    /// `R`: ends a slide on the cell before it.
    Rock,
    /// `H`: fatal to slide into.
    Hole,
    /// `T`: where she starts; ice of time 0.
    Start,
    /// `E`: ends the run as soon as she touches it.
    Exit,
}

impl Cell {
    /// The cell that `symbol` stands for. Letters may be in either case.
    pub const fn from_char(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '0'..='9' => Some(Self::Ice(symbol as u8 - b'0')),
            'R' => Some(Self::Rock),
            'H' => Some(Self::Hole),
            'T' => Some(Self::Start),
            'E' => Some(Self::Exit),
            _ => None,
        }
    }

    /// The character that stands for this cell, or `?` for a time above 9.
    pub const fn to_char(self) -> char {
        match self {
            Self::Ice(time @ 0..=9) => (b'0' + time) as char,
            Self::Ice(_) => '?',
            Self::Rock => 'R',
            Self::Hole => 'H',
            Self::Start => 'T',
            Self::Exit => 'E',
        }
    }

    /// Whether a slide goes on over this cell.
    pub(crate) const fn is_ice(self) -> bool {
        matches!(self, Self::Ice(_) | Self::Start)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}
