//! The heist.

mod draft;
mod families;
mod items;
mod json;
mod mistakes;
mod shrinking;
mod summary;
mod svg;
mod text;
mod thief;
mod view;

use std::io::{self, Write};
use std::time::Duration;

pub use draft::Draft;
use heist::{Case, judge};

use crate::Puzzle;
use crate::explain::{Explain, Page, Picture};
use crate::judge::JudgeLimits;

/// The heist: keys, doors and documents.
#[derive(Clone, Copy, Debug)]
pub struct Heist;

impl Puzzle for Heist {
    type Format = judge::Heist;
    type Case = Case;

    const NAME: &'static str = "heist";
    const NUMBER: &'static str = "9328";
    const LIMITS: JudgeLimits =
        JudgeLimits { time: Duration::from_secs(1), megabytes: 256, has_language_bonus: true };
    const ABOUT: &'static str =
        "Print the most documents that the thief can take, a line for each case";
    const SIZE_LINE: &'static str = "a heist case starts with its height, then its width";

    fn answer(case: &Case) -> String {
        judge::output([case.solve()])
    }
}

impl Explain for Heist {
    fn text(number: u64, case: &Case, page: &mut Page) {
        text::write(number, &case.building, &case.building.explain(case.keys), page);
    }

    fn bare_text(number: u64, case: &Case, page: &mut Page) {
        text::write_bare(number, case, page);
    }

    fn json(number: u64, case: &Case, out: &mut dyn Write) -> io::Result<()> {
        json::write(number, &case.building.explain(case.keys), out)
    }

    fn draw(number: u64, case: &Case, picture: &mut Picture<'_>) {
        svg::draw(number, &case.building, &case.building.explain(case.keys), picture);
    }

    fn draw_bare(number: u64, case: &Case, picture: &mut Picture<'_>) {
        svg::draw_bare(number, case, picture);
    }
}
