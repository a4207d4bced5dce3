//! Guessing a description from inputs.
//!
//! Each layout that the first lines of one input suggest is tried, the likeliest first. One fits if
//! reading and writing by it gives every input back. The bounds are then what was seen.

use std::collections::BTreeSet;

use super::range::{Bound, Ranges};
use super::shrinking::tally;
use super::{Board, Cases, Description, Instance, Line, MAX_CASES, Number, Region, Side, Spelling};

/// The most lines of numbers above and below a board, and the most numbers above it.
const MAX_LINES: usize = 4;
const MAX_NUMBERS: usize = 8;

/// How many other layouts that fit are looked at, to say what is in doubt.
const MAX_RIVALS: usize = 8;

/// Up to this many different values on the boards are taken to be all that there are.
const MAX_LISTED_VALUES: usize = 12;

/// A description that fits some inputs.
#[derive(Debug)]
pub struct Guess {
    pub description: Description,
    /// Whether other numbers could be the sides just as well.
    pub(super) are_sides_in_doubt: bool,
    /// Whether the inputs also fit other lines around the board, or another way to count cases.
    pub(super) are_lines_in_doubt: bool,
}

/// The likeliest description of `inputs`, whose white space must be tidy. `None` if they show no board.
pub fn guess(inputs: &[&str]) -> Option<Guess> {
    let mut inputs = inputs.to_vec();
    inputs.sort_by_key(|input| input.len());
    let read_all = |layout: &Description| {
        let read = |&text: &&str| {
            layout.read_cases(text, false).ok().filter(|cases| layout.text(cases) == text)
        };
        let cases: Vec<Vec<Instance>> = inputs.iter().map(read).collect::<Option<_>>()?;
        // A list, or a single line, is no board.
        cases
            .iter()
            .flatten()
            .any(|case| case.board_size().rows.min(case.board_size().cols) > 1)
            .then_some(cases)
    };
    let mut fitting = layouts(inputs.first()?)
        .into_iter()
        .filter_map(|layout| Some((read_all(&layout)?, layout)));
    let (cases, mut description) = fitting.next()?;
    let sides = |it: &Description| (it.board.rows, it.board.cols);
    let frame = |it: &Description| (it.lines.clone(), it.cases.is_some());
    let (alike, unlike): (Vec<_>, Vec<_>) = fitting
        .map(|(_, other)| other)
        .filter(Description::is_complete)
        .take(MAX_RIVALS)
        .partition(|other| frame(other) == frame(&description));
    let are_sides_in_doubt = alike.iter().any(|other| sides(other) != sides(&description));
    description.learn_bounds(&cases);
    Some(Guess { description, are_sides_in_doubt, are_lines_in_doubt: !unlike.is_empty() })
}

fn layouts(input: &str) -> Vec<Description> {
    let lines: Vec<&str> = input.lines().collect();
    let several = |end| Some(Cases { count: 1..=MAX_CASES, end });
    // Any other last line is likelier to belong to the case.
    let is_an_end =
        |line: &&&str| line.split(' ').all(|word| !matches!(word.parse::<i64>(), Ok(1..)));
    let ended = lines.last().filter(is_an_end).map(|&end| several(Some(end.into())));
    let kinds = [None, several(None)].into_iter().chain(ended);
    let whole =
        (0..MAX_LINES).flat_map(|below| kinds.clone().map(move |cases| (below, cases, false)));
    let mut layouts = Vec::new();
    for (below, cases, has_rest) in whole.chain([(0, None, true)]) {
        let is_counted = matches!(cases, Some(Cases { end: None, .. }));
        let lines = lines.get(usize::from(is_counted)..).unwrap_or_default();
        for above in 0..=MAX_LINES {
            for spelling in [Spelling::Numbers, Spelling::Characters, Spelling::SpacedCharacters] {
                let layout =
                    |sides| layout(lines, [above, below], sides, spelling, cases.clone(), has_rest);
                layouts
                    .extend(possible_sides(lines, above, spelling).into_iter().filter_map(layout));
            }
        }
    }
    // Only a board that is all there is has no numbers for its sides.
    layouts.retain(|it| {
        it.board.rows.is_named() || (it.cases.is_none() && it.lines.len() == 1 && !it.has_rest)
    });
    layouts
}

impl Side {
    fn is_named(self) -> bool {
        matches!(self, Self::Number(_))
    }
}

fn numbers_in(lines: &[&str]) -> Option<Vec<i64>> {
    lines.iter().flat_map(|line| line.split_whitespace()).map(|word| word.parse().ok()).collect()
}

/// Two numbers side by side come first, then any two, and then one for both sides.
fn possible_sides(lines: &[&str], above: usize, spelling: Spelling) -> Vec<[Side; 2]> {
    let count = lines.get(..above).and_then(numbers_in).map_or(0, |numbers| numbers.len());
    if let (0, [first, _, _, ..]) = (above, lines) {
        let cols = if spelling == Spelling::Characters {
            first.chars().count()
        } else {
            first.split(' ').count()
        };
        return (cols > 2).then_some([lines.len(), cols].map(Side::Fixed)).into_iter().collect();
    }
    let indices = 0..if count <= MAX_NUMBERS { count } else { 0 };
    let mut pairs: Vec<_> =
        indices.clone().flat_map(|rows| indices.clone().map(move |cols| [rows, cols])).collect();
    pairs.sort_by_key(|&[rows, cols]| {
        (rows == cols, rows.abs_diff(cols), rows.min(cols), rows > cols)
    });
    pairs.into_iter().map(|pair| pair.map(Side::Number)).collect()
}

/// The layout with these numbers of lines around the board, if the first case in `lines` has them.
fn layout(
    lines: &[&str],
    [above, below]: [usize; 2],
    [rows, cols]: [Side; 2],
    spelling: Spelling,
    cases: Option<Cases>,
    has_rest: bool,
) -> Option<Description> {
    let end = rows.length(&numbers_in(&lines[..above])?).checked_add(above)?;
    let (mut numbers, mut layout) = (Vec::new(), Vec::new());
    for line in lines[..above].iter().chain(lines.get(end..)?.get(..below)?) {
        let first = numbers.len();
        numbers.extend(
            numbers_in(&[line])?
                .iter()
                .map(|_| Number { name: String::new(), range: Ranges(Vec::new()) }),
        );
        layout.push(Line::Numbers((first..numbers.len()).collect()));
    }
    layout.insert(above, Line::Board);
    let board = Board {
        rows,
        cols,
        spelling,
        cells: Ranges(Vec::new()),
        counts: Vec::new(),
        fixed: Vec::new(),
    };
    (numbers.len() <= 2 * MAX_NUMBERS).then_some(Description {
        cases,
        lines: layout,
        numbers,
        board,
        has_rest,
    })
}

impl Description {
    fn learn_bounds(&mut self, inputs: &[Vec<Instance>]) {
        if let Some(cases) = &mut self.cases {
            cases.count = 1..=inputs.iter().map(Vec::len).max().unwrap_or(1);
        }
        let cases: Vec<&Instance> = inputs.iter().flatten().collect();
        self.learn_numbers(&cases);
        self.learn_cells(&cases);
    }

    fn learn_numbers(&mut self, cases: &[&Instance]) {
        let Board { rows, cols, .. } = self.board;
        let (mut letters, mut places) = (('A'..='Z').filter(|it| !"NM".contains(*it)), 0);
        for index in 0..self.numbers.len() {
            let seen = cases.iter().map(|case| case.numbers[index]);
            let (low, high) = (seen.clone().min().unwrap_or(1).min(1), seen.max().unwrap_or(1));
            // A number that never passes a side may be a place on the board. Rows and columns take turns.
            let sides = if places % 2 == 0 { [rows, cols] } else { [cols, rows] };
            let within = |side: Side, margin: i64| match side {
                Side::Number(side) if side < index && !self.is_side(index) && low >= 0 => cases
                    .iter()
                    .all(|case| case.numbers[index] <= case.numbers[side] - margin)
                    .then_some(side),
                _ => None,
            };
            let high = sides
                .into_iter()
                .find_map(|side| match within(side, 1).filter(|_| low == 0) {
                    Some(side) => Some(Bound::Operation(
                        Bound::Number(side).into(),
                        '-',
                        Bound::Constant(1).into(),
                    )),
                    None => within(side, 0).map(Bound::Number),
                })
                .inspect(|_| places += 1)
                .unwrap_or(Bound::Constant(high));
            let name = match Side::Number(index) {
                side if side == rows => 'N',
                side if side == cols => 'M',
                _ => letters.next().unwrap_or('Z'),
            };
            self.numbers[index] =
                Number { name: name.into(), range: Ranges(vec![[Bound::Constant(low), high]]) };
        }
    }

    fn learn_cells(&mut self, cases: &[&Instance]) {
        let tallies: Vec<_> = cases.iter().map(|case| tally(&case.cells)).collect();
        let seen: BTreeSet<i64> = tallies.iter().flat_map(|tally| tally.keys().copied()).collect();
        let seen: Vec<i64> = seen.into_iter().collect();
        let is_listed = self.board.spelling != Spelling::Numbers || seen.len() <= MAX_LISTED_VALUES;
        self.board.cells = if is_listed {
            Ranges::of_each(&seen)
        } else {
            Ranges::between(seen[0], seen[seen.len() - 1])
        };
        let is_single =
            |cell: &i64| seen.len() > 1 && tallies.iter().all(|tally| tally.get(cell) == Some(&1));
        let single: Vec<i64> = seen.iter().copied().filter(is_single).collect();
        // Where many are, they are different by chance.
        if is_listed && single.len() <= 3 && single.len() < seen.len() {
            self.board.counts =
                single.into_iter().map(|cell| (cell, Ranges::between(1, 1))).collect();
        }
        for region in Region::ALL {
            let mut cells = cases.iter().flat_map(|case| {
                case.cells.iter().filter(|&(pos, _)| region.contains(case.board_size(), pos))
            });
            let has_border = self.board.fixed.iter().any(|&(region, _)| region == Region::Border);
            if let Some((_, &first)) = cells.next().filter(|_| is_listed && !has_border)
                && cells.all(|(_, &cell)| cell == first)
            {
                self.board.fixed.push((region, first));
            }
        }
    }

    /// The highest value of the number with this `index`, if that is a constant.
    pub fn upper_bound(&self, index: usize) -> Option<i64> {
        if let [[_, Bound::Constant(high)]] = self.numbers[index].range.0[..] {
            Some(high)
        } else {
            None
        }
    }

    /// The same description, in which that number may be as large as `high`.
    pub fn with_upper_bound(&self, index: usize, high: i64) -> Self {
        let mut wider = self.clone();
        wider.numbers[index].range.0[0][1] = Bound::Constant(high);
        wider
    }

    /// A wish for a small case in which that number is `value`.
    pub fn wish_for(&self, index: usize, value: i64, small: grid_core::Size) -> super::Wish {
        let length = |side, usual| if side == Side::Number(index) { value as usize } else { usual };
        let size = grid_core::Size::new(
            length(self.board.rows, small.rows),
            length(self.board.cols, small.cols),
        );
        super::Wish { size, numbers: super::Numbers::One(index, value) }
    }
}
