//! The inputs that `gridsolve generate` prints.

use std::{fmt, iter};

use grid_core::Size;
use grid_core::internal::Format;
use grid_core::text::limits::{Limit, MAX_DIGITS};

use super::{Dice, Family, Generate, Shape};
use crate::Diagnostic;
use crate::words::listed;

type Pieces = Box<dyn Iterator<Item = Vec<u8>>>;

/// Makes an input from a seed.
pub struct Generator(Box<dyn Fn(u64) -> Pieces>);

impl Generator {
    pub(crate) fn new<P: Generate>(name: Option<&str>, shape: Shape) -> Result<Self, Diagnostic> {
        let families = suitable_families::<P>(name, shape)?;
        Ok(Self(Box::new(move |seed| {
            let drafts = Dice::new(seed, 1).pick(&families).drafts(Dice::new(seed, 0), shape);
            let mut count = Vec::new();
            P::Format::write_count(drafts.len(), &mut count);
            Box::new(iter::once(count).chain(drafts.map(|draft| {
                let mut text = Vec::new();
                P::write_case(&draft, &mut text);
                text
            })))
        })))
    }

    /// The input for `seed`, a case at a time, so that memory does not grow with the cases.
    pub fn pieces(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        self.0(seed)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").finish_non_exhaustive()
    }
}

/// The family `name`, or else all that can fill `shape` within the limits. There is at least one.
fn suitable_families<P: Generate>(
    name: Option<&str>,
    shape: Shape,
) -> Result<Vec<&'static Family<P>>, Diagnostic> {
    if P::Format::JUDGE_CASES.is_none() && shape.cases.is_some_and(|cases| cases != 1) {
        return Err(Diagnostic::error(format!("an input for {} has exactly one case", P::NAME)));
    }
    if shape.cases.is_some_and(|cases| cases.to_string().len() > MAX_DIGITS) {
        return Err(Diagnostic::error(format!("the number of cases exceeds {}", Limit::Digits)));
    }
    let is_named = |family: &&Family<P>| name.is_none_or(|name| name == family.info.name);
    let Some(first) = P::FAMILIES.iter().find(is_named) else {
        let message = format!("{} has no family `{}`", P::NAME, name.unwrap_or_default());
        let names = listed(P::FAMILIES.iter().map(|family| family.info.name));
        return Err(Diagnostic::error(message).hint(format!("its families are {names}")));
    };
    let named = P::FAMILIES.iter().filter(is_named);
    let suitable: Vec<_> = named.filter(|family| why_unsuitable(family, shape).is_none()).collect();
    match why_unsuitable(first, shape) {
        Some(reason) if suitable.is_empty() => Err(Diagnostic::error(reason)),
        _ => Ok(suitable),
    }
}

/// Why `family` cannot make boards of `shape`.
fn why_unsuitable<P: Generate>(family: &Family<P>, shape: Shape) -> Option<String> {
    let rows = shape.rows.unwrap_or(*family.rows.end());
    let largest = Size::new(rows, shape.cols.unwrap_or(*family.cols.end()));
    if let Some(limit) = Limit::passed_by(largest) {
        Some(format!("a board of {largest} exceeds {limit}"))
    } else if largest.area() < P::MIN_AREA {
        Some(format!("a board of {largest} is too small: it needs at least {} cells", P::MIN_AREA))
    } else if !family.can_fill(shape) {
        let (name, side) = (family.info.name, family.min_side);
        Some(format!("the family `{name}` needs at least {side} rows and {side} columns"))
    } else {
        None
    }
}
