//! `gridsolve generate --suite`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Dice, Generate, seed_or_fresh, text_of};
use crate::diagnostic::Diagnostic;
use crate::puzzle::answers;
use crate::{Console, Error};

/// Writes the standard test set into `folder`, as pairs of `NAME.in` and `NAME.out`.
///
/// # Errors
///
/// If a file cannot be written. Also if one is there already and `overwrite` is not set: then nothing
/// is written at all.
pub fn write_suite<P: Generate>(
    folder: &Path,
    seed: Option<u64>,
    overwrite: bool,
    console: &Console,
) -> Result<(), Error> {
    let pair = |(number, recipe): (u64, &super::Recipe)| {
        ["in", "out"].map(|kind| folder.join(format!("{number:02}-{}.{kind}", recipe.name)))
    };
    let pairs: Vec<[PathBuf; 2]> = (1..).zip(P::SUITE).map(pair).collect();
    if let Some(taken) =
        pairs.iter().flatten().find(|path| !overwrite && path.symlink_metadata().is_ok())
    {
        let hint = "choose another folder, or overwrite the test set with --force".to_owned();
        return Err(Diagnostic::error(format!("{} exists already", taken.display()))
            .hints([hint])
            .into());
    }
    fs::create_dir_all(folder).map_err(|error| Diagnostic::of_file("create", folder, &error))?;

    let seed = seed_or_fresh(seed, console);
    for ((index, recipe), paths) in (0..).zip(P::SUITE).zip(&pairs) {
        let input = text_of::<P>(
            &recipe.family.drafts(Dice::new(seed, index), recipe.shape).collect::<Vec<_>>(),
        );
        let output = answers::<P>(&input);
        for (path, contents) in paths.iter().zip([&input, output.as_bytes()]) {
            fs::write(path, contents)
                .map_err(|error| Diagnostic::of_file("write", path, &error))?;
        }
    }
    console.tell(&Diagnostic::note(format!("wrote {} tests to {}", pairs.len(), folder.display())));
    Ok(())
}
