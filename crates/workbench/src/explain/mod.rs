//! `gridsolve explain`.

mod destination;
mod json;
mod summary;
mod svg;
mod text;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::console::Palette;
use crate::diagnostic::Diagnostic;
use crate::input::Input;
use crate::words::count;
use crate::{Console, Error, Heist, IceMaze, Puzzle};
use destination::Destination;
pub use svg::Panel;
pub use text::Page;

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

/// What to explain, and how.
#[derive(Debug)]
pub struct Request {
    /// The input; `-` is standard input.
    pub input: PathBuf,
    /// The format, if it is not to follow from the output's name.
    pub format: Option<Format>,
    /// The one case to explain, from 1.
    pub case: Option<u64>,
    /// The file to write, in place of standard output.
    pub output: Option<PathBuf>,
    /// The columns that text may take up.
    pub width: usize,
}

/// A puzzle whose answers can be explained.
pub trait Explain: Puzzle {
    /// Tells the story of case `number` on a page.
    fn text(number: u64, case: &Self::Case, page: &mut Page);

    /// Case `number` as one JSON object.
    fn json(number: u64, case: &Self::Case) -> String;

    /// Case `number` as part of a picture.
    fn panel(number: u64, case: &Self::Case) -> Panel;
}

impl Explain for Heist {
    fn text(number: u64, case: &heist::Case, page: &mut Page) {
        text::heist::tell(number, &case.building, &case.building.explain(case.keys), page);
    }

    fn json(number: u64, case: &heist::Case) -> String {
        json::heist(number, &case.building.explain(case.keys))
    }

    fn panel(number: u64, case: &heist::Case) -> Panel {
        svg::heist::panel(number, &case.building, &case.building.explain(case.keys))
    }
}

impl Explain for IceMaze {
    fn text(_: u64, maze: &icemaze::Maze, page: &mut Page) {
        text::icemaze::tell(maze, &maze.explain(), page);
    }

    fn json(number: u64, maze: &icemaze::Maze) -> String {
        json::icemaze(number, &maze.explain())
    }

    fn panel(_: u64, maze: &icemaze::Maze) -> Panel {
        svg::icemaze::panel(maze, &maze.explain())
    }
}

/// Explains the answers to an input.
///
/// # Errors
///
/// If the input cannot be read, has no such case, or the output cannot be written. A file that was
/// there is then left as it was.
pub fn explain<P: Explain>(request: &Request, console: &Console) -> Result<(), Error> {
    let output = request.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = request.format.map_or_else(|| format_of(output), Ok)?;
    let mut input = Input::open(&request.input, console)?;
    let mut destination = Destination::open(output, &request.input, console)?;
    let palette = Palette { colour: console.palette.colour && output.is_none() };

    let (mut panels, mut explained) = (Vec::new(), 0);
    let cases = input.for_each_case::<P>(|number, case| {
        if request.case.is_some_and(|wanted| wanted != number) {
            return Ok(ControlFlow::Continue(()));
        }
        match format {
            Format::Text => {
                let mut page = Page::new(request.width, palette);
                P::text(number, &case, &mut page);
                destination.write(&format!(
                    "{}{}",
                    if explained > 0 { "\n" } else { "" },
                    page.finish()
                ))?;
            }
            Format::Json => destination.write(&(P::json(number, &case) + "\n"))?,
            Format::Svg => panels.push(P::panel(number, &case)),
        }
        explained += 1;
        Ok(if request.case.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;

    if let (Some(wanted), 0) = (request.case, explained) {
        let message =
            format!("there is no case {wanted}: {} has {}", input.name, count(cases, "case"));
        return Err(Diagnostic::error(message)
            .hints((wanted == 0).then(|| "cases count from 1".into()))
            .into());
    }
    if format == Format::Svg {
        let file_name = request
            .input
            .file_name()
            .filter(|&name| name != "-")
            .map(|name| name.to_string_lossy());
        destination.write(&svg::picture(P::NAME, file_name.as_deref(), &panels))?;
    }
    destination.commit()
}

/// The format that a file's name asks for.
fn format_of(output: Option<&Path>) -> Result<Format, Diagnostic> {
    let extension =
        output.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "svg" => Ok(Format::Svg),
        "json" | "jsonl" | "ndjson" => Ok(Format::Json),
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "pdf" | "html" => {
            let hint =
                "name the file .svg for a picture, or choose with --format text, json or svg";
            Err(Diagnostic::error(format!("cannot write the format .{extension}"))
                .hints([hint.into()]))
        }
        _ => Ok(Format::Text),
    }
}
