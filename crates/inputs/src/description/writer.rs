//! Writing cases as a judge would give them.

use std::fmt::Write;

use super::{Description, Ending, Instance, Kind, Line, Spelling, Value};

impl Description {
    /// The input with `cases`.
    pub fn text(&self, cases: &[Instance]) -> String {
        let mut text = String::new();
        if self.ending() == Some(&Ending::Counted) {
            text += &format!("{}\n", cases.len());
        }
        for case in cases {
            self.lines.iter().for_each(|line| self.write_line(line, case, &mut text));
        }
        if let Some(Ending::Line(end)) = self.ending() {
            text += &format!("{end}\n");
        }
        text
    }

    pub(super) fn write_line(&self, line: &Line, case: &Instance, text: &mut String) {
        match *line {
            Line::Fields(ref fields) => {
                self.write_values(fields.iter().map(|it| (it, &case.values[*it])), text)
            }
            Line::List(index) => {
                let list = &self.lists[index];
                let items = case.lists[index].iter().map(|item| list.item.iter().zip(item));
                if list.is_one_line {
                    self.write_values(items.flatten(), text);
                } else {
                    items.for_each(|item| self.write_values(item, text));
                }
            }
            Line::Board(index) => {
                let board = &self.boards[index];
                let rows_in_a_layer = board.rows.length(&case.values);
                for (number, row) in (1_usize..).zip(case.boards[index].rows()) {
                    write_row(row, board.spelling, text);
                    text.extend(
                        (board.has_gaps && number.is_multiple_of(rows_in_a_layer)).then_some('\n'),
                    );
                }
            }
        }
    }

    fn write_values<'a>(
        &self,
        values: impl Iterator<Item = (&'a usize, &'a Value)>,
        text: &mut String,
    ) {
        for (place, (&field, value)) in values.enumerate() {
            text.extend((place > 0).then_some(' '));
            *text += &self.show(field, value);
        }
        text.push('\n');
    }

    /// The `value` of a `field`, as it is written.
    pub(super) fn show(&self, field: usize, value: &Value) -> String {
        match (value, &self.fields[field].kind) {
            (Value::Letters(letters), _) => letters.iter().collect(),
            (&Value::Number(index), Kind::Choice(words)) => {
                words.get(index as usize).cloned().unwrap_or_default()
            }
            (Value::Number(number), _) => number.to_string(),
        }
    }
}

fn write_row(cells: &[i64], spelling: Spelling, text: &mut String) {
    for (index, &cell) in cells.iter().enumerate() {
        if index > 0 && spelling != Spelling::Characters {
            text.push(' ');
        }
        match spelling {
            Spelling::Numbers => write!(text, "{cell}").expect("a string takes any text"),
            _ => text.extend(char::from_u32(cell as u32)),
        }
    }
    text.push('\n');
}
