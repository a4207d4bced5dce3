//! Finding the name that a Java file must have.

/// The name of the public class, interface, enum or record at the top level, if there is one.
pub(super) fn public_type(mut text: &str) -> Option<&str> {
    let (mut depth, mut is_public, mut is_name_next) = (0, false, false);
    while let Some(token) = next_token(&mut text) {
        match token {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            _ if depth != 0 => {}
            _ if is_name_next => return token.starts_with(is_word_part).then_some(token),
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" => is_name_next = is_public,
            _ => {}
        }
    }
    None
}

/// Takes the next word or symbol off `text`, skipping comments and literals.
fn next_token<'a>(text: &mut &'a str) -> Option<&'a str> {
    loop {
        *text = text.trim_start();
        if let Some(comment) = text.strip_prefix("//") {
            *text = comment.split_once(['\n', '\r'])?.1;
        } else if let Some(comment) = text.strip_prefix("/*") {
            *text = comment.split_once("*/")?.1;
        } else if let Some(quote) = ["\"\"\"", "\"", "'"].iter().find(|it| text.starts_with(**it)) {
            *text = after_literal(&text[quote.len()..], quote)?;
        } else {
            let word_len = text.len() - text.trim_start_matches(is_word_part).len();
            let token;
            (token, *text) = text.split_at(word_len.max(text.chars().next()?.len_utf8()));
            return Some(token);
        }
    }
}

/// What follows the first `quote` that is not escaped.
fn after_literal<'a>(text: &'a str, quote: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    while !rest.as_str().starts_with(quote) {
        if rest.next()? == '\\' {
            rest.next();
        }
    }
    rest.as_str().strip_prefix(quote)
}

fn is_word_part(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '$')
}

#[cfg(test)]
mod tests {
    use super::public_type;

    #[test]
    fn only_a_real_public_type_at_the_top_level_counts() {
        for (text, name) in [
            ("public final class 풀이<T> {}", Some("풀이")),
            ("// public class A\n/* public class B */ public/**/enum C{}", Some("C")),
            (r#"class A { char c = '}'; String s = "\"}"; } public record B() {}"#, Some("B")),
            ("class A { String s = \"\"\"\n\"}\"\"\"; } public @X(A.class) class B {}", Some("B")),
            ("class A { public static class B {} }", None),
            ("public class /", None),
            ("/* never closed", None),
        ] {
            assert_eq!(public_type(text), name, "{text}");
        }
    }
}
