//! The outline of C, C++ and Java.

use std::ops::Range;

use super::{Kind, Mark, Outline, PLAIN_TYPES};
use crate::language::Language;
use crate::language::tokens::Token;

pub(super) fn mark(code: &mut Outline<'_>) {
    join_names(code);
    let mut reader = Reader { code, blocks: Vec::new(), open_dos: 0, constants: Vec::new() };
    let mut at = 0;
    while at < reader.code.tokens.len() {
        at = reader.next(at).max(at + 1);
    }
    reader.settle_constants();
}

/// Makes one token of each name such as `std::vector<int>`, whose `<` compares nothing.
fn join_names(code: &mut Outline<'_>) {
    let (mut joined, mut at) = (Vec::new(), 0);
    while let Some(&token) = code.tokens.get(at) {
        let further = |&end: &usize| match code.word(end) {
            _ if !token.is_name() || token.text == "include" => None,
            "::" => code.is_name(end + 1).then_some(end + 2),
            "<" => after_type_arguments(code, end),
            _ => None,
        };
        let end = std::iter::successors(Some(at + 1), further).last().unwrap_or(at + 1);
        joined.push(Token { text: &code.listing.text[code.span(&(at..end))], ..token });
        at = end;
    }
    code.tokens = joined;
}

fn after_type_arguments(code: &Outline<'_>, open: usize) -> Option<usize> {
    let (mut angles, mut brackets) = (0, 0);
    for (at, token) in code.tokens.iter().enumerate().skip(open) {
        brackets += code.nesting(at);
        match token.text {
            "<" => angles += 1,
            ">" | ">>" | ">>>" => angles -= token.text.len() as i32,
            _ if token.is_name()
                || token.is_number()
                || token.is_any_of(", :: * & ( ) [ ] . +") => {}
            _ => return None,
        }
        if angles <= 0 || brackets < 0 || token.is_any_of("and or") {
            return (angles == 0 && brackets == 0).then_some(at + 1);
        }
    }
    None
}

struct Reader<'a, 'b> {
    code: &'a mut Outline<'b>,
    /// For each open block, whether it holds statements, and not the members of a type.
    blocks: Vec<bool>,
    /// How many `do` still wait for their `while`.
    open_dos: usize,
    /// The token that names each constant, and the marks of its value.
    constants: Vec<(usize, Range<usize>)>,
}

impl Reader<'_, '_> {
    fn is_in_a_function(&self) -> bool {
        self.blocks.last() == Some(&true)
    }

    /// Reads a statement, or the head of one that holds others. Gives the token after that.
    fn next(&mut self, at: usize) -> usize {
        let code = &mut *self.code;
        let (all, has_brackets) = (code.tokens.len(), code.is(at + 1, "("));
        let body = code.after(at + 1);
        let inside = at + 2..body - 1;
        match code.word(at) {
            "#" => return self.directive(at),
            "{" => self.blocks.push(true),
            "}" => drop(self.blocks.pop()),
            ";" | "else" | "try" | "finally" => {}
            "enum" if code.find(at..all, "{ ( = ;").is_some_and(|it| code.is(it, "{")) => {
                return code.find(at..all, "{").map_or(all, |values| code.after(values));
            }
            "case" | "default" => return code.find(at..all, ": -> ;").map_or(all, |end| end + 1),
            "if" if has_brackets => {
                if !code.has(&inside, ";") && self.declared(inside.clone()).is_none() {
                    self.code.mark(Kind::Condition, inside);
                }
                return body;
            }
            "while" if has_brackets && self.open_dos > 0 && code.is(body, ";") => {
                self.open_dos -= 1;
                code.mark(Kind::Condition, inside);
                return body;
            }
            "do" => {
                self.open_dos += 1;
                self.head_of_a_loop(at, at + 1..at + 1, at + 1);
            }
            "for" | "while" if has_brackets => {
                self.head_of_a_loop(at, inside, body);
                return body;
            }
            _ if code.is_name(at) && code.is(at + 1, ":") => return at + 2,
            // A macro such as `REP(i, n)`.
            _ if has_brackets
                && code.is_name(at)
                && !code.is(at, "return")
                && code.is_name(body) =>
            {
                return body;
            }
            _ => return self.statement_or_head(at),
        }
        at + 1
    }

    fn head_of_a_loop(&mut self, at: usize, inside: Range<usize>, body: usize) {
        // Java's label must stay right before its loop.
        let is_labelled = at > 1
            && self.code.is(at - 1, ":")
            && self.code.listing.language == Language::Java
            && self.code.is(at.wrapping_sub(3), "; { }")
            && !self.code.is(at - 2, "default");
        let start = if is_labelled { at - 2 } else { at };
        let entry = self.code.marks.len();
        self.code.mark(Kind::Loop, start..start + 1);
        match &self.code.split(inside.clone(), ";")[..] {
            [start, condition, steps] => {
                self.declarators(start.clone(), false);
                self.code.mark(Kind::Condition, condition.clone());
                for step in self.code.split(steps.clone(), ",") {
                    self.code.mark(Kind::Step, step);
                }
            }
            // Java needs to see that `while (true)` never ends.
            _ if self.code.is(at, "while")
                && (inside.len() > 1 || !self.code.is(inside.start, "true 1")) =>
            {
                self.code.mark(Kind::Condition, inside);
            }
            _ => {}
        }
        self.code.mark(Kind::Body(entry), body - 1..body);
    }

    fn directive(&mut self, at: usize) -> usize {
        let code = &mut *self.code;
        let end = (at + 1..code.tokens.len()).find(|&it| code.tokens[it].starts_a_line);
        let end = end.unwrap_or(code.tokens.len());
        if code.is(at + 1, "define") && at + 3 < end {
            let has_parameters =
                code.is(at + 3, "(") && code.tokens[at + 2].end() == code.tokens[at + 3].start;
            let value = if has_parameters { code.after(at + 3) } else { at + 3 }..end;
            let is_a_test = code.has(&value, "&& ||") && !code.has(&value, "; for if while");
            // Brackets around it must change nothing.
            let is_one_term =
                code.outermost(value.clone()).filter(|&it| !code.is(it, "-")).count() == 1;
            let is_a_number =
                value.clone().all(|it| !code.is_name(it) && !code.tokens[it].is_quoted());
            if is_one_term && (is_a_test || is_a_number) {
                let first = code.marks.len();
                code.mark(Kind::Value, value);
                self.constants.push((at + 2, first..code.marks.len()));
            }
        }
        end
    }

    fn statement_or_head(&mut self, start: usize) -> usize {
        let (mut at, mut depth) = (start, 0);
        while at < self.code.tokens.len() && depth >= 0 {
            let code = &*self.code;
            match code.word(at) {
                "{" if self.follows_parameters(at) || code.has(&(at..code.after(at)), ";") => {
                    self.open_a_block(start..at);
                    return at + 1;
                }
                "}" if depth == 0 => return at,
                ";" => {
                    self.statement(start..at);
                    return at + 1;
                }
                _ => depth += code.nesting(at),
            }
            at += 1;
        }
        // It is the rest of a statement that holds a lambda.
        self.code.find(at..self.code.tokens.len(), "; }").unwrap_or(at)
    }

    /// Whether a token follows the parameters of a function or a lambda, and not a cast as in `(Cell){1, 2}`.
    fn follows_parameters(&self, at: usize) -> bool {
        let code = &*self.code;
        let name = at
            .checked_sub(1)
            .filter(|&it| code.is(it, ")"))
            .and_then(|it| code.opener(it)?.checked_sub(1));
        name.is_some_and(|name| {
            (code.is_name(name) && !code.is(name, "return")) || code.is(name, "]")
        })
    }

    fn open_a_block(&mut self, head: Range<usize>) {
        let (code, brace) = (&*self.code, head.end);
        let is_of_a_function = self.follows_parameters(brace)
            || code.has(&head, ")") && !code.is(brace.wrapping_sub(1), ")");
        let is_a_type = code.has(&head, "new record")
            && code.listing.language == Language::Java
            && !code.is(brace - 1, "->")
            || code.has(&head, "struct class union namespace interface enum") && !is_of_a_function;
        if is_of_a_function
            && !is_a_type
            && !code.has(&(head.start..brace + 2), "constexpr switch super this")
        {
            self.code.mark(Kind::Function, brace..brace + 1);
        }
        self.blocks.push(!is_a_type);
    }

    /// `tokens` lack the `;`.
    fn statement(&mut self, tokens: Range<usize>) {
        let code = &mut *self.code;
        // `int (*steps[4])(int)` would pass for a call.
        let declares_a_function_pointer = code.is(tokens.start + 1, "(")
            && code.is(tokens.start + 2, "*")
            && code.is(code.after(tokens.start + 1), "(");
        if declares_a_function_pointer
            || code.is(
                tokens.start,
                "using typedef import package static_assert goto super , ) extern",
            )
        {
            return;
        }
        if self.declared(tokens.clone()).is_some() {
            self.declarators(tokens, true);
        } else if self.is_in_a_function() {
            self.code.mark(Kind::Statement, tokens.start..tokens.end + 1);
        }
    }

    /// The first name that `tokens` declare, if they are a declaration.
    fn declared(&self, tokens: Range<usize>) -> Option<usize> {
        let code = &*self.code;
        if !code.is_name(tokens.start)
            || code.is(tokens.start, "return delete throw new assert not")
        {
            return None;
        }
        let is_of_the_type = |&at: &usize| {
            (code.is_name(at) && !code.is(at, "and or instanceof"))
                || code.is(at, "* & **")
                || (code.is(at, "&&") && code.is(at - 1, "auto"))
                || (code.is(at, "[")
                    && (code.is(at + 1, "]") || code.has(&(tokens.start..at), "auto")))
                || (code.is(at, ".") && code.listing.language == Language::Java)
        };
        let words: Vec<_> = code.outermost(tokens.clone()).take_while(is_of_the_type).collect();
        let is_a_name = |&at: &usize| {
            (code.is_name(at) && !code.is(at - 1, "."))
                || (code.is(at, "[") && !code.is(at + 1, "]"))
        };
        words.into_iter().skip(1).rfind(is_a_name)
    }

    /// Marks the sizes and the first values in a declaration, or in the start of a `for`.
    fn declarators(&mut self, tokens: Range<usize>, is_a_statement: bool) {
        let first = self.declared(tokens.clone()).unwrap_or(tokens.start);
        let (head, language) = (tokens.start..first, self.code.listing.language);
        let is_static = self.code.has(&head, "static") || !self.is_in_a_function();
        let is_fixed = self.code.has(&head, "constexpr") || (is_static && language == Language::C);
        let is_plain =
            language != Language::Java && head.clone().all(|at| self.code.is(at, PLAIN_TYPES));
        if let Some(narrow) = head.clone().find(|&at| self.code.is(at, "char short byte")) {
            self.code.mark(Kind::Constant, narrow..narrow + 1);
        }
        let mut unset = Vec::new();
        for Range { start: name, end } in self.code.split(first..tokens.end, ",") {
            let code = &mut *self.code;
            let value = code.find(name..end, "= ( {").unwrap_or(end);
            let sizes: Vec<_> =
                code.outermost(name + 1..value).filter(|&at| code.is(at, "[")).collect();
            for size in sizes {
                code.mark(Kind::Constant, size + 1..code.after(size) - 1);
            }
            let (marks, kind) =
                (code.marks.len(), if is_fixed { Kind::Constant } else { Kind::Value });
            let uses = tokens.clone().filter(|&at| code.word(at) == code.word(name)).count();
            if value == end
                && is_plain
                && code.is_name(name)
                && !is_static
                && is_a_statement
                && uses == 1
            {
                unset.push(name);
            } else if code.is(value, "=") {
                self.value(value + 1..end, kind);
            } else if value < end && (code.is(value, "{") || !is_static) {
                self.value(value..end, kind);
            }
            if self.code.has(&head, "const final") {
                self.constants.push((name, marks..self.code.marks.len()));
            }
        }
        for name in unset {
            self.code.mark(Kind::Unset, name..tokens.end + 1);
        }
    }

    /// A list in braces is no expression, and neither are the arguments of a constructor. Their items are.
    fn value(&mut self, tokens: Range<usize>, kind: Kind) {
        let code = &mut *self.code;
        let is_a_list = code.is(tokens.start, "{")
            || (code.is(tokens.start, "(") && code.is_name(tokens.start - 1));
        if is_a_list && tokens.len() > 1 {
            for item in code.split(tokens.start + 1..tokens.end - 1, ",") {
                self.value(item, kind);
            }
        } else if !tokens.is_empty() && !code.word(tokens.start).starts_with('"') {
            code.mark(kind, tokens);
        }
    }

    /// A constant's value can be chosen as the program runs, unless the compiler needs it somewhere.
    fn settle_constants(&mut self) {
        let code = &mut *self.code;
        for (name, marks) in self.constants.drain(..).rev() {
            let is_late = |at: usize, Mark { kind, tokens }: &Mark| {
                tokens.contains(&at) && !matches!(kind, Kind::Constant | Kind::Unset)
            };
            let needs_it = |at: usize| match code.word(at) {
                word if word == code.word(name) => !code.marks.iter().any(|it| is_late(at, it)),
                word => {
                    word.contains('<')
                        && word.split(['<', '>', ',', ' ', '+']).any(|it| it == code.word(name))
                }
            };
            if (name + 1..code.tokens.len()).any(needs_it) {
                code.marks[marks].iter_mut().for_each(|mark| mark.kind = Kind::Constant);
            }
        }
    }
}
