//! `gridsolve generate`.

mod dice;
mod family;
mod heist;
mod icemaze;
mod suite;

use std::hash::{BuildHasher, RandomState};

use grid_core::Size;
use grid_core::text::limits::{Limit, MAX_DIGITS};

pub(crate) use dice::Dice;
pub use family::{Draft, Family, Recipe, Shape};
pub(crate) use family::{Order, Scale};
pub use suite::write_suite;

use crate::diagnostic::Diagnostic;
use crate::words::listed;
use crate::{Console, Error, Heist, IceMaze, Puzzle};

/// A puzzle for which inputs can be made.
pub trait Generate: Puzzle {
    /// Its families, from small to large.
    const FAMILIES: &'static [Family];

    /// Its standard test set, from small to large.
    const SUITE: &'static [Recipe];

    /// The most cases that the judge gives. If that is 1, the format has no count.
    const MOST_CASES: usize;

    /// The fewest cells that a board can have.
    const LEAST_AREA: usize;

    /// Appends one case in the judge's format.
    fn write_case(draft: &Draft, text: &mut Vec<u8>);
}

/// Prints one input of the family `name`, or else of one that the seed picks.
///
/// # Errors
///
/// If there is no such family, it cannot fill `shape`, or the input cannot be written.
pub fn generate<P: Generate>(
    name: Option<&str>,
    shape: Shape,
    seed: Option<u64>,
    console: &Console,
) -> Result<(), Error> {
    let families = suitable_families::<P>(name, shape)?;
    let seed = seed_or_fresh(seed, console);
    let drafts = Dice::new(seed, 1).pick(&families).drafts(Dice::new(seed, 0), shape);
    console.print(count_line::<P>(drafts.len()))?;
    let mut text = Vec::new();
    for draft in drafts {
        text.clear();
        P::write_case(&draft, &mut text);
        console.print(&text)?;
    }
    Ok(())
}

/// The input that [`generate`] prints for this family and seed. The family must be able to fill `shape`.
pub fn input<P: Generate>(family: &Family, shape: Shape, seed: u64) -> Vec<u8> {
    text_of::<P>(&family.drafts(Dice::new(seed, 0), shape).collect::<Vec<_>>())
}

/// `drafts` in the judge's format.
pub(crate) fn text_of<P: Generate>(drafts: &[Draft]) -> Vec<u8> {
    let mut text = count_line::<P>(drafts.len()).into_bytes();
    drafts.iter().for_each(|draft| P::write_case(draft, &mut text));
    text
}

fn count_line<P: Generate>(cases: usize) -> String {
    if P::MOST_CASES > 1 { format!("{cases}\n") } else { String::new() }
}

/// `seed`, or else a fresh one, which is reported so that the run can be repeated.
pub(crate) fn seed_or_fresh(seed: Option<u64>, console: &Console) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        console.tell(&Diagnostic::note(format!("using --seed {seed}")));
        seed
    })
}

/// The family `name`, or else all that can fill `shape` within the limits. There is at least one.
fn suitable_families<P: Generate>(
    name: Option<&str>,
    shape: Shape,
) -> Result<Vec<&'static Family>, Diagnostic> {
    if P::MOST_CASES == 1 && shape.cases.is_some_and(|cases| cases != 1) {
        return Err(Diagnostic::error(format!("an input for {} has exactly one case", P::NAME)));
    }
    if shape.cases.is_some_and(|cases| cases.to_string().len() > MAX_DIGITS) {
        return Err(Diagnostic::error(format!("the number of cases passes {}", Limit::Digits)));
    }
    let named: Vec<&Family> =
        P::FAMILIES.iter().filter(|family| name.is_none_or(|name| name == family.name)).collect();
    let Some(first) = named.first() else {
        let hint =
            format!("its families are {}", listed(P::FAMILIES.iter().map(|family| family.name)));
        return Err(Diagnostic::error(format!(
            "{} has no family `{}`",
            P::NAME,
            name.unwrap_or_default()
        ))
        .hints([hint]));
    };
    let suitable: Vec<&Family> =
        named.iter().copied().filter(|family| objection::<P>(family, shape).is_none()).collect();
    match objection::<P>(first, shape) {
        Some(objection) if suitable.is_empty() => Err(Diagnostic::error(objection)),
        _ => Ok(suitable),
    }
}

/// Why `family` cannot make boards of `shape`.
fn objection<P: Generate>(family: &Family, shape: Shape) -> Option<String> {
    let largest = Size::new(
        shape.rows.unwrap_or(*family.rows.end()),
        shape.cols.unwrap_or(*family.cols.end()),
    );
    if let Some(limit) = Limit::passed_by(largest) {
        Some(format!("a board of {largest} passes {limit}"))
    } else if largest.area() < P::LEAST_AREA {
        Some(format!(
            "a board of {largest} is too small: it needs at least {} cells",
            P::LEAST_AREA
        ))
    } else if !family.can_fill(shape) {
        Some(format!(
            "the family `{}` needs at least {1} rows and {1} columns",
            family.name, family.least_side
        ))
    } else {
        None
    }
}

/// The families of both puzzles, with a line on each.
pub fn family_list() -> String {
    let mut list = String::new();
    for (puzzle, families) in [(Heist::NAME, Heist::FAMILIES), (IceMaze::NAME, IceMaze::FAMILIES)] {
        list += &format!("{}Families for {puzzle}:\n", if list.is_empty() { "" } else { "\n" });
        list.extend(
            families.iter().map(|family| format!("  {:9} {}\n", family.name, family.about)),
        );
    }
    list
}
