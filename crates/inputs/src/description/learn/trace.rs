//! What a validator that uses testlib reads in an input. It is not parsed, but run with a header of ours.

use std::ops::Range;

use crate::description::reader::offset;

/// What a validator that uses testlib is to read before its own source, so that it prints its trace.
pub const TRACING_HEADER: &str = concat!(
    "#include \"testlib.h\"\n",
    include_str!("trace.h"),
    "#define inf (static_cast<gridsolve::Traced<InStream>&>(inf))\n"
);

/// An input to learn from.
#[derive(Debug)]
pub struct Sample {
    pub(super) text: String,
    /// In the order of the text.
    reads: Vec<Read>,
}

/// One call of testlib.
#[derive(Debug)]
pub(super) struct Read {
    bytes: Range<usize>,
    pub(super) is_a_word: bool,
    /// A number's lowest and highest value, if they were given.
    pub(super) bounds: Option<[i64; 2]>,
    /// A word's pattern. It may be empty.
    pub(super) pattern: String,
    /// Without any index. It may be empty.
    pub(super) name: String,
}

impl Sample {
    /// The input `text`, with as much of the validator's `trace` as agrees with it.
    pub fn new(text: String, trace: &str) -> Self {
        let mut rest = text.as_str();
        let read = |line: &str| {
            let [kind, low, high, name, value] =
                line.splitn(5, '\t').collect::<Vec<_>>().try_into().ok()?;
            let start = offset(&text, rest.trim_start());
            rest = rest.trim_start().strip_prefix(value.trim())?;
            let name = name
                .split(['[', '(', '{'])
                .next()
                .unwrap_or(name)
                .trim()
                .replace([' ', '-', '.'], "_");
            let bounds = low.parse().ok().zip(high.parse().ok()).map(<[i64; 2]>::from);
            Some(Read {
                bytes: start..offset(&text, rest),
                is_a_word: kind == "word",
                bounds,
                pattern: low.into(),
                name,
            })
        };
        let reads = trace.lines().map_while(read).collect();
        Self { text, reads }
    }

    /// The call that read a `word` of its text.
    pub(super) fn read_of(&self, word: &str) -> Option<&Read> {
        let at = offset(&self.text, word);
        self.reads
            .get(self.reads.partition_point(|read| read.bytes.end <= at))
            .filter(|read| read.bytes.contains(&at))
    }
}

impl Read {
    /// Its name without digits, which may be an index.
    pub(super) fn stem(&self) -> String {
        self.name.replace(char::is_numeric, "")
    }
    /// The characters of its pattern, if that is one class such as `[a-z.#]`, and the count after it, such as `1,50`.
    pub(super) fn class(&self) -> Option<(Vec<char>, &str)> {
        let (class, count) =
            self.pattern.strip_prefix('[').filter(|it| !it.starts_with('^'))?.rsplit_once(']')?;
        let (mut symbols, mut letters) = (class.chars().peekable(), Vec::new());
        while let Some(symbol) = symbols.next() {
            match (symbol, letters.last()) {
                ('\\', _) => letters.extend(symbols.next()),
                ('[' | ']', _) => return None,
                ('-', Some(&low)) if symbols.peek().is_some() => {
                    letters.extend((low..=symbols.next()?).skip(1))
                }
                _ => letters.push(symbol),
            }
        }
        letters.retain(char::is_ascii_graphic);
        Some((letters, count.trim_matches(['{', '}'])))
    }

    /// The words of its pattern, if that is a choice such as `left|right` or `[LD]`.
    pub(super) fn choices(&self) -> Option<Vec<String>> {
        if let Some((letters, "" | "1" | "1,1")) = self.class() {
            return Some(letters.into_iter().map(String::from).collect());
        }
        let words = self.pattern.trim_matches(['(', ')']).split('|');
        let is_plain = |word: &str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
        words.clone().all(is_plain).then(|| words.map(String::from).collect())
    }
}
