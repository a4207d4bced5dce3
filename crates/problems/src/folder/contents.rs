//! What the files of a problem's folder are.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use gridsolve_inputs::description::{DEFAULT_LIMITS, Description, ProblemFile};
use gridsolve_inputs::text::{clean, clean_input, decode};
use gridsolve_judge::comparison::{Comparison, Spacing};
use gridsolve_judge::language::{Language, Runtime};
use gridsolve_judge::{Culprit, Diagnostic, JudgeLimits, Source, tr};
use serde::Deserialize;
use toml::Spanned;

use crate::files::{bytes_of, is_answer, is_input, text_of};
use crate::own_program::{OwnProgram, Role};
use crate::{Files, GivenInput};

/// The file that describes a problem.
pub const PROBLEM_FILE: &str = "problem.toml";
const METADATA: &str = "metadata.yaml";

/// An input as tidy text, with its answer if that is known.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    /// What messages call it.
    pub(super) name: String,
    pub(super) input: String,
    pub(super) answer: Option<String>,
}

/// What a folder holds, before any of its programs has run.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(super) name: String,
    /// What the problem is called.
    pub(super) title: String,
    /// What a compiled program is allowed.
    pub(super) limits: JudgeLimits,
    pub(super) description: Option<Description>,
    pub(super) programs: Vec<OwnProgram>,
    /// Its other right solutions, unless the user has said which one to believe.
    pub(super) second_opinions: Vec<OwnProgram>,
    pub(super) samples: Vec<Sample>,
    /// Who has to mend an illegal sample. They may be the user's own.
    pub(super) sample_culprit: Culprit,
    pub(super) is_from_testcase_ac: bool,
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

impl Sample {
    pub(crate) fn new(GivenInput { name, bytes, answer }: GivenInput) -> Result<Self, Diagnostic> {
        let answer = answer.map(|(name, bytes)| decode(&name, &bytes)).transpose()?;
        Ok(Self {
            input: clean_input(&decode(&name, &bytes)?),
            name,
            answer: answer.as_deref().map(clean),
        })
    }
}

impl Contents {
    /// Reads a folder. A `reference` takes the place of its own.
    pub(crate) fn read(files: &dyn Files, reference: Option<Source>) -> Result<Self, Diagnostic> {
        let is_reference_chosen = reference.is_some();
        let mut contents = Self {
            name: files.path(""),
            title: files.name(),
            limits: DEFAULT_LIMITS,
            description: None,
            programs: Vec::from_iter(reference.map(|it| OwnProgram::new(Role::Reference, it))),
            second_opinions: Vec::new(),
            samples: Vec::new(),
            sample_culprit: Culprit::Problem,
            is_from_testcase_ac: false,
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
            contents.is_from_testcase_ac && name.starts_with("testcase") && !is_answer(name)
        };
        let mut inputs: Vec<_> =
            names.iter().filter(|name| is_input(name) || is_fixed(name)).collect();
        // So 2 comes before 10.
        inputs.sort_by_key(|&name| {
            let stem = name.split('.').next().unwrap_or(name);
            (stem.replace(char::is_numeric, ""), stem.len(), name)
        });
        for name in inputs {
            contents.samples.push(Sample::new(GivenInput::read(files, name)?)?);
        }
        if !contents.makes_inputs() && contents.samples.is_empty() && !contents.is_from_testcase_ac
        {
            return Err(Diagnostic::error(tr!("there is no problem in {name}", name = contents.name))
                .hint(tr!("a problem's folder has a problem.toml, or the files of testcase.ac, or .in files with their answers")));
        }
        // That site builds C++ by the newest standard, unless a file is pinned to another. But its solutions
        // were accepted elsewhere, and from C++20 on `cin` cuts off a row that fills its whole `char` array.
        let of_solutions = contents.cpp_standards();
        let unpinned = contents.programs.iter_mut().filter(|it| it.cpp_standards.is_empty());
        for it in unpinned.filter(|_| contents.is_from_testcase_ac) {
            it.cpp_standards =
                if it.role.is_a_tool() { vec![23, 20, 17] } else { of_solutions.clone() };
        }
        let others = contents.programs.iter().filter(|it| it.role == Role::Right);
        contents.second_opinions = others.filter(|_| !is_reference_chosen).cloned().collect();
        Ok(contents)
    }

    /// Puts the user's `inputs` in place of its samples.
    pub(crate) fn choose_inputs(&mut self, inputs: Vec<GivenInput>) -> Result<(), Diagnostic> {
        // An answer that was saved beside a counterexample may be from another reference.
        let needs_answers = self.program(Role::Reference).is_none();
        let sample = |it: GivenInput| {
            Sample::new(GivenInput { answer: it.answer.filter(|_| needs_answers), ..it })
        };
        self.sample_culprit = Culprit::Input;
        self.samples = inputs.into_iter().map(sample).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub(crate) fn limits(&self) -> JudgeLimits {
        self.limits
    }

    /// Takes out the solutions beside the reference, for an audit.
    pub(crate) fn take_solutions(&mut self) -> Vec<OwnProgram> {
        self.programs.extract_if(.., |it| it.role.is_for_audits()).collect()
    }

    /// The standards of C++ to try in turn for a solution, if not only the usual one.
    pub(crate) fn cpp_standards(&self) -> Vec<u32> {
        if self.is_from_testcase_ac { vec![17, 23, 20] } else { Vec::new() }
    }

    /// Its name, and a checksum of what decides its answers, since two problems may have one name.
    pub(crate) fn identity(&self) -> String {
        let stored = self.samples.iter().flat_map(|it| [Some(&*it.input), it.answer.as_deref()]);
        let reference =
            self.program(Role::Reference).map(|it| self.programs[it].source.bytes.clone());
        let mut source = reference.unwrap_or_else(|| stored.flatten().collect::<String>().into());
        // An editor may change the white space, or add a byte order mark.
        source.retain(u8::is_ascii_graphic);
        format!("{} (answers {:08x})", self.title, crc32fast::hash(&source))
    }

    /// Whether a stress test can be made of it.
    pub(crate) fn can_be_searched(&self) -> bool {
        self.makes_inputs() && self.program(Role::Reference).is_some()
    }

    pub(super) fn makes_inputs(&self) -> bool {
        self.description.is_some()
            || self.program(Role::Generator).is_some()
            || (self.is_from_testcase_ac && !self.samples.is_empty())
    }

    pub(super) fn program(&self, role: Role) -> Option<usize> {
        self.programs.iter().position(|program| program.role == role)
    }

    fn add_described(&mut self, files: &dyn Files, name: &str) -> Result<(), Diagnostic> {
        let (path, text) = (files.path(name), text_of(files, name)?);
        let file = ProblemFile::parse(&path, &text)?;
        let ProblemFile { reference, validator, checker, generators, wrong, .. } = file;
        let single =
            [(Role::Reference, reference), (Role::Validator, validator), (Role::Checker, checker)];
        let single = single.into_iter().filter_map(|(role, named)| {
            Some((role, named.filter(|_| self.program(role).is_none())?))
        });
        let all: Vec<(Role, Spanned<String>)> = single
            .chain(generators.into_iter().map(|it| (Role::Generator, it)))
            .chain(wrong.into_iter().map(|it| (Role::Wrong, it)))
            .collect();
        for (role, named) in all {
            // A path that was written on Windows must work anywhere.
            let source = named.get_ref().replace('\\', "/");
            let bytes = bytes_of(files, &source)
                .map_err(|error| error.at_byte(&path, &text, named.span().start))?;
            self.programs
                .push(OwnProgram::new(role, Source { path: files.path(&source).into(), bytes }));
        }
        if file.description.is_none() {
            self.add_testcase_ac(files)?;
        }
        (self.title, self.description) =
            (file.name.unwrap_or_else(|| files.name()), file.description);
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
            self.is_from_testcase_ac = true;
            self.comparison.spacing = Spacing::Everywhere;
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
        let mut sources: Vec<_> = files
            .names()
            .iter()
            .filter_map(|name| Some((Language::of_file(name)?, name)))
            .collect();
        sources.sort_by_key(|&(language, name)| {
            (
                language.runtime() != Runtime::Native,
                !language.is_c_or_cpp() && language.runtime() == Runtime::Native,
                name,
            )
        });
        let roles = [
            ("correct", Role::Reference),
            ("validator.", Role::Validator),
            ("checker.", Role::Checker),
            ("generator", Role::Generator),
            ("singlegen", Role::FixedGenerator),
            ("rejected", Role::Rejected),
        ];
        for (_, name) in sources {
            let Some(&(_, role)) = roles.iter().find(|(start, _)| name.starts_with(start)) else {
                continue;
            };
            self.is_from_testcase_ac = true;
            self.comparison.spacing = Spacing::Everywhere;
            let role = if role == Role::Reference && self.program(role).is_some() {
                Role::Right
            } else {
                role
            };
            let is_known =
                self.programs.iter().any(|it| it.source.path == Path::new(&files.path(name)));
            let is_single = matches!(role, Role::Validator | Role::Checker);
            if !(is_single && self.program(role).is_some() || is_known && role.is_for_audits()) {
                let code = metadata.codes.as_ref().and_then(|codes| codes.get(name));
                let standard = code.and_then(|code| code.strip_prefix("cpp")?.parse().ok());
                let answer = files.names().iter().find(|it| **it == format!("{name}.out"));
                let answer =
                    answer.map(|name| text_of(files, name)).transpose()?.as_deref().map(clean);
                let source =
                    Source { path: files.path(name).into(), bytes: bytes_of(files, name)? };
                self.programs.push(OwnProgram {
                    role,
                    source,
                    cpp_standards: Vec::from_iter(standard),
                    answer,
                });
            }
        }
        Ok(())
    }
}
