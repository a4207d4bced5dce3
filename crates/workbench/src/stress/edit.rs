//! The ways to make an input smaller or simpler while the judge could still give it.

use std::ops::Range;
use std::{fmt, iter};

use grid_core::{Grid, Pos};

use super::Stress;
use crate::generate::{Draft, cell_count};
use crate::puzzle::min_side;
use crate::sorting::sort_by_rank;

type Change<D> = dyn Fn(&mut Vec<D>);

/// One change to the cases of an input.
pub struct Edit<D> {
    change: Box<Change<D>>,
    /// How many cells it is about. Larger edits are tried first.
    extent: usize,
}

impl<D: Draft> Edit<D> {
    pub(crate) fn new(change: impl Fn(&mut Vec<D>) + 'static) -> Self {
        Self { change: Box::new(change), extent: 0 }
    }

    pub(crate) fn of_case(case: usize, change: impl Fn(&mut D) + 'static) -> Self {
        Self::new(move |drafts| change(&mut drafts[case]))
    }

    fn with_extent(self, extent: usize) -> Self {
        Self { extent, ..self }
    }

    /// The edited input, if it is lighter and still legal.
    pub(super) fn apply<P: Stress<Draft = D>>(&self, before: &[D]) -> Option<Vec<D>> {
        let mut drafts = before.to_vec();
        (self.change)(&mut drafts);
        (Weight::of::<P>(&drafts) < Weight::of::<P>(before) && is_legal::<P>(&drafts))
            .then_some(drafts)
    }
}

impl<D> fmt::Debug for Edit<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edit").field("extent", &self.extent).finish_non_exhaustive()
    }
}

/// What shrinking lowers. Fewer cells count first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight {
    pub(super) cells: usize,
    complexity: usize,
}

impl Weight {
    pub(super) fn of<P: Stress>(drafts: &[P::Draft]) -> Self {
        let complexity = |draft: &P::Draft| {
            let ranks = draft.cells().as_slice().iter().map(|&cell| rank::<P>(cell));
            ranks.sum::<usize>() + P::own_complexity(draft)
        };
        Self { cells: cell_count(drafts), complexity: drafts.iter().map(complexity).sum() }
    }
}

/// How far a character is from simple.
pub(crate) fn rank<P: Stress>(symbol: u8) -> usize {
    let unlisted = P::SIMPLEST_FIRST.len() + usize::from(symbol.to_ascii_lowercase());
    P::SIMPLEST_FIRST.iter().position(|&simple| simple == symbol).unwrap_or(unlisted)
}

/// All of `0..length`, then its halves, its quarters, and so on down to each single index.
pub(crate) fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let halved = |&size: &usize| (size > 1).then(|| size.div_ceil(2));
    iter::successors((length > 0).then_some(length), halved).flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

pub(crate) fn is_legal<P: Stress>(drafts: &[P::Draft]) -> bool {
    let is_legal = |draft: &P::Draft| {
        let copies = |cell| draft.cells().as_slice().iter().filter(|&other| other == cell).count();
        P::UNIQUE.iter().all(|cell| copies(cell) == 1) && P::is_legal(draft)
    };
    !drafts.is_empty() && drafts.iter().all(is_legal)
}

/// A kind of edit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stage {
    /// Keeps one case alone, the lightest first.
    OneCase,
    /// Takes out cases.
    Cases,
    /// Takes out rows or columns.
    Lines,
    /// [`Stress::own_edits`].
    Own,
    /// Makes cells simpler.
    Cells,
}

impl Stage {
    /// The edits of this kind, the most promising first.
    pub(super) fn edits<P: Stress>(self, drafts: &[P::Draft]) -> Vec<Edit<P::Draft>> {
        let cases = drafts.iter().enumerate();
        let mut edits: Vec<_> = match self {
            Self::OneCase => one_case_edits::<P>(drafts),
            Self::Cases => case_edits(drafts),
            Self::Lines => cases.flat_map(|(case, draft)| line_edits::<P>(case, draft)).collect(),
            Self::Own => P::own_edits(drafts),
            Self::Cells => cases.flat_map(|(case, draft)| cell_edits::<P>(case, draft)).collect(),
        };
        sort_by_rank(&mut edits, |edit| usize::MAX - edit.extent);
        edits
    }
}

fn one_case_edits<P: Stress>(drafts: &[P::Draft]) -> Vec<Edit<P::Draft>> {
    let mut cases: Vec<usize> = (0..drafts.len()).collect();
    cases.sort_by_cached_key(|&case| Weight::of::<P>(&drafts[case..=case]));
    let keep =
        |case| Edit::new(move |drafts: &mut Vec<_>| *drafts = vec![drafts.swap_remove(case)]);
    cases.into_iter().map(keep).collect()
}

fn case_edits<D: Draft>(drafts: &[D]) -> Vec<Edit<D>> {
    let drops = chunks(drafts.len())
        .map(|cases| Edit::new(move |drafts| drop(drafts.drain(cases.clone()))));
    // A case that is needed only to make up the number can be the smallest of all.
    let smallest = drafts.iter().min_by_key(|&draft| draft.cells().size().area()).cloned();
    let replacements = chunks(drafts.len()).take(31).filter_map(|cases| {
        let smallest = smallest.clone()?;
        Some(Edit::new(move |drafts| drafts[cases.clone()].fill(smallest.clone())))
    });
    drops.chain(replacements).collect()
}

/// Rows or columns to take out.
struct Cut {
    is_of_columns: bool,
    lines: Range<usize>,
    /// The line that stays, and takes over the cells that are worth keeping.
    onto: Option<usize>,
}

fn line_edits<P: Stress>(case: usize, draft: &P::Draft) -> Vec<Edit<P::Draft>> {
    let (size, mut edits) = (draft.cells().size(), Vec::new());
    for (is_of_columns, side) in [(false, size.rows), (true, size.cols)] {
        // Halving alone misses the groups of two and four lines in which corridors repeat.
        let lengths = [4, 2].into_iter().filter(|_| side <= 64);
        let groups = lengths.flat_map(|length| (length..=side).map(move |end| end - length..end));
        for lines in chunks(side).chain(groups).filter(|cut| side - cut.len() >= min_side::<P>()) {
            let beside = [lines.start.checked_sub(1), Some(lines.end).filter(|&line| line < side)];
            for onto in [None].into_iter().chain(beside.into_iter().flatten().map(Some)) {
                let cut = Cut { is_of_columns, lines: lines.clone(), onto };
                let change = move |draft: &mut P::Draft| cut.apply::<P>(draft.cells_mut());
                edits.push(
                    Edit::of_case(case, change).with_extent(lines.len() * size.area() / side),
                );
            }
        }
    }
    edits
}

impl Cut {
    fn apply<P: Stress>(&self, cells: &mut Grid<u8>) {
        *cells = if self.is_of_columns {
            self.without_rows::<P>(cells.transposed()).transposed()
        } else {
            self.without_rows::<P>(cells.clone())
        };
    }

    fn without_rows<P: Stress>(&self, mut cells: Grid<u8>) -> Grid<u8> {
        if let Some(onto) = self.onto {
            for col in 0..cells.size().cols {
                let rows = [onto].into_iter().chain(self.lines.clone());
                let mut column = rows.map(|row| cells[Pos::new(row, col)]);
                if let Some(saved) = column.find(|&cell| P::is_worth_keeping(cell)) {
                    cells[Pos::new(onto, col)] = saved;
                }
            }
        }
        let kept = cells.rows().enumerate().filter(|(row, _)| !self.lines.contains(row));
        Grid::from_rows(kept.map(|(_, row)| row.iter().copied()))
            .expect("the rows are of one board")
    }
}

fn cell_edits<P: Stress>(case: usize, draft: &P::Draft) -> impl Iterator<Item = Edit<P::Draft>> {
    // On a large board the budget runs out long before the single cells are reached.
    const MAX_CHUNKS: usize = 4096;
    chunks(draft.cells().size().area()).take(MAX_CHUNKS).flat_map(move |chunk| {
        let fillings = &P::SIMPLEST_FIRST[..if chunk.len() == 1 { 3 } else { 2 }];
        fillings.iter().map(move |&filling| {
            let cells = chunk.clone();
            let change = move |draft: &mut P::Draft| fill::<P>(draft, &cells, filling);
            Edit::of_case(case, change).with_extent(chunk.len())
        })
    })
}

/// Makes `cells`, counted in reading order, at least as simple as `filling`.
fn fill<P: Stress>(draft: &mut P::Draft, cells: &Range<usize>, filling: u8) {
    for (_, cell) in draft.cells_mut().iter_mut().take(cells.end).skip(cells.start) {
        if !P::UNIQUE.contains(cell) && rank::<P>(*cell) > rank::<P>(filling) {
            *cell = filling;
        }
    }
}
