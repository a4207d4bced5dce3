//! A folder's statement, from the files that it has.

use gridsolve_judge::Diagnostic;

use super::Folder;
use crate::Files;
use crate::files::{bytes_of, text_of};
use crate::package::{Statement, literal};

/// What a statement's file may be called, before its extension.
const NAMES: [&str; 4] = ["statement", "problem", "problem.en", "description"];

impl Folder {
    pub(super) fn statement(&self, files: &dyn Files) -> Result<Statement, Diagnostic> {
        let named = |extension: &str| {
            let wanted = NAMES.map(|stem| format!("{stem}.{extension}"));
            files.names().iter().find(|name| wanted.contains(&name.to_lowercase()))
        };
        let text = |extension| named(extension).map(|name| text_of(files, name)).transpose();
        let read = |name: &str| bytes_of(files, name);
        let (tex, html, pdf) = (text("tex")?, text("html")?, named("pdf"));
        let markdown = text("md")?.or(text("txt")?.as_deref().map(literal));
        let body = match &markdown {
            // The title is there already.
            Some(text) if text.starts_with("# ") => {
                text.split_once('\n').unwrap_or_default().1.into()
            }
            Some(text) => text.clone(),
            None => self.outline(),
        };
        let mut statement = Statement::new(&self.title, &body, &read)?;

        let forms = [
            (tex.is_some(), "problem_statement/problem.en.tex"),
            (html.is_some(), "problem.html"),
            (pdf.is_some(), "problem.md"),
        ];
        for (_, file) in forms.into_iter().filter(|(is_own, _)| !is_own && markdown.is_none()) {
            let gap =
                Diagnostic::warning(format!("{file} is not finished: see each MISSING in it"));
            let hint = format!("or write {}, and export again", files.path("statement.md"));
            statement.gaps.push(gap.hint(hint));
        }
        tex.map_or(Ok(()), |tex| statement.replace_tex(&tex, &read))?;
        html.map_or(Ok(()), |html| statement.replace_html(&html, &read))?;
        if let Some(pdf) = pdf {
            statement.add_pdf(read(pdf)?, markdown.is_none());
        }
        Ok(statement)
    }

    /// What can be written of a statement without knowing the problem.
    fn outline(&self) -> String {
        let input = self.description.as_ref().filter(|_| !self.is_learnt).map(|it| it.in_words());
        let input =
            input.unwrap_or_else(|| "## Input\n\n**MISSING:** the input and its bounds.\n".into());
        let promises = self
            .programs
            .validator
            .map_or("", |_| "\n**MISSING:** what the validator also promises.\n");
        format!(
            "**MISSING:** the story and the rules.\n\n{input}{promises}\n## Output\n\n**MISSING:** what to print.\n"
        )
    }
}
