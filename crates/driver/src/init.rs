//! Drafting a problem's folder.

use std::fs;
use std::path::{self, Path};

use gridsolve_inputs::text::decode;
use gridsolve_judge::Diagnostic;
use gridsolve_problems::{Drafted, GivenInput, PROBLEM_FILE, draft, is_answer};
use gridsolve_runner::read_source;

use crate::disk::write_all;
use crate::listing::inputs_at;
use crate::{Driver, Error};

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Driver<'_> {
    /// Writes a `reference`, a `validator`, `samples` and a draft of their description into `folder`, unless
    /// that would replace a file. Gives what could only be guessed.
    pub fn init(
        &self,
        folder: &Path,
        reference: &Path,
        validator: Option<&Path>,
        samples: &[path::PathBuf],
    ) -> Result<Vec<String>, Error> {
        let (mut files, mut texts) =
            (vec![(file_name(reference), read_source(reference)?.bytes)], Vec::new());
        // A wildcard may have caught the answers too.
        for GivenInput { name, bytes, answer } in
            inputs_at(samples)?.into_iter().filter(|it| !is_answer(&it.name))
        {
            texts.push((name.clone(), decode(&name, &bytes)?));
            let name = file_name(name.as_ref());
            let stem =
                name.strip_suffix(".in").filter(|_| files.iter().all(|(taken, _)| *taken != name));
            let stem = stem.map_or(format!("sample-{}", texts.len()), String::from);
            files.push((format!("{stem}.in"), bytes));
            let named = |(name, bytes): (String, _)| {
                (format!("{stem}.{}", if name.ends_with(".ans") { "ans" } else { "out" }), bytes)
            };
            files.extend(answer.map(named));
        }
        let name = file_name(&path::absolute(folder).unwrap_or_default());
        let (reference, source) = (file_name(reference), validator.map(read_source).transpose()?);
        // Both may be called `main.cpp`.
        let its_name = validator
            .map(file_name)
            .map(|it| if it == reference { format!("validator-{it}") } else { it });
        let drafting = draft(
            &name,
            &reference,
            its_name.as_deref().zip(source.clone()),
            &texts,
            self.window(),
        );
        let Drafted { template, validator } = self.finish(drafting)??;
        if let Some(built) = validator {
            files.extend(self.program(built).source_tree()?.included);
            files.extend(its_name.zip(source.map(|source| source.bytes)));
        }

        files.retain(|(name, bytes)| {
            !fs::read(folder.join(name)).is_ok_and(|found| found == *bytes)
        });
        files.push((PROBLEM_FILE.into(), template.text.into()));
        let files: Vec<_> =
            files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let error = Diagnostic::error(format!("{} exists already", taken.display()));
            return Err(error.hint("choose another folder, or delete that file").into());
        }
        write_all(files)?;
        Ok(template.guesses)
    }
}
