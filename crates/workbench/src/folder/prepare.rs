//! From a folder's contents to a problem: its samples are checked, and its layout is learnt.

use std::cell::RefCell;

use grid_core::Size;
use gridsolve_judge::{Case, FamilyInfo, Overrides, Problem, Result, Runs, Session};

use super::contents::{Contents, Job, PROBLEM_FILE, Sample};
use super::programs::Programs;
use super::{Folder, Given};
use crate::Diagnostic;
use crate::description::{Description, Design, Instance, MAX_CELLS, guess};
use crate::generate::Dice;

const SAMPLE: FamilyInfo = FamilyInfo { name: "sample", about: "one of the problem's own inputs" };
pub(super) const GENERATOR: FamilyInfo =
    FamilyInfo { name: "generator", about: "from the problem's own generator" };

/// How many seeds the generators get, unless their inputs come to so many bytes before that.
const SEEDS: usize = 100;
const MAX_GENERATED_BYTES: usize = 20 << 20;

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

/// What a folder is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A stress test.
    Stress,
    /// Judging on its test set.
    Test,
    /// Giving marks on its test set, here or at a judge.
    Marks,
    /// Judging on its samples alone.
    Samples,
    /// Writing its test set.
    Suite,
    /// Making inputs, without answers.
    Generate,
    /// Checking inputs.
    Validate,
}

impl Contents {
    /// Keeps only the programs that are needed for `purpose`.
    ///
    /// # Errors
    ///
    /// If the folder lacks something that is needed, or a sample breaks its description.
    pub fn keep_for(&mut self, purpose: Purpose) -> std::result::Result<(), Diagnostic> {
        if let Some(draft) = self.draft.take().filter(|_| purpose == Purpose::Marks) {
            return Err(draft);
        }
        let (name, has) = (&self.name, |job| self.program(job).is_some());
        let makes_inputs = self.makes_inputs();
        let draft = "draft one with: gridsolve init FOLDER --reference SOURCE --sample FILE...";
        let no_reference = format!("{name} has no reference, which is a right solution");
        let give_one = "give one with --reference SOURCE";
        let is_judging = !matches!(purpose, Purpose::Generate | Purpose::Validate);
        let unanswered = self.samples.iter().find(|sample| sample.answer.is_none());
        let lack = match purpose {
            Purpose::Stress | Purpose::Suite | Purpose::Generate if !makes_inputs => {
                let also = if purpose == Purpose::Stress && !has(Job::Reference) {
                    ", and no reference to answer them"
                } else {
                    ""
                };
                Diagnostic::error(format!(
                    "{name} has no {PROBLEM_FILE} or generator to make new inputs from{also}"
                ))
                .hint(draft)
                .hint("`gridsolve test` judges on the inputs that are there")
            }
            Purpose::Validate if self.description.is_none() && !has(Job::Validator) => {
                Diagnostic::error(format!(
                    "{name} has no {PROBLEM_FILE} or validator to check with"
                ))
                .hint(draft)
            }
            Purpose::Stress | Purpose::Suite if !has(Job::Reference) => {
                Diagnostic::error(no_reference).hint(give_one)
            }
            Purpose::Test | Purpose::Marks | Purpose::Samples
                if !has(Job::Reference) && (unanswered.is_some() || self.samples.is_empty()) =>
            {
                let message = unanswered.map_or(no_reference, |it| {
                    format!("{} has no answer, and there is no reference to give one", it.name)
                });
                Diagnostic::error(message)
                    .hint(format!("put the answer beside it in a .out or .ans file, or {give_one}"))
            }
            _ if is_judging && self.needs_checker && !has(Job::Checker) => {
                Diagnostic::error(format!(
                    "{name} has many right answers to an input, and no checker.cpp to tell them"
                ))
            }
            _ => return self.drop_the_rest(purpose),
        };
        Err(lack)
    }

    fn drop_the_rest(&mut self, purpose: Purpose) -> std::result::Result<(), Diagnostic> {
        let has_reference = self.program(Job::Reference).is_some();
        self.programs.retain(|program| match (program.job, purpose) {
            (Job::Validator, _) => true,
            (_, Purpose::Validate) => false,
            (Job::Reference | Job::Checker, _) => purpose != Purpose::Generate,
            (_, Purpose::Generate) => true,
            _ => has_reference && purpose != Purpose::Samples,
        });
        if purpose == Purpose::Validate {
            self.samples.clear();
        }
        let Some(description) = &self.description else { return Ok(()) };
        for Sample { name, input, .. } in &mut self.samples {
            let cases = description
                .read(name, input)
                .map_err(|it| it.hint(format!("an input must obey {PROBLEM_FILE}")))?;
            *input = description.text(&cases);
        }
        Ok(())
    }

    /// Runs what must be run before a program can be judged, up to `jobs` runs at once.
    pub fn prepare(self, seed: u64, overrides: Overrides, jobs: usize) -> Session<'static, Folder> {
        Session::new(async move |runs, _| {
            let mut folder = Folder {
                programs: Programs::new(self.programs, self.limits, overrides),
                comparison: self.comparison,
                title: self.title,
                limits: self.limits,
                is_learnt: self.description.is_none(),
                description: self.description,
                given: Vec::new(),
                explorer: RefCell::default(),
                jobs,
            };
            let mut inputs: Vec<_> =
                self.samples.into_iter().map(|sample| (SAMPLE, sample)).collect();
            for (_, sample) in &inputs {
                folder.insist_on(sample, &runs).await?;
            }
            inputs.extend(folder.run_generators(seed, &runs).await?);
            if folder.is_learnt && folder.programs.validator.is_some() {
                folder.learn(&inputs, &runs).await?;
            }
            for (family, Sample { name, input, answer }) in inputs {
                let cases = folder.cases_of(input);
                if family == SAMPLE || answer.is_some() || folder.given.is_empty() {
                    folder.check_answer(&name, &cases, answer.as_deref(), &runs).await?;
                }
                folder.given.push(Given { name, cases, family });
            }
            Ok(folder)
        })
    }
}

impl Folder {
    async fn insist_on(&self, sample: &Sample, runs: &Runs) -> Result<()> {
        let (programs, input) = (&self.programs, sample.input.as_bytes());
        match programs.validator.zip(programs.objection(input, runs).await?) {
            Some((validator, why)) => {
                Err(programs.fault(validator, &format!("refuses {}", sample.name), input, &why))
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
        let of_job = |job| (0..programs.list.len()).filter(move |&it| programs.list[it].job == job);
        let mut dice = Dice::new(seed, 0);
        let seeded = of_job(Job::Generator)
            .cycle()
            .take(SEEDS)
            .map(|it| (it, Some(dice.below(1 << 30) as u64)));
        let orders: Vec<_> =
            of_job(Job::FixedGenerator).map(|it| (it, None)).chain(seeded).collect();
        let (mut inputs, mut refused, mut bytes) = (Vec::<(_, Sample)>::new(), Vec::new(), 0);
        for batch in orders.chunks(self.jobs.max(10)) {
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
                    let name = seed.map_or(own.path.clone(), |seed| format!("{} {seed}", own.path));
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
        wish: crate::description::Wish,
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
