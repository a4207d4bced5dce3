//! Writing a word so that a shell reads it back unchanged.

use std::borrow::Cow;
use std::ffi::OsStr;

/// `word` as the user would type it: for a POSIX shell, or on Windows for cmd and PowerShell.
///
/// No quoting suits both Windows shells if the word has a `$`, a backtick or a `%NAME%`.
pub fn quoted(word: &OsStr) -> Cow<'_, str> {
    let word = word.to_string_lossy();
    let quoted = if cfg!(windows) { for_windows(&word) } else { for_posix(&word) };
    quoted.map_or(word, Cow::Owned)
}

fn is_plain(word: &str, punctuation: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c))
}

fn for_posix(word: &str) -> Option<String> {
    (!is_plain(word, "-_./:=+,@%")).then(|| format!("'{}'", word.replace('\'', r"'\''")))
}

fn for_windows(word: &str) -> Option<String> {
    // PowerShell would split `-Dfile.encoding` at the dot.
    let would_be_split = word.starts_with('-') && word.contains(['.', ':']);
    if is_plain(word, r"-_./\:+") && !would_be_split {
        return None;
    }
    // Backslashes are doubled only before a quote. Both shells take `""` for a quote inside quotes.
    let parts = word.split('"').map(|part| {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{backslashes}\"")
    });
    Some(parts.collect())
}

#[cfg(test)]
mod tests {
    use super::{for_posix, for_windows};

    #[test]
    fn posix_words() {
        assert_eq!(for_posix("./풀이-1.cpp"), None);
        assert_eq!(for_posix("").unwrap(), "''");
        assert_eq!(for_posix("it's $5").unwrap(), r"'it'\''s $5'");
    }

    #[test]
    fn windows_words() {
        assert_eq!(for_windows(r"C:\code\a.exe"), None);
        assert_eq!(for_windows("it's").unwrap(), r#""it's""#);
        assert_eq!(for_windows("-Da.b").unwrap(), r#""-Da.b""#);
        assert_eq!(for_windows(r"my code\").unwrap(), r#""my code\\""#);
        assert_eq!(for_windows(r#"say "hi""#).unwrap(), r#""say ""hi""""#);
    }
}
