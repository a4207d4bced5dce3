//! The stand-in for a vector back end, on a target that has none.

use super::{ByteSet, Instructions};

/// It has no values, so only the portable back end is ever chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vector {}

impl Instructions for Vector {
    fn detect() -> Option<Self> {
        None
    }

    fn members(self, _: &[u8; 64], _: &ByteSet) -> u64 {
        match self {}
    }
}
