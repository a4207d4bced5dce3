//! Markdown as LaTeX.

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

/// The LaTeX of `events`, whose formulas and pictures are fit for it.
pub(super) fn to_tex<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let (mut tex, mut is_in_code, mut is_in_picture, mut is_first_cell) =
        (String::new(), false, false, true);
    for event in events {
        match &event {
            Event::End(TagEnd::Image) => is_in_picture = false,
            _ if is_in_picture => continue,
            Event::Start(Tag::Image { dest_url, .. }) => {
                is_in_picture = true;
                let size = "width=0.6\\textwidth,height=0.3\\textheight,keepaspectratio";
                tex += &format!("\\includegraphics[{size}]{{{dest_url}}}");
            }
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(text) if is_in_code => {
                let line = |line| {
                    format!("\\noindent\\texttt{{~~{}}}\\par\n", tex_text(line).replace(' ', "~"))
                };
                tex.extend(text.lines().map(line));
            }
            Event::Text(text) => tex += &tex_text(text),
            Event::Code(text) => tex += &format!("\\texttt{{{}}}", tex_text(text)),
            Event::InlineMath(formula) => tex += &format!("${formula}$"),
            Event::DisplayMath(formula) => tex += &format!("\\[{formula}\\]"),
            Event::Start(Tag::Table(columns)) => {
                let column = |alignment: &Alignment| match alignment {
                    Alignment::Center => "c|",
                    Alignment::Right => "r|",
                    Alignment::Left | Alignment::None => "l|",
                };
                let columns: String = columns.iter().map(column).collect();
                tex += &format!("\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => is_first_cell = true,
            Event::Start(Tag::TableCell) if !std::mem::take(&mut is_first_cell) => tex += " & ",
            _ => {}
        }
        tex += match event {
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => " \\\\ \\hline\n",
            Event::End(TagEnd::Table) => "\\end{tabular}\n\\end{center}\n\n",
            Event::Start(Tag::Heading { .. }) => "\\section*{",
            Event::End(TagEnd::Heading(_)) => "}\n\n",
            Event::Start(Tag::Emphasis) => "\\emph{",
            Event::Start(Tag::Strong) => "\\textbf{",
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
            Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
            Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
            Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
            Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n",
            Event::Start(Tag::Item) => "\\item{}",
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) => "\n\n",
            Event::End(TagEnd::Item) | Event::SoftBreak => "\n",
            Event::HardBreak => "\\newline\n",
            _ => "",
        };
    }
    tex
}

pub(super) fn tex_text(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{symbol}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        _ if symbol.is_control() => " ".into(),
        _ => symbol.into(),
    };
    text.chars().map(escaped).collect()
}
