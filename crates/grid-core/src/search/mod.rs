//! Cheapest paths: Dijkstra's search and A*.

mod closed;
mod engine;
mod moves;

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::{fmt, iter};

pub use moves::{Moves, Node, cell_costs, moves_from_fn};

use crate::{Cost, Grid, Pos};
use engine::Engine;

/// A cheapest path from any of `sources` to a node that `is_goal`, or `None` if there is none.
///
/// Use [`Search`] for many searches, or for the cost alone; its page gives the complexity.
///
/// # Errors
///
/// [`SearchError::Overflow`] if there is a path, but its cost does not fit the cost type.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, cell_costs, dijkstra};
///
/// let risk = Grid::from_text("191\n111", |c| c.to_digit(10))?;
/// let moves = cell_costs(&risk, Neighbours::Four, |&risk| Some(risk));
/// let path = dijkstra(&moves, [Pos::new(0, 0)], |pos| pos == Pos::new(0, 2))?.unwrap();
/// assert_eq!(path.cost, 4);
/// assert_eq!(path.nodes, [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)].map(Pos::from));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dijkstra<N: Node, C: Cost>(
    moves: &impl Moves<Node = N, Cost = C>,
    sources: impl IntoIterator<Item = N>,
    is_goal: impl FnMut(N) -> bool,
) -> Result<Option<Path<N, C>>, SearchError> {
    let mut search = Search::new();
    let found = search.dijkstra(moves, sources, is_goal)?.is_some();
    Ok(found.then_some(search.path))
}

/// The least cost from any of `sources` to each cell, in any state; `None` where it cannot be
/// reached.
///
/// # Errors
///
/// [`SearchError::Overflow`] if the cost of a node that can be reached does not fit the cost type.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, cell_costs, dijkstra_costs};
///
/// let map = Grid::from_text("123#4", Some)?;
/// let moves = cell_costs(&map, Neighbours::Four, |c| c.to_digit(10));
/// let costs = dijkstra_costs(&moves, [Pos::new(0, 0)])?;
/// assert_eq!(costs.into_vec(), [Some(0), Some(2), Some(5), None, None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dijkstra_costs<N: Node, C: Cost>(
    moves: &impl Moves<Node = N, Cost = C>,
    sources: impl IntoIterator<Item = N>,
) -> Result<Grid<Option<C>>, SearchError> {
    let mut costs = Grid::new(moves.size(), None);
    Search::new().visit(moves, sources, |Visit { node, cost, .. }| {
        costs[node.pos()].get_or_insert(cost);
        ControlFlow::<()>::Continue(())
    })?;
    Ok(costs)
}

/// Like [`dijkstra`], but guided towards the goal by an `estimate` of the cost that is left.
///
/// The path is a cheapest one if the estimate is never too high. It must also be *consistent*: no
/// move may lower it by more than the move costs. For steps between neighbours, the cheapest step
/// times [`Pos::manhattan`] (four) or [`Pos::chebyshev`] (eight) is both. With portals, jumps or
/// cells that cost 0 it is not, and [`dijkstra`] is the safe choice.
///
/// # Errors
///
/// [`SearchError::Overflow`] as for [`dijkstra`], and [`SearchError::InconsistentEstimate`] as soon
/// as the search meets a move on which the estimate is not consistent. It sees only the moves
/// that it tries, so `Ok` does not prove an estimate right.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, astar, cell_costs};
///
/// let risk = Grid::from_text("119\n919\n911", |c| c.to_digit(10))?;
/// let moves = cell_costs(&risk, Neighbours::Four, |&risk| Some(risk));
/// let goal = Pos::new(2, 2);
/// let estimate = |pos: Pos| pos.manhattan(goal) as u32;
/// let path = astar(&moves, [Pos::new(0, 0)], estimate, |pos| pos == goal)?;
/// assert_eq!(path.unwrap().cost, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn astar<N: Node, C: Cost>(
    moves: &impl Moves<Node = N, Cost = C>,
    sources: impl IntoIterator<Item = N>,
    estimate: impl Fn(N) -> C,
    is_goal: impl FnMut(N) -> bool,
) -> Result<Option<Path<N, C>>, SearchError> {
    let mut search = Search::new();
    let found = search.astar(moves, sources, estimate, is_goal)?.is_some();
    Ok(found.then_some(search.path))
}

/// A cheapest path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Path<N = Pos, C = u32> {
    /// The sum of its moves' costs.
    pub cost: C,
    /// Its nodes from the source to the goal, both included.
    pub nodes: Vec<N>,
}

/// A node whose least cost has become known, as [`Search::visit`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Visit<N = Pos, C = u32> {
    /// The node.
    pub node: N,
    /// Its least cost from any source.
    pub cost: C,
    /// The node before it on a cheapest path, which was visited earlier; `None` for a source.
    pub previous: Option<N>,
}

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
    InconsistentEstimate,
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "the cost of the path does not fit the cost type",
            Self::InconsistentEstimate => {
                "a move lowered the estimate by more than it costs, as a portal or a free cell can"
            }
        })
    }
}

impl core::error::Error for SearchError {}

/// Buffers for Dijkstra's search and A*, to use again and again.
///
/// Each search may have other moves, on a board of any size. The method called decides what is
/// recorded: those that return a cost keep no path.
///
/// # Complexity
///
/// A search takes time in proportion to the moves that it looks at, however large the board. A move
/// that costs 4,096 or more takes a logarithmic factor longer, and so does a node with a state. Once
/// the buffers have grown, a search whose states all have a layer allocates nothing.
///
/// Memory is a layer of one bit a cell for each state met, plus the queue, plus the settled nodes if a
/// path is wanted. Past 1,024 layers or 64 MiB, further states take memory only for the cells that they
/// are met on. The size of the costs does not matter.
///
/// # Panics
///
/// If the board is too large to address, or a search has to hold 2³² − 1 nodes.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, Search, Size, cell_costs};
///
/// let tolls = Grid::new(Size::new(1000, 1000), 2_u32);
/// let moves = cell_costs(&tolls, Neighbours::Four, |&toll| Some(toll));
/// let mut search = Search::new();
/// for row in 0..900 {
///     let (from, to) = (Pos::new(row, 0), Pos::new(row + 2, 3));
///     assert_eq!(search.dijkstra_cost(&moves, [from], |pos| pos == to)?, Some(10));
///
///     let estimate = |pos: Pos| 2 * pos.manhattan(to) as u32;
///     let path = search.astar(&moves, [from], estimate, |pos| pos == to)?;
///     assert_eq!(path.unwrap().nodes.len(), 6);
/// }
/// # Ok::<(), grid_core::SearchError>(())
/// ```
#[derive(Clone)]
pub struct Search<N: Node = Pos, C = u32> {
    engine: Engine<N, C>,
    path: Path<N, C>,
}

impl<N: Node, C: Cost> Search<N, C> {
    /// Empty buffers.
    pub fn new() -> Self {
        Self { engine: Engine::new(), path: Path { cost: C::default(), nodes: Vec::new() } }
    }

    /// Runs [`dijkstra`] in these buffers.
    ///
    /// # Errors
    ///
    /// As for [`dijkstra`].
    pub fn dijkstra(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        is_goal: impl FnMut(N) -> bool,
    ) -> Result<Option<&Path<N, C>>, SearchError> {
        let cost = self.find::<true>(moves, sources, None::<fn(N) -> C>, is_goal)?;
        Ok(cost.map(|cost| self.trace_back(cost)))
    }

    /// The cost of the path that [`dijkstra`] finds, without the path.
    ///
    /// # Errors
    ///
    /// As for [`dijkstra`].
    pub fn dijkstra_cost(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        is_goal: impl FnMut(N) -> bool,
    ) -> Result<Option<C>, SearchError> {
        self.find::<false>(moves, sources, None::<fn(N) -> C>, is_goal)
    }

    /// Runs [`astar`] in these buffers.
    ///
    /// # Errors
    ///
    /// As for [`astar`].
    pub fn astar(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        estimate: impl Fn(N) -> C,
        is_goal: impl FnMut(N) -> bool,
    ) -> Result<Option<&Path<N, C>>, SearchError> {
        let cost = self.find::<true>(moves, sources, Some(estimate), is_goal)?;
        Ok(cost.map(|cost| self.trace_back(cost)))
    }

    /// The cost of the path that [`astar`] finds, without the path.
    ///
    /// # Errors
    ///
    /// As for [`astar`].
    pub fn astar_cost(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        estimate: impl Fn(N) -> C,
        is_goal: impl FnMut(N) -> bool,
    ) -> Result<Option<C>, SearchError> {
        self.find::<false>(moves, sources, Some(estimate), is_goal)
    }

    /// Calls `visit` once for each node that `sources` reach, cheapest first.
    ///
    /// If `visit` breaks, the search ends and returns that value. This finds all nodes within a
    /// budget, or the whole tree of cheapest paths.
    ///
    /// # Errors
    ///
    /// [`SearchError::Overflow`] if the next node to visit has a cost that does not fit.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use grid_core::{Grid, Neighbours, Pos, Search, cell_costs};
    /// let tolls = Grid::from_text("1121", |c| c.to_digit(10))?;
    /// let moves = cell_costs(&tolls, Neighbours::Four, |&toll| Some(toll));
    /// let mut in_range = Vec::new();
    /// Search::new().visit(&moves, [Pos::new(0, 0)], |visit| {
    ///     if visit.cost > 3 {
    ///         return ControlFlow::Break(());
    ///     }
    ///     in_range.push(visit.node.col);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(in_range, [0, 1, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn visit<B>(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        mut visit: impl FnMut(Visit<N, C>) -> ControlFlow<B>,
    ) -> Result<Option<B>, SearchError> {
        let outcome = self.engine.run::<true, _, _>(
            moves,
            sources,
            None::<fn(N) -> C>,
            |node, cost, trail| {
                let previous = trail.last().and_then(|step| trail.get(step.previous as usize));
                visit(Visit { node, cost, previous: previous.map(|step| step.node) })
            },
        )?;
        if outcome.is_none() && self.engine.reaches_after_overflow(moves, |_| true) {
            return Err(SearchError::Overflow);
        }
        Ok(outcome)
    }

    fn find<const TRAIL: bool>(
        &mut self,
        moves: &impl Moves<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        estimate: Option<impl Fn(N) -> C>,
        mut is_goal: impl FnMut(N) -> bool,
    ) -> Result<Option<C>, SearchError> {
        let cost = self.engine.run::<TRAIL, _, _>(moves, sources, estimate, |node, cost, _| {
            if is_goal(node) { ControlFlow::Break(cost) } else { ControlFlow::Continue(()) }
        })?;
        if cost.is_none() && self.engine.reaches_after_overflow(moves, is_goal) {
            return Err(SearchError::Overflow);
        }
        Ok(cost)
    }

    /// The path to the last node of the trail.
    fn trace_back(&mut self, cost: C) -> &Path<N, C> {
        let trail = &self.engine.trail;
        let steps = iter::successors(trail.last(), |step| trail.get(step.previous as usize));
        self.path.cost = cost;
        self.path.nodes.clear();
        self.path.nodes.extend(steps.map(|step| step.node));
        self.path.nodes.reverse();
        &self.path
    }
}

impl<N: Node, C: Cost> Default for Search<N, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Node, C> fmt::Debug for Search<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
