//! The cells of a building, and their characters.

use core::fmt;

use grid_core::internal::{ByteClass, ByteSet, Legend};

use crate::Key;

pub(crate) const CELLS: ByteSet = ByteSet::of(b".*$").with_range(b'A', b'Z').with_range(b'a', b'z');

/// Sorts the characters of a building into its open cells, its documents and its letters.
///
/// It only ever sees [`CELLS`], which in ASCII come in the order `$`, `*`, `.`, letters. So its sets can
/// be wide ranges, which are quicker to test without vector instructions.
pub(crate) struct Symbols;

impl Legend for Symbols {
    const BOARDS: [ByteClass; 2] = [
        ByteClass::new(ByteSet::of(b"$").with_range(b'.', 0x7F)),
        ByteClass::new(ByteSet::of(b"$")),
    ];
    const LABELS: ByteClass = ByteClass::new(ByteSet::EMPTY.with_range(b'A', 0x7F));
}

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
