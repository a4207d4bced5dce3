//! The types that serve as costs and queue keys.

use core::fmt::Debug;

/// The type of a search's costs and of a queue's keys: an unsigned integer of any size, or a
/// [`FloatCost`](crate::FloatCost).
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    note = "costs are unsigned: write a literal as `1_u32`, and wrap a float in `FloatCost`"
)]
pub trait Cost: Copy + Ord + Default + Debug + sealed::Arithmetic {}

pub(crate) mod sealed {
    pub trait Arithmetic: Sized {
        const LARGEST_COST: Self;

        /// Whether a sum may be rounded.
        const SUMS_ROUND: bool;

        /// Whether `self` is more than `other`, and by more than rounding explains.
        fn clearly_above(self, other: Self) -> bool;

        fn plus(self, other: Self) -> Option<Self>;

        /// `self - smaller`.
        fn minus(self, smaller: Self) -> Self;

        // The queue uses the rest. They treat a cost as bits, which are ordered as the costs are.

        /// `self + gap`, where that is known to fit.
        fn advanced_by(self, gap: usize) -> Self;

        fn differing_bits(self, other: Self) -> Self;

        /// The number of the highest set bit. There must be one.
        fn highest_bit(self) -> usize;

        fn low_bits(self) -> usize;

        fn less_than(self, bound: usize) -> bool;
    }
}

macro_rules! cost {
    ($($unsigned:ty),*) => {$(
        impl Cost for $unsigned {}

        impl sealed::Arithmetic for $unsigned {
            const LARGEST_COST: Self = Self::MAX;
            const SUMS_ROUND: bool = false;

            #[inline]
            fn clearly_above(self, other: Self) -> bool {
                self > other
            }

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn minus(self, smaller: Self) -> Self {
                self - smaller
            }

            #[inline]
            fn advanced_by(self, gap: usize) -> Self {
                self + gap as Self
            }

            #[inline]
            fn differing_bits(self, other: Self) -> Self {
                self ^ other
            }

            #[inline]
            fn highest_bit(self) -> usize {
                self.ilog2() as usize
            }

            #[inline]
            fn low_bits(self) -> usize {
                self as usize
            }

            #[inline]
            fn less_than(self, bound: usize) -> bool {
                (self as u128) < bound as u128
            }
        }
    )*};
}

cost!(u8, u16, u32, u64, u128, usize);
