//! The edits that make a described case smaller.

use gridsolve_judge::{Case, Edit, chunks, size_of};

use super::{Edits, MAX_ONE_BY_ONE};
use crate::description::range::Bound;
use crate::description::{Board, Description, Instance};
use crate::edits::{Cut, largest_first};

/// With more cases, some may be needed only to make up their number.
const MAX_CASES_ONE_BY_ONE: usize = 4;

impl Description {
    /// Takes out rows, columns, layers, items or letters. From a square board, rows and columns go together.
    pub fn cuts(&self, cases: &[Instance]) -> Edits<'_> {
        let mut edits = Vec::new();
        if cases.len() > MAX_CASES_ONE_BY_ONE
            && let Ok(smallest) = self.smallest_case()
        {
            for chunk in chunks(cases.len()).take(MAX_ONE_BY_ONE) {
                let (extent, smallest) = (size_of(&cases[chunk.clone()]), smallest.clone());
                edits.push((
                    extent,
                    Edit::new(move |cases| cases[chunk.clone()].fill(smallest.clone())),
                ));
            }
        }
        for (at, case) in cases.iter().enumerate().take(MAX_ONE_BY_ONE) {
            for count in self.counts() {
                for (extent, along, across) in self.cuts_of(case, count) {
                    edits.push((
                        extent,
                        Edit::of_case(at, move |case| self.cut(case, count, &along, &across)),
                    ));
                }
            }
            for spot in self.spots(case) {
                for chunk in chunks(spot.of(case).letter_count()).take(MAX_ONE_BY_ONE) {
                    let extent = chunk.len();
                    let cut = move |letters: &mut Vec<char>| drop(letters.drain(chunk.clone()));
                    edits.push((extent, self.of_letters(at, spot, cut)));
                }
            }
        }
        largest_first(edits)
    }

    /// The cuts along a `count` and across it, each pair with the size that it takes out.
    fn cuts_of(&self, case: &Instance, count: usize) -> Vec<(usize, Cut, Cut)> {
        let Some(lines) = self.line_count(case, count) else { return Vec::new() };
        let fewest =
            self.values_of(count, &case.values).map_or(0, |it| it.lowest().max(0)) as usize;
        let has_cells = self.boards.iter().flat_map(Board::extents).any(|it| it.names(count));
        let (size, is_of_both_sides, mut cuts) =
            (case.size(), self.is_of_both_sides(count), Vec::new());
        for along in Cut::all(lines, fewest)
            .filter(|cut| has_cells || cut.onto.is_none())
            .take(20 * MAX_ONE_BY_ONE)
        {
            let partners = if is_of_both_sides {
                along.partners(lines).collect()
            } else {
                vec![along.clone()]
            };
            cuts.extend(
                partners
                    .into_iter()
                    .map(|across| (size * along.lines.len() / lines, along.clone(), across)),
            );
        }
        cuts
    }

    pub(super) fn cut(&self, case: &mut Instance, count: usize, along: &Cut, across: &Cut) {
        for (index, board) in self.boards.iter().enumerate() {
            let named = |extent: &Bound, cut| Some(cut).filter(|_| extent.names(count));
            let layers = board.layers.as_ref().and_then(|it| named(it, along));
            self.board_of(index)
                .save_cells(case, [layers, named(&board.rows, along), named(&board.cols, across)]);
        }
        let lines = self.line_count(case, count).unwrap_or(0);
        let [along, across] = [along, across]
            .map(|cut| Vec::from_iter((0..lines).filter(|it| !cut.lines.contains(it))));
        self.pick_lines(case, count, &along, &across);
    }
}
