//! Explanations as text, JSON and pictures.

pub(crate) mod json;
pub(crate) mod svg;
pub(crate) mod text;

pub use svg::Panel;
pub use text::Page;

use crate::{AnyCase, Diagnostic, Palette, Puzzle};

/// A puzzle whose answers can be explained.
pub trait Explain: Puzzle {
    /// Explains case `number` on a page.
    fn text(number: u64, case: &Self::Case, page: &mut Page);

    /// Case `number` as one JSON object.
    fn json(number: u64, case: &Self::Case) -> String;

    /// Case `number` as part of a picture.
    fn panel(number: u64, case: &Self::Case) -> Panel;
}

/// How an explanation is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The board and the story, for a terminal.
    Text,
    /// One object a line.
    Json,
    /// One picture.
    Svg,
}

impl Format {
    /// The format that a file name's `extension` asks for. One that means nothing special gets text.
    ///
    /// # Errors
    ///
    /// If it stands for a format that cannot be written.
    pub fn for_extension(extension: &str) -> Result<Self, Diagnostic> {
        match extension.to_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "json" | "jsonl" | "ndjson" => Ok(Self::Json),
            other @ ("png" | "jpg" | "jpeg" | "gif" | "webp" | "pdf" | "html") => {
                Err(Diagnostic::error(format!("cannot write the format .{other}")).hint(
                    "name the file .svg for a picture, or choose with --format text, json or svg",
                ))
            }
            _ => Ok(Self::Text),
        }
    }
}

/// The explanation of an input, written case by case.
#[derive(Debug)]
pub struct Document {
    format: Format,
    width: usize,
    palette: Palette,
    cases: usize,
    panels: Vec<Panel>,
}

impl Document {
    /// An empty document. Text may take up `width` columns.
    pub fn new(format: Format, width: usize, palette: Palette) -> Self {
        Self { format, width, palette, cases: 0, panels: Vec::new() }
    }

    /// Whether no case has been added.
    pub fn is_empty(&self) -> bool {
        self.cases == 0
    }

    /// Adds `case`, and returns the part of the document that is ready.
    pub fn add(&mut self, case: &dyn AnyCase) -> String {
        let gap = if self.is_empty() { "" } else { "\n" };
        self.cases += 1;
        match self.format {
            Format::Text => {
                let mut page = Page::new(self.width, self.palette);
                case.text(&mut page);
                format!("{gap}{}", page.finish())
            }
            Format::Json => case.json() + "\n",
            Format::Svg => {
                self.panels.push(case.panel());
                String::new()
            }
        }
    }

    /// The rest of the document. A picture's title names the `puzzle` and the input's file.
    pub fn finish(self, puzzle: &str, file_name: Option<&str>) -> String {
        match self.format {
            Format::Text | Format::Json => String::new(),
            Format::Svg => svg::picture(puzzle, file_name, &self.panels),
        }
    }
}
