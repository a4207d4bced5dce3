//! Explanations as one self-contained SVG picture: a panel for each case, one under another.
//!
//! Every element has a line of its own, so that the difference between two pictures can be read.

pub(crate) mod panel;
pub(crate) mod shapes;

pub use panel::Panel;

use crate::words::escaped;

/// Boards are drawn at ten units a cell, and everything else in pixels.
const STYLE: &str = "
text{font-family:system-ui,'Segoe UI','DejaVu Sans',Arial,sans-serif;fill:#1c2430}
.title{font-size:18px;font-weight:700}
.note{font-size:13px}
.ruler{font-size:11px;fill:#667085;text-anchor:middle}
.mark{font-weight:700;text-anchor:middle}
.line{fill:none;stroke-linecap:round;stroke-linejoin:round}
";

/// The picture of `panels`, from the input of `puzzle` in the file `name`.
pub(super) fn picture(puzzle: &str, name: Option<&str>, panels: &[Panel]) -> String {
    let name = name.map(as_text);
    let mut height = 0;
    let mut body = String::new();
    for panel in panels {
        body += &format!("<g transform=\"translate(0 {height})\">\n{}</g>\n", panel.body);
        height += panel.height;
    }
    for note in
        panels.is_empty().then_some("The input has no cases.").into_iter().chain(name.as_deref())
    {
        body += &format!(
            "<text class=\"note\" x=\"{}\" y=\"{}\" opacity=\".7\">{note}</text>\n",
            panel::MARGIN,
            height + 14
        );
        height += 28;
    }
    let width = panels.iter().map(|panel| panel.width).max().unwrap_or(panel::MIN_WIDTH);
    // Each is the same wherever it is used, so once is enough for all panels.
    let definitions: std::collections::BTreeSet<&str> =
        panels.iter().flat_map(|panel| &panel.definitions).map(String::as_str).collect();
    let definitions = String::from_iter(definitions);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         <title>{puzzle}{}</title>\n<style>{STYLE}</style>\n<defs>\n{definitions}</defs>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n",
        name.map_or(String::new(), |name| format!(": {name}")),
    )
}

/// `text` as XML that shows it and does nothing else.
fn as_text(text: &str) -> String {
    escaped(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
