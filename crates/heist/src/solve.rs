//! The solver: one flood from the border, in which reaching a key unlocks its doors.
//!
//! The thief can come and go as he likes, and a key is never used up. So a new key only adds to what he
//! can reach, and the order of his moves does not matter. He takes every document that the flood
//! reaches.
//!
//! ```text
//! *A***      The flood stops at the door A. It also comes in from the right,
//! *$*a.      reaches the key a, and then continues through A.
//! *****
//! ```

use grid_core::{LabelFlood, Neighbours};

use crate::{Building, KeySet};

impl Building {
    /// The most documents that a thief can take, starting outside with `keys`.
    ///
    /// # Complexity
    ///
    /// O(cells) time, however many keys he finds, and about a third of a byte of memory a cell.
    ///
    /// ```
    /// use heist::{Building, KeySet};
    ///
    /// let building: Building = "*A*B*\n*$*$*\n****a".parse()?;
    /// assert_eq!(building.solve(KeySet::EMPTY), 1);
    /// assert_eq!(building.solve("b".parse()?), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, keys: KeySet) -> usize {
        let mut flood = LabelFlood::new(self.open.clone(), &self.letters, Neighbours::Four);
        for missing in KeySet::ALL.difference(keys).iter() {
            let (key, door) = (missing.letter() as u8, missing.door_letter() as u8);
            flood.lock([door]);
            flood.unlock_on_reach(key, [door]);
        }
        flood.pour_border();
        (flood.into_reached() & &self.documents).count()
    }
}
