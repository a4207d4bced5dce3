//! What the files of a problem's folder are.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use gridsolve_judge::JudgeLimits;
use gridsolve_judge::comparison::{Comparison, Spacing};
use gridsolve_judge::language::{Language, Runtime};
use serde::Deserialize;
use toml::Spanned;

use super::text::{clean, clean_input, decode};
use crate::Diagnostic;
use crate::description::{Description, ProblemFile};

/// The file that describes a problem.
pub const PROBLEM_FILE: &str = "problem.toml";
const METADATA: &str = "metadata.yaml";

// Notepad adds `.txt` to a name.
const INPUT_ENDINGS: [&str; 2] = [".in", ".in.txt"];
const ANSWER_ENDINGS: [&str; 4] = [".out", ".ans", ".out.txt", ".ans.txt"];

/// The limits of a problem that states none.
pub(crate) const DEFAULT_LIMITS: JudgeLimits =
    JudgeLimits { time: Duration::from_secs(2), megabytes: 512, has_language_bonus: true };

/// A folder's files.
pub trait Files {
    /// What messages call the file with this `name`, or the folder itself for `""`.
    fn path(&self, name: &str) -> String;

    /// The names of those right inside it.
    fn names(&self) -> &[String];

    /// The bytes of one.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;
}

/// One of a problem's own programs.
#[derive(Clone, Debug)]
pub struct OwnProgram {
    /// What it is for.
    pub job: Job,
    /// Its source file.
    pub path: String,
    /// The standard of C++ that it is pinned to, such as 14.
    pub standard: Option<u32>,
    /// The right answer to what it prints, if that is always the same.
    pub(crate) answer: Option<String>,
}

/// What one of a problem's own programs is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// It gives right answers.
    Reference,
    /// It tells legal inputs from others.
    Validator,
    /// It tells right outputs from others.
    Checker,
    /// It prints an input for a seed.
    Generator,
    /// It prints one input.
    FixedGenerator,
}

/// An input that came with a problem, or from the user.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What messages call it.
    pub(super) name: String,
    pub(super) input: String,
    pub(super) answer: Option<String>,
}

/// What a folder holds, before any of its programs has run.
#[derive(Debug)]
pub struct Contents {
    pub(super) name: String,
    /// What the problem is called, if it says.
    pub(super) title: Option<String>,
    /// What a compiled program is allowed.
    pub limits: JudgeLimits,
    pub(super) description: Option<Description>,
    /// Its programs. A [`Role::Own`](gridsolve_judge::Role::Own) is an index into them.
    pub programs: Vec<OwnProgram>,
    pub(super) samples: Vec<Sample>,
    /// Whether it is from testcase.ac, whose C++ is of the newest standard.
    pub has_newest_cpp: bool,
    pub(super) comparison: Comparison,
    /// The error for a use that a draft is not fit for, if it is one.
    pub(super) draft: Option<Diagnostic>,
    /// Whether an input has many right outputs.
    pub(super) needs_checker: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: u64,
    memory_limit_mb: u64,
    is_special_judge: bool,
    output_only: bool,
    codes: Option<BTreeMap<String, String>>,
}

pub(super) fn text_of(files: &dyn Files, name: &str) -> Result<String, Diagnostic> {
    let path = files.path(name);
    decode(&path, &files.read(name).map_err(|error| Diagnostic::cannot("read", &path, &error))?)
}

pub(super) fn language_of(name: &str) -> Option<Language> {
    Language::of_extension(name.rsplit_once('.')?.1)
}

impl Job {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Generator | Self::FixedGenerator => "generator",
        }
    }
}

impl OwnProgram {
    fn new(job: Job, path: String) -> Self {
        Self { job, path, standard: None, answer: None }
    }

    /// Such as "the reference tomato/right.cpp".
    pub fn title(&self) -> String {
        format!("the {} {}", self.job.in_words(), self.path)
    }

    pub(super) fn runtime(&self) -> Runtime {
        language_of(&self.path).map_or(Runtime::Native, Language::runtime)
    }
}

impl Sample {
    /// The input in the file `name`, with the answer beside it if there is one.
    ///
    /// # Errors
    ///
    /// If one of them cannot be read as text.
    pub fn read(files: &dyn Files, name: &str) -> Result<Self, Diagnostic> {
        let answer = answer_file(files, name).map(|name| text_of(files, name)).transpose()?;
        let input = clean_input(&text_of(files, name)?);
        Ok(Self { name: files.path(name), input, answer: answer.as_deref().map(clean) })
    }
}

/// The file with the answer to the input in the file `name`.
pub fn answer_file<'a>(files: &'a dyn Files, name: &str) -> Option<&'a String> {
    let name = name.to_lowercase();
    let (stem, _) = name.rsplit_once(if is_input(&name) { ".in" } else { "." })?;
    let wanted = ANSWER_ENDINGS.map(|ending| format!("{stem}{ending}"));
    wanted.iter().find_map(|wanted| {
        files.names().iter().find(|it| it.to_lowercase() == *wanted && *wanted != name)
    })
}

fn is_input(name: &str) -> bool {
    INPUT_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whether `name` is that of a file with an answer.
pub fn is_answer(name: &str) -> bool {
    ANSWER_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

impl Contents {
    /// Reads a folder. A `reference` takes the place of its own.
    ///
    /// # Errors
    ///
    /// If it holds no problem, or one of its files is wrong.
    pub fn read(files: &dyn Files, reference: Option<String>) -> Result<Self, Diagnostic> {
        let mut contents = Self {
            name: files.path(""),
            title: None,
            limits: DEFAULT_LIMITS,
            description: None,
            programs: Vec::from_iter(reference.map(|path| OwnProgram::new(Job::Reference, path))),
            samples: Vec::new(),
            has_newest_cpp: false,
            needs_checker: false,
            comparison: Comparison::default(),
            draft: None,
        };
        let names = files.names();
        // Notepad may have added to its name too.
        match names.iter().find(|name| name.to_lowercase().trim_end_matches(".txt") == PROBLEM_FILE)
        {
            Some(name) => contents.add_described(files, name)?,
            None => contents.add_testcase_ac(files)?,
        }
        let is_fixed = |name: &str| {
            contents.has_newest_cpp && name.starts_with("testcase") && !is_answer(name)
        };
        let mut inputs: Vec<_> =
            names.iter().filter(|name| is_input(name) || is_fixed(name)).collect();
        // So 2 comes before 10.
        inputs.sort_by_key(|&name| {
            let stem = name.split('.').next().unwrap_or(name);
            (stem.replace(char::is_numeric, ""), stem.len(), name)
        });
        for name in inputs {
            contents.samples.push(Sample::read(files, name)?);
        }
        if contents.description.is_none() && contents.samples.is_empty() && !contents.has_newest_cpp
        {
            return Err(Diagnostic::error(format!("there is no problem in {}", contents.name))
                .hint(format!("a problem's folder has a {PROBLEM_FILE}, or the files of testcase.ac, or .in files with their answers")));
        }
        Ok(contents)
    }

    /// Puts the user's `inputs`, if there are any, in place of its samples.
    pub fn choose_inputs(&mut self, mut inputs: Vec<Sample>) {
        // An answer that was saved beside a counterexample may be from another reference.
        if self.program(Job::Reference).is_some() {
            inputs.iter_mut().for_each(|input| input.answer = None);
        }
        if !inputs.is_empty() {
            self.samples = inputs;
        }
    }

    /// What it is called, unless it has only the name of its folder.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What decides its answers: the source of its reference, as `read` gives it, or else its stored tests.
    pub fn source_of_answers(&self, read: impl Fn(&str) -> Vec<u8>) -> Vec<u8> {
        let stored = self.samples.iter().flat_map(|it| [Some(&*it.input), it.answer.as_deref()]);
        let reference = self.program(Job::Reference).map(|it| read(&self.programs[it].path));
        reference.unwrap_or_else(|| stored.flatten().collect::<String>().into())
    }

    /// Whether a stress test can be made of it.
    pub fn can_be_searched(&self) -> bool {
        self.makes_inputs() && self.program(Job::Reference).is_some()
    }

    pub(super) fn makes_inputs(&self) -> bool {
        self.description.is_some()
            || self.program(Job::Generator).is_some()
            || (self.has_newest_cpp && !self.samples.is_empty())
    }

    pub(super) fn program(&self, job: Job) -> Option<usize> {
        self.programs.iter().position(|program| program.job == job)
    }

    fn add_described(&mut self, files: &dyn Files, name: &str) -> Result<(), Diagnostic> {
        let (path, text) = (files.path(name), text_of(files, name)?);
        let file = ProblemFile::parse(&path, &text)?;
        let ProblemFile { reference, validator, checker, .. } = file;
        for (job, named) in
            [(Job::Reference, reference), (Job::Validator, validator), (Job::Checker, checker)]
        {
            let Some(named): Option<Spanned<String>> =
                named.filter(|_| self.program(job).is_none())
            else {
                continue;
            };
            // A path that was written on Windows must work anywhere.
            let source = named.get_ref().replace('\\', "/");
            if let Err(error) = files.read(&source) {
                let what = format!("the {} {}", job.in_words(), files.path(&source));
                return Err(Diagnostic::cannot("read", what, &error).at_byte(
                    &path,
                    &text,
                    named.span().start,
                ));
            }
            self.programs.push(OwnProgram::new(job, files.path(&source)));
        }
        if file.description.is_none() {
            self.add_testcase_ac(files)?;
        }
        (self.title, self.description) = (file.name, file.description);
        self.limits.time = file.time_limit.unwrap_or(self.limits.time);
        self.limits.megabytes = file.memory_limit.unwrap_or(self.limits.megabytes);
        self.comparison.tolerance = file.tolerance.or(self.comparison.tolerance);
        self.draft = file.draft.map(|at| {
            Diagnostic::error("this is still a draft, so its tests may be far from the problem's")
                .at_byte(&path, &text, at)
                .hint(
                    "compare each GUESS in the file with the statement, and then delete this line",
                )
        });
        Ok(())
    }

    fn add_testcase_ac(&mut self, files: &dyn Files) -> Result<(), Diagnostic> {
        let mut metadata = Metadata::default();
        if files.names().iter().any(|name| name == METADATA) {
            let read = serde_yaml_ng::from_str(&text_of(files, METADATA)?);
            metadata = read
                .map_err(|error| Diagnostic::error(format!("{}: {error}", files.path(METADATA))))?;
            self.has_newest_cpp = true;
            // Without a checker, that site compares the digits of a real number as text.
            self.comparison = Comparison { spacing: Spacing::Everywhere, tolerance: Some(0.0) };
        }
        if metadata.output_only {
            self.samples.push(Sample {
                name: "no-input".into(),
                input: String::new(),
                answer: None,
            });
        }
        if metadata.time_limit_ms > 0 {
            self.limits.time = Duration::from_millis(metadata.time_limit_ms.min(3_600_000));
        }
        if metadata.memory_limit_mb > 0 {
            self.limits.megabytes = metadata.memory_limit_mb.min(1 << 20);
        }
        self.needs_checker = metadata.is_special_judge;

        // Of several references, a compiled one is the fastest.
        let mut sources: Vec<_> =
            files.names().iter().filter_map(|name| Some((language_of(name)?, name))).collect();
        sources.sort_by_key(|&(language, name)| {
            (language.runtime() != Runtime::Native, language == Language::Rust, name)
        });
        let jobs = [
            ("correct", Job::Reference),
            ("validator.", Job::Validator),
            ("checker.", Job::Checker),
            ("generator", Job::Generator),
            ("singlegen", Job::FixedGenerator),
        ];
        for (_, name) in sources {
            let Some(&(_, job)) = jobs.iter().find(|(start, _)| name.starts_with(start)) else {
                continue;
            };
            self.has_newest_cpp = true;
            self.comparison.spacing = Spacing::Everywhere;
            if matches!(job, Job::Generator | Job::FixedGenerator) || self.program(job).is_none() {
                let code = metadata.codes.as_ref().and_then(|codes| codes.get(name));
                let standard = code.and_then(|code| code.strip_prefix("cpp")?.parse().ok());
                let answer = files.names().iter().find(|it| **it == format!("{name}.out"));
                let answer =
                    answer.map(|name| text_of(files, name)).transpose()?.as_deref().map(clean);
                self.programs.push(OwnProgram { job, path: files.path(name), standard, answer });
            }
        }
        Ok(())
    }
}
