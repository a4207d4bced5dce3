//! The ways to make an input smaller or plainer while the judge could still give it.

use std::ops::Range;

use grid_core::{Grid, Pos};

use super::Stress;
use super::trial::cells;
use crate::generate::Draft;

/// The judge's shortest side.
pub(super) const LEAST_SIDE: usize = 2;

/// Edits that are tried together, the most promising first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stage {
    Cases,
    Lines,
    Cells,
    Letters,
}

#[derive(Clone, Debug)]
pub(super) enum Edit {
    DropCases(Range<usize>),
    /// Takes out rows or columns. With `onto`, what matters in them moves to that line, which stays.
    DropLines {
        case: usize,
        columns: bool,
        lines: Range<usize>,
        onto: Option<usize>,
    },
    /// Makes these cells, counted in reading order, no less plain than `with`.
    Fill {
        case: usize,
        cells: Range<usize>,
        with: u8,
    },
    DropKeys {
        case: usize,
        keys: Range<usize>,
    },
    /// Calls the keys and doors of one letter by an earlier one.
    Rename {
        from: u8,
        to: u8,
    },
}

/// What shrinking lowers: first the number of cells, and then how far they and the keys are from plain.
pub(super) fn measure<P: Stress>(drafts: &[Draft]) -> (usize, usize) {
    let symbols = drafts.iter().flat_map(|draft| draft.cells.as_slice().iter().chain(&draft.keys));
    (cells(drafts), symbols.map(|&symbol| rank::<P>(symbol)).sum())
}

/// How far a character is from plain.
fn rank<P: Stress>(symbol: u8) -> usize {
    let unlisted = P::PLAINEST_FIRST.len() + usize::from(symbol.to_ascii_lowercase());
    P::PLAINEST_FIRST.iter().position(|&plain| plain == symbol).unwrap_or(unlisted)
}

/// All of `0..length`, then its halves, its quarters, and so on down to each single index.
fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors((length > 0).then_some(length), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

impl Stage {
    pub(super) fn edits<P: Stress>(self, drafts: &[Draft]) -> Vec<Edit> {
        let cases = drafts.iter().enumerate();
        let mut edits: Vec<Edit> = match self {
            Self::Cases => chunks(drafts.len()).map(Edit::DropCases).collect(),
            Self::Lines => cases.flat_map(|(case, draft)| line_edits(case, draft)).collect(),
            Self::Cells => cases.flat_map(|(case, draft)| cell_edits::<P>(case, draft)).collect(),
            Self::Letters if P::HAS_KEYS => {
                let drops = cases.flat_map(|(case, draft)| {
                    chunks(draft.keys.len()).map(move |keys| Edit::DropKeys { case, keys })
                });
                let renames = (b'b'..=b'z').flat_map(|from| {
                    (b'a'..from.min(b'e')).map(move |to| Edit::Rename { from, to })
                });
                drops.chain(renames).collect()
            }
            Self::Letters => Vec::new(),
        };
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.extent()));
        edits
    }
}

fn line_edits(case: usize, draft: &Draft) -> impl Iterator<Item = Edit> {
    let size = draft.cells.size();
    [(false, size.rows), (true, size.cols)].into_iter().flat_map(move |(columns, side)| {
        // Halving alone misses the pairs and fours of lines in which corridors repeat.
        let short = [4, 2].into_iter().filter(move |_| side <= 64);
        let short = short.flat_map(move |length| (length..=side).map(move |end| end - length..end));
        chunks(side).chain(short).filter(move |lines| side - lines.len() >= LEAST_SIDE).flat_map(
            move |lines| {
                let neighbours =
                    [lines.start.checked_sub(1), Some(lines.end).filter(|&line| line < side)];
                let targets =
                    [None].into_iter().chain(neighbours.into_iter().filter(Option::is_some));
                targets.map(move |onto| Edit::DropLines {
                    case,
                    columns,
                    lines: lines.clone(),
                    onto,
                })
            },
        )
    })
}

fn cell_edits<P: Stress>(case: usize, draft: &Draft) -> impl Iterator<Item = Edit> {
    // On a large board the budget runs out long before the single cells are reached.
    const MOST_CHUNKS: usize = 4096;
    let chunks = chunks(draft.cells.size().area()).take(MOST_CHUNKS);
    chunks.flat_map(move |cells| {
        let fillings = if cells.len() == 1 { P::PLAINEST_FIRST } else { &P::PLAINEST_FIRST[..2] };
        fillings.iter().map(move |&with| Edit::Fill { case, cells: cells.clone(), with })
    })
}

impl Edit {
    fn extent(&self) -> usize {
        match self {
            Self::DropCases(range)
            | Self::DropLines { lines: range, .. }
            | Self::Fill { cells: range, .. }
            | Self::DropKeys { keys: range, .. } => range.len(),
            Self::Rename { .. } => 0,
        }
    }

    /// The edited input, unless it is the same or is no longer legal.
    pub(super) fn apply<P: Stress>(&self, before: &[Draft]) -> Option<Vec<Draft>> {
        let mut drafts = before.to_vec();
        match self.clone() {
            Self::DropCases(cases) => drop(drafts.drain(cases)),
            Self::DropLines { case, columns: false, lines, onto } => {
                drafts[case].cells = without_rows::<P>(drafts[case].cells.clone(), lines, onto);
            }
            Self::DropLines { case, columns: true, lines, onto } => {
                drafts[case].cells =
                    without_rows::<P>(drafts[case].cells.transposed(), lines, onto).transposed();
            }
            Self::Fill { case, cells, with } => {
                let cells = drafts[case]
                    .cells
                    .iter_mut()
                    .take(cells.end)
                    .skip(cells.start)
                    .map(|(_, cell)| cell);
                cells
                    .filter(|cell| !P::UNIQUE.contains(cell) && rank::<P>(**cell) > rank::<P>(with))
                    .for_each(|cell| *cell = with);
            }
            Self::DropKeys { case, keys } => drop(drafts[case].keys.drain(keys)),
            Self::Rename { from, to } => {
                drafts.iter_mut().for_each(|draft| rename(draft, from, to))
            }
        }
        (drafts != before && is_legal::<P>(&drafts)).then_some(drafts)
    }
}

pub(super) fn is_legal<P: Stress>(drafts: &[Draft]) -> bool {
    let is_legal = |Draft { cells, keys }: &Draft| {
        let is_once_in = |symbols: &[u8], symbol: &u8| {
            symbols.iter().filter(|&other| other == symbol).count() == 1
        };
        P::UNIQUE.iter().all(|cell| is_once_in(cells.as_slice(), cell))
            && keys.iter().all(|key| is_once_in(keys, key))
    };
    !drafts.is_empty() && drafts.iter().all(is_legal)
}

fn without_rows<P: Stress>(
    mut cells: Grid<u8>,
    rows: Range<usize>,
    onto: Option<usize>,
) -> Grid<u8> {
    if let Some(onto) = onto {
        for col in 0..cells.size().cols {
            let mut column =
                [onto].into_iter().chain(rows.clone()).map(|row| cells[Pos::new(row, col)]);
            if let Some(saved) = column.find(|&cell| P::matters(cell)) {
                cells[Pos::new(onto, col)] = saved;
            }
        }
    }
    let kept = cells.rows().enumerate().filter(|(row, _)| !rows.contains(row));
    Grid::from_rows(kept.map(|(_, row)| row.iter().copied())).expect("the rows are of one board")
}

fn rename(draft: &mut Draft, from: u8, to: u8) {
    for symbol in draft.cells.iter_mut().map(|(_, cell)| cell).chain(&mut draft.keys) {
        if symbol.to_ascii_lowercase() == from {
            *symbol -= from - to;
        }
    }
}
