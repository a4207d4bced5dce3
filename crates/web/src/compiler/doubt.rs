//! C and C++ programs that compile in a browser, but may not mean the same there as at the judge.

use crate::language::Language;

const LONG_IS_SHORT: &str = "`long` and `size_t` have 32 bits in a browser, but 64 at the judge, and \
    this program may depend on that. Write `long long` and `%lld` instead, and try again.";

const WRONG_SIGNATURE: &str = "A function is called without its declaration, or `main` has an unusual \
    type. That may work at the judge, but not in a browser. Add the missing `#include`, or write \
    `int main()`, and try again.";

/// Why a failure of this program may be the browser's doing, given its compiler's `warnings`.
pub(crate) fn doubt(language: Language, source: &str, warnings: &str) -> Option<&'static str> {
    let is_cut_to_32_bits = |line: &str| {
        let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
        let is_cut = has(&["size_t", "int_fast", "ptr"]) && has(&["conversion", "out of range"]);
        has(&["warning: "]) && (is_cut || has(&["shift count >= width", "specifies type 'long"]))
    };
    if language == Language::Python {
        None
    } else if warnings.contains("signature mismatch") {
        Some(WRONG_SIGNATURE)
    } else {
        let words = words_of_c(source);
        (depends_on_long(&words) || warnings.lines().any(is_cut_to_32_bits))
            .then_some(LONG_IS_SHORT)
    }
}

/// Whether `words` have the type `long` alone, a number like `1L`, or a name that stands for that type.
fn depends_on_long(words: &[&str]) -> bool {
    const TYPE_WORDS: [&str; 5] = ["long", "double", "int", "unsigned", "signed"];
    const NAMES: &str = "LONG_MAX LONG_MIN ULONG_MAX SIZE_MAX to_ulong __builtin_popcountl \
                         __builtin_ctzl __builtin_clzl";
    let is_plain_long = |name: &[&str]| {
        name.iter().filter(|&&word| word == "long").count() == 1 && !name.contains(&"double")
    };
    // Digits after a point belong to a `long double`.
    let has_long_number = words.windows(2).any(|pair| pair[0] != "." && is_long_number(pair[1]));
    words.split(|word| !TYPE_WORDS.contains(word)).any(is_plain_long)
        || has_long_number
        || NAMES.split(' ').any(|name| words.contains(&name))
}

fn is_long_number(word: &str) -> bool {
    let suffix = word.chars().rev().take_while(|&letter| "lLuU".contains(letter));
    word.starts_with(|first: char| first.is_ascii_digit())
        && suffix.filter(|&letter| "lL".contains(letter)).count() == 1
}

/// The names, numbers and other characters of C or C++ `source`, without comments and quoted text.
fn words_of_c(mut source: &str) -> Vec<&str> {
    let is_in_a_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let mut words = Vec::new();
    while let Some(first) = source.chars().next() {
        let through =
            |end: &str| source[2..].find(end).map_or(source.len(), |at| 2 + at + end.len());
        let length = if source.starts_with("//") {
            through("\n")
        } else if source.starts_with("/*") {
            through("*/")
        } else if first == '"' || first == '\'' {
            length_of_quote(source, first)
        } else if is_in_a_word(first) {
            // A `'` may stand between the digits of a number.
            let goes_on =
                |symbol| is_in_a_word(symbol) || (symbol == '\'' && first.is_ascii_digit());
            let word = source.split(|symbol| !goes_on(symbol)).next().unwrap_or(source);
            words.push(word);
            word.len()
        } else {
            words.extend((!first.is_whitespace()).then(|| &source[..first.len_utf8()]));
            first.len_utf8()
        };
        source = &source[length..];
    }
    words
}

/// The bytes of the quoted text at the start of `source`. It ends with its line at the latest.
fn length_of_quote(source: &str, quote: char) -> usize {
    let mut symbols = source.char_indices().skip(1);
    while let Some((offset, symbol)) = symbols.next() {
        if symbol == '\\' {
            symbols.next();
        } else if symbol == quote || symbol == '\n' {
            return offset + 1;
        }
    }
    source.len()
}
