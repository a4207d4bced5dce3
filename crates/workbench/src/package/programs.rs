//! A folder's own programs in a package, whose validators have other arguments and exit codes.

use gridsolve_judge::language::{Language, SourceTree};

use super::{Package, hydro};
use crate::folder::{Job, OwnProgram};

/// The scripts that run a `PROGRAM`. A validator exits with 42 to accept, and with 43 to refuse.
const RUN_VALIDATOR: &str = r#"PROGRAM
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac
"#;
const RUN_CHECKER: &str = r#"cat >"$3/output.txt"
PROGRAM "$1" "$3/output.txt" "$2" 2>"$3/judgemessage.txt"
case $? in 0) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac
"#;

impl Package {
    /// Adds a validator of ours, in Python.
    pub(crate) fn add_validator(&mut self, source: impl Into<Vec<u8>>) {
        self.add("input_validators/validate.py", source);
    }

    pub(crate) fn add_program(&mut self, own: &OwnProgram, source: SourceTree) {
        let is_alone = source.included.is_empty();
        let has_only_testlib = matches!(&source.included[..], [(name, _)] if name == "testlib.h");
        let (folder, stem, script) = match own.job {
            Job::Reference if is_alone => ("submissions/accepted", "reference", None),
            // Hydro stops at a folder here, but passes over any name with this ending.
            Job::Reference => ("submissions/accepted/reference.zip", "main", None),
            Job::Validator => ("input_validators/promises", "main", Some(RUN_VALIDATOR)),
            // Hydro takes the last name in this folder for the checker.
            Job::Checker if has_only_testlib => {
                ("output_validators/checker", "testlib_checker", Some(RUN_CHECKER))
            }
            Job::Checker => {
                self.gaps.push(hydro::lack_of_checker(own));
                ("output_validators/checker", "main", Some(RUN_CHECKER))
            }
            Job::Generator | Job::FixedGenerator => return,
        };
        let name = free_name(&source, stem);
        if let Some(script) = script {
            let (build, run) = commands(&source, &name);
            for (name, text) in [
                ("build", format!("cd \"$here\"\n{build}\n")),
                ("run", script.replace("PROGRAM", &run)),
            ] {
                self.add(
                    format!("{folder}/{name}"),
                    format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{text}"),
                );
                self.scripts.push(format!("{folder}/{name}"));
            }
        }
        self.programs.push(OwnProgram { path: format!("{folder}/{name}"), ..own.clone() });
        for (name, bytes) in source.included.into_iter().chain([(name, source.bytes)]) {
            self.add(format!("{folder}/{name}"), bytes);
        }
    }
}

/// A plain name for the main file, which none of its other files has. Java's is that of its class.
fn free_name(source: &SourceTree, stem: &str) -> String {
    let is_taken = |stem: &str| {
        source
            .included
            .iter()
            .any(|(name, _)| name.to_lowercase().split(['.', '/']).next() == Some(stem))
    };
    let mut stem = stem.to_owned();
    while is_taken(&stem) {
        stem += "_program";
    }
    match source.language {
        Language::Java => source.name.clone(),
        language => format!("{stem}.{}", language.extensions()[0]),
    }
}

/// How a shell builds the file with this `name` in the current folder, and runs it from any.
fn commands(source: &SourceTree, name: &str) -> (String, String) {
    let native = r#""$here/program""#;
    let (build, run) = match source.language {
        Language::C => ("gcc -O2 -I. -o program 'FILE' -lm", native),
        Language::Cpp => (
            "for std in 2b 17 14; do g++ -O2 -std=gnu++$std -I. -o program 'FILE' && break; done",
            native,
        ),
        Language::Rust => ("rustc -O --edition=2021 -o program 'FILE'", native),
        Language::Java => ("javac -encoding UTF-8 -d . 'FILE'", r#"java -cp "$here" 'CLASS'"#),
        Language::Kotlin => (
            "kotlinc -include-runtime -d main.jar 'FILE'",
            match source.main_class {
                Some(_) => r#"java -cp "$here/main.jar" 'CLASS'"#,
                None => r#"java -jar "$here/main.jar""#,
            },
        ),
        Language::JavaScript => ("", r#"node "$here/FILE""#),
        Language::Python | Language::Other => ("", r#"python3 "$here/FILE""#),
    };
    let class = source.main_class.as_deref().unwrap_or_default();
    (build.replace("FILE", name), run.replace("FILE", name).replace("CLASS", class))
}
