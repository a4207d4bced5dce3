//! A board as text, with rulers and a legend.

use anstyle::Style;
use grid_core::{Direction, Grid, Pos, Size};

use super::Page;

/// The most rows that are drawn.
const MOST_ROWS: usize = 500;

pub(super) const FAINT: Style = Style::new().dimmed();

/// One character, and its look.
pub(super) type Glyph = (char, Style);

const BLANK: Glyph = (' ', Style::new());

/// How one cell is drawn.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub(super) glyph: Glyph,
    /// What stands to its right, where there is room.
    pub(super) beside: Glyph,
    /// What stands for both where there is not.
    pub(super) alone: Glyph,
}

impl Square {
    pub(super) const BLANK: Self = Self::plain(BLANK);

    pub(super) const fn plain(glyph: Glyph) -> Self {
        Self { glyph, beside: BLANK, alone: glyph }
    }
}

pub(super) fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '^',
        Direction::Down => 'v',
        Direction::Left => '<',
        Direction::Right => '>',
    }
}

impl Page {
    /// Draws a board of `size` if it fits, at most `roomiest` columns a cell. `squares` is then called,
    /// and gives it inside a ring of squares for what is outside.
    pub(super) fn board(
        &mut self,
        size: Size,
        roomiest: usize,
        squares: impl FnOnce() -> Grid<Square>,
    ) -> bool {
        self.text.push('\n');
        let digits = (size.rows - 1).to_string().len();
        let fits = |pitch: &usize| digits + 1 + pitch * (size.cols + 2) <= self.width;
        let Some(pitch) = (1..=roomiest).rev().find(fits).filter(|_| size.rows <= MOST_ROWS) else {
            self.is_abridged = true;
            let Size { rows, cols } = size;
            self.sentence(
                "",
                &format!(
                    "The board, of {rows} rows and {cols} columns, is too large to draw here."
                ),
            );
            return false;
        };
        self.column_ruler(size.cols, digits + 1 + pitch, pitch);
        for (row, squares) in squares().rows().enumerate() {
            let mut glyphs = Vec::new();
            for square in squares {
                let roomy = [square.glyph, square.beside, BLANK];
                glyphs.extend_from_slice(if pitch == 1 {
                    std::slice::from_ref(&square.alone)
                } else {
                    &roomy[..pitch]
                });
            }
            let label =
                if (1..=size.rows).contains(&row) { (row - 1).to_string() } else { String::new() };
            if let Some(last) = glyphs.iter().rposition(|&(symbol, _)| symbol != ' ') {
                let label = self.palette.paint(FAINT, format!("{label:>digits$}"));
                self.text += &format!("{label} {}\n", self.painted(&glyphs[..=last]));
            }
        }
        true
    }

    /// Explains the symbols that are in use, as many on a line as fit.
    pub(super) fn legend(&mut self, entries: &[(bool, &str, Style, &str)]) {
        let mut used = self.width;
        for &(_, symbol, style, meaning) in entries.iter().filter(|(is_used, ..)| *is_used) {
            let length = symbol.len() + 1 + meaning.len();
            let starts_line = used + 3 + length > self.width.min(100);
            used = if starts_line { length } else { used + 3 + length };
            let gap = if starts_line { "\n" } else { "   " };
            self.text += &format!("{gap}{} {meaning}", self.palette.paint(style, symbol));
        }
        self.text.push('\n');
        self.sentence("", "Cells are (row, column), counted from 0.");
    }

    /// Column numbers, written downwards. Tens and hundreds stand only at every tenth column.
    fn column_ruler(&mut self, cols: usize, indent: usize, pitch: usize) {
        for power in (0..(cols - 1).to_string().len() as u32).rev() {
            let unit = 10_usize.pow(power);
            let digit = |col: usize| match power == 0 || (col >= unit && col.is_multiple_of(10)) {
                true => format!("{:<pitch$}", col / unit % 10),
                false => " ".repeat(pitch),
            };
            let digits: String = (0..cols).map(digit).collect();
            self.text +=
                &format!("{:indent$}{}\n", "", self.palette.paint(FAINT, digits.trim_end()));
        }
    }

    fn painted(&self, glyphs: &[Glyph]) -> String {
        let paint = |run: &[Glyph]| {
            self.palette.paint(run[0].1, run.iter().map(|glyph| glyph.0).collect::<String>())
        };
        glyphs.chunk_by(|a, b| a.1 == b.1 || b.0 == ' ').map(paint).collect()
    }
}

/// A board of `size` inside a blank ring, as [`Page::board`] takes it.
pub(super) fn ringed(size: Size, mut square: impl FnMut(Pos) -> Square) -> Grid<Square> {
    Grid::from_fn(Size::new(size.rows + 2, size.cols + 2), |pos| {
        pos.offset(-1, -1).filter(|&pos| size.contains(pos)).map_or(Square::BLANK, &mut square)
    })
}

/// Where the cell at `pos` is in its ringed board.
pub(super) fn in_ring(pos: Pos) -> Pos {
    Pos::new(pos.row + 1, pos.col + 1)
}
