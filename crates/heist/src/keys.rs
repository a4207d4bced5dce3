//! Keys and sets of keys.

use core::fmt::{self, Write};
use core::iter::FusedIterator;
use core::str::FromStr;

/// One of the 26 keys. It opens every door of its letter, and is never used up.
///
/// ```
/// use heist::Key;
///
/// let key = Key::new('q').unwrap();
/// assert_eq!((key.letter(), key.door_letter()), ('q', 'Q'));
/// assert_eq!(Key::new('Q'), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    pub(crate) const COUNT: usize = 26;

    /// The key of a `letter` from `a` to `z`.
    pub const fn new(letter: char) -> Option<Self> {
        if letter.is_ascii_lowercase() { Some(Self::of_ascii(letter as u8)) } else { None }
    }

    /// The small letter that stands for this key.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }

    /// The capital that stands for its doors.
    pub const fn door_letter(self) -> char {
        (b'A' + self.0) as char
    }

    /// Its place in the alphabet, from 0 to 25.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The key of an ASCII letter of either case.
    pub(crate) const fn of_ascii(letter: u8) -> Self {
        Self(letter % 32 - 1)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Key({self})")
    }
}

/// A set of keys. Every operation takes O(1).
///
/// As text it is its letters in order. When parsed, they may come in any order and more than once,
/// and the judge's `0` is the empty set too.
///
/// ```
/// use heist::{Key, KeySet};
///
/// let mut keys: KeySet = "zaz".parse()?;
/// keys.insert(Key::new('m').unwrap());
/// assert_eq!(keys.to_string(), "amz");
/// assert_eq!("0".parse(), Ok(KeySet::EMPTY));
/// # Ok::<(), heist::ParseKeysError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct KeySet(u32);

impl KeySet {
    /// No keys.
    pub const EMPTY: Self = Self(0);

    /// All 26 keys.
    pub const ALL: Self = Self((1 << Key::COUNT) - 1);

    /// Whether `key` is in the set.
    pub const fn contains(self, key: Key) -> bool {
        self.0 >> key.0 & 1 != 0
    }

    /// Adds `key`, and tells whether it is new.
    pub const fn insert(&mut self, key: Key) -> bool {
        let is_new = !self.contains(key);
        *self = self.with(key);
        is_new
    }

    /// This set and `key`.
    #[must_use]
    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key.0)
    }

    /// The keys in either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The keys in this set and not in `other`.
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The number of keys.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no keys.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The keys from `a` to `z`.
    pub fn iter(self) -> impl Iterator<Item = Key> + Clone {
        self.into_iter()
    }
}

impl IntoIterator for KeySet {
    type Item = Key;
    type IntoIter = KeySetIter;

    fn into_iter(self) -> KeySetIter {
        KeySetIter(self)
    }
}

impl IntoIterator for &KeySet {
    type Item = Key;
    type IntoIter = KeySetIter;

    fn into_iter(self) -> KeySetIter {
        KeySetIter(*self)
    }
}

/// The keys of a [`KeySet`] from `a` to `z`, as a `for` loop takes them.
///
/// ```
/// let keys: heist::KeySet = "zam".parse()?;
/// let mut doors = String::new();
/// for key in keys {
///     doors.push(key.door_letter());
/// }
/// assert_eq!(doors, "AMZ");
/// assert_eq!((&keys).into_iter().len(), 3);
/// # Ok::<(), heist::ParseKeysError>(())
/// ```
#[derive(Clone, Debug)]
pub struct KeySetIter(KeySet);

impl Iterator for KeySetIter {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        let KeySet(bits) = &mut self.0;
        let first = (*bits != 0).then(|| Key(bits.trailing_zeros() as u8))?;
        *bits &= *bits - 1;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for KeySetIter {}

impl FusedIterator for KeySetIter {}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Extend<Key> for KeySet {
    fn extend<I: IntoIterator<Item = Key>>(&mut self, keys: I) {
        *self = keys.into_iter().fold(*self, Self::with);
    }
}

impl FromStr for KeySet {
    type Err = ParseKeysError;

    fn from_str(text: &str) -> Result<Self, ParseKeysError> {
        if text == "0" {
            return Ok(Self::EMPTY);
        }
        text.chars().map(|found| Key::new(found).ok_or(ParseKeysError { found })).collect()
    }
}

impl fmt::Display for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|key| f.write_char(key.letter()))
    }
}

impl fmt::Debug for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "KeySet({self})")
    }
}

/// A character that is not a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseKeysError {
    /// The character.
    pub found: char,
}

impl fmt::Display for ParseKeysError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected a key (a lower case letter), found {:?}", self.found)
    }
}

impl core::error::Error for ParseKeysError {}
