//! Finding what else holds in every case: of the cells on a board, and of the items in a list.

use std::collections::BTreeSet;

use crate::description::check::Earlier;
use crate::description::range::{Bound, Ranges};
use crate::description::shrinking::tally;
use crate::description::{Description, Instance, Kind, List, Region, Spelling};

/// Up to this many different values on the boards may be all that there are.
const MAX_LISTED_VALUES: usize = 12;

/// So many cases are enough to believe what is unusual.
const MANY: usize = 5;

impl Description {
    pub(super) fn learn_promises(&mut self, cases: &[Instance]) {
        for index in (0..self.boards.len()).filter(|_| !cases.is_empty()).collect::<Vec<_>>() {
            self.learn_cells(index, cases);
            self.learn_pinned_cells(index, cases);
        }
        for (index, list) in self.lists.iter_mut().enumerate() {
            let holds = |list: &List, shortest: usize| {
                let mut lists = cases.iter().map(|case| &case.lists[index]);
                let obeys = |items: &Vec<_>| {
                    items
                        .iter()
                        .try_fold(Earlier::default(), |mut earlier, item| {
                            earlier.add(list, item).map(|()| earlier)
                        })
                        .is_ok()
                };
                lists.clone().any(|items| items.len() >= shortest) && lists.all(obeys)
            };
            let is_plain = |&at: &usize| {
                self.fields[list.item[at]].kind == Kind::Number && list.place.is_none()
            };
            let increasing = (0..list.item.len())
                .filter(is_plain)
                .find(|&at| holds(&List { increasing: Some(at), ..list.clone() }, 3));
            let is_believable = list.place.is_some() || cases.len() >= MANY;
            list.is_distinct = increasing.is_none()
                && is_believable
                && holds(&List { is_distinct: true, ..list.clone() }, 2);
            list.increasing = increasing;
        }
        self.find_counts();
    }

    fn learn_cells(&mut self, index: usize, cases: &[Instance]) {
        let board = &mut self.boards[index];
        let tallies: Vec<_> = cases.iter().map(|case| tally(&case.boards[index])).collect();
        let seen = Vec::from_iter(
            tallies.iter().flat_map(|tally| tally.keys().copied()).collect::<BTreeSet<_>>(),
        );
        let is_listed = board.spelling != Spelling::Numbers || seen.len() <= MAX_LISTED_VALUES;
        // A range such as 0..9 may stand for 0 to 6, and 9.
        let is_short =
            board.cells.values(&[]).is_some_and(|it| it.iter().nth(MAX_LISTED_VALUES).is_none());
        if board.spelling == Spelling::Numbers && is_short && cases.len() >= 4 * MANY {
            board.cells = Ranges::of_each(&seen);
        }
        let most = if cases.len() >= MANY { 4 } else { usize::from(is_listed) };
        let steady = |&cell: &i64| {
            let count = *tallies[0].get(&cell).filter(|&&count| count <= most)?;
            tallies
                .iter()
                .all(|tally| tally.get(&cell) == Some(&count))
                .then(|| (cell, Ranges::between(count as i64, count as i64)))
        };
        let counts: Vec<_> = seen.iter().filter_map(steady).collect();
        // Where many are, they are different by chance.
        if (counts.len() <= 3 || cases.len() >= MANY) && counts.len() < seen.len() {
            board.counts = counts;
        }
        for region in Region::ALL.into_iter().filter(|_| is_listed || cases.len() >= MANY) {
            let mut cells = cases.iter().flat_map(|case| {
                let cells = &case.boards[index];
                region
                    .positions(cells.size(), board.rows.length(&case.values))
                    .into_iter()
                    .map(|pos| cells[pos])
            });
            let has_border = board.fixed.iter().any(|&(region, _)| region == Region::Border);
            if let Some(first) =
                cells.next().filter(|&first| !has_border && cells.all(|cell| cell == first))
            {
                board.fixed.push((region, first));
            }
        }
    }

    /// A row and a column side by side may always name the same cell, as where a robot starts.
    fn learn_pinned_cells(&mut self, index: usize, cases: &[Instance]) {
        let board = &self.boards[index];
        let is_of = |field: usize, side: &Bound| {
            self.fields[field].index.is_some_and(|it| side.number() == Some(it.count))
        };
        let mut pairs = Vec::new();
        for first in (0..self.fields.len().saturating_sub(1)).filter(|_| board.layers.is_none()) {
            let is_taken = pairs.last().is_some_and(|pair: &[usize; 2]| pair.contains(&first));
            let orders = [[first, first + 1], [first + 1, first]].into_iter();
            let is_together = self.fields[first].is_in_an_item
                == self.fields[first + 1].is_in_an_item
                && !is_taken;
            pairs.extend(
                orders
                    .filter(|&[row, col]| {
                        is_together && is_of(row, &board.rows) && is_of(col, &board.cols)
                    })
                    .take(1),
            );
        }
        let is_a_side = |field: &usize| {
            self.fields[*field].index.is_some_and(|it| self.fields[it.count].is_a_side())
        };
        let Some(first) =
            pairs.iter().flatten().copied().find(is_a_side).and_then(|it| self.fields[it].index)
        else {
            return;
        };
        self.boards[index].counted_from = Some(first.first);
        for pair in pairs {
            let mut pinned = self.clone();
            (pinned.boards[index].at, pinned.boards[index].fixed) =
                (vec![(pair.map(Bound::Number).into(), 0)], Vec::new());
            let cells = |case: &Instance| {
                Some(Vec::from_iter(
                    pinned.fixed_cells(index, case).ok()?.iter().map(|it| case.boards[index][it.0]),
                ))
            };
            let cells =
                cases.iter().map(cells).collect::<Option<Vec<_>>>().unwrap_or_default().concat();
            if let Some(&cell) = cells.first().filter(|&first| cells.iter().all(|it| it == first)) {
                self.boards[index].at.push((pair.map(Bound::Number).into(), cell));
            }
        }
    }
}
