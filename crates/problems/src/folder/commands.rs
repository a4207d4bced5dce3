//! What the commands do with a folder, beside judging.

use grid_core::Size;
use gridsolve_inputs::description::{
    Description, Design, Instance, LARGEST, MAX_CELLS, PATTERNS, THIN, TINY, families,
};
use gridsolve_inputs::text::decode;
use gridsolve_inputs::{Dice, Shape, check_family};
use gridsolve_judge::words::count;
use gridsolve_judge::{Case, Diagnostic, Palette, Problem, Result, Runs, Trial};

use super::explorer::size_up_to;
use super::prepare::GENERATOR;
use super::{Folder, PROBLEM_FILE};

/// How many cases `generate` offers to a validator for each that it needs.
const MAX_OFFERS: usize = 300;

impl Folder {
    /// The note that inputs obey the description, and perhaps no more.
    pub(crate) fn unchecked_promises(&self) -> Option<Diagnostic> {
        let makes_inputs = self.description.is_some() && self.programs.reference.is_some();
        let note = format!(
            "there is no validator, so promises that are not in {PROBLEM_FILE} are not checked"
        );
        (makes_inputs && self.programs.validator.is_none()).then(|| Diagnostic::note(note))
    }

    /// What the user should know before a stress test.
    pub(crate) fn caveat(&self) -> Option<Diagnostic> {
        let why = match (&self.description, self.programs.validator) {
            (Some(_), _) => return self.unchecked_promises(),
            (None, Some(_)) => "no board was found in the inputs",
            (None, None) => "there is no validator, and so promises are not checked",
        };
        Some(Diagnostic::note(format!(
            "{why}: the smallest failing input is reported as it is, and not shrunk"
        )))
    }

    /// What the user should know afterwards.
    pub(crate) fn shortfall(&self) -> Option<Diagnostic> {
        let reference = self.programs.list[self.programs.reference?].title();
        if self.programs.has_only_empty_answers() {
            return Some(Diagnostic::warning(format!(
                "{reference} printed nothing on any input: check that it writes to standard output"
            )));
        }
        let size = self.programs.too_large.get().map(|(size, unit)| count(size, unit))?;
        Some(Diagnostic::warning(format!(
            "{reference} is too slow or too large on an input of {size}, so only smaller inputs were used"
        )))
    }

    /// The board of the first case that `trial` got wrong, or of each if that is not known.
    pub(crate) fn illustrate(&self, trial: &Trial, width: usize, palette: Palette) -> String {
        let cases = self.cases_of(String::from_utf8_lossy(&trial.input).into_owned());
        let Some(description) = self.description_of(&cases) else { return String::new() };
        let is_shown =
            |index: &usize| trial.first_wrong_case().map_or(*index < 3, |wrong| wrong == *index);
        let pictures = (0..cases.len()).filter(is_shown).map(|index| {
            let name =
                if cases.len() == 1 { "The board".into() } else { format!("Case {}", index + 1) };
            format!("{name} has {}", description.picture(&cases[index], width, palette))
        });
        pictures.collect::<Vec<_>>().join("\n")
    }

    /// What is wrong with the input `bytes`, which messages call `name`, if anything is.
    pub(crate) async fn validate(
        &self,
        name: &str,
        bytes: &[u8],
        runs: &Runs,
    ) -> Result<Option<Diagnostic>> {
        if let Some(description) = &self.description {
            let marked = |text: String| {
                if text.as_bytes() == bytes {
                    Ok(text)
                } else {
                    Err(Diagnostic::error(
                        "a judge would give plain UTF-8, with no byte order mark",
                    )
                    .at_byte(name, &text, 0))
                }
            };
            let read = decode(name, bytes)
                .and_then(marked)
                .and_then(|text| description.read_strictly(name, &text));
            if let Err(violation) = read {
                return Ok(Some(violation));
            }
        }
        let objection = self.programs.validator.zip(self.programs.objection(bytes, runs).await?);
        Ok(objection.map(|(validator, why)| {
            Diagnostic::error(format!("{} refuses {name}", self.programs.list[validator].title()))
                .quoting(why)
        }))
    }

    /// A legal input of `family`, or else of one that the `seed` picks.
    pub(crate) async fn generate(
        &self,
        family: Option<&str>,
        shape: Shape,
        seed: u64,
        runs: &Runs,
    ) -> Result<std::result::Result<Vec<u8>, Diagnostic>> {
        let dice = &mut Dice::new(seed, 0);
        let is_free = [shape.rows, shape.cols, shape.cases] == [None; 3];
        let generated: Vec<_> =
            self.given.iter().filter(|given| given.family == GENERATOR).collect();
        if is_free && family.is_none_or(|name| name == GENERATOR.name) && !generated.is_empty() {
            return Ok(Ok(self.text(&dice.pick(&generated).cases)));
        }
        match self.description.as_ref().filter(|it| it.is_complete()) {
            Some(description) => match check_request(description, family, shape) {
                Ok(()) => self.draw_input(description, family, shape, dice, runs).await,
                Err(error) => Ok(Err(error)),
            },
            None => Ok(Err(Diagnostic::error(
                "the layout of this problem's inputs is not known, so only its own generator can make one",
            ))),
        }
    }

    async fn draw_input(
        &self,
        description: &Description,
        family: Option<&str>,
        shape: Shape,
        dice: &mut Dice,
        runs: &Runs,
    ) -> Result<std::result::Result<Vec<u8>, Diagnostic>> {
        let (least, most) = description.case_count().into_inner();
        let (count, mut cases) =
            (shape.cases.unwrap_or_else(|| dice.within(least..=most.min(least + 3))), Vec::new());
        let (mut offers, mut cells) = (0, 0);
        while cases.len() < count {
            offers += 1;
            if offers > MAX_OFFERS || cells > MAX_CELLS {
                let why = if cells > MAX_CELLS {
                    format!("of up to {MAX_CELLS} cells")
                } else {
                    "that is legal".into()
                };
                return Ok(Err(Diagnostic::error(format!(
                    "cannot make an input of this kind {why}"
                ))));
            }
            let Some(case) = draw_case(description, family, shape, dice) else { continue };
            let input = self.text(&super::plan::alone(description, case.clone()));
            if self.programs.objection(&input, runs).await?.is_none() {
                (offers, cells) = (0, cells + case.size());
                cases.push(case);
            }
        }
        let input = self.text(&cases);
        let objection = self.programs.objection(&input, runs).await?;
        Ok(objection.map_or(Ok(input), |why| {
            Err(Diagnostic::error("the validator refuses these cases together").quoting(why))
        }))
    }
}

fn check_request(
    description: &Description,
    family: Option<&str>,
    shape: Shape,
) -> std::result::Result<(), Diagnostic> {
    check_family("this problem", family, &families())?;
    let (least, most) = description.case_count().into_inner();
    if shape.cases.is_some_and(|cases| !(least..=most).contains(&cases)) {
        return Err(Diagnostic::error(format!(
            "the number of cases must be from {least} to {most}"
        )));
    }
    let wanted =
        Size::new(shape.rows.or(shape.cols).unwrap_or(1), shape.cols.or(shape.rows).unwrap_or(1));
    match description.nearest_size(wanted) {
        Some(size) if fits(size, shape) => Ok(()),
        _ => Err(Diagnostic::error("this problem has no board of that size")
            .hint(format!("its largest is {}", description.largest_allowed()))),
    }
}

fn fits(size: Size, shape: Shape) -> bool {
    shape.rows.is_none_or(|rows| rows == size.rows)
        && shape.cols.is_none_or(|cols| cols == size.cols)
}

fn draw_case(
    description: &Description,
    family: Option<&str>,
    shape: Shape,
    dice: &mut Dice,
) -> Option<Instance> {
    let mut design = Design::any(dice);
    design.family =
        PATTERNS.iter().find(|it| Some(it.info.name) == family).unwrap_or(design.family);
    let size = match family {
        Some(name) if name == TINY.name => size_up_to(12, dice),
        Some(name) if name == THIN.name => dice.pick(&[Size::new(1, 30), Size::new(30, 1)]),
        Some(name) if name == LARGEST.name => description.largest_allowed(),
        _ => size_up_to(150, dice),
    };
    let cols = shape.cols.unwrap_or(size.cols);
    let rows = shape
        .rows
        .or(shape.cols.filter(|_| gridsolve_inputs::edits::Boards::is_square(description)))
        .unwrap_or(size.rows);
    description
        .draw(&design, Size::new(rows, cols).into())
        .filter(|case| fits(case.board_size(), shape))
}
