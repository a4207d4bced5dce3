//! Why a search cannot give a right answer.

use core::fmt;

/// Why a search cannot give a right answer.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, SearchError, Size, cell_costs, dijkstra};
///
/// let tolls = Grid::new(Size::new(1, 4), 100_u8);
/// let moves = cell_costs(&tolls, Neighbours::Four, |&toll| Some(toll));
/// assert_eq!(dijkstra(&moves, [Pos::new(0, 0)], |pos| pos.col == 3), Err(SearchError::Overflow));
/// assert_eq!(dijkstra(&moves, [Pos::new(0, 0)], |pos| pos.col == 4), Ok(None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SearchError {
    /// There is a path, but its cost does not fit the cost type. Use a wider one.
    Overflow,
    /// One move lowered A*'s estimate by more than the move costs.
    ///
    /// [`Search::inconsistent_move`](crate::Search::inconsistent_move) names the move, and
    /// [`astar_relaxed`](crate::astar_relaxed) accepts such an estimate.
    InconsistentEstimate,
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "the cost of the path does not fit the cost type",
            Self::InconsistentEstimate => {
                "a move lowered the estimate by more than it costs: `Search::inconsistent_move` \
                 names the move, and `astar_relaxed` accepts such an estimate"
            }
        })
    }
}

impl core::error::Error for SearchError {}
