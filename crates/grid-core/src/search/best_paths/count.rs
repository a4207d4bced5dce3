//! Counting the best paths.
//!
//! The paths from a node to a goal are the sum of those from the nodes after it. Order of cost will not
//! do for that sum, since a move may cost 0. So a node waits until all nodes after it are done, which is
//! *Kahn's topological sort*. A node on a cycle waits for ever, and that is how a cycle is found.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::BestPaths;
use crate::{Cost, Node};

impl<N: Node, C: Cost> BestPaths<N, C> {
    /// The number of best paths, which is 0 if no node that `is_goal` was reached.
    ///
    /// Takes O(nodes + moves on those paths) time, and O(nodes) memory. A source that is a goal is a path
    /// of one node. Over moves that cost 0, a path may pass another source or goal.
    ///
    /// # Errors
    ///
    /// [`CountError::FreeCycle`] if there are endlessly many, and otherwise [`CountError::Overflow`] if
    /// there are more than `u128::MAX`.
    ///
    /// ```
    /// use grid_core::{CountError, Grid, Neighbours, Pos, cell_costs, dijkstra_paths};
    ///
    /// let tolls = Grid::from_text("11100", |c| c.to_digit(10))?;
    /// let moves = cell_costs(&tolls, Neighbours::Four, |&toll| Some(toll));
    /// let paths = dijkstra_paths(&moves, [Pos::new(0, 0)])?;
    /// assert_eq!(paths.count_best_paths(|pos| pos.col == 2), Ok(1));
    /// assert_eq!(paths.count_best_paths(|pos| pos.col == 4), Err(CountError::FreeCycle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_best_paths(&self, is_goal: impl FnMut(N) -> bool) -> Result<u128, CountError> {
        let goals = self.best_goals(is_goal);
        let nodes = self.leading_to(&goals);
        let mut waits_for = vec![0_u32; self.costs.len()];
        nodes.iter().flat_map(|&to| self.before(to)).for_each(|from| waits_for[from] += 1);

        let mut counts = vec![0_u128; self.costs.len()];
        goals.iter().for_each(|&goal| counts[goal] = 1);
        let mut ready: Vec<usize> = goals.into_iter().filter(|&to| waits_for[to] == 0).collect();
        let (mut done, mut overflowed) = (0, false);
        while let Some(to) = ready.pop() {
            done += 1;
            for from in self.before(to) {
                let (sum, carry) = counts[from].overflowing_add(counts[to]);
                (counts[from], overflowed) = (sum, overflowed || carry);
                waits_for[from] -= 1;
                if waits_for[from] == 0 {
                    ready.push(from);
                }
            }
        }
        if done < nodes.len() {
            return Err(CountError::FreeCycle);
        }
        // A source leads to each of these nodes, so the total is at least as large as any count.
        let total = self.sources.iter().try_fold(0, |sum, &source| counts[source].checked_add(sum));
        total.filter(|_| !overflowed).ok_or(CountError::Overflow)
    }
}

/// Why [`BestPaths::count_best_paths`] cannot give a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountError {
    /// The number does not fit a `u128`.
    Overflow,
    /// A best path touches a cycle that costs nothing, and can go round it any number of times.
    FreeCycle,
}

impl fmt::Display for CountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "the number of best paths does not fit a u128",
            Self::FreeCycle => "a cycle that costs nothing makes endlessly many best paths",
        })
    }
}

impl core::error::Error for CountError {}
