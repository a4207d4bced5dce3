//! Edits by which an array loses one of its indexes, as when a search forgets a part of its state.

use std::collections::HashSet;

use super::{Change, Mutant, READERS};
use crate::outline::{Kind, Mark, Outline};

impl Outline<'_> {
    /// For each index of each array with a state, the mutants that together make it 0 everywhere.
    pub(crate) fn lost_indexes(&self) -> Vec<Vec<Mutant>> {
        // An index that the board has too is no state. A board with layers shows where it is read.
        let reads = self.marks.iter().filter(|it| self.has(&it.tokens, READERS));
        let of_the_board = reads
            .flat_map(|it| it.tokens.clone())
            .map(|at| self.indexes(at).len())
            .fold(2, usize::max);
        let mut seen = HashSet::new();
        let arrays = (0..self.tokens.len()).filter(|&at| {
            self.is_a_variable(at)
                && self.indexes(at).len() > of_the_board
                && seen.insert(self.word(at))
        });
        let places =
            arrays.flat_map(|array| (0..self.indexes(array).len()).map(move |it| (array, it)));
        let everywhere = |(array, place)| {
            let marks = (0..self.marks.len()).filter_map(|it| self.with_zero(it, array, place));
            let mut mutants = Vec::from_iter(marks);
            // The first is shown, and a test of the array tells more than its first value.
            mutants
                .sort_by_key(|it| it.mark.map(|it| self.marks[it].kind) != Some(Kind::Condition));
            mutants
        };
        places.map(everywhere).filter(|it| !it.is_empty()).collect()
    }

    /// The opening brackets that follow a name.
    pub(super) fn indexes(&self, name: usize) -> Vec<usize> {
        self.outermost(name + 1..self.tokens.len()).take_while(|&it| self.is(it, "[")).collect()
    }

    /// The `mark` with 0 for the index at a `place`, in each use of an `array`.
    fn with_zero(&self, mark: usize, array: usize, place: usize) -> Option<Mutant> {
        let Mark { kind, tokens } = &self.marks[mark];
        let uses = tokens.clone().filter(|&at| self.word(at) == self.word(array));
        let opens = uses.filter_map(|at| self.indexes(at).get(place).copied());
        let indexes = Vec::from_iter(opens.map(|open| self.span(&(open..self.after(open)))));
        let is_simple = matches!(kind, Kind::Statement | Kind::Condition | Kind::Value)
            && indexes.is_sorted_by(|one, next| one.end <= next.start)
            && indexes.last()?.end <= self.span(tokens).end;
        is_simple.then(|| {
            let between = indexes.windows(2).map(|it| &self.listing.text[it[0].end..it[1].start]);
            let replacement = between.fold("[0]".to_owned(), |text, it| text + it + "[0]");
            let span = indexes[0].start..indexes[indexes.len() - 1].end;
            Mutant { mark: Some(mark), span, replacement, change: Change::Index }
        })
    }
}
