//! Edits that change when a statement runs. No schema can hold them.

use super::{Change, Mutant, READERS};
use crate::outline::{Kind, Outline};

/// An assignment is moved into at most so many of the loops after it.
const MAX_LOOPS: usize = 3;

impl Outline<'_> {
    pub(super) fn rearrangements(&self) -> Vec<Mutant> {
        let tokens = 0..self.tokens.len();
        let of_ifs = tokens.clone().filter_map(|at| self.other_if(at));
        of_ifs.chain(tokens.flat_map(|at| self.moves_into_loops(at))).collect()
    }

    /// `else if` for an `if` that follows another, and the other way round.
    fn other_if(&self, at: usize) -> Option<Mutant> {
        let follows_an_if = || {
            let is_a_sibling = |&it: &usize| {
                self.tokens[it].starts_a_line
                    && !self.is(it, "{ }")
                    && self.indent(it).len() <= self.indent(at).len()
            };
            (0..at).rfind(is_a_sibling).is_some_and(|it| {
                self.indent(it) == self.indent(at)
                    && (self.is(it, "if elif") || self.is(it + 1, "if"))
            })
        };
        let (length, replacement) = match self.word(at) {
            "elif" => (1, "if"),
            "else" if self.is(at + 1, "if") && !self.is_python() => (2, "if"),
            "if" if self.tokens[at].starts_a_line && follows_an_if() => {
                (1, if self.is_python() { "elif" } else { "else if" })
            }
            _ => return None,
        };
        Some(Mutant {
            mark: None,
            span: self.span(&(at..at + length)),
            replacement: replacement.into(),
            change: Change::Operator,
        })
    }

    /// If a line starts at a token and sets a variable, that line at the start of a later loop that changes it.
    fn moves_into_loops(&self, at: usize) -> Vec<Mutant> {
        let (text, name) = (&self.listing.text, if self.is_name(at + 1) { at + 1 } else { at });
        let line = at..self.indented_under(at).start;
        let is_a_reset = self.tokens[at].starts_a_line
            && self.is_name(name)
            && self.is(name + 1, "=")
            && self.find(line.clone(), ", {").is_none()
            && !self.has(&line, READERS)
            && self.indented_under(at).is_empty()
            && (1..at)
                .chain(line.end..self.tokens.len())
                .any(|it| self.may_change(it, self.word(name)));
        if !is_a_reset {
            return Vec::new();
        }
        let block_end = (line.end..self.tokens.len()).find(|&it| {
            self.tokens[it].starts_a_line && self.indent(it).len() < self.indent(at).len()
        });
        // A board that the loop only looks at may be changed in a function that it calls.
        let changes_it = |it: usize| {
            self.may_change(it, self.word(name))
                || (self.word(it) == self.word(name) && self.is(it + 1, "["))
        };
        let loops = self.marks.iter().filter(|it| it.kind == Kind::Loop).map(|it| it.tokens.start);
        let loops = loops.filter(|it| {
            (line.end..block_end.unwrap_or(usize::MAX)).contains(it)
                && self.tokens[*it].starts_a_line
        });
        let moved = |head: usize| {
            let body = Some(self.indented_under(head))
                .filter(|body| body.clone().any(changes_it) && self.is(body.start - 1, ": {"))?;
            let (own, first) = (self.span(&line), self.tokens[body.start].start);
            let replacement = [
                &text[self.tokens[line.end].start..first],
                &text[own.clone()],
                "\n",
                self.indent(body.start),
            ]
            .concat();
            let change =
                Change::Move { loop_line: self.listing.number_of_line(self.tokens[head].start) };
            Some(Mutant { mark: None, span: own.start..first, replacement, change })
        };
        loops.filter_map(moved).take(MAX_LOOPS).collect()
    }

    /// Whether a token is the variable with this `name`, and it or one of its items may get a new value there.
    fn may_change(&self, at: usize, name: &str) -> bool {
        let end = || self.indexes(at).last().map_or(at + 1, |&open| self.after(open));
        self.word(at) == name && (self.is(end(), "= += -= ++ -- .") || self.is(at - 1, "++ --"))
    }
}
