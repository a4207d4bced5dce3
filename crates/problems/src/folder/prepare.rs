//! From a folder's contents to a problem: its samples are checked, and its layout is learnt.

use std::cell::RefCell;

use grid_core::Size;
use gridsolve_inputs::Dice;
use gridsolve_inputs::description::{Description, Design, Instance, MAX_CELLS, guess};
use gridsolve_judge::{Case, Culprit, FamilyInfo, Fault, Overrides, Problem, Result, Runs};

use super::contents::{Contents, Sample};
use super::programs::Programs;
use super::{Folder, Given};
use crate::own_program::Role;

const SAMPLE: FamilyInfo = FamilyInfo { name: "sample", about: "one of the problem's own inputs" };
pub(super) const GENERATOR: FamilyInfo =
    FamilyInfo { name: "generator", about: "from the problem's own generator" };

/// How many seeds the generators get, unless their inputs come to so many bytes before that.
const SEEDS: usize = 100;
const MAX_GENERATED_BYTES: usize = 20 << 20;

/// The bytes are counted after so many seeds. It must not follow the number of cores.
const SEEDS_IN_A_BATCH: usize = 10;

/// The upper bounds that statements have.
const ROUND_NUMBERS: [i64; 22] = [
    5,
    8,
    10,
    12,
    15,
    16,
    20,
    25,
    30,
    40,
    50,
    100,
    200,
    250,
    300,
    500,
    1000,
    2000,
    10_000,
    100_000,
    1_000_000,
    1_000_000_000,
];

/// How many cases are offered to the validator before a bound is taken to be too high.
const OFFERS: usize = 6;

impl Contents {
    /// Builds its programs and runs what must be run before one can be judged, up to `jobs` at once.
    pub(crate) async fn prepare(
        self,
        seed: u64,
        overrides: Overrides,
        jobs: usize,
        runs: &Runs,
    ) -> Result<Folder> {
        let mut folder = Folder {
            programs: Programs::build(self.programs, self.limits, overrides, jobs, runs).await?,
            comparison: self.comparison,
            title: self.title,
            limits: self.limits,
            is_learnt: self.description.is_none(),
            description: self.description,
            given: Vec::new(),
            explorer: RefCell::default(),
            jobs,
        };
        let mut inputs: Vec<_> = self.samples.into_iter().map(|sample| (SAMPLE, sample)).collect();
        for (_, sample) in &inputs {
            folder.insist_on(sample, self.sample_culprit, runs).await?;
        }
        inputs.extend(folder.run_generators(seed, runs).await?);
        if folder.is_learnt && folder.programs.validator.is_some() {
            folder.learn(&inputs, runs).await?;
        }
        for (family, Sample { name, input, answer }) in inputs {
            let cases = folder.cases_of(input);
            if family == SAMPLE || answer.is_some() || folder.given.is_empty() {
                folder.check_answer(&name, &cases, answer.as_deref(), runs).await?;
            }
            folder.given.push(Given { name, cases, family });
        }
        Ok(folder)
    }
}

impl Folder {
    async fn insist_on(&self, sample: &Sample, culprit: Culprit, runs: &Runs) -> Result<()> {
        let (programs, input) = (&self.programs, sample.input.as_bytes());
        match programs.validator.zip(programs.objection(input, runs).await?) {
            Some((validator, why)) => {
                let fault =
                    programs.fault(validator, &format!("refuses {}", sample.name), input, &why);
                Err(Fault { culprit, ..*fault }.into())
            }
            None => Ok(()),
        }
    }

    /// The reference must agree with a `known` answer, and the checker with the reference.
    async fn check_answer(
        &self,
        name: &str,
        cases: &[Instance],
        known: Option<&str>,
        runs: &Runs,
    ) -> Result<()> {
        let (programs, input) = (&self.programs, &self.text(cases));
        let answer = self.answer(cases, input, runs).await?;
        let Some((reference, answer)) = programs.reference.zip(answer) else {
            // There is no reference, or it is too slow for this input.
            return known.map_or(Ok(()), |known| programs.take_on_trust(name, input, known));
        };
        let (output, known) = (&answer.output, known.unwrap_or(&answer.output));
        programs.check(input, known, known.as_bytes(), runs).await?;
        // A sample's answer may have lost or gained spaces when it was copied.
        if self.comparison.has_same_words(known, output.as_bytes())
            || programs.check(input, known, output.as_bytes(), runs).await? == Some(true)
        {
            return Ok(());
        }
        let start =
            |text: &str| gridsolve_judge::words::cut_to(&text.trim_end().replace('\n', " "), 80);
        let details = format!(
            "The sample's answer: {}\nThe reference's answer: {}",
            start(known),
            start(output)
        );
        Err(programs.fault(
            reference,
            &format!("contradicts the answer to {name}"),
            input,
            &details,
        ))
    }

    /// The legal inputs of all generators.
    async fn run_generators(&self, seed: u64, runs: &Runs) -> Result<Vec<(FamilyInfo, Sample)>> {
        let programs = &self.programs;
        let of_role =
            |role| (0..programs.list.len()).filter(move |&it| programs.list[it].role == role);
        let mut dice = Dice::new(seed, 0);
        let seeded = of_role(Role::Generator)
            .cycle()
            .take(SEEDS)
            .map(|it| (it, Some(dice.below(1 << 30) as u64)));
        let orders: Vec<_> =
            of_role(Role::FixedGenerator).map(|it| (it, None)).chain(seeded).collect();
        let (mut inputs, mut refused, mut bytes) = (Vec::<(_, Sample)>::new(), Vec::new(), 0);
        for batch in orders.chunks(SEEDS_IN_A_BATCH) {
            let make = async |&(generator, seed): &(usize, Option<u64>)| {
                let Some(input) = programs.generate(generator, seed, runs).await? else {
                    return Ok(None);
                };
                Ok(Some((
                    generator,
                    seed,
                    programs.objection(input.as_bytes(), runs).await?,
                    input,
                )))
            };
            for (generator, seed, objection, input) in
                Runs::all(self.jobs, batch.iter().map(make)).await?.into_iter().flatten()
            {
                let own = &programs.list[generator];
                bytes += input.len();
                if let Some(why) = objection {
                    refused.push((input, why));
                } else if inputs.iter().all(|(_, other)| other.input != input) {
                    let path = own.source.path.display();
                    let name = seed.map_or(path.to_string(), |seed| format!("{path} {seed}"));
                    inputs.push((GENERATOR, Sample { name, input, answer: own.answer.clone() }));
                }
            }
            if bytes > MAX_GENERATED_BYTES {
                break;
            }
        }
        match (programs.validator, refused.first()) {
            (Some(validator), Some((input, why)))
                if super::is_nearly_all(refused.len(), inputs.len()) =>
            {
                Err(programs.fault(
                    validator,
                    "refuses nearly all that the generators print",
                    input.as_bytes(),
                    why,
                ))
            }
            _ => Ok(inputs),
        }
    }

    /// Finds the board in `inputs`, and raises the bounds that they show as far as the validator agrees.
    async fn learn(&mut self, inputs: &[(FamilyInfo, Sample)], runs: &Runs) -> Result<()> {
        let texts: Vec<&str> = inputs.iter().map(|(_, sample)| sample.input.as_str()).collect();
        let Some(mut description) = guess(&texts).map(|guess| guess.description) else {
            return Ok(());
        };
        let cases = texts.iter().filter_map(|text| description.read("", text).ok()).flatten();
        let small = cases
            .filter(|case| case.size() > 4)
            .min_by_key(Case::size)
            .map_or(Size::new(3, 3), |it| it.board_size());
        for index in (0..description.number_count())
            .filter(|_| description.is_complete())
            .collect::<Vec<_>>()
        {
            let Some(seen) = description.upper_bound(index) else { continue };
            let is_within_limits = |&bound: &i64| {
                !description.is_side(index) || (bound * bound) as usize <= MAX_CELLS / 2
            };
            for bound in ROUND_NUMBERS
                .into_iter()
                .filter(|&bound| bound > seen)
                .take_while(is_within_limits)
                .collect::<Vec<_>>()
            {
                let wider = description.with_upper_bound(index, bound);
                if !self.is_any_legal(&wider, wider.wish_for(index, bound, small), runs).await? {
                    break;
                }
                description = wider;
            }
        }
        self.description = Some(description);
        Ok(())
    }

    async fn is_any_legal(
        &self,
        description: &Description,
        wish: gridsolve_inputs::description::Wish,
        runs: &Runs,
    ) -> Result<bool> {
        let dice = &mut Dice::new(0, 0);
        for case in (0..OFFERS).filter_map(|_| description.draw(&Design::any(dice), wish)) {
            if self.programs.objection(description.text(&[case]).as_bytes(), runs).await?.is_none()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
