//! Inputs of lists, words, layers and several boards: they are legal, can be learnt, and show their mistakes.

use std::collections::{BTreeMap, BTreeSet};

use gridsolve_inputs::Shape;
use gridsolve_judge::{Outcome, ProgramId, Request, Settings};
use gridsolve_problems::Purpose;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::describing::drafted;
use crate::planted::folder::{find, open, prepare};
use crate::planted::known::{Attempted, Mistake};
use crate::planted::shapes::SHAPES;
use crate::seeds;

/// A description as plain values, with its own way to check an input.
#[derive(Clone, Copy, Debug)]
struct Rules {
    /// The highest rows, columns, layers and items.
    most: [i64; 4],
    fewest_items: i64,
    is_square: bool,
    has_board: bool,
    has_layers: bool,
    has_second_board: bool,
    /// Whether the first board has a 0 at each item's place.
    is_pinned: bool,
    is_distinct: bool,
    is_increasing: bool,
    is_one_line: bool,
    /// Whether the word is as long as the list.
    has_long_word: bool,
    has_cases: bool,
}

fn rules() -> impl Strategy<Value = Rules> {
    ([2..12_i64, 1..12, 1..5, 3..25], 0..3_i64, any::<[bool; 10]>()).prop_map(
        |(most, fewest_items, it)| Rules {
            most,
            fewest_items: fewest_items.max(it[8].into()),
            is_square: it[0],
            has_board: it[1] || it[2],
            has_layers: it[2],
            has_second_board: it[3],
            is_pinned: it[4] && it[1] && !it[2],
            is_distinct: it[5],
            is_increasing: it[6],
            is_one_line: it[7],
            has_long_word: it[8],
            has_cases: it[9],
        },
    )
}

impl Rules {
    fn toml(self) -> String {
        let ([rows, cols, layers, items], fewest) = (self.most, self.fewest_items);
        let only =
            |is_there: bool, text: &str| if is_there { text.to_owned() } else { String::new() };
        let width = if self.is_square { "N" } else { "M" };
        [
            "reference = 'a.c'\n[input]\nlines = ['N M H K', ".into(),
            only(self.has_board, "'board', "),
            only(self.has_second_board, "'other', "),
            "'items', 'W']\n".into(),
            only(self.has_cases, "cases = '1..4'\ncounted = false\n"),
            format!("[numbers]\nN = '2..{rows}'\nM = '1..{cols}'\nH = '1..{layers}'\nK = '{fewest}..{items}'\n"),
            format!("R = '1..N'\nC = '1..{width}'\nA = '-3..30'\nB = 'A+1..30'\n[words]\nD = ['go', 'stop']\n"),
            format!("W = {{ letters = 'xyz', length = '{}' }}\n", if self.has_long_word { "K" } else { "2..9" }),
            "[lists.items]\nlength = 'K'\nitem = 'D C R A B'\nplace = 'R C'\n".into(),
            format!("distinct = {}\none_line = {}\n", self.is_distinct, self.is_one_line),
            only(self.is_increasing, "increasing = 'A'\n"),
            only(self.has_board, &format!("[board]\nrows = 'N'\ncols = '{width}'\nvalues = '0..2'\ncount.2 = '0..1'\n")),
            only(self.has_layers, "layers = 'H'\ngaps = true\n"),
            only(self.is_pinned, "counted_from = 1\nat = { 'R C' = 0 }\n"),
            only(self.has_second_board, "[boards.other]\nrows = 'N-1'\ncols = 2\ncells = 'ab'\n"),
        ]
        .concat()
    }

    fn assert_obeyed_by(self, input: &[u8]) {
        let text = str::from_utf8(input).unwrap();
        let (mut lines, mut cases) = (text.strip_suffix('\n').unwrap().split('\n').peekable(), 0);
        while lines.peek().is_some() {
            assert!(self.is_a_legal_case(&mut lines), "case {cases} of\n{text}");
            cases += 1;
        }
        assert!(cases <= if self.has_cases { 4 } else { 1 }, "{text}");
    }

    fn is_a_legal_case<'a>(self, lines: &mut impl Iterator<Item = &'a str>) -> bool {
        let numbers =
            |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i64>>();
        let header = numbers(lines.next().unwrap());
        let [rows, cols, layers, length] = header[..] else { return false };
        let least = [2, 1, 1, self.fewest_items];
        let mut holds = vec![(0..4).all(|it| (least[it]..=self.most[it]).contains(&header[it]))];
        let (cols, mut board) = (if self.is_square { rows } else { cols }, Vec::new());
        for _ in 0..if self.has_layers { layers } else { self.has_board.into() } {
            board.extend(lines.take(rows as usize).map(numbers));
            holds.push(!self.has_layers || lines.next() == Some(""));
        }
        let cells = board.concat();
        holds.push(
            board.iter().all(|row| row.len() as i64 == cols)
                && cells.iter().all(|it| (0..=2).contains(it)),
        );
        holds.push(cells.iter().filter(|&&it| it == 2).count() <= 1);
        let other = lines.take(if self.has_second_board { rows as usize - 1 } else { 0 });
        holds.extend(other.map(|row| ["aa", "ab", "ba", "bb"].contains(&row)));

        let list: Vec<_> = lines.take(if self.is_one_line { 1 } else { length as usize }).collect();
        let words: Vec<_> = list.iter().flat_map(|line| line.split_terminator(' ')).collect();
        holds.push(
            words.len() as i64 == 5 * length
                && (self.is_one_line || list.iter().all(|it| it.split(' ').count() == 5)),
        );
        let (mut places, mut last) = (BTreeSet::new(), i64::MIN);
        for item in words.chunks(5) {
            let [col, row, low, high] = numbers(&item[1..].join(" "))[..] else { return false };
            holds.extend([
                ["go", "stop"].contains(&item[0])
                    && (1..=rows).contains(&row)
                    && (1..=cols).contains(&col),
                -3 <= low && low < high && high <= 30,
                places.insert((row, col)) || !self.is_distinct,
                std::mem::replace(&mut last, low) < low || !self.is_increasing,
                !self.is_pinned || board[row as usize - 1][col as usize - 1] == 0,
            ]);
        }
        let (word, lengths) =
            (lines.next().unwrap(), if self.has_long_word { length..=length } else { 2..=9 });
        holds.iter().all(|&it| it)
            && lengths.contains(&(word.len() as i64))
            && word.trim_matches(['x', 'y', 'z']).is_empty()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..ProptestConfig::default() })]

    #[test]
    fn drawn_and_shrunk_inputs_obey_their_description(rules in rules(), seed: u64, rarity in 3..400_u32) {
        let mut run = |request: &Request| {
            rules.assert_obeyed_by(&request.input);
            let sum: u32 = request.input.iter().map(|&byte| u32::from(byte)).sum();
            let is_wrong = request.program == ProgramId::JUDGED && request.input.len() > 60 && sum % rarity < 2;
            Outcome { stdout: format!("{}\n", sum % 7 + u32::from(is_wrong)).into(), ..Outcome::default() }
        };
        let (problem, limits) = prepare(open(&rules.toml(), Purpose::Stress).unwrap(), seed, &mut run);
        let finding = problem.stress(Settings { seed, tries: 200, limits, jobs: 1 }).finish_with(&mut run).unwrap();
        prop_assert!(finding.runs > 1);
    }
}

#[test]
fn a_mistake_is_found_in_each_shape_of_input() {
    for seed in seeds() {
        for (known, &(mistake, _)) in
            SHAPES.iter().flat_map(|it| it.mistakes.iter().map(move |mistake| (it, mistake)))
        {
            let [right, wrong] = [Mistake::Sound, mistake].map(|it| Attempted(known, it));
            let (finding, _) =
                find(known.description, known.promises_a_way, [&right, &wrong], seed);
            assert!(finding.failed_trial().is_some(), "{wrong:?}, seed {seed}");
        }
    }
}

#[test]
fn a_pass_has_tried_each_count_at_both_ends() {
    let [snake, block] = [0, 1].map(|it| {
        let right = Attempted(&SHAPES[it], Mistake::Sound);
        let json: serde_json::Value = serde_json::from_str(
            &find(SHAPES[it].description, false, [&right, &right], 1).0.json(),
        )
        .unwrap();
        let span = |it: &serde_json::Value| {
            (it["name"].as_str().unwrap().to_owned(), it["tried"].to_string())
        };
        json["covered"].as_array().unwrap().iter().map(span).collect::<BTreeMap<_, _>>()
    });
    assert_eq!(
        [&snake["N"], &snake["K"], &snake["L"], &snake["X"]],
        ["[2,100]", "[0,100]", "[1,100]", "[1,10000]"]
    );
    assert_eq!(
        [&block["M"], &block["N"], &block["H"], &block["board"]],
        ["[2,100]", "[2,100]", "[1,100]", "[-1,1]"]
    );
}

#[test]
fn many_cases_and_a_range_that_leaves_little_room_can_be_generated() {
    let toml = "input = { lines = ['N A B'], cases = '100000' }\nnumbers = { N = '1..9', A = '1..N', B = 'A+1..N' }";
    let (problem, _) = prepare(open(toml, Purpose::Generate).unwrap(), 1, |_| unreachable!());
    let input =
        problem.generate(None, Shape::default()).finish_with(|_| unreachable!()).unwrap().unwrap();
    let text = String::from_utf8(input.flatten().collect()).unwrap();
    let is_legal =
        |line: &str| matches!(*line.as_bytes(), [n, _, a, _, b] if b'1' <= a && a < b && b <= n);
    assert_eq!(text.lines().skip(1).filter(|line| is_legal(line)).count(), 100_000);
}

#[test]
fn a_mistake_in_a_list_or_a_word_points_at_its_line() {
    let toml = rules_with_everything().toml();
    for (old, new, words) in [
        ("'items', 'W'", "'items', 'W items'", "line by itself"),
        ("length = 'K'\nitem", "length = 'A'\nitem", "in each item"),
        ("length = 'K'\nitem", "length = 'W'\nitem", "is a word"),
        ("'D C R A B'", "'D C R B A'", "must come before it"),
        ("place = 'R C'", "place = 'R D'", "no number of this list's item"),
        ("increasing = 'A'", "increasing = 'A B'", "name one number"),
        ("K = '2..9'", "K = '-1..9'", "below 0"),
        ("K = '2..9'", "K = '2..10^7'", "the limit is"),
        ("['go', 'stop']", "['go', 'go']", "each word once"),
        ("letters = 'xyz'", "letters = 'x-z'", "no ranges"),
        ("counted_from = 1", "counted_from = 2", "from 0 or from 1"),
        ("'R C' = 0", "'R' = 0", "a row and a column"),
        ("'R C' = 0", "'9 9' = 0", "outside the board"),
        ("counted = false", "counted = true\nend = '0'", "not counted"),
    ] {
        let (error, line) = (
            open(&toml.replacen(old, new, 1), Purpose::Stress).unwrap_err(),
            toml[..toml.find(old).unwrap()].matches('\n').count() + 1,
        );
        assert!(
            error.place().unwrap()[0] == line as u64 && error.words().contains(words),
            "{new}: {error:?}"
        );
    }
    let error = open(&toml.replace("K = '2..9'", "K = '40..50'"), Purpose::Stress).unwrap_err();
    assert!(error.words().contains("no input can meet"), "{error:?}");
}

fn rules_with_everything() -> Rules {
    Rules {
        most: [5, 5, 3, 9],
        fewest_items: 2,
        is_square: false,
        has_board: true,
        has_layers: false,
        has_second_board: true,
        is_pinned: true,
        is_distinct: true,
        is_increasing: true,
        is_one_line: false,
        has_long_word: false,
        has_cases: true,
    }
}

#[test]
fn a_draft_has_the_lists_words_and_layers_of_its_samples() {
    for (samples, parts) in [
        (
            &["6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n"][..],
            &["\"list\", \"L\", \"list2\"]", "place = ", "increasing = ", "[\"D\", \"L\"]"][..],
        ),
        (
            &[
                "3 2 4\n0 0 0\n0 1 0\n0 0 0\n0 0 0\n1 0 0\n0 0 0\n0 0 0\n0 0 1\n",
                "2 3 1\n0 1\n0 0\n1 0\n",
            ],
            &["[\"M N H\", \"board\"]", "layers = \"H\""],
        ),
        (&["2 2 3\nS..\n.#.\n\n..#\n#.E\n\n0 0 0\n"], &["gaps = true", "end = \"0 0 0\""]),
        (&["2 3\n010\n110\n000\n011\n"], &["\"board\", \"board2\"]", "[boards.board2]"]),
        (&["5\n5 1 4 1 3\n"], &["one_line = true"]),
        (&["6\nRRFLFF\n"], &["letters = \"FLR\"", "length = \"K\""]),
        (&["2 3\n.#.\n...\n3 2\n#.\n..\n.#\n"], &["counted = false"]),
        (&["3 4\n1 2 0\n1 1 1 1\n1 1 0 1\n1 1 1 1\n"], &["counted_from = 1", "at = "]),
    ] {
        let text = drafted(samples).unwrap();
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}
