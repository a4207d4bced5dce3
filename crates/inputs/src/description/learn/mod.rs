//! Guessing a description from inputs, and from what a validator read in them.
//!
//! `layout` finds the lines, `bounds` the ranges and the names, and `promises` what else holds in all inputs.

mod bounds;
mod layout;
mod promises;
mod template;
mod trace;

pub use template::Template;
pub use trace::{Sample, TRACING_HEADER};

use super::{Description, Instance};

/// A description that fits some inputs.
#[derive(Debug)]
pub struct Guess {
    /// With all that holds in those inputs.
    pub description: Description,
    /// The same without what may hold only by chance. Cases of this can show that it does.
    pub loose: Description,
    /// Whether a validator has told the bounds of all its numbers.
    pub are_bounds_known: bool,
    /// How unusual its layout is.
    pub cost: usize,
    /// Whether other numbers could be the sides just as well.
    are_sides_in_doubt: bool,
    /// Whether the inputs also fit other lines, or another way to count cases.
    are_lines_in_doubt: bool,
}

/// The likeliest description of `samples`, whose white space must be tidy, if they have a layout in common.
pub fn guess(samples: &[Sample]) -> Option<Guess> {
    let mut samples: Vec<&Sample> = samples.iter().collect();
    samples.sort_by_key(|sample| (sample.text.len(), &sample.text));
    samples.dedup_by_key(|sample| &sample.text);
    samples.first()?;
    let (cost, layouts) = layout::fitting(&samples);
    let mut layouts = layouts.into_iter();
    let mut description = layouts.next()?;
    let (alike, unlike): (Vec<_>, Vec<_>) =
        layouts.partition(|it| it.lines == description.lines && it.cases == description.cases);
    let sides = |it: &Description| {
        Vec::from_iter(it.boards.iter().map(|it| (it.rows.clone(), it.cols.clone())))
    };
    let are_sides_in_doubt = alike.iter().any(|other| sides(other) != sides(&description));

    let are_bounds_known = description.learn_bounds(&samples)?;
    let loose = description.clone();
    let cases = samples.iter().filter_map(|sample| description.read("", &sample.text).ok());
    let cases: Vec<Instance> = cases.flatten().collect();
    description.learn_promises(&cases);
    Some(Guess {
        description,
        loose,
        cost,
        are_bounds_known,
        are_sides_in_doubt,
        are_lines_in_doubt: !unlike.is_empty(),
    })
}
