//! Properties of the reader, for both formats.

use std::fmt::Debug;
use std::io::{self, Read};

use grid_core::internal::{Backend, Format};
use grid_core::text::{ErrorKind, Reader, WarningKind};
use gridsolve_inputs::Shape;
use gridsolve_puzzles::{HEIST, ICE_MAZE, Puzzle};
use heist::judge::Heist;
use icemaze::judge::IceMaze;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::input_of;

/// A clean input, some of them longer than the reader's buffer.
fn clean<F: Format>(puzzle: &'static Puzzle) -> impl Strategy<Value = String> {
    let side = || select(&[1, 2, 2, 3, 4, 7, 8, 9, 31, 32, 33, 64, 130][..]);
    (side(), side(), 1..4_usize, any::<u64>()).prop_map(move |(rows, cols, cases, seed)| {
        let shape = Shape {
            rows: Some(rows),
            cols: Some(cols.max(3 - rows.min(2))),
            cases: F::JUDGE_CASES.map(|_| cases),
        };
        String::from_utf8(input_of(puzzle, "tiny", shape, seed)).unwrap()
    })
}

/// Every way of being untidy that changes no answer, in any combination.
#[derive(Clone, Debug)]
struct Untidiness {
    line_end: &'static str,
    space: &'static str,
    between_cells: &'static str,
    /// No case count in a heist, and small letters in a maze.
    is_informal: bool,
    title: &'static str,
    /// What stands before every line of the input itself.
    margin: &'static str,
    trailer: &'static str,
    end: &'static str,
    encoding: &'static str,
}

fn untidiness() -> impl Strategy<Value = Untidiness> {
    let line_end =
        select(&["\n", "\r\n", "\r", " \t\n   ", "\u{a0}\r\n\r\n", "\u{200b}\n\u{200b}", " "][..]);
    let space = select(&[" ", "\t", "\u{a0}", "  \u{200b} "][..]);
    let between_cells = select(&["", "", " ", "\t", "\u{200b}", "\u{200e}"][..]);
    let title = select(&["", "", "Sample Input\n", "예제 입력 1 😀\n```\n"][..]);
    let trailer = select(&["", "", "\n```", "\n\nanswer: 1", "\nSample Output\n1"][..]);
    let (end, encoding) = (
        select(&["", "\n", "\r\n\x1a"][..]),
        select(&["utf-8", "bom", "utf-16le", "utf-16be", "utf-16 without a mark"][..]),
    );
    let margin = select(&["", "", "", "// ", "#", " > > "][..]);
    (line_end, space, between_cells, any::<bool>(), title, margin, trailer, end, encoding).prop_map(
        |(line_end, space, between_cells, is_informal, title, margin, trailer, end, encoding)| {
            Untidiness {
                line_end,
                space,
                between_cells,
                is_informal,
                title,
                margin: if line_end == " " { "" } else { margin },
                trailer,
                end,
                encoding,
            }
        },
    )
}

impl Untidiness {
    fn apply<F: Format>(&self, clean: &str) -> Vec<u8> {
        let has_count = F::JUDGE_CASES.is_some();
        let (mut lines, mut rows_left) = (Vec::new(), 0);
        for line in clean.lines().skip(usize::from(has_count && self.is_informal)) {
            if rows_left > 0 {
                rows_left -= 1;
                let row = if self.is_informal && !has_count {
                    line.to_lowercase()
                } else {
                    line.to_owned()
                };
                lines.push(
                    row.chars().map(String::from).collect::<Vec<_>>().join(self.between_cells),
                );
            } else {
                let height = line
                    .split_once(' ')
                    .map(|(first, second)| if has_count { first } else { second });
                rows_left = height.map_or(0, |height| height.parse().unwrap());
                lines.push(line.replace(' ', self.space));
            }
        }
        lines.iter_mut().for_each(|line| line.insert_str(0, self.margin));
        let text =
            format!("{}{}{}{}", self.title, lines.join(self.line_end), self.trailer, self.end);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            "bom" => marked.into_bytes(),
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "utf-16 without a mark" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

/// Gives out `bytes` in pieces of these sizes, over and over.
struct InPieces<'a, I>(&'a [u8], I);

impl<I: Iterator<Item = usize>> Read for InPieces<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.next().unwrap() {
            0 => Err(io::ErrorKind::Interrupted.into()),
            most => self.0.by_ref().take(most as u64).read(buffer),
        }
    }
}

/// All that a reader reports.
fn transcript<F: Format<Case: Debug>>(source: impl Read, backend: Backend) -> String {
    let mut reader = Reader::<F, _>::new(source).with_backend(backend);
    format!("{:?} {:?}", reader.by_ref().collect::<Vec<_>>(), reader.take_warnings())
}

fn assert_untidiness_is_harmless<F: Format<Case: Debug + PartialEq>>(
    clean: &str,
    untidiness: &Untidiness,
) {
    let bytes = untidiness.apply::<F>(clean);
    let mut reader = Reader::<F, _>::new(&bytes[..]);
    let cases: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!(
        cases,
        Reader::<F, _>::new(clean.as_bytes()).map(Result::unwrap).collect::<Vec<_>>()
    );

    let expected = [
        (untidiness.title, WarningKind::Title),
        (untidiness.margin, WarningKind::Margin),
        (untidiness.trailer, WarningKind::TrailingText),
    ];
    let expected = expected.into_iter().filter(|(text, _)| !text.is_empty()).map(|(_, kind)| kind);
    assert!(reader.take_warnings().iter().map(|warning| warning.kind()).eq(expected));
}

fn assert_splitting_is_harmless<F: Format<Case: Debug>>(
    mut bytes: Vec<u8>,
    damage: &[(Index, u8)],
    pieces: &[usize],
) {
    for (place, byte) in damage {
        *place.get_mut(&mut bytes) = *byte;
    }
    let whole = transcript::<F>(&bytes[..], Backend::best());
    assert_eq!(transcript::<F>(InPieces(&bytes, std::iter::repeat(1)), Backend::PORTABLE), whole);
    assert_eq!(
        transcript::<F>(
            InPieces(&bytes, pieces.iter().copied().chain([1]).cycle()),
            Backend::best()
        ),
        whole
    );
}

fn damage() -> impl Strategy<Value = Vec<(Index, u8)>> {
    prop::collection::vec(
        (any::<Index>(), prop_oneof![any::<u8>(), select(&b"\n\r 0TE*a"[..])]),
        0..3,
    )
}

fn pieces() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![0..9_usize, 0..300_usize, 0..40_000_usize], 1..6)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn writing_then_reading_gives_the_same_puzzle(heist in clean::<Heist>(&HEIST), maze in clean::<IceMaze>(&ICE_MAZE)) {
        let cases = heist::judge::read(heist.as_bytes()).unwrap();
        assert_eq!(heist::judge::read(heist::judge::input(&cases).as_bytes()).unwrap(), cases);
        assert_eq!(icemaze::judge::input(&icemaze::judge::read(maze.as_bytes()).unwrap()), maze);
    }

    #[test]
    fn untidy_forms_change_nothing(heist in clean::<Heist>(&HEIST), maze in clean::<IceMaze>(&ICE_MAZE), untidiness in untidiness()) {
        assert_untidiness_is_harmless::<Heist>(&heist, &untidiness);
        assert_untidiness_is_harmless::<IceMaze>(&maze, &untidiness);
    }

    #[test]
    fn how_the_bytes_are_split_changes_nothing(
        (heist, maze) in (clean::<Heist>(&HEIST), clean::<IceMaze>(&ICE_MAZE)),
        (untidiness, damage, pieces) in (untidiness(), damage(), pieces()),
    ) {
        for bytes in [untidiness.apply::<Heist>(&heist), heist.into_bytes()] {
            assert_splitting_is_harmless::<Heist>(bytes, &damage, &pieces);
        }
        for bytes in [untidiness.apply::<IceMaze>(&maze), maze.into_bytes()] {
            assert_splitting_is_harmless::<IceMaze>(bytes, &damage, &pieces);
        }
    }

    #[test]
    fn a_character_that_is_no_cell_is_placed_exactly(maze in clean::<IceMaze>(&ICE_MAZE), place: Index, crlf: bool) {
        let first_row = maze.find('\n').unwrap() + 1;
        let at = first_row + place.index(maze.len() - first_row);
        let broken = format!("{}?{}", &maze[..at], &maze[at..]);
        let (line, start) = (1 + maze[..at].matches('\n').count(), maze[..at].rfind('\n').unwrap());
        let error = icemaze::judge::read(broken.replace('\n', if crlf { "\r\n" } else { "\n" }).as_bytes()).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::BadCell { found: '?', .. }), "{error}");
        assert_eq!((error.place().line(), error.place().column()), (line as u64, (at - start) as u64));
    }
}

#[test]
fn a_source_that_fails_is_not_taken_for_one_that_ends() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is on fire"))
        }
    }
    // The key word might have gone on.
    let error = heist::judge::read(b"1\n1 1\n$\nab".chain(Failing)).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::Io);
    assert_eq!(std::error::Error::source(&error).unwrap().to_string(), "the disk is on fire");
}
