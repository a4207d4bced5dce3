//! Union, intersection, difference and complement.

use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::BitBoard;
use crate::tile;

/// Set algebra. The operators `|`, `&`, `-`, `^` and `!` do the same, and `|=`, `&=`, `-=` and `^=`
/// do it in place. The board on the right is always borrowed, as a string is after `+`: write `a | &b`,
/// which reuses the memory of `a`, or `&a | &b`.
///
/// # Panics
///
/// Whatever combines two boards panics if their sizes differ.
///
/// ```
/// # use grid_core::BitBoard;
/// let (a, b): (BitBoard, BitBoard) = ("##..".parse()?, ".##.".parse()?);
/// assert_eq!(a.union(&b).to_string(), "###.");
/// assert_eq!(a.intersection(&b).to_string(), ".#..");
/// assert_eq!(a.difference(&b).to_string(), "#...");
/// assert_eq!((&a ^ &b).to_string(), "#.#.");
/// assert_eq!((!&a).to_string(), "..##");
/// # Ok::<(), grid_core::GridError>(())
/// ```
impl BitBoard {
    /// The cells set in either board.
    ///
    /// # Panics
    ///
    /// If the sizes differ.
    #[must_use]
    #[track_caller]
    pub fn union(&self, other: &Self) -> Self {
        self | other
    }

    /// The cells set in both boards.
    ///
    /// # Panics
    ///
    /// If the sizes differ.
    #[must_use]
    #[track_caller]
    pub fn intersection(&self, other: &Self) -> Self {
        self & other
    }

    /// The cells set in this board and not in `other`.
    ///
    /// # Panics
    ///
    /// If the sizes differ.
    #[must_use]
    #[track_caller]
    pub fn difference(&self, other: &Self) -> Self {
        self - other
    }

    /// The cells that are not set.
    #[must_use]
    pub fn complement(&self) -> Self {
        !self.clone()
    }

    /// Combines `other` into this board. `combine(0, 0)` must be 0, to keep the padding clear.
    #[track_caller]
    fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        let (ours, theirs) = (self.size(), other.size());
        assert!(ours == theirs, "cannot combine boards of sizes {ours} and {theirs}");
        for (ours, theirs) in self.tiles_mut().iter_mut().zip(other.words()) {
            tile::store(ours, combine(tile::load(ours), theirs));
        }
    }
}

// Each operator must keep to one type on its right. With a second, `a | &b` would no longer compile where
// `b` is itself a reference, a `Box` or an `Rc`.
macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $combine:expr) => {
        impl $Assign<&BitBoard> for BitBoard {
            #[track_caller]
            fn $assign(&mut self, other: &BitBoard) {
                self.combine(other, $combine);
            }
        }

        impl $Op<&BitBoard> for BitBoard {
            type Output = BitBoard;

            #[track_caller]
            fn $op(mut self, other: &BitBoard) -> BitBoard {
                self.$assign(other);
                self
            }
        }

        impl $Op<&BitBoard> for &BitBoard {
            type Output = BitBoard;

            #[track_caller]
            fn $op(self, other: &BitBoard) -> BitBoard {
                self.clone().$op(other)
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for &BitBoard {
    type Output = BitBoard;

    fn not(self) -> BitBoard {
        self.complement()
    }
}

impl Not for BitBoard {
    type Output = BitBoard;

    fn not(mut self) -> BitBoard {
        self.tiles_mut().iter_mut().for_each(|cells| tile::store(cells, !tile::load(cells)));
        self.clear_padding();
        self
    }
}
