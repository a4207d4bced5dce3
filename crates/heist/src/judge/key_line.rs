//! The line of keys under a board.

use alloc::vec::Vec;

use grid_core::Size;
use grid_core::internal::{Format, Scanner};

use super::{Fault, Heist, ReadError, Source};
use crate::{Key, KeySet};

/// Reads the key line under a board of `size`. Each new key is also put into `in_order`.
pub(super) fn read_keys<R: Source>(
    scanner: &mut Scanner<Heist, R>,
    size: Size,
    in_order: &mut Vec<u8>,
) -> Result<KeySet, ReadError> {
    if !scanner.find_text()? {
        return Err(scanner.fault_at_end(Fault::EndsBeforeKeys));
    }
    let start = scanner.mark();
    read_key_word(scanner, in_order).map_err(|error| {
        // Letters alone are wrong keys, but with floor or walls among them they are one more row.
        let line = scanner.lines_from(start, 1).pop().unwrap_or_default();
        if line.starts_with_row::<Heist>(size.cols)
            && line.words().any(|word| word.contains(['.', '*', '$']))
        {
            let place = scanner.place(start);
            return scanner.too_many_rows(place, size);
        }
        error
    })
}

fn read_key_word<R: Source>(
    scanner: &mut Scanner<Heist, R>,
    in_order: &mut Vec<u8>,
) -> Result<KeySet, ReadError> {
    in_order.clear();
    let ahead = scanner.peek_words(1);
    if ahead.leading_numbers() > 0 && ahead.first_word() != "0" {
        return Err(scanner.fault(scanner.mark(), Fault::NumberForKeys));
    }
    let (mut keys, mut is_none) = (KeySet::EMPTY, false);
    scanner.word(|symbol| match Key::new(symbol) {
        _ if is_none => Err(Fault::NotAKey(symbol)),
        Some(key) if keys.contains(key) => Ok(Some("a repeated key")),
        Some(key) => {
            keys.insert(key);
            in_order.push(key.letter() as u8);
            Ok(None)
        }
        None if symbol == '0' && keys.is_empty() => {
            is_none = true;
            Ok(None)
        }
        None if symbol.is_ascii_uppercase() => Err(Fault::CapitalKey(symbol)),
        None => Err(Fault::NotAKey(symbol)),
    })?;
    if scanner.find_text_in_line()?.is_some() {
        let next = scanner.peek_words(1);
        // After 0, a whole word can only be a comment.
        if continues_the_keys(next.first_word()) && (!is_none || next.first_word().len() == 1) {
            return Err(scanner.fault(scanner.mark(), Fault::SpacedKeys));
        }
    }
    Ok(keys)
}

/// Whether the word after the keys belongs with them, as `b`, `B` and `b,c` do. The next case's size
/// does not, nor does a comment such as `Output` or `answer:`.
fn continues_the_keys(word: &str) -> bool {
    let is_capitalised = matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    !is_capitalised
        && word.chars().all(|symbol| Heist::cell(symbol).is_some() || matches!(symbol, ',' | ';'))
}
