//! Connected components, and regions of equal values.

use alloc::{vec, vec::Vec};
use core::num::NonZeroUsize;

use crate::{BitBoard, Flood, Grid, Neighbours, Pos};

/// Splits the set cells of `open` into connected regions.
///
/// # Complexity
///
/// O(cells) time and memory.
///
/// ```
/// use grid_core::{BitBoard, Neighbours, Pos, components};
///
/// let land: BitBoard = "##.#\n..#.".parse()?;
/// let islands = components(&land, Neighbours::Four);
/// assert_eq!(islands.sizes(), [2, 1, 1]);
/// assert_eq!(islands.label(Pos::new(1, 2)), Some(2));
/// assert!(islands.cells(0).eq([Pos::new(0, 0), Pos::new(0, 1)]));
/// assert_eq!(components(&land, Neighbours::Eight).len(), 1);
/// # Ok::<(), grid_core::GridError>(())
/// ```
pub fn components(open: &BitBoard, neighbours: Neighbours) -> Components {
    let tiling = open.tiling();
    let mut flood = Flood::new(open.clone(), neighbours);
    let mut labels = Grid::new(open.size(), None);
    let mut sizes = Vec::new();
    for first in open {
        if labels[first].is_some() {
            continue;
        }
        let (label, mut size) = (NonZeroUsize::new(sizes.len() + 1), 0);
        let (tile, bit) = tiling.locate(first);
        flood.offer(tile, bit);
        flood.run(&mut |tile, cells: u64| {
            size += cells.count_ones() as usize;
            tiling.positions(tile, cells).for_each(|pos| labels[pos] = label);
        });
        sizes.push(size);
    }
    Components { labels, sizes }
}

/// Splits `grid` into connected regions of equal values. Every cell is in one.
///
/// Their areas are [`Components::sizes`], and their perimeters [`Components::perimeters`].
///
/// # Complexity
///
/// O(cells) time and memory.
///
/// ```
/// use grid_core::{Grid, Neighbours, regions};
///
/// let garden = Grid::from_text("AAB\nABB\nCCA", Some)?;
/// let plots = regions(&garden, Neighbours::Four);
/// assert_eq!(plots.sizes(), [3, 3, 2, 1]);
/// assert_eq!(plots.perimeters(), [8, 8, 6, 4]);
/// let plants: String = plots.first_cells().into_iter().map(|pos| garden[pos]).collect();
/// assert_eq!(plants, "ABCA");
/// # Ok::<(), grid_core::GridError>(())
/// ```
pub fn regions<T: PartialEq>(grid: &Grid<T>, neighbours: Neighbours) -> Components {
    let mut labels = Grid::new(grid.size(), None);
    let (mut sizes, mut stack) = (Vec::new(), Vec::new());
    for (first, value) in grid {
        if labels[first].is_some() {
            continue;
        }
        let (label, mut size) = (NonZeroUsize::new(sizes.len() + 1), 0);
        labels[first] = label;
        stack.push(first);
        while let Some(pos) = stack.pop() {
            size += 1;
            grid.size().neighbours(pos, neighbours).for_each(|next| {
                if labels[next].is_none() && grid[next] == *value {
                    labels[next] = label;
                    stack.push(next);
                }
            });
        }
        sizes.push(size);
    }
    Components { labels, sizes }
}

/// The connected regions of a board, made by [`components`] or [`regions`].
///
/// They are labelled from zero, in the reading order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Components {
    /// Each cell's label plus one.
    labels: Grid<Option<NonZeroUsize>>,
    sizes: Vec<usize>,
}

impl Components {
    /// The number of regions.
    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    /// Whether there are no regions.
    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    /// The label of the region that holds `pos`, or `None` if it is closed or off the board.
    /// Takes O(1).
    pub fn label(&self, pos: Pos) -> Option<usize> {
        Some((*self.labels.get(pos)?)?.get() - 1)
    }

    /// The number of cells in each region, by label.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// The perimeter of each region, by label: how many sides of its cells face another region, a closed
    /// cell or the edge of the board. The sides around a hole count too.
    ///
    /// Each call takes O(cells).
    pub fn perimeters(&self) -> Vec<usize> {
        let mut perimeters = vec![0; self.len()];
        for (pos, &label) in &self.labels {
            let Some(number) = label else { continue };
            let around = self.labels.size().neighbours(pos, Neighbours::Four);
            let shared_sides = around.filter(|&next| self.labels[next] == label).count();
            perimeters[number.get() - 1] += 4 - shared_sides;
        }
        perimeters
    }

    /// The first cell in reading order of each region, by label. Each call takes O(cells).
    pub fn first_cells(&self) -> Vec<Pos> {
        let mut firsts = Vec::with_capacity(self.len());
        for pos in self.labels.size().positions() {
            if self.label(pos) == Some(firsts.len()) {
                firsts.push(pos);
            }
        }
        firsts
    }

    /// The cells of one region in reading order; none if there is no such label.
    ///
    /// This scans the board. To visit every region, go over the board once and ask each cell for its
    /// [`label`](Self::label).
    pub fn cells(&self, label: usize) -> impl Iterator<Item = Pos> + Clone {
        self.labels.size().positions().filter(move |&pos| self.label(pos) == Some(label))
    }
}
