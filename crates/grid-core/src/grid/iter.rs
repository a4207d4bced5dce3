//! Grids in `for` loops.

use alloc::vec;
use core::iter::FusedIterator;
use core::slice;

use super::Grid;
use crate::Pos;

/// The positions of a [`Grid`] in reading order, each with its value from the iterator `I`.
///
/// A `for` loop over a grid, or over a reference to one, makes it. Each step takes O(1).
///
/// ```
/// use grid_core::{Grid, Pos};
///
/// let mut grid = Grid::from_rows([[1, 2], [3, 4]])?;
/// for (pos, value) in &mut grid {
///     *value += 10 * pos.row;
/// }
/// for (pos, &value) in &grid {
///     assert_eq!(value > 10, pos.row == 1);
/// }
/// assert_eq!(grid.into_iter().last(), Some((Pos::new(1, 1), 14)));
/// # Ok::<(), grid_core::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridIter<I> {
    values: I,
    next: Pos,
    cols: usize,
}

impl<I> GridIter<I> {
    fn new(cols: usize, values: I) -> Self {
        Self { values, next: Pos::default(), cols }
    }
}

impl<I: Iterator> Iterator for GridIter<I> {
    type Item = (Pos, I::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (pos, value) = (self.next, self.values.next()?);
        self.next.col += 1;
        if self.next.col == self.cols {
            self.next = Pos::new(pos.row + 1, 0);
        }
        Some((pos, value))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for GridIter<I> {}

impl<I: FusedIterator> FusedIterator for GridIter<I> {}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = (Pos, &'a T);
    type IntoIter = GridIter<slice::Iter<'a, T>>;

    /// Every position with its value, as [`Grid::iter`] gives them.
    fn into_iter(self) -> Self::IntoIter {
        GridIter::new(self.size.cols, self.cells.iter())
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = (Pos, &'a mut T);
    type IntoIter = GridIter<slice::IterMut<'a, T>>;

    /// Every position with its value, to change, as [`Grid::iter_mut`] gives them.
    fn into_iter(self) -> Self::IntoIter {
        GridIter::new(self.size.cols, self.cells.iter_mut())
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = (Pos, T);
    type IntoIter = GridIter<vec::IntoIter<T>>;

    /// Every position with its value, in reading order.
    fn into_iter(self) -> Self::IntoIter {
        GridIter::new(self.size.cols, self.cells.into_iter())
    }
}
