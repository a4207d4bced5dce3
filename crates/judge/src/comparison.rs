//! Whether an output is the right answer, where no checker decides.

use std::collections::HashSet;

/// How an output is compared with the right answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Which white space counts.
    pub spacing: Spacing,
    /// How far a real number may be off, absolutely or relatively, if the problem says.
    pub tolerance: Option<f64>,
}

/// Which white space counts. That at the end of a line, or of the output, never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// None, unless the right answer [is laid out](is_laid_out) with it.
    #[default]
    WhereLaidOut,
    /// All, but a line end is as good as a space. So it is on testcase.ac.
    Everywhere,
}

impl Comparison {
    /// Whether `output` is as good as `answer`.
    pub fn accepts(self, answer: &str, output: &[u8]) -> bool {
        let (right, printed) = (lines_of(answer.as_bytes()), lines_of(output));
        match self.spacing {
            // Numbers of another length cannot keep the layout.
            _ if self.allows_an_error() => self.has_same_words(answer, output),
            Spacing::Everywhere => right.join(&b' ') == printed.join(&b' '),
            Spacing::WhereLaidOut if is_laid_out(answer) => right == printed,
            Spacing::WhereLaidOut => self.has_same_words(answer, output),
        }
    }

    /// The same, apart from white space.
    pub fn has_same_words(self, answer: &str, output: &[u8]) -> bool {
        let mut printed = words_of(output);
        let is_next = |right| printed.next().is_some_and(|it| self.is_same_word(right, it));
        words_of(answer.as_bytes()).all(is_next) && printed.next().is_none()
    }

    /// Whether a real number may differ from the right one at all.
    pub fn allows_an_error(self) -> bool {
        self.tolerance.is_some_and(|tolerance| tolerance > 0.0)
    }

    /// Two whole numbers must be equal, however large they are.
    pub(crate) fn is_same_word(self, right: &[u8], printed: &[u8]) -> bool {
        let is_close = || {
            let (right, printed) = (number(right)?, number(printed)?);
            // In binary, 0.100001 - 0.1 is a little over 1e-6.
            let allowed = self.tolerance? * right.abs().max(1.0) * (1.0 + 1e-6);
            Some((right - printed).abs() <= allowed)
        };
        right == printed
            || (self.allows_an_error()
                && (is_real(right) || is_real(printed))
                && is_close() == Some(true))
    }
}

/// Whether spaces place the words of `answer`, as in a picture or a table.
pub fn is_laid_out(answer: &str) -> bool {
    let lines = || answer.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let margins = || lines().map(|line| line.len() - line.trim_start().len());
    // The same space before each line of numbers is only an untidy way to print them.
    let is_indented = margins().min() != margins().max()
        || (margins().max() > Some(0)
            && words_of(answer.as_bytes()).any(|it| number(it).is_none()));
    is_indented || lines().any(|line| line.trim_start().contains("  "))
}

/// The first real number in `answer`, unless its dots are cells of a board.
pub fn real_number_in(answer: &str) -> Option<&str> {
    let words = || answer.split_ascii_whitespace();
    let is_a_row = |word: &&str| word.starts_with('.') || word.matches('.').count() > 1;
    let widths: HashSet<usize> = words().filter(is_a_row).map(str::len).collect();
    words().find(|word| is_real(word.as_bytes()) && !widths.contains(&word.len()))
}

/// Whether `word` is a number with digits after a point, or with a signed exponent.
pub(crate) fn is_real(word: &[u8]) -> bool {
    let is_a_sign = |pair: &[u8]| matches!(pair, [b'.', b'0'..=b'9'] | [b'e' | b'E', b'-' | b'+']);
    word.windows(2).any(is_a_sign) && number(word).is_some()
}

/// The value of a decimal number, to about 15 digits. `str::parse` is exact, but would add 14 KB to the page.
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    let word = str::from_utf8(word).ok()?;
    let (decimal, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let unsigned = decimal.strip_prefix(['+', '-']).unwrap_or(decimal);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let append = |value: f64, digit: char| Some(10.0 * value + f64::from(digit.to_digit(10)?));
    let prepend = |value: f64, digit: char| Some((value + f64::from(digit.to_digit(10)?)) / 10.0);
    let value =
        whole.chars().try_fold(0.0, append)? + fraction.chars().rev().try_fold(0.0, prepend)?;
    let value = value * 10_f64.powi(exponent.parse().ok()?);
    let has_a_digit = whole.len() + fraction.len() > 0;
    (has_a_digit && value.is_finite()).then_some(if decimal.starts_with('-') {
        -value
    } else {
        value
    })
}

pub(crate) fn words_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The lines of `text`, without the white space that never counts.
pub(crate) fn lines_of(text: &[u8]) -> Vec<&[u8]> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_count_where_they_place_something() {
        let testcase_ac = Comparison { spacing: Spacing::Everywhere, tolerance: None };
        for (answer, output, usually, on_testcase_ac) in [
            (" *\n**\n", "*\n**\n", false, false),
            (" *\n**\n", " * \r\n**\r\n\r\n", true, true),
            ("*  *\n", "* *\n", false, false),
            ("  *\n", "*\n", false, false),
            (" 1\n10\n", "1\n10\n", false, false),
            (" 1 2\n", "1 2\n", true, false),
            ("1 2\n", "1\n2", true, true),
            ("1 2\n", " 1  2", true, false),
            ("1\n\n2\n", "1\n2\n", true, false),
            ("1 2\n", "1 2 3", false, false),
        ] {
            let accepts = |it: Comparison| it.accepts(answer, output.as_bytes());
            assert_eq!(accepts(Comparison::default()), usually, "{answer:?} {output:?}");
            assert_eq!(accepts(testcase_ac), on_testcase_ac, "{answer:?} {output:?}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_real_numbers() {
        let within = |tolerance| Comparison { tolerance: Some(tolerance), ..Comparison::default() };
        for (answer, output, is_right) in [
            ("0.333333", "0.333333333", true),
            ("0.100001", "0.1", true),
            ("0.333333", "0.33333", false),
            ("3000000.5", "3000002", true),
            ("2", "1.9999999", true),
            ("0.000001", "1e-06", true),
            ("30000000", "30000001", false),
            ("0.5", "nan", false),
            ("Area: 0.5", "area: 0.5", false),
        ] {
            assert_eq!(within(1e-6).accepts(answer, output.as_bytes()), is_right, "{output}");
        }
        assert!(!within(0.0).accepts("0.5", b"0.50"));
    }

    #[test]
    fn a_number_has_the_value_that_the_standard_library_gives() {
        let words = "0 -0 +7 007 1. .5 -12.3456789012345 1e9 2.5E-7 1e+300 . - e5 1e 1.2.3 --1 0x1 1e999 nan";
        for word in words.split(' ') {
            let (ours, exact) =
                (number(word.as_bytes()), word.parse::<f64>().ok().filter(|it| it.is_finite()));
            assert_eq!(ours.is_some(), exact.is_some(), "{word}");
            assert!(
                ours.zip(exact).is_none_or(|(a, b)| (a - b).abs() <= 1e-14 * b.abs()),
                "{word}"
            );
        }
    }

    #[test]
    fn a_board_with_dots_and_digits_has_no_real_number() {
        assert_eq!(real_number_in("Case 1.\n2 -0.50\n"), Some("-0.50"));
        assert_eq!(real_number_in("1.1\n..2\n"), None);
        assert_eq!(real_number_in("Wait... 1.5\n"), Some("1.5"));
        assert_eq!(real_number_in("1E1 inf\n"), None);
    }
}
