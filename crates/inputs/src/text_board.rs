//! A board as text, with its rows and columns numbered.

use std::ops::Range;

use anstyle::Style;
use gridsolve_judge::Palette;

/// The style of what only helps to read a board.
pub const FAINT: Style = Style::new().dimmed();

/// Where the parts of a board stand.
#[derive(Debug)]
pub struct TextBoard {
    /// The numbers of its rows.
    pub rows: Range<usize>,
    /// The numbers of its columns.
    pub cols: Range<usize>,
    /// The characters in a line before the one that the first column's number stands over.
    pub lead: usize,
    /// The characters from one column to the next.
    pub cell_width: usize,
}

impl TextBoard {
    /// The characters that a row's number takes, with the space after it.
    pub fn margin(&self) -> usize {
        (self.rows.end - 1).to_string().len() + 1
    }

    /// Draws `lines`, each with the number of its row unless it is outside the board.
    pub fn draw(
        &self,
        lines: impl Iterator<Item = (Option<usize>, String)>,
        palette: Palette,
    ) -> String {
        let (Self { cols, lead, cell_width, .. }, margin) = (self, self.margin());
        let mut text = String::new();
        // Column numbers are written downwards. Tens and hundreds stand only at every tenth column.
        for power in (0..(cols.end - 1).to_string().len() as u32).rev() {
            let unit = 10_usize.pow(power);
            let digit = |col: usize| match power == 0 || (col >= unit && col.is_multiple_of(10)) {
                true => format!("{:<cell_width$}", col / unit % 10),
                false => " ".repeat(*cell_width),
            };
            let digits: String = cols.clone().map(digit).collect();
            text += &format!(
                "{}{}\n",
                " ".repeat(margin + lead),
                palette.paint(FAINT, digits.trim_end())
            );
        }
        for (row, line) in lines {
            let number = row.map_or(String::new(), |row| row.to_string());
            text +=
                &format!("{} {line}\n", palette.paint(FAINT, format!("{number:>0$}", margin - 1)));
        }
        text
    }
}
