//! Cutting C and C++ into words.

/// The names, numbers and other characters of C or C++ `source`, without comments and quoted text.
pub(super) fn words_of_c(mut source: &str) -> Vec<&str> {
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
