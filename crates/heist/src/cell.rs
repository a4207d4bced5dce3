//! The cells of a building, and their characters.

use core::fmt;

use grid_core::internal::ByteSet;

use crate::Key;

const DOORS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const KEYS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
pub(crate) const LETTERS: ByteSet = ByteSet::of(DOORS).with(KEYS);
pub(crate) const DOCUMENTS: ByteSet = ByteSet::of(b"$");
pub(crate) const OPEN: ByteSet = LETTERS.with(b".$");

/// One cell of a building.
///
/// ```
/// use heist::{Cell, Key};
///
/// assert_eq!(Cell::from_char('A'), Key::new('a').map(Cell::Door));
/// assert_eq!(Cell::Document.to_char(), '$');
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `.`
    #[default]
    Floor,
    /// `*`
    Wall,
    /// `$`
    Document,
    /// `A` to `Z`: floor for a thief who holds its key, and otherwise a wall.
    Door(Key),
    /// `a` to `z`: floor with a key on it.
    Key(Key),
}

impl Cell {
    /// The cell that `symbol` stands for.
    pub const fn from_char(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Floor),
            '*' => Some(Self::Wall),
            '$' => Some(Self::Document),
            'A'..='Z' | 'a'..='z' => Some(Self::of_letter(symbol as u8)),
            _ => None,
        }
    }

    /// The character that stands for this cell.
    pub const fn to_char(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '*',
            Self::Document => '$',
            Self::Door(key) => key.door_letter(),
            Self::Key(key) => key.letter(),
        }
    }

    pub(crate) const fn of_letter(letter: u8) -> Self {
        let key = Key::of_ascii(letter);
        if letter.is_ascii_lowercase() { Self::Key(key) } else { Self::Door(key) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}
