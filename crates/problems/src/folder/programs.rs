//! Running a problem's own programs, and telling when they are at fault.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use std::time::Duration;

use gridsolve_inputs::text::clean;
use gridsolve_judge::comparison::Comparison;
use gridsolve_judge::language::Runtime;
use gridsolve_judge::words::cut_to;
use gridsolve_judge::{
    Answer, Build, Culprit, Ending, Fault, Flavour, JudgeLimits, Limits, Outcome, Overrides,
    ProgramId, Request, Result, Runs, Subject, TINY,
};

use crate::own_program::{OwnProgram, Role};

/// How many times the limit a reference may take. The judged program gets this many times what it took.
const TIME_MARGIN: u32 = 2;
const MEMORY_MARGIN: f64 = 1.5;

/// A run may print 8 MiB, and a right output may have more white space than the reference's.
const MAX_ANSWER_BYTES: usize = 4 << 20;

/// The limits of programs whose speed does not matter.
const AMPLE: JudgeLimits =
    JudgeLimits { time: Duration::from_secs(10), megabytes: 1024, has_language_bonus: true };

/// After so many tiny inputs whose numbers were too large for the reference, it gets no more such numbers.
const MAX_SLOW_ON_NUMBERS: usize = 3;

/// The exit codes of a validator for a legal input, and those of testlib's checkers for a wrong output.
const LEGAL: [i32; 2] = [0, 42];
const WRONG_OUTPUT: [i32; 4] = [1, 2, 4, 8];

/// Python and Java also exit with 1 after an exception, which is no verdict.
const UNCAUGHT_EXCEPTION: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread"];

/// A problem's own programs, and what they have said so far.
#[derive(Debug)]
pub(super) struct Programs {
    pub(super) list: Vec<OwnProgram>,
    /// What each of those was built as.
    pub(super) built: Vec<ProgramId>,
    pub(super) reference: Option<usize>,
    pub(super) validator: Option<usize>,
    pub(super) checker: Option<usize>,
    reference_limits: Limits,
    hasher: RandomState,
    /// By the hash of each input. `None` if no program may be judged on it.
    answers: RefCell<HashMap<u64, Option<Answer>>>,
    /// The hashes of the inputs that the validator has taken.
    legal: RefCell<HashSet<u64>>,
    /// How often a tiny input was too much for the reference, because of its large numbers.
    pub(super) slow_on_numbers: Cell<usize>,
    /// The least size of an input that was too much for the reference, and its unit.
    pub(super) too_large: Cell<Option<(usize, &'static str)>>,
    /// How it failed on the latest such input.
    unanswered: RefCell<Option<Box<Fault>>>,
}

impl Programs {
    /// Builds up to `jobs` of them at once. A time limit in `overrides` is the reference's too, if that gives it more.
    pub(super) async fn build(
        list: Vec<OwnProgram>,
        limits: JudgeLimits,
        overrides: Overrides,
        jobs: usize,
        runs: &Runs,
    ) -> Result<Self> {
        let build = async |own: &OwnProgram| {
            let flavour = Flavour::Own { cpp_standards: own.cpp_standards.clone() };
            let built = runs.build(Build { source: Some(own.source.clone()), flavour }).await;
            built.map_err(|messages| {
                Fault::new(format!("{} does not compile", own.title()), &[], &messages)
            })
        };
        let built = Runs::all(jobs, list.iter().map(build)).await?;
        let with_role = |role| list.iter().position(|program| program.role == role);
        let reference = with_role(Role::Reference);
        let subject = Subject::Source(reference.map_or(Runtime::Native, |it| list[it].runtime()));
        let time = overrides
            .time
            .filter(|&time| time > Limits::new(limits, subject, Overrides::default()).time);
        Ok(Self {
            built,
            reference,
            validator: with_role(Role::Validator),
            checker: with_role(Role::Checker),
            list,
            reference_limits: Limits::new(limits, subject, Overrides { time, megabytes: None }),
            hasher: RandomState::new(),
            answers: RefCell::default(),
            legal: RefCell::default(),
            slow_on_numbers: Cell::new(0),
            too_large: Cell::new(None),
            unanswered: RefCell::default(),
        })
    }

    fn request(&self, program: usize, input: &[u8]) -> Request {
        let subject = Subject::Source(self.list[program].runtime());
        Request::of(self.built[program], input, Limits::new(AMPLE, subject, Overrides::default()))
    }

    pub(super) fn fault(
        &self,
        program: usize,
        what: &str,
        input: &[u8],
        details: &str,
    ) -> Box<Fault> {
        Fault::new(format!("{} {what}", self.list[program].title()), input, details)
    }

    fn failure(&self, program: usize, input: &[u8], outcome: &Outcome) -> Box<Fault> {
        let what = match &outcome.ending {
            Ending::Crashed(crash) => format!("crashed ({})", crash.how),
            Ending::OutOfMemory => "ran out of memory".into(),
            Ending::TooMuchOutput => "printed too much".into(),
            _ => "did not end in time".into(),
        };
        self.fault(program, &what, input, &outcome.telling_errors())
    }

    /// What the validator says against `input`, if there is one and it refuses it.
    pub(super) async fn objection(&self, input: &[u8], runs: &Runs) -> Result<Option<String>> {
        let Some(validator) = self.validator else { return Ok(None) };
        let key = self.hasher.hash_one(input);
        if self.legal.borrow().contains(&key) {
            return Ok(None);
        }
        let objection = self.objection_of(validator, input, runs).await?;
        self.legal.borrow_mut().extend(objection.is_none().then_some(key));
        Ok(objection)
    }

    /// A fault of the `culprit` if the validator refuses the `input` that is called `name`.
    pub(super) async fn insist_on(
        &self,
        name: &str,
        input: &str,
        culprit: Culprit,
        runs: &Runs,
    ) -> Result<()> {
        let Some((validator, why)) =
            self.validator.zip(self.objection(input.as_bytes(), runs).await?)
        else {
            return Ok(());
        };
        Err(Fault {
            culprit,
            ..*self.fault(validator, &format!("refuses {name}"), input.as_bytes(), &why)
        }
        .into())
    }

    /// What a `tracer` prints on `input`, unless that is not legal. Without one, the trace is empty.
    pub(super) async fn trace(
        &self,
        tracer: Option<ProgramId>,
        input: &str,
        runs: &Runs,
    ) -> Result<Option<String>> {
        if let Some((program, validator)) = tracer.zip(self.validator) {
            let outcome =
                runs.run(Request { program, ..self.request(validator, input.as_bytes()) }).await;
            if outcome.exit_code.is_some_and(|code| LEGAL.contains(&code)) {
                return Ok(Some(String::from_utf8_lossy(&outcome.stdout).into()));
            }
        }
        Ok(self.objection(input.as_bytes(), runs).await?.is_none().then(String::new))
    }

    async fn objection_of(
        &self,
        validator: usize,
        input: &[u8],
        runs: &Runs,
    ) -> Result<Option<String>> {
        let outcome = runs.run(self.request(validator, input)).await;
        match outcome.ending {
            _ if outcome.exit_code.is_some_and(|code| LEGAL.contains(&code)) => Ok(None),
            // A failed assertion is a usual way to refuse.
            Ending::Crashed(_) => Ok(Some(outcome.telling_errors())),
            _ => Err(self.failure(validator, input, &outcome)),
        }
    }

    /// What a generator prints, unless that is too much to keep.
    pub(super) async fn generate(
        &self,
        generator: usize,
        seed: Option<u64>,
        runs: &Runs,
    ) -> Result<Option<String>> {
        let arguments = Vec::from_iter(seed.map(|seed| seed.to_string()));
        let outcome = runs.run(Request { arguments, ..self.request(generator, &[]) }).await;
        match outcome.ending {
            Ending::Exited => Ok(Some(clean(&String::from_utf8_lossy(&outcome.stdout)))),
            Ending::TooMuchOutput => Ok(None),
            _ => {
                let mut fault = self.failure(generator, &[], &outcome);
                fault.message.extend(seed.map(|seed| format!(" with the seed {seed}")));
                Err(fault)
            }
        }
    }

    /// Takes `output` as the answer to the `input` in the file `name`, which no reference answers.
    pub(super) fn take_on_trust(&self, name: &str, input: &[u8], output: &str) -> Result<()> {
        let answer =
            Answer { is_the_only_one: self.checker.is_none(), ..Answer::from(output.to_owned()) };
        let differs = |earlier: &Answer| {
            earlier.is_the_only_one
                && earlier.output.split_whitespace().ne(output.split_whitespace())
        };
        let earlier = self.answers.borrow_mut().insert(self.hasher.hash_one(input), Some(answer));
        if earlier.flatten().as_ref().is_some_and(differs) {
            let message = format!("{name} is the same as an earlier input, but its answer is not");
            return Err(Fault::new(message, input, ""));
        }
        Ok(())
    }

    /// The fault of a reference that could not answer an input, if there was such an input.
    pub(super) fn insist_on_every_answer(&self) -> Result<()> {
        self.unanswered.take().map_or(Ok(()), Err)
    }

    /// A fault if no input has an answer, so that no program passes untested.
    pub(super) fn insist_on_some_answer(&self) -> Result<()> {
        let has_answered = self.answers.borrow().values().any(Option::is_some);
        let untested =
            || Fault::new("the problem has no input to judge a program on".into(), &[], "");
        if has_answered { Ok(()) } else { Err(self.unanswered.take().unwrap_or_else(untested)) }
    }

    /// Whether there are answers, and all of them are empty.
    pub(super) fn has_only_empty_answers(&self) -> bool {
        let answers = self.answers.borrow();
        answers.values().flatten().map(|answer| answer.output.len()).max() == Some(0)
    }

    /// The reference's answer to an `input` of `size`, if it is legal and not too much for the reference.
    pub(super) async fn answer(
        &self,
        input: &[u8],
        size: (usize, &'static str),
        has_large_numbers: bool,
        runs: &Runs,
    ) -> Result<Option<Answer>> {
        let key = self.hasher.hash_one(input);
        if let Some(known) = self.answers.borrow().get(&key) {
            return Ok(known.clone());
        }
        let is_worth_asking = || {
            self.too_large.get().is_none_or(|(least, unit)| size.0 < least || size.1 != unit)
                && !(has_large_numbers && self.slow_on_numbers.get() >= MAX_SLOW_ON_NUMBERS)
        };
        let Some(reference) = self.reference.filter(|_| is_worth_asking()) else { return Ok(None) };

        let ticket = runs.ticket();
        let objection = self.objection(input, runs).await;
        let outcome = match objection {
            Ok(None) => Some(self.run_reference(reference, input, runs).await),
            _ => None,
        };
        // An earlier input may yet show that this one is too large, however many are run at once.
        ticket.turn().await;
        if !is_worth_asking() {
            return Ok(None);
        }
        objection?;
        let answer = outcome.map_or(Ok(None), |it| {
            self.answer_in(&it, reference, input, size, has_large_numbers)
        })?;
        self.answers.borrow_mut().insert(key, answer.clone());
        Ok(answer)
    }

    async fn run_reference(&self, reference: usize, input: &[u8], runs: &Runs) -> Outcome {
        let allowed = self.reference_limits;
        let (time, ample) =
            (allowed.time.saturating_mul(TIME_MARGIN), self.request(reference, input));
        let limits = Limits {
            time,
            memory: ample.limits.memory.max(allowed.memory),
            stack: ample.limits.stack.max(allowed.stack),
            ..allowed
        };
        runs.run(Request { limits, ..ample }).await
    }

    fn answer_in(
        &self,
        outcome: &Outcome,
        reference: usize,
        input: &[u8],
        size: (usize, &'static str),
        has_large_numbers: bool,
    ) -> Result<Option<Answer>> {
        let allowed = self.reference_limits;
        match outcome.ending {
            Ending::Exited if outcome.stdout.len() <= MAX_ANSWER_BYTES => Ok(Some(Answer {
                output: clean(&String::from_utf8_lossy(&outcome.stdout)),
                is_the_only_one: self.checker.is_none(),
                time_factor: f64::from(TIME_MARGIN)
                    * outcome.cpu_time.div_duration_f64(allowed.time),
                // A JVM that is given more memory uses more.
                memory_factor: match self.list[reference].runtime() {
                    Runtime::Jvm => 1.0,
                    _ => {
                        MEMORY_MARGIN * outcome.memory as f64
                            / allowed.memory.unwrap_or(u64::MAX) as f64
                    }
                },
            })),
            Ending::Crashed(_) => Err(self.failure(reference, input, outcome)),
            _ if size.0 <= TINY && !has_large_numbers => {
                Err(self.failure(reference, input, outcome))
            }
            _ => {
                if size.0 <= TINY {
                    self.slow_on_numbers.set(self.slow_on_numbers.get() + 1);
                } else {
                    self.too_large.set(self.too_large.get().into_iter().chain([size]).min());
                }
                self.unanswered.replace(Some(self.failure(reference, input, outcome)));
                Ok(None)
            }
        }
    }

    /// Whether the checker takes `output` for `input`, to which `answer` is right. `None` if there is none.
    pub(super) async fn check(
        &self,
        input: &[u8],
        answer: &str,
        output: &[u8],
        runs: &Runs,
    ) -> Result<Option<bool>> {
        let Some(checker) = self.checker else { return Ok(None) };
        let output = clean(&String::from_utf8_lossy(output));
        let objection = self.objection_to(&output, checker, input, answer, runs).await;
        if let Ok(None) = objection {
            return Ok(Some(true));
        }
        if let Some(why) = self.objection_to(answer, checker, input, answer, runs).await? {
            return Err(self.fault(checker, "refuses the right answer", input, &why));
        }
        objection.map(|_| Some(false)).map_err(|mut fault| {
            let start = cut_to(output.lines().next().unwrap_or_default(), 40);
            fault.message += &format!(" on the program's output, which starts with `{start}`");
            fault.culprit = Culprit::Output;
            fault
        })
    }

    /// Has each program deal with one `input`, whose `answer` is known, as a judge would have it.
    pub(super) async fn try_each(
        &self,
        input: &[u8],
        answer: &str,
        comparison: Comparison,
        runs: &Runs,
    ) -> Result<()> {
        for (index, program) in self.list.iter().enumerate() {
            let objection = match program.role {
                Role::Validator => self.objection_of(index, input, runs).await?,
                Role::Checker => self.objection_to(answer, index, input, answer, runs).await?,
                _ => {
                    let outcome = self.run_reference(index, input, runs).await;
                    let output =
                        self.answer_in(&outcome, index, input, (0, ""), false)?.map(|it| it.output);
                    let is_right = |it: &String| {
                        self.checker.is_some() || comparison.accepts(answer, it.as_bytes())
                    };
                    output.filter(|output| !is_right(output))
                }
            };
            if let Some(details) = objection {
                return Err(self.fault(index, "fails on the first test", &[], &details));
            }
        }
        Ok(())
    }

    /// What the `checker` says against `output`, if it refuses it.
    async fn objection_to(
        &self,
        output: &str,
        checker: usize,
        input: &[u8],
        answer: &str,
        runs: &Runs,
    ) -> Result<Option<String>> {
        let files = [
            ("input.txt", input),
            ("output.txt", output.as_bytes()),
            ("answer.txt", answer.as_bytes()),
        ];
        let arguments = files.map(|(name, _)| name.to_owned()).into();
        let files = files.map(|(name, bytes)| (name, bytes.to_vec())).into();
        let outcome = runs.run(Request { arguments, files, ..self.request(checker, &[]) }).await;
        let errors = String::from_utf8_lossy(&outcome.stderr);
        let has_thrown = UNCAUGHT_EXCEPTION.iter().any(|sign| errors.contains(sign));
        match outcome.exit_code {
            Some(0) => Ok(None),
            Some(code) if WRONG_OUTPUT.contains(&code) && !has_thrown => {
                Ok(Some(outcome.telling_errors()))
            }
            _ => Err(self.failure(checker, input, &outcome)),
        }
    }
}
