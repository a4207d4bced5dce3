//! Showing a case of a failed input.

use gridsolve_judge::{Palette, SMALL, Trial};

use crate::drawing::Page;
use crate::{Content, Document, Event, Format, Input, Puzzle};

impl Puzzle {
    /// The explanation of the first case that `trial` got wrong, unless it is too large to read.
    pub fn illustrate(&self, trial: &Trial, width: usize, palette: Palette) -> String {
        let mut page = Page::new(width, palette);
        let mut cases = self.read(Input::in_memory(&trial.input[..]));
        if let Some(Event::Case(case)) = cases.nth(trial.first_wrong_case().unwrap_or(0))
            && case.size().area() <= 2 * SMALL
        {
            case.inner.text(case.number, Content::Answer, &mut page);
        }
        page.finish()
    }

    /// The same case as an SVG picture.
    pub fn draw(&self, trial: &Trial) -> Option<String> {
        let case = trial.first_wrong_case().unwrap_or(0);
        (trial.size <= 2 * SMALL).then(|| self.picture(&trial.input, Some(case as u64 + 1)))
    }

    /// The picture of an `input` that is tidy already, or of `only` the case with that number.
    pub fn picture(&self, input: &[u8], only: Option<u64>) -> String {
        let draw = || {
            let mut document =
                Document::new(Format::Svg, Content::Answer, 0, Palette::Plain).ok()?;
            let mut body = Vec::new();
            for event in self.read(Input::in_memory(input)) {
                if let Event::Case(case) = event
                    && only.is_none_or(|number| number == case.number)
                {
                    document.add(&case, &mut body).ok()?;
                }
            }
            Some(document.finish(self.name, None, &mut body).ok()? + str::from_utf8(&body).ok()?)
        };
        draw().expect("a picture can be written to memory")
    }
}
