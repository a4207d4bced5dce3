//! Checking a walk against the rules.

use alloc::vec::Vec;
use core::fmt;

use grid_core::{BitBoard, Pos};

use crate::{Building, Cell, Key, KeySet, Trip};

/// What a walk collects. Made by [`Building::replay`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Haul {
    /// The documents, in the order taken.
    pub documents: Vec<Pos>,
    /// The keys held at the end, those from the start included.
    pub keys: KeySet,
}

/// The first step of a walk that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WalkError {
    /// The index of the trip.
    pub trip: usize,
    /// The index of the move in the trip, or `None` if the fault is in entering or leaving.
    pub step: Option<usize>,
    /// The cell that he cannot enter, or cannot leave the building from.
    pub at: Pos,
    /// The rule.
    pub kind: WalkErrorKind,
}

/// The rule that a walk breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WalkErrorKind {
    /// The trip does not start on a border cell.
    StartsOffBorder,
    /// The trip does not end on a border cell.
    EndsOffBorder,
    /// The move leaves the building. Going round the outside takes a new trip.
    StepsOutside,
    /// The cell is a wall.
    Wall,
    /// The cell is a door, and he lacks this key.
    Locked(Key),
}

impl fmt::Display for WalkError {
    /// Trips and moves count from 1 here.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "trip {}", self.trip + 1)?;
        if let Some(step) = self.step {
            write!(f, ", move {}", step + 1)?;
        }
        let at = self.at;
        match self.kind {
            WalkErrorKind::StartsOffBorder => {
                write!(f, ": starts at {at}, which is not on the border")
            }
            WalkErrorKind::EndsOffBorder => write!(f, ": ends at {at}, which is not on the border"),
            WalkErrorKind::StepsOutside => write!(f, ": steps out of the building from {at}"),
            WalkErrorKind::Wall => write!(f, ": walks into the wall at {at}"),
            WalkErrorKind::Locked(key) => write!(f, ": the door at {at} needs the key {key}"),
        }
    }
}

impl core::error::Error for WalkError {}

impl Building {
    /// Follows `walk`, starting with `keys`, and returns what it collects. Takes O(cells + moves).
    ///
    /// # Errors
    ///
    /// The first step that breaks a rule.
    ///
    /// ```
    /// use heist::{Building, Direction::*, KeySet, Pos, Trip};
    ///
    /// let building: Building = "*A*\n*$*\n**a".parse()?;
    /// let fetch_key = Trip { enter: Pos::new(2, 2), moves: vec![] };
    /// let rob = Trip { enter: Pos::new(0, 1), moves: vec![Down, Up] };
    ///
    /// let error = building.replay(KeySet::EMPTY, &[rob.clone()]).unwrap_err();
    /// assert_eq!(error.to_string(), "trip 1: the door at (0, 1) needs the key a");
    /// assert_eq!(building.replay(KeySet::EMPTY, &[fetch_key, rob])?.documents.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, keys: KeySet, walk: &[Trip]) -> Result<Haul, WalkError> {
        let mut haul = Haul { documents: Vec::new(), keys };
        let mut taken = BitBoard::new(self.size());
        for (trip, Trip { enter, moves }) in walk.iter().enumerate() {
            let error = |step, at, kind| WalkError { trip, step, at, kind };
            let mut at = *enter;
            if !self.size().is_border(at) {
                return Err(error(None, at, WalkErrorKind::StartsOffBorder));
            }
            self.enter(at, &mut haul, &mut taken).map_err(|kind| error(None, at, kind))?;
            for (step, &direction) in moves.iter().enumerate() {
                at = self.size().step(at, direction).ok_or(error(
                    Some(step),
                    at,
                    WalkErrorKind::StepsOutside,
                ))?;
                self.enter(at, &mut haul, &mut taken)
                    .map_err(|kind| error(Some(step), at, kind))?;
            }
            if !self.size().is_border(at) {
                return Err(error(None, at, WalkErrorKind::EndsOffBorder));
            }
        }
        Ok(haul)
    }

    /// One step onto `pos`. `taken` has the documents of `haul`.
    #[doc(hidden)]
    pub fn enter(
        &self,
        pos: Pos,
        haul: &mut Haul,
        taken: &mut BitBoard,
    ) -> Result<(), WalkErrorKind> {
        match self.get(pos) {
            Some(Cell::Wall) => return Err(WalkErrorKind::Wall),
            Some(Cell::Door(key)) if !haul.keys.contains(key) => {
                return Err(WalkErrorKind::Locked(key));
            }
            Some(Cell::Key(key)) => haul.keys = haul.keys.with(key),
            Some(Cell::Document) if taken.insert(pos) => haul.documents.push(pos),
            _ => {}
        }
        Ok(())
    }
}
