//! The way to the nearest goal from every cell: Dijkstra's search backwards, over reversed moves.

use alloc::vec::Vec;
use core::{fmt, iter};

use super::lists::Lists;
use super::moves::sealed::Token;
use super::straight::is_diagonal;
use super::{Moves, Path, SearchError};
use crate::{BitBoard, Cost, Grid, MonotoneQueue, Pos, Size};

/// For every cell, the least cost to any of `goals`, and the move to make.
///
/// Moves are charged in the direction in which they are walked, and may be one-way. So each cell's cost
/// is what [`dijkstra`](crate::dijkstra) finds from it. With [`cell_costs`](crate::cell_costs) that
/// holds for a wall too: a path may start on one, though none may enter it. If no move costs 0, the
/// field follows a cheapest path with the fewest diagonal moves. Goals off the board are ignored.
///
/// The nodes are plain cells, and `moves` is asked about every cell of the board. For nodes with a state,
/// write the moves in reverse and give the goals to [`dijkstra_paths`](crate::dijkstra_paths).
///
/// # Complexity
///
/// O(cells + moves) time, with large costs as for a [`Search`](crate::Search). The result takes O(cells)
/// memory. Moves other than `cell_costs` are first reversed, which takes O(moves) memory for a while.
///
/// # Errors
///
/// [`SearchError::Overflow`] if a cell leads to a goal, but its cost does not fit the cost type.
///
/// # Panics
///
/// If the board has 2³² − 1 cells or more, or there are that many moves to reverse.
///
/// ```
/// use grid_core::{Grid, Neighbours, Pos, cell_costs, flow_field};
///
/// let tolls = Grid::from_text("129", |c| c.to_digit(10))?;
/// let moves = cell_costs(&tolls, Neighbours::Four, |&toll| Some(toll));
/// let field = flow_field(&moves, [Pos::new(0, 2)])?;
/// assert_eq!(field.cost(Pos::new(0, 0)), Some(11));
/// assert_eq!(field.next(Pos::new(0, 0)), Some(Pos::new(0, 1)));
/// assert_eq!(field.next(Pos::new(0, 2)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn flow_field<C: Cost>(
    moves: &impl Moves<Node = Pos, Cost = C>,
    goals: impl IntoIterator<Item = Pos>,
) -> Result<FlowField<C>, SearchError> {
    let size = moves.size();
    assert!(size.area() < NONE as usize, "a board of size {size} is too large for a flow field");
    let reversed = Reversed::new(moves);
    let mut ways = Grid::new(size, Way { cost: C::LARGEST_COST, diagonals: NONE, next: NONE });
    let mut overflowed = BitBoard::new(size);
    let mut queue = MonotoneQueue::new();
    for goal in goals.into_iter().filter(|&goal| size.contains(goal)) {
        ways[goal] = Way { cost: C::default(), diagonals: 0, next: NONE };
        queue.push(C::default(), goal);
    }
    while let Some((cost, to)) = queue.pop() {
        let onwards = ways[to];
        if onwards.cost < cost {
            continue;
        }
        reversed.for_each_move_into(
            to,
            #[inline(always)]
            |from, move_cost| {
                let Some(way) = ways.get_mut(from) else { return };
                let Some(cost) = cost.plus(move_cost) else { return overflowed.set(from, true) };
                let diagonals = onwards.diagonals + u32::from(is_diagonal(from, to));
                if (cost, diagonals) < (way.cost, way.diagonals) {
                    queue.push_if(cost < way.cost || !way.exists(), cost, from);
                    *way = Way { cost, diagonals, next: number_of(to, size) };
                }
            },
        );
    }
    if overflowed.iter().any(|pos| !ways[pos].exists()) {
        return Err(SearchError::Overflow);
    }
    Ok(FlowField { ways })
}

/// The way from every cell to its nearest goal, made by [`flow_field`].
///
/// It borrows nothing, so any number of walkers and threads can share it.
#[derive(Clone)]
pub struct FlowField<C = u32> {
    ways: Grid<Way<C>>,
}

impl<C: Cost> FlowField<C> {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.ways.size()
    }

    /// The least cost from `pos` to a goal, or `None` if it leads to none or is off the board. Takes
    /// O(1).
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<C> {
        self.ways.get(pos).filter(|way| way.exists()).map(|way| way.cost)
    }

    /// The cell to move to from `pos`, or `None` on a goal and wherever there is no
    /// [`cost`](Self::cost). Takes O(1).
    ///
    /// Following it always ends on a goal, even over moves that cost 0.
    #[inline]
    pub fn next(&self, pos: Pos) -> Option<Pos> {
        let way = self.ways.get(pos).filter(|way| way.next != NONE)?;
        Some(cell_of(way.next, self.size()))
    }

    /// The whole path from `pos` to a goal, or `None` if there is no [`cost`](Self::cost). Takes
    /// O(length).
    pub fn path(&self, pos: Pos) -> Option<Path<Pos, C>> {
        let cost = self.cost(pos)?;
        let nodes: Vec<Pos> = iter::successors(Some(pos), |&pos| self.next(pos)).collect();
        Some(Path { cost, nodes })
    }
}

impl<C> fmt::Debug for FlowField<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("size", &self.ways.size()).finish_non_exhaustive()
    }
}

const NONE: u32 = u32::MAX;

/// The best way from one cell that is known.
#[derive(Clone, Copy)]
struct Way<C> {
    cost: C,
    /// How many of its moves are diagonal, or [`NONE`] if there is no way.
    diagonals: u32,
    /// The number of its second cell, or [`NONE`].
    next: u32,
}

impl<C> Way<C> {
    fn exists(&self) -> bool {
        self.diagonals != NONE
    }
}

#[inline]
fn number_of(pos: Pos, size: Size) -> u32 {
    (pos.row * size.cols + pos.col) as u32
}

#[inline]
fn cell_of(number: u32, size: Size) -> Pos {
    Pos::new(number as usize / size.cols, number as usize % size.cols)
}

/// Moves, looked up by where they end.
enum Reversed<'a, M: Moves> {
    /// Steps between neighbours, which need no table.
    Steps(&'a M, &'static [(isize, isize)]),
    /// For each cell's number, the number of each cell with a move into it, and that move's cost.
    Table(Size, Lists<(u32, M::Cost)>),
}

impl<'a, M: Moves<Node = Pos>> Reversed<'a, M> {
    #[inline]
    fn new(moves: &'a M) -> Self {
        if let Some(neighbours) = M::cell_steps(moves, Token) {
            return Self::Steps(moves, neighbours.offsets());
        }
        let size = moves.size();
        let mut table = Lists::new(size.area());
        for from in size.positions() {
            moves.for_each_move(from, |to, cost| {
                if let Some(to) = size.index_of(to) {
                    table.push(to, (number_of(from, size), cost));
                }
            });
        }
        Self::Table(size, table)
    }

    /// Calls `visit` with the start of each move into `to`, which may be off the board, and its cost.
    #[inline(always)]
    fn for_each_move_into(&self, to: Pos, mut visit: impl FnMut(Pos, M::Cost)) {
        match *self {
            Self::Steps(moves, offsets) => {
                let Some(cost) = M::cell_step_cost(moves, to, Token) else { return };
                for &(rows, cols) in offsets {
                    let (row, col) =
                        (to.row.wrapping_add_signed(rows), to.col.wrapping_add_signed(cols));
                    visit(Pos::new(row, col), cost);
                }
            }
            Self::Table(size, ref table) => {
                for (from, cost) in table.iter(number_of(to, size) as usize) {
                    visit(cell_of(from, size), cost);
                }
            }
        }
    }
}
