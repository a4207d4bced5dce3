//! Whether a case obeys its description, and whether any case with some numbers could.

use grid_core::{Pos, Size};
use gridsolve_judge::words::count;

use super::range::Values;
use super::{Cases, Description, Instance, Region};

/// A part of a description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Cases,
    Number(usize),
    Cells,
    /// The entry of `count` with this index.
    Count(usize),
    Fixed(usize),
}

/// How a part is not obeyed.
#[derive(Debug)]
pub struct Breach {
    pub(super) part: Part,
    pub(super) message: String,
    /// The cell at fault, if one is.
    pub(super) cell: Option<Pos>,
}

fn breach<T>(part: Part, message: String) -> Result<T, Breach> {
    Err(Breach { part, message, cell: None })
}

impl Description {
    /// Whether `cases` obey it.
    pub fn allows(&self, cases: &[Instance]) -> bool {
        self.case_count().contains(&cases.len()) && cases.iter().all(|it| self.check(it).is_ok())
    }

    pub(super) fn check(&self, case: &Instance) -> Result<(), Breach> {
        let Instance { numbers, cells, .. } = case;
        for (index, &value) in numbers.iter().enumerate() {
            let allowed = self.values_of(index, numbers)?;
            if !allowed.contains(value) {
                let (name, allowed) =
                    (&self.numbers[index].name, allowed.in_words(|it| it.to_string()));
                return breach(
                    Part::Number(index),
                    format!("{name} is {value}, but must be {allowed}"),
                );
            }
        }
        let (size, allowed) = (cells.size(), self.cell_values(numbers)?);
        if size != self.board.size(numbers) {
            return breach(
                Part::Cells,
                "the board is not of the size that the numbers give".into(),
            );
        }
        let show = |cell| self.board.spelling.show(cell);
        for (pos, &cell) in cells.iter() {
            let mut fixed =
                self.board.fixed.iter().filter(|(region, _)| region.contains(size, pos));
            let wanted = match fixed.find(|&&(_, wanted)| wanted != cell) {
                Some(&(_, wanted)) => format!("`{}`", show(wanted)),
                None if allowed.contains(cell) => continue,
                None => format!("one of {}", allowed.in_words(show)),
            };
            let message = format!("this cell is `{}`, but must be {wanted}", show(cell));
            return Err(Breach { part: Part::Cells, message, cell: Some(pos) });
        }
        for (index, &(cell, _)) in self.board.counts.iter().enumerate() {
            let found = cells.as_slice().iter().filter(|&&other| other == cell).count();
            let allowed = self.count_values(index, numbers)?;
            if !allowed.contains(found as i64) {
                let (times, allowed) =
                    (count(found, "time"), allowed.in_words(|it| it.to_string()));
                let message =
                    format!("`{}` occurs {times}, but its count must be {allowed}", show(cell));
                return breach(Part::Count(index), message);
            }
        }
        self.check_first_line(case)
    }

    /// A program stops reading at a case that starts like the end.
    pub(super) fn check_first_line(&self, case: &Instance) -> Result<(), Breach> {
        let Some(Cases { end: Some(end), .. }) = &self.cases else { return Ok(()) };
        let mut text = String::new();
        self.write_line(&self.lines[0], case, &mut text);
        if text.lines().next() == Some(end) {
            return breach(Part::Cases, "a case starts with the line that ends the input".into());
        }
        Ok(())
    }

    /// What the number with this `index` may be, given those before it.
    pub(super) fn values_of(&self, index: usize, numbers: &[i64]) -> Result<Values, Breach> {
        let number = &self.numbers[index];
        let empty =
            || breach(Part::Number(index), format!("the range of {} is empty", number.name));
        number.range.values(numbers).map_or_else(empty, Ok)
    }

    pub(super) fn cell_values(&self, numbers: &[i64]) -> Result<Values, Breach> {
        let empty = || breach(Part::Cells, "no value is left for a cell".into());
        self.board.cells.values(numbers).map_or_else(empty, Ok)
    }

    fn count_values(&self, index: usize, numbers: &[i64]) -> Result<Values, Breach> {
        let empty = || breach(Part::Count(index), "the range of this count is empty".into());
        self.board.counts[index].1.values(numbers).map_or_else(empty, Ok)
    }

    /// How often each counted cell must and may occur in the places that are not fixed.
    ///
    /// It fails if no board fits `numbers`, and takes no longer for a large one.
    pub(super) fn quotas(&self, numbers: &[i64]) -> Result<Vec<Quota>, Breach> {
        let (size, allowed) = (self.board.size(numbers), self.cell_values(numbers)?);
        let show = |cell| self.board.spelling.show(cell);
        let fixed = self.fixed_counts(size, &allowed)?;
        let free = size.area() - fixed.iter().map(|&(_, count)| count).sum::<usize>();
        let (mut quotas, mut needed, mut room) = (Vec::new(), 0_usize, 0_usize);
        for (index, &(cell, _)) in self.board.counts.iter().enumerate() {
            let (range, part) = (self.count_values(index, numbers)?, Part::Count(index));
            let taken: usize = fixed.iter().filter(|it| it.0 == cell).map(|it| it.1).sum();
            let least = (range.lowest().max(0) as usize).saturating_sub(taken);
            let Some(most) =
                usize::try_from(range.highest()).ok().and_then(|it| it.checked_sub(taken))
            else {
                return breach(part, format!("`{}` is fixed in more places than this", show(cell)));
            };
            let most = if allowed.contains(cell) { most } else { 0 };
            (needed, room) = (needed.saturating_add(least), room.saturating_add(most));
            if least > most {
                return breach(part, format!("`{}` is not one of the board's cells", show(cell)));
            } else if needed > free {
                return breach(part, format!("a board of {size} has no room for so many cells"));
            }
            quotas.push(Quota { cell, least, most });
        }
        if room < free && allowed.iter().all(|cell| quotas.iter().any(|it| it.cell == cell)) {
            return breach(Part::Count(0), format!("these counts cannot fill a board of {size}"));
        }
        Ok(quotas)
    }

    /// The fixed cells, each with a number of places that it takes.
    fn fixed_counts(&self, size: Size, allowed: &Values) -> Result<Vec<(i64, usize)>, Breach> {
        let mut counts: Vec<(i64, usize)> = Vec::new();
        for (index, &(region, cell)) in self.board.fixed.iter().enumerate() {
            // The border comes first, and holds both corners.
            let is_inside_first =
                index > 0 && (self.board.fixed[0].0 == Region::Border || size.area() == 1);
            let shown = self.board.spelling.show(cell);
            if !allowed.contains(cell) {
                return breach(
                    Part::Fixed(index),
                    format!("`{shown}` is not one of the board's cells"),
                );
            } else if is_inside_first && counts[0].0 != cell {
                return breach(
                    Part::Fixed(index),
                    format!("another cell than `{shown}` must stand there too"),
                );
            }
            let inside = size.rows.saturating_sub(2) * size.cols.saturating_sub(2);
            let places = if region == Region::Border { size.area() - inside } else { 1 };
            counts.push((cell, if is_inside_first { 0 } else { places }));
        }
        Ok(counts)
    }
}

/// How often a cell must and may occur.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quota {
    pub(super) cell: i64,
    pub(super) least: usize,
    pub(super) most: usize,
}
