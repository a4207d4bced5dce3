//! Learning a problem's description from its inputs and its validator.

use gridsolve_inputs::Dice;
use gridsolve_inputs::description::{
    DEFAULT_LIMITS, Description, Design, Guess, MAX_CELLS, Numbers, Sample, Template, Wish, guess,
};
use gridsolve_judge::{
    Case, Culprit, Diagnostic, Overrides, ProgramId, Result, Runs, Session, Source,
};

use super::programs::Programs;
use crate::own_program::{OwnProgram, Role};

/// The upper bounds that statements have.
#[rustfmt::skip]
const ROUND_NUMBERS: [i64; 22] = [
    5, 8, 10, 12, 15, 16, 20, 25, 30, 40, 50, 100, 200, 250, 300, 500, 1000, 2000, 10_000, 100_000, 1_000_000, 1_000_000_000,
];

/// How many cases are offered to the validator before a bound is taken to be too high.
const OFFERS: usize = 6;

/// How often a guess is put to the test, and with how many small cases.
const ROUNDS: usize = 2;
const PROBES: usize = 30;

/// The largest case with which a count is probed at its bound.
const MAX_PROBE: usize = 20_000;

/// A draft of `problem.toml`, and the validator as it was built.
#[derive(Debug)]
pub struct Drafted {
    /// The file.
    pub template: Template,
    /// The validator, if there is one.
    pub validator: Option<ProgramId>,
}

/// Drafts the file of the problem `name` from `samples`, which are names and texts. Its `reference` and its
/// `validator` are called as they will be in its folder.
pub fn draft<'a>(
    name: &'a str,
    reference: &'a str,
    validator: Option<(&'a str, Source)>,
    samples: &'a [(String, String)],
    jobs: usize,
) -> Session<'a, std::result::Result<Drafted, Diagnostic>> {
    Session::new(async move |runs, _| {
        let (validator, source) = validator.unzip();
        let list = Vec::from_iter(source.map(|source| OwnProgram::new(Role::Validator, source)));
        let programs =
            Programs::build(list, (DEFAULT_LIMITS, Overrides::default()), true, jobs, &runs)
                .await?;
        // A sample may have got its blank lines when it was copied.
        let mut forms = Vec::from([true, false].map(|keeps_blank_lines| {
            Vec::from_iter(samples.iter().map(|(_, text)| tidy(text, keeps_blank_lines)))
        }));
        forms.dedup();
        let (mut refusals, mut guesses) = (Vec::new(), Vec::new());
        for texts in &forms {
            let check = async |((name, _), text): (&(String, _), &String)| {
                programs.insist_on(name, text, Culprit::Input, &runs).await
            };
            match Runs::all(jobs, samples.iter().zip(texts).map(check)).await {
                Ok(_) => guesses.extend(programs.learn(texts.clone(), jobs, &runs).await?),
                Err(fault) => refusals.push(fault),
            }
        }
        // Blank lines are believed unless they tear a board or a list apart.
        if let Some((_, guess)) =
            guesses.into_iter().enumerate().min_by_key(|(form, guess)| guess.cost + 4 * form)
        {
            let template = Template::new(name, reference, validator, guess);
            return Ok(template
                .map(|template| Drafted { template, validator: programs.built.first().copied() }));
        } else if refusals.len() == forms.len() {
            return Err(refusals.swap_remove(0));
        }
        let error = Diagnostic::error("found no layout that all the samples have")
            .hint("a case must be made of lines of numbers or words, lists and boards, whose sizes are among its numbers")
            .hint("give the inputs alone, with no title or answer, and one with at least 2 rows and 2 columns");
        Ok(Err(error))
    })
}

fn tidy(text: &str, keeps_blank_lines: bool) -> String {
    let lines = text.trim().lines().flat_map(|line| line.split('\r'));
    let lines = lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| keeps_blank_lines || !line.is_empty()).map(|line| line + "\n").collect()
}

impl Programs {
    /// Guesses the description of legal `texts`. A validator then sees cases of that guess, and those that it
    /// takes are learnt from too.
    pub(super) async fn learn(
        &self,
        texts: Vec<String>,
        jobs: usize,
        runs: &Runs,
    ) -> Result<Option<Guess>> {
        let sample = async |text: String| {
            let trace = self.trace(&text, runs).await?;
            Ok(trace.map(|trace| Sample::new(text, &trace)))
        };
        let mut samples = Vec::from_iter(
            Runs::all(jobs, texts.into_iter().map(sample)).await?.into_iter().flatten(),
        );
        let Some(mut best) = guess(&samples) else { return Ok(None) };
        for round in (0..ROUNDS).filter(|_| self.validator.is_some()) {
            let probes = probes(&best, &mut Dice::new(0, round as u64));
            samples.extend(
                Runs::all(jobs, probes.into_iter().map(sample)).await?.into_iter().flatten(),
            );
            best = guess(&samples).unwrap_or(best);
        }
        if self.validator.is_some() && !best.are_bounds_known {
            best.description = self.with_higher_bounds(best.description, runs).await?;
        }
        Ok(Some(best))
    }

    /// Raises each bound as far as the validator agrees.
    async fn with_higher_bounds(
        &self,
        mut description: Description,
        runs: &Runs,
    ) -> Result<Description> {
        let small = description.wish_up_to(12, &mut Dice::new(0, 0)).unwrap_or(Wish::even(3));
        for field in Vec::from_iter(description.counts().chain(description.plain_fields())) {
            let Some(seen) = description.upper_bound(field) else { continue };
            for bound in ROUND_NUMBERS.into_iter().filter(|&bound| bound > seen) {
                let (wider, dice) =
                    (description.with_upper_bound(field, bound), &mut Dice::new(0, 0));
                let wish = Wish { numbers: Numbers::One(field, bound), ..small };
                let offers = 0..if wider.largest().1 <= MAX_CELLS / 2 { OFFERS } else { 0 };
                let mut is_legal = false;
                for case in offers.filter_map(|_| wider.draw(&Design::any(dice), wish)) {
                    is_legal =
                        is_legal || self.is_legal(wider.text(&[case]).as_bytes(), runs).await?;
                }
                if !is_legal {
                    break;
                }
                description = wider;
            }
        }
        Ok(description)
    }
}

/// Inputs that may show what is wrong with a guess: small ones, half of them without its promises, and one
/// with each count at its bound.
fn probes(Guess { description, loose, .. }: &Guess, dice: &mut Dice) -> Vec<String> {
    let smallest = description.smallest_case().map_or(1, |case| case.size());
    let small = (0..PROBES).map(|probe| {
        let description = if probe % 2 == 0 { description } else { loose };
        (description, description.wish_up_to(smallest + 6 + 3 * probe, dice))
    });
    let at_bound = |count| Wish { numbers: Numbers::One(count, i64::MAX), ..Wish::even(3) };
    let is_small_enough =
        |&count: &usize| description.upper_bound(count).is_some_and(|it| it <= 100);
    let large = description
        .counts()
        .filter(is_small_enough)
        .map(|count| (description, Some(at_bound(count))));
    let wishes: Vec<_> = small.chain(large).collect();
    let text = |(description, wish): (&Description, Option<Wish>)| {
        let case =
            description.draw(&Design::any(dice), wish?).filter(|case| case.size() <= MAX_PROBE)?;
        Some(description.text(&super::plan::alone(description, case)))
    };
    wishes.into_iter().filter_map(text).collect()
}
