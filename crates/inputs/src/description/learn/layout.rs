//! Finding the lines of some inputs, by a best-first search.
//!
//! A layout grows by one part at a time, and each part has a cost that says how unusual it is. A part fits if
//! reading and writing gives the start of every input back. A layout is complete if it gives all of them back.

use std::collections::BTreeMap;
use std::iter;

use super::Sample;
use super::trace::Read;
use crate::description::range::Bound;
use crate::description::reader::{Lines, Located};
use crate::description::{
    Board, Cases, Description, Ending, Field, Kind, Line, List, MAX_CASES, Spelling, Value,
};

/// The most layouts that are looked at, and the most lines and fields in one.
const MAX_STEPS: usize = 20_000;
const MAX_LINES: usize = 10;
const MAX_FIELDS: usize = 20;

/// How many inputs, of up to so many bytes, each part is tried on. Only a complete layout is tried on all.
const MAX_WITNESSES: usize = 24;
const MAX_BYTES: usize = 20_000;

/// A layout that costs at most this much more than the best casts doubt on it.
const MARGIN: usize = 3;

/// The likeliest layout of `samples`, which are in the order of their sizes: its cost, and it with its near
/// rivals after it.
pub(super) fn fitting(samples: &[&Sample]) -> (usize, Vec<Description>) {
    let small = samples.iter().filter(|it| it.text.len() <= MAX_BYTES).count().max(1);
    let witnesses: Vec<&Sample> =
        samples.iter().copied().take(small).step_by(small.div_ceil(MAX_WITNESSES)).collect();
    let cases = |ending| Some(Cases { count: 1..=MAX_CASES, ending });
    let is_always_one = samples.iter().all(|it| it.text.starts_with("1\n"));

    // Among equal costs, the one that was found first.
    let mut queue = BTreeMap::from([
        ((0, 0), (Description::default(), false)),
        (
            (if is_always_one { 8 } else { 5 }, 1),
            (Description { cases: cases(Ending::Counted), ..Description::default() }, false),
        ),
    ]);
    let (mut found, mut best, mut serial) = (Vec::new(), usize::MAX - MARGIN, 2..);
    for steps_left in (1..=MAX_STEPS).rev() {
        // The others would never have their turn.
        while queue.len() > steps_left {
            queue.pop_last();
        }
        let Some(((cost, _), (layout, is_complete))) =
            queue.pop_first().filter(|((cost, _), _)| *cost <= best + MARGIN)
        else {
            break;
        };
        let mut push =
            |more: usize, next| queue.insert((cost + more, serial.next().unwrap_or(0)), next);
        if is_complete {
            if samples.iter().all(|sample| layout.gives_back(&sample.text)) {
                let cost = cost + layout.cost_of_its_cases(&witnesses);
                best = best.min(cost);
                found.push((cost, layout));
            }
            continue;
        }
        let Some(starts) =
            witnesses.iter().map(|sample| layout.start_of(sample)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        if layout.lines.iter().any(|line| *line != Line::Fields(Vec::new())) {
            push(0, (layout.clone(), true));
            // Any other last line is likelier to belong to the case.
            let last = samples[0].text.lines().last().unwrap_or_default();
            let is_an_end = !last.split(' ').any(|word| matches!(word.parse::<i64>(), Ok(1..)));
            for (more, ending) in is_an_end
                .then(|| {
                    (
                        if last.split(' ').all(is_a_number) { 2 } else { 14 },
                        Ending::Line(last.into()),
                    )
                })
                .into_iter()
                .chain([(7, Ending::EndOfInput)])
            {
                layout.cases.is_none().then(|| {
                    push(more, (Description { cases: cases(ending), ..layout.clone() }, true))
                });
            }
        }
        if layout.lines.len() < MAX_LINES {
            layout
                .next_parts(&starts)
                .into_iter()
                .for_each(|(more, next)| drop(push(more, (next, false))));
        }
    }
    found.sort_by_key(|&(cost, _)| cost);
    (
        best,
        found
            .into_iter()
            .take_while(|&(cost, _)| cost <= best + MARGIN)
            .map(|(_, it)| it)
            .collect(),
    )
}

/// The first case of a sample, as far as a layout reads it.
struct Start<'a> {
    sample: &'a Sample,
    values: Vec<Value>,
    rest: &'a str,
}

/// Whether `word` is a number as a program would print it.
fn is_a_number(word: &str) -> bool {
    word.parse::<i64>().is_ok_and(|number| number.to_string() == word)
}

impl Start<'_> {
    /// The kind of each word of the next line, unless one is a real number, which cannot be described.
    fn kinds(&self) -> Option<Vec<Kind>> {
        let kind = |word: &str| match self
            .sample
            .read_of(word)
            .is_some_and(|it| it.is_a_word && word.len() > 1)
        {
            false if is_a_number(word) => Some(Kind::Number),
            _ if word.contains('.') && word.parse::<f64>().is_ok() => None,
            _ => Some(Kind::Letters(Vec::new())),
        };
        self.rest.lines().next()?.split_whitespace().map(kind).collect()
    }

    /// Whether the validator reads all words of the next line alike, as it would a row. `None` if that is not known.
    fn is_uniform(&self) -> Option<bool> {
        let mut reads =
            self.rest.lines().next()?.split_whitespace().map(|word| self.sample.read_of(word));

        let (first, second) = (reads.next()??, reads.next()??);
        Some(
            [second]
                .into_iter()
                .chain(reads.flatten())
                .all(|it| it.stem() == first.stem() && it.bounds == first.bounds),
        )
    }
}

impl Description {
    fn gives_back(&self, text: &str) -> bool {
        let cases = self
            .read_cases(text, false)
            .map(|cases| Vec::from_iter(cases.into_iter().map(|it| it.case)));
        cases.is_ok_and(|cases| self.text(&cases).trim_end() == text.trim_end())
    }

    /// What seems to be cases may be a list or a second board. Then the validator has other names for what
    /// would be one field, or nothing counts them and yet every input has as many.
    fn cost_of_its_cases(&self, samples: &[&Sample]) -> usize {
        let inputs: Vec<_> =
            samples.iter().flat_map(|it| self.read_cases(&it.text, false)).collect();
        let has_two_names = iter::zip(samples, &inputs).any(|(sample, cases)| {
            self.own_fields().any(|field| {
                let mut names = cases
                    .iter()
                    .filter_map(|case| sample.read_of(case.fields[field]))
                    .map(Read::stem);
                names.next().is_some_and(|first| names.any(|it| it != first))
            })
        });
        let is_steady = self.ending() == Some(&Ending::EndOfInput)
            && inputs.len() > 2
            && inputs.iter().all(|it| it.len() == inputs[0].len());
        30 * usize::from(has_two_names || is_steady)
    }

    fn start_of<'a>(&self, sample: &'a Sample) -> Option<Start<'a>> {
        let mut text = sample.text.as_str();
        if self.cases.is_some() {
            text = text.split_once('\n').filter(|(count, _)| is_a_number(count))?.1;
        }
        let (Located { case, .. }, mut written) =
            (self.read_case(&mut Lines::new(text)).ok()?, String::new());
        self.lines.iter().for_each(|line| self.write_line(line, &case, &mut written));
        // Blank lines at the end of an input have been taken off.
        let rest = text
            .strip_prefix(&written)
            .or((written.trim_end() == text.trim_end()).then_some(&text[text.len()..]))?;
        Some(Start { sample, values: case.values, rest })
    }

    /// Each extent that its numbers give, with its cost, and what it adds if it is never above 1.
    fn possible_extents(&self, starts: &[Start<'_>]) -> Vec<(usize, Bound)> {
        let mut extents = Vec::new();
        for index in self.own_fields().filter(|&it| self.fields[it].kind == Kind::Number) {
            let (number, two) = (|| Bound::Number(index), || Bound::Constant(2));
            let others = [
                number().plus(-1),
                number().plus(1),
                two().with('*', number()),
                number().with('*', number()),
                two().with('^', number()),
            ];
            extents.extend([(0, number())].into_iter().chain(others.map(|it| (6, it))));
        }
        // No extent is longer than the text that is left.
        extents.retain(|(_, it)| {
            starts.iter().all(|start| {
                it.value(&start.values)
                    .is_some_and(|it| (0..=start.rest.len() as i64).contains(&it))
            })
        });
        extents
    }

    fn with_fields(&self, kinds: &[Kind], is_in_an_item: bool) -> (Self, Vec<usize>) {
        let mut next = self.clone();
        next.fields.extend(kinds.iter().map(|kind| Field {
            kind: kind.clone(),
            is_in_an_item,
            ..Field::default()
        }));
        (next, (self.fields.len()..self.fields.len() + kinds.len()).collect())
    }

    /// It with each part that may come next, and what that costs.
    fn next_parts(&self, starts: &[Start<'_>]) -> Vec<(usize, Self)> {
        let mut parts = Vec::new();
        if starts.iter().any(|it| it.rest.starts_with('\n')) {
            parts.push((
                1,
                Self {
                    lines: [&self.lines[..], &[Line::Fields(Vec::new())]].concat(),
                    ..self.clone()
                },
            ));
        }
        let extents = self.possible_extents(starts);
        let is_never_many = |extent: &Bound| starts.iter().all(|it| extent.length(&it.values) < 2);
        // A list may be empty in one input, and a word look like a number.
        let mut examples: Vec<(&Start<'_>, Vec<Kind>)> = Vec::new();
        for (start, kinds) in starts.iter().rev().filter_map(|it| Some((it, it.kinds()?))) {
            if !kinds.is_empty()
                && examples.len() < 4
                && examples.iter().all(|(_, other)| *other != kinds)
            {
                examples.push((start, kinds));
            }
        }
        for (start, kinds) in examples {
            let of_words = 6 * kinds.iter().filter(|&kind| *kind != Kind::Number).count();
            let lines = start
                .rest
                .lines()
                .take_while(|line| line.split_whitespace().count() == kinds.len())
                .count();
            let fixed = (lines > 1).then_some((11, Bound::Constant(lines as i64)));
            let mut add_list = |cost: usize, kinds: &[Kind], length: &Bound, is_one_line| {
                let (mut next, item) = self.with_fields(kinds, true);
                next.lines.push(Line::List(next.lists.len()));
                next.lists.push(List {
                    length: length.clone(),
                    item,
                    is_one_line,
                    ..List::default()
                });
                // A length stands right before its list as a rule, and serves no other.
                let is_taken = self.lists.iter().any(|list| list.length == *length);
                let is_near = matches!(self.lines.last(), Some(Line::Fields(it)) if it.iter().any(|&it| length.names(it)));
                parts.push((
                    cost + 4
                        + kinds.len()
                        + usize::from(is_taken || !(is_near || length.number().is_none()))
                        + if is_never_many(length) { 10 } else { 0 },
                    next,
                ));
            };
            let whole_line = (kinds.len() > 6).then_some((9, Bound::Constant(kinds.len() as i64)));
            for (cost, length) in extents
                .iter()
                .chain(&whole_line)
                .filter(|it| it.1.length(&start.values) == kinds.len())
            {
                add_list(cost + of_words.min(6), &kinds[..1], length, true);
            }
            if self.fields.len() + kinds.len() <= MAX_FIELDS {
                for (cost, length) in extents
                    .iter()
                    .chain(&fixed)
                    .filter(|it| (1..=lines).contains(&it.1.length(&start.values)))
                {
                    add_list(
                        cost + of_words
                            + if start.is_uniform() == Some(true) && kinds.len() > 4 {
                                4
                            } else {
                                0
                            },
                        &kinds,
                        length,
                        false,
                    );
                }
                let (mut next, fields) = self.with_fields(&kinds, false);
                next.lines.push(Line::Fields(fields));
                parts.push((4 + 2 * kinds.len() + of_words, next));
            }
            for (cost, board) in self.boards_at(start, &kinds, &extents, lines) {
                let is_flat = is_never_many(&board.rows)
                    || is_never_many(&board.cols)
                    || board.layers.as_ref().is_some_and(is_never_many);
                // Three numbers above a board of three rows are seldom a list.
                let is_a_length = self
                    .lists
                    .iter()
                    .any(|it| it.is_one_line && [&board.rows, &board.cols].contains(&&it.length));
                let cost = cost + if is_a_length { 6 } else { 0 };
                let mut next = self.clone();
                next.lines.push(Line::Board(next.boards.len()));
                next.boards.push(board);
                parts.push((
                    cost + if is_flat { 10 } else { 0 }
                        + if start.is_uniform() == Some(false) { 20 } else { 0 },
                    next,
                ));
            }
        }
        parts
    }

    /// The boards that could begin at a `start`, whose next so many `lines` have words of these `kinds`.
    fn boards_at(
        &self,
        start: &Start<'_>,
        kinds: &[Kind],
        extents: &[(usize, Bound)],
        lines: usize,
    ) -> Vec<(usize, Board)> {
        let row = start.rest.lines().next().unwrap_or_default();
        let spellings = [
            (Spelling::Numbers, kinds.len(), row.split(' ').all(is_a_number)),
            (Spelling::Characters, row.chars().count(), kinds.len() == 1),
            (
                Spelling::SpacedCharacters,
                kinds.len(),
                row.split(' ').all(|word| word.chars().count() == 1),
            ),
        ];
        let line_of = |index| {
            self.lines
                .iter()
                .position(|line| matches!(line, Line::Fields(it) if it.contains(&index)))
        };
        let (mut boards, lines_left) = (Vec::new(), start.rest.lines().count());
        for (unusual, (spelling, width, _)) in
            spellings.into_iter().enumerate().filter(|(_, it)| it.2)
        {
            let wide = start
                .rest
                .lines()
                .take(lines)
                .take_while(|it| spelling != Spelling::Characters || it.chars().count() == width)
                .count();
            let fixed = |length: usize| (length > 1).then_some((6, Bound::Constant(length as i64)));
            let (fixed_rows, fixed_cols) =
                ([fixed(wide), fixed(width).filter(|_| width != wide)], fixed(width));
            let length = |extent: &&(usize, Bound)| extent.1.length(&start.values);
            for (of_cols, cols) in
                extents.iter().chain(&fixed_cols).filter(|it| length(it) == width)
            {
                for (of_rows, rows) in extents
                    .iter()
                    .chain(fixed_rows.iter().flatten())
                    .filter(|it| (1..=wide).contains(&length(it)))
                {
                    // The sides stand side by side as a rule, and a second board often has those of the first.
                    let order = match (rows.number(), cols.number()) {
                        _ if self.boards.iter().any(|it| it.rows == *rows && it.cols == *cols) => 0,
                        (Some(rows), Some(cols)) if line_of(rows) != line_of(cols) => 3,
                        (Some(rows), Some(cols)) => {
                            usize::from(rows + 1 != cols) + usize::from(rows.abs_diff(cols) != 1)
                        }
                        _ => 0,
                    };
                    // A long side is seldom fixed where the other is not.
                    let is_lopsided = rows.value(&[]) > Some(3) && cols.value(&[]).is_none();
                    let cost = 3
                        + 6 * usize::from(is_lopsided)
                        + unusual / 2 * 4
                        + order
                        + if rows == cols { *of_rows } else { of_rows + of_cols };
                    let board = Board {
                        rows: rows.clone(),
                        cols: cols.clone(),
                        spelling,
                        ..Board::default()
                    };
                    for (_, layers) in extents.iter().filter(|it| {
                        it.0 == 0
                            && it.1 != *rows
                            && it.1 != *cols
                            && (1..=lines_left).contains(&(length(it) * rows.length(&start.values)))
                    }) {
                        let layered = |has_gaps| {
                            (
                                cost + 2,
                                Board { layers: Some(layers.clone()), has_gaps, ..board.clone() },
                            )
                        };
                        boards.extend([false, true].map(layered));
                    }
                    boards.push((cost, board));
                }
            }
        }
        boards
    }
}
