//! Other inputs to shrink from, once a descent is stuck.
//!
//! There are three kinds, taken in turn: fresh boards that are smaller than the best so far; the best
//! with a line cut out and a few cells changed; and, for a while, restarts. A restart is by turns a
//! small input of any size, and the best with a few cells changed.

use std::ops::Range;

use grid_core::Size;

use super::Stress;
use super::edit::{Stage, is_legal};
use super::plan::small_families;
use crate::generate::{Dice, Draft, Family, Shape, cell_count};
use crate::puzzle::{max_cases, min_side};

/// How many descents start from an input that is no smaller than the best.
const RESTARTS: usize = 12;

/// The most cells of a board that is drawn or changed here.
const MAX_CELLS: usize = 256;

/// The longest side of a board that is drawn here.
const MAX_SIDE: usize = 100;

/// Keeps a hunt's dice apart from those of the search.
const FIRST_DICE: u64 = 1 << 63;

pub(super) struct Hunt<P: Stress> {
    seed: u64,
    families: Vec<&'static Family<P>>,
    next: usize,
    /// The index at which the best last lost cells.
    last_gain: usize,
    restarts: usize,
}

/// The inputs to try while the best stays as it is.
pub(super) struct Round<'a, P: Stress> {
    hunt: &'a Hunt<P>,
    best: &'a [P::Draft],
    pub(super) indices: Range<usize>,
    pub(super) max_cells: usize,
}

impl<P: Stress> Hunt<P> {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, families: small_families::<P>(), next: 0, last_gain: 0, restarts: 0 }
    }

    pub(super) fn round<'a>(&'a self, best: &'a [P::Draft]) -> Round<'a, P> {
        // The further the best is from the smallest board, the more there may be to gain.
        let room = cell_count(best) - min_side::<P>() * min_side::<P>();
        let patience = room.saturating_mul(room).saturating_mul(12).min(P::PATIENCE);
        Round {
            hunt: self,
            best,
            indices: self.next..self.last_gain + patience,
            max_cells: MAX_CELLS * max_cases::<P>(),
        }
    }

    /// Notes that the input at `index` failed, and whether that led to fewer cells.
    pub(super) fn record(&mut self, index: usize, has_gained: bool) {
        self.next = index + 1;
        self.last_gain = if has_gained { index } else { self.last_gain };
        self.restarts += usize::from(index % 3 == 2);
    }
}

impl<P: Stress> Round<'_, P> {
    pub(super) fn input(&self, index: usize) -> Option<Vec<P::Draft>> {
        let mut dice = Dice::new(self.hunt.seed, FIRST_DICE + index as u64);
        let family = dice.pick(&self.hunt.families);
        match (index % 3, self.hunt.restarts) {
            (0, _) => self.fresh(family, dice),
            (2, restarts @ ..RESTARTS) if restarts % 2 == 0 => Some(
                family
                    .drafts(dice, Shape { cases: Some(max_cases::<P>()), ..Shape::default() })
                    .collect(),
            ),
            (2, ..RESTARTS) => self.mutated(&mut dice, false),
            _ => self.mutated(&mut dice, true),
        }
    }

    fn fresh(&self, family: &Family<P>, mut dice: Dice) -> Option<Vec<P::Draft>> {
        // A failure that takes several cases has to share its cells among them.
        let most = ((cell_count(self.best) - 1) / self.best.len()).min(MAX_CELLS);
        let short = (min_side::<P>().max(family.min_side)..=most.isqrt()).collect::<Vec<_>>();
        let short = (!short.is_empty()).then(|| dice.pick(&short))?;
        let size = Size::new(
            short,
            dice.within(short.max(most / short * 2 / 3)..=(most / short).min(MAX_SIDE)),
        );
        let Size { rows, cols } = if dice.percent(50) { size } else { size.transposed() };
        Some(
            family
                .drafts(
                    dice,
                    Shape { rows: Some(rows), cols: Some(cols), cases: Some(max_cases::<P>()) },
                )
                .collect(),
        )
    }

    /// The best with a few cells changed, as many times over as one input holds.
    fn mutated(&self, dice: &mut Dice, is_cut: bool) -> Option<Vec<P::Draft>> {
        let cuts = (cell_count(self.best) <= MAX_CELLS).then(|| Stage::Lines.edits::<P>(self.best));
        let cuts = cuts.filter(|cuts| !cuts.is_empty())?;
        let mut input = Vec::new();
        for _ in 0..max_cases::<P>() / self.best.len() {
            let cut = (0..8).find_map(|_| cuts[dice.below(cuts.len())].apply::<P>(self.best));
            let mut drafts = cut.filter(|_| is_cut).unwrap_or_else(|| self.best.to_vec());
            for _ in 0..dice.within(1..=4) {
                let case = dice.below(drafts.len());
                let cells = drafts[case].cells_mut();
                let (here, there) = (dice.cell(cells.size()), dice.cell(cells.size()));
                if P::UNIQUE.contains(&cells[here]) || dice.percent(50) {
                    (cells[here], cells[there]) = (cells[there], cells[here]);
                } else {
                    cells[here] = dice.pick(P::MUTATIONS);
                }
            }
            input.extend(drafts);
        }
        is_legal::<P>(&input).then_some(input)
    }
}
