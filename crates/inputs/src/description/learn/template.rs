//! The draft of a `problem.toml`.

use gridsolve_judge::Diagnostic;
use toml::Value;

use super::Guess;
use crate::description::file::VERSION;
use crate::description::range::Bound;
use crate::description::{
    Board, Cases, DEFAULT_LIMITS, Description, Ending, Kind, Line, List, MAX_CELLS, ProblemFile,
    Spelling,
};

/// The draft of a `problem.toml`.
#[derive(Debug)]
pub struct Template {
    /// The file.
    pub text: String,
    /// What could only be guessed, a sentence each. The file has them as comments.
    pub guesses: Vec<String>,
}

fn quoted(text: impl Into<String>) -> Value {
    Value::String(text.into())
}

/// `symbols` in an order that cannot be taken for a range.
fn spelt_out(symbols: impl Iterator<Item = String>) -> Value {
    let (signs, others): (Vec<_>, Vec<_>) =
        symbols.partition(|it| ["-", ","].contains(&it.as_str()));
    quoted([signs, others].concat().concat())
}

impl Template {
    /// Drafts the file of the problem `name` from a `guess`. It names these two programs.
    ///
    /// # Errors
    ///
    /// If no such file could be read.
    pub fn new(
        name: &str,
        reference: &str,
        validator: Option<&str>,
        guess: Guess,
    ) -> Result<Self, Diagnostic> {
        let Guess {
            mut description, are_bounds_known, are_sides_in_doubt, are_lines_in_doubt, ..
        } = guess;
        let mut draft = Self { text: String::new(), guesses: Vec::new() };
        draft.text += &format!(
            "version = {VERSION}\n\n\
             # Drafted from the samples. `grade` and `export` refuse it until you delete the next line. First\n\
             # compare each GUESS with the statement: the limits, both ends of each bound, the cells, and any\n\
             # promise such as \"there is a way\", which needs a validator.\n\
             draft = true\n\n"
        );
        draft.text += &format!("name = {}\nreference = {}\n", quoted(name), quoted(reference));
        let (seconds, megabytes) = (DEFAULT_LIMITS.time.as_secs(), DEFAULT_LIMITS.megabytes);
        draft.guess(&format!("The limits are {seconds} s and {megabytes} MB."));
        draft.text += &format!("time_limit = {seconds}\nmemory_limit = {megabytes}\n");
        if let Some(validator) = validator {
            draft.text += &format!("validator = {}\n", quoted(validator));
        } else {
            draft.guess("The statement promises nothing more. If it does, name a validator.");
            draft.text += "# That is a program which reads an input, and exits with 0 if it is legal.\n\
                           # validator = \"check.py\"\n";
        }
        if description.lower_to_the_limit() {
            draft.guess(&format!(
                "Some bounds were lowered, since a case may have up to {MAX_CELLS} cells."
            ));
        }
        draft.add_input(&description, are_bounds_known);
        if are_lines_in_doubt {
            draft.guess("The samples also fit another layout. Compare `lines` and `cases` with the statement.");
        }
        draft.add_fields(&description, are_bounds_known);
        description.lists.iter().for_each(|list| draft.add_list(&description, list));
        description.boards.iter().for_each(|board| {
            draft.add_board(&description, board, are_sides_in_doubt, are_bounds_known)
        });
        ProblemFile::parse("the draft", &draft.text)?;
        Ok(draft)
    }

    fn guess(&mut self, sentence: &str) {
        self.text += &format!("# GUESS: {sentence}\n");
        if self.guesses.iter().all(|earlier| earlier != sentence) {
            self.guesses.push(sentence.into());
        }
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        let is_bare = key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        self.text += &format!(
            "{} = {}\n",
            if is_bare { key.into() } else { quoted(key).to_string() },
            value.into()
        );
    }

    fn set_extent(&mut self, key: &str, description: &Description, extent: &Bound) {
        self.set(
            key,
            extent.value(&[]).map_or_else(|| quoted(description.bound(extent)), Value::Integer),
        );
    }

    fn add_input(&mut self, description: &Description, are_bounds_known: bool) {
        let line = |line: &Line| match *line {
            Line::Fields(ref fields) => description.names(fields),
            Line::List(index) => description.lists[index].name.clone(),
            Line::Board(index) => description.boards[index].name.clone(),
        };
        self.text += "\n[input]\n# The lines of one case. You may rename the numbers.\n";
        if description.lines.contains(&Line::Fields(Vec::new())) {
            self.guess("The blank lines of the samples belong to the input. If not, take each \"\" out of `lines`.");
        }
        self.set("lines", Vec::from_iter(description.lines.iter().map(line)));
        let Some(Cases { count, ending }) = &description.cases else { return };
        if !(are_bounds_known && *ending == Ending::Counted) {
            self.guess("There are at most as many cases as in the samples.");
        }
        self.set("cases", format!("{}..{}", count.start(), count.end()));
        match ending {
            Ending::Counted => {}
            Ending::Line(end) => self.set("end", &**end),
            Ending::EndOfInput => self.set("counted", false),
        }
    }

    fn add_fields(&mut self, description: &Description, are_bounds_known: bool) {
        let (numbers, words): (Vec<_>, Vec<_>) =
            description.fields.iter().partition(|it| it.kind == Kind::Number);
        if !numbers.is_empty() {
            self.text += "\n[numbers]\n";
        }
        if !are_bounds_known {
            self.guess(
                "The bounds go from 1, or lower, to the largest in the samples. Correct both ends.",
            );
            if numbers.iter().any(|it| it.range.last_line().is_some()) {
                self.guess(
                    "A number that never passes a side is a row or a column, and so ends there.",
                );
            }
        }
        numbers.iter().for_each(|it| self.set(&it.name, description.written(&it.range)));
        if !words.is_empty() {
            self.text += "\n[words]\n";
            self.guess("The words and their letters are all that there are.");
        }
        for field in words {
            match &field.kind {
                Kind::Letters(letters) => {
                    let letters =
                        ("letters".into(), spelt_out(letters.iter().map(char::to_string)));
                    self.set(
                        &field.name,
                        toml::Table::from_iter([
                            letters,
                            ("length".into(), quoted(description.written(&field.range))),
                        ]),
                    );
                }
                Kind::Choice(words) => self.set(&field.name, words.clone()),
                Kind::Number => {}
            }
        }
    }

    fn add_list(&mut self, description: &Description, list: &List) {
        self.text += &format!("\n[lists.{}]\n", list.name);
        self.set_extent("length", description, &list.length);
        self.set("item", description.names(&list.item));
        if list.is_one_line {
            self.set("one_line", true);
        }
        if let Some(place) = list.place {
            self.set("place", description.names(&place.map(|at| list.item[at])));
        }
        self.guess("A list is `distinct` or `increasing` just where the samples show it.");
        self.set("distinct", list.is_distinct);
        list.increasing.inspect(|&at| self.set("increasing", description.names(&[list.item[at]])));
    }

    fn add_board(
        &mut self,
        description: &Description,
        board: &Board,
        are_sides_in_doubt: bool,
        are_bounds_known: bool,
    ) {
        self.text += &if board.name == "board" {
            "\n[board]\n".into()
        } else {
            format!("\n[boards.{}]\n", board.name)
        };
        if are_sides_in_doubt {
            self.guess("The samples do not show which number gives which side.");
        }
        board.layers.as_ref().inspect(|layers| self.set_extent("layers", description, layers));
        if board.has_gaps {
            self.set("gaps", true);
        }
        self.set_extent("rows", description, &board.rows);
        self.set_extent("cols", description, &board.cols);
        if !(are_bounds_known && board.spelling == Spelling::Numbers) {
            self.guess("The board has only the cells that the samples have.");
        }
        let show = |cell| board.spelling.show(cell);
        match board.cells.values(&[]).filter(|_| board.spelling != Spelling::Numbers) {
            Some(cells) => self.set("cells", spelt_out(cells.iter().map(show))),
            None => self.set("values", description.written(&board.cells)),
        }
        if board.spelling == Spelling::SpacedCharacters {
            self.set("spaced", true);
        }
        if !board.counts.is_empty() {
            self.guess("A cell that occurs equally often in every sample always does.");
            let counts = board.counts.iter().map(|(cell, count)| {
                format!("{} = {}", quoted(show(*cell)), description.written(count))
            });
            self.text += &format!("count = {{ {} }}\n", counts.collect::<Vec<_>>().join(", "));
        }
        if !board.fixed.is_empty() {
            self.guess("A corner or border that is the same in every sample always is.");
        }
        board.fixed.iter().for_each(|&(region, cell)| self.set(region.key(), show(cell)));
        board.counted_from.inspect(|&first| self.set("counted_from", first));
        if !board.at.is_empty() {
            self.guess("A place that has the same cell in every sample always has.");
            let place = |lines: &[Bound]| {
                lines.iter().map(|it| description.bound(it)).collect::<Vec<_>>().join(" ")
            };
            self.set(
                "at",
                toml::Table::from_iter(
                    board.at.iter().map(|(lines, cell)| (place(lines), quoted(show(*cell)))),
                ),
            );
        }
    }
}

impl Description {
    /// Halves its highest count until no case is too large, and tells whether it had to.
    pub fn lower_to_the_limit(&mut self) -> bool {
        let is_too_large = self.largest().1 > MAX_CELLS;
        let highest =
            self.counts().filter_map(|count| Some((self.upper_bound(count)?, count))).max();
        if let Some((high, count)) = highest.filter(|&(high, _)| is_too_large && high > 100) {
            *self = self.with_upper_bound(count, high / 2);
            self.lower_to_the_limit();
        }
        is_too_large
    }
}
