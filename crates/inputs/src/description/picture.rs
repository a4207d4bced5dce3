//! A described case as text, with row and column numbers.

use gridsolve_judge::Palette;
use gridsolve_judge::words::{count, escaped};
use unicode_width::UnicodeWidthStr;

use super::{Description, Instance};
use crate::text_board::TextBoard;

/// The most rows that are drawn.
const MAX_ROWS: usize = 40;

impl Description {
    /// 1 if the case's own numbers count rows or columns from 1, and otherwise 0.
    fn first_line_number(&self, case: &Instance) -> usize {
        let sides = || (0..self.numbers.len()).filter(|&it| self.is_side(it));
        let is_place = |&index: &usize| {
            !self.is_side(index) && sides().any(|side| self.numbers[index].range.ends_at(side))
        };
        let place = (0..self.numbers.len()).find(is_place);
        usize::from(
            place.is_some_and(|it| {
                self.values_of(it, &case.numbers).is_ok_and(|it| it.lowest() == 1)
            }),
        )
    }

    /// The numbers of `case` by their names, and its board if that fits in `width` columns.
    pub fn picture(&self, case: &Instance, width: usize, palette: Palette) -> String {
        let size = case.board_size();
        let mut text = format!("{} of {}", count(size.rows, "row"), count(size.cols, "column"));
        for (index, number) in self.numbers.iter().enumerate().filter(|&(it, _)| !self.is_side(it))
        {
            text += &format!(
                "{} {} = {}",
                if text.contains('=') { "," } else { ", and" },
                number.name,
                case.numbers[index]
            );
        }
        let too_large = format!("{text}. It is too large to draw here.\n");
        if size.rows > MAX_ROWS || size.cols > width {
            return too_large;
        }
        let first = self.first_line_number(case);
        let cells = case.cells.map(|&cell| escaped(&self.board.spelling.show(cell)));
        let cell_width = 1 + cells.as_slice().iter().map(|cell| cell.width()).fold(1, usize::max);
        let (rows, cols) = (first..first + size.rows, first..first + size.cols);
        let board = TextBoard { rows, cols, lead: cell_width - 1, cell_width };
        if board.margin() + size.cols * cell_width > width {
            return too_large;
        }
        let line = |row: &[String]| {
            row.iter().map(|it| " ".repeat(cell_width - it.width()) + it).collect()
        };
        let drawn = board.draw((first..).map(Some).zip(cells.rows().map(line)), palette);
        format!("{text}. Rows and columns are counted from {first}.\n\n{drawn}")
    }
}
