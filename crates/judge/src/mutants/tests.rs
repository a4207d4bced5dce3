use super::Wording;
use crate::outline::Listing;
use crate::probe::Probed;
use crate::{Flavour, ProgramId, Source};

const CPP: &str = r#"#define REP(i, n) for (int i = 0; i < n; i++)
#define INF 100
const int MAX = 31;
vector<pair<int, int>> cells(MAX); /* 1 < 2 */
int seen[MAX][8], dx[] = {0, -1};
int main() {
    int h, w; // a < b
    auto inside = [&](int nr, int nc) { return nr < h && nc < w; };
    do h--; while (h > INF);
    REP(i, h) if (seen[h][w] == 'x') cout << "a < b";
}
"#;

const PYTHON: &str = r#"from __future__ import annotations
def walk(n, m):
    """1 < 2"""
    for x in range(n): y = x; m -= (y  # a < b
        + 1)
    while not n or m: break
"#;

fn listing(name: &str, text: &str) -> Listing {
    Listing::of(&Source { path: name.into(), bytes: text.into() }).unwrap()
}

fn wordings(listing: &Listing) -> Vec<Wording> {
    let code = listing.outline();
    code.mutants().iter().map(|it| code.wording(it)).collect()
}

#[track_caller]
fn assert_edits(listing: &Listing, wanted: &[(usize, &str, &str)], kept: &[&str]) {
    let wordings = wordings(listing);
    for &(line, before, after) in wanted {
        let is_it = |it: &Wording| {
            it.line == line && it.before.contains(before) && it.after.contains(after)
        };
        assert!(wordings.iter().any(is_it), "no `{after}` for `{before}` in {wordings:#?}");
    }
    let code = listing.outline();
    for mutant in code.mutants() {
        let edited = String::from_utf8(code.source_with(&[mutant]).bytes).unwrap();
        assert!(kept.iter().all(|it| edited.contains(it)), "{edited}");
    }
}

#[test]
fn common_habits_are_edited() {
    let python = "def walk(board, col):\n    best = 987654321\n    for at in range(col, 9):\n        \
        copy = board[:]\n        if board[at][0] == 0:\n            return\n    return\nrows = [[0]] *";
    let wanted = [
        (3, "range(col, 9)", "range(0, 9)"),
        (4, "board[:]", "copy = [row[:] for row in board]"),
        (5, "== 0", "== 987654321"),
        (6, "return", "continue"),
    ];
    assert_edits(&listing("a.py", python), &wanted, &[]);
    let wordings = wordings(&listing("a.py", python));
    assert!(!wordings.iter().any(|it| it.line == 7 && it.after == "continue"), "{wordings:#?}");
    let c = "void walk(int col) {\n  for (int at = col + 1; at < 9; at++) walk(at);\n}\n";
    assert_edits(&listing("a.c", c), &[(2, "at = col + 1", "at = 0;")], &[]);
}

#[test]
fn code_is_edited_and_types_and_comments_are_not() {
    let wanted = [
        (2, "INF 100", "INF 1000000000"),
        (3, "MAX = 31", "MAX = 310"),
        (5, "{0, -1}", "{0, 1}"),
        (8, "nc < w", "nc < h"),
        (8, "nr < h && nc < w", "return nr < h;"),
        (9, "h--;", "h++;"),
        (10, "[h][w]", "[w][h]"),
    ];
    assert_edits(
        &listing("a.cpp", CPP),
        &wanted,
        &["vector<pair<int, int>>", "/* 1 < 2 */", "// a < b"],
    );
    let wanted = [
        (4, "range(n)", "range(n + 1)"),
        (4, "y = x", "pass"),
        (6, "not n", "n"),
        (6, "break", "continue"),
    ];
    assert_edits(&listing("a.py", PYTHON), &wanted, &["\"\"\"1 < 2\"\"\"", "import annotations"]);
}

#[test]
fn one_slip_may_change_two_tokens() {
    let source = "if y + 3 >= n or x + 3 >= m or cell == '.': cell = '#'\n";
    let wanted = [
        (1, "y + 3 >= n or x + 3 >= m", "y + 2 >= n or x + 2 >= m"),
        (1, "n or x + 3 >= m", "m or x + 3 >= n"),
        (1, "== '.'", "!= '#'"),
    ];
    assert_edits(&listing("a.py", source), &wanted, &[]);
}

#[test]
fn an_index_a_result_or_a_bound_is_off_by_one() {
    let source = "int f(int i, int j, int m) {\n  if (j != m) a[i][j] = 0;\n  return i;\n}\n";
    let wanted =
        [(2, "j != m", "j != m - 1"), (2, "[i][j]", "[i + 1][j + 1]"), (3, "i;", "i + 1;")];
    assert_edits(&listing("a.c", source), &wanted, &["int f(int i, int j, int m)"]);
}

#[test]
fn a_slip_is_repeated_in_the_next_lines_and_in_copies() {
    let source = "if r < h: a()\nif c < w: b()\n\n\n\n\nif not row[i] >= row[0]: c()\n\n\n\n\nif not col[j] >= col[0]: d()\n\n\n\n\nif x < y: e()\n";
    let listing = listing("a.py", source);
    let (code, mutants) = (listing.outline(), listing.outline().mutants());
    let wording = |&it: &usize| code.wording(&mutants[it]).after;
    let slips = Vec::from_iter(
        code.repeated_slips(&mutants).iter().map(|it| Vec::from_iter(it.iter().map(wording))),
    );
    for slip in [["r <= h", "c <= w"], ["row[i] >= row[0]", "col[j] >= col[0]"]] {
        assert!(slips.iter().any(|it| *it == slip), "{slips:?}");
    }
    assert!(slips.concat().iter().all(|it| !it.contains('x') && !it.contains('y')), "{slips:?}");
}

#[test]
fn no_name_is_put_where_the_compiler_would_refuse_it() {
    let source = "const int MAX = 9;\n\nint n, m;\nint main() {\n  cin >> n;\n  \
                  for (int j = 0; j < n; j++) p.a = j;\n  m = n * n;\n}\n";
    let python = "def walk(x):\n    seen = x\n    global count\n    count += seen\n";
    for (listing, line, refused) in [
        (listing("a.cpp", source), 5, &["MAX"][..]),
        (listing("a.cpp", source), 7, &["j", "a"]),
        (listing("a.py", python), 2, &["count"]),
    ] {
        let edits = Vec::from_iter(wordings(&listing).into_iter().filter(|it| it.line == line));
        assert!(!edits.is_empty());
        for Wording { after, .. } in edits {
            assert!(after.split([' ', ';']).all(|it| !refused.contains(&it)), "{after}");
        }
    }
}

#[test]
fn the_values_of_an_enum_are_kept_but_a_function_that_gives_one_is_edited() {
    let source = "enum Side : int { UP = 0, DOWN = 1 };\nenum Side turn(int a) { return a < 1 ? UP : DOWN; }\n";
    assert_edits(&listing("a.cpp", source), &[(2, "a < 1", "a <= 1")], &["{ UP = 0, DOWN = 1 }"]);
}

#[test]
fn what_is_easily_forgotten_is_left_out() {
    let source = "int best = -1e9;\nvoid f(int a) {\n  if (a > 1) best = max(best, a - 1);\n}\n";
    let wanted =
        [(1, "= -1e9", "= 0"), (3, "a > 1", "false"), (3, "max(best, a - 1)", "best = (a - 1);")];
    assert_edits(&listing("a.cpp", source), &wanted, &[]);
}

#[test]
fn an_array_loses_an_index_in_each_of_its_uses() {
    let listing = listing("a.py", "d[x][y][k] = d[p][q][k - 1] + e[x][y]\nif d[0][0][k]: pass\n");
    let code = listing.outline();
    let [_, _, mut last] = <[_; 3]>::try_from(code.lost_indexes()).unwrap();
    last.sort_by_key(super::Mutant::start);
    assert_eq!(
        code.source_with(&last).bytes,
        b"d[x][y][0] = d[p][q][0] + e[x][y]\nif d[0][0][0]: pass\n"
    );
}

#[test]
fn a_variable_may_have_the_name_of_a_header() {
    let source = "#include <stdio.h>\nint h, w;\nint fits(int col) { return col < h; }\n";
    assert_edits(&listing("a.c", source), &[(3, "col < h", "col < w")], &["<stdio.h>"]);
}

#[test]
fn probes_stay_out_of_what_only_looks_like_a_function_or_a_statement() {
    for (name, text, kept) in [
        (
            "a.c",
            "void f() { int n, *p; q[n] = (Cell){1, 2}; }",
            "*p; gridsolve_fill(1, &n, sizeof n); q[n] = (Cell){1, 2};",
        ),
        (
            "a.java",
            "class A { void f() { g(new Runnable() { int n = 1; }); } }",
            "new Runnable() { int n",
        ),
    ] {
        let build = Probed::new(&listing(name, text).outline(), |_| Vec::new())
            .build(ProgramId::JUDGED, Flavour::Usual);
        let probed = String::from_utf8(build.source.unwrap().bytes).unwrap();
        assert!(probed.contains(kept), "{probed}");
    }
    let pointers = listing("a.cpp", "void f() { int **rows = g(1); auto&& row = h(2); }");
    assert!(wordings(&pointers).iter().all(|it| !it.is_a_deletion()));
}

#[test]
fn a_wording_makes_the_mutant_again() {
    for listing in [listing("a.cpp", CPP), listing("a.py", &PYTHON.replace('\n', "\r\n"))] {
        let (code, text) = (listing.outline(), &listing.text);
        for mutant in code.mutants() {
            let Wording { line, before, after } = code.wording(&mutant);
            let (above, rest) =
                text.split_at(text.split_inclusive('\n').take(line - 1).map(str::len).sum());
            assert_eq!(
                [above, &rest.replacen(&before, &after, 1)].concat().as_bytes(),
                code.source_with(&[mutant]).bytes
            );
        }
    }
}

#[test]
fn any_piece_of_a_source_has_an_outline() {
    for (name, text) in
        [("a.cpp", CPP), ("a.java", CPP), ("a.py", PYTHON), ("a.py", CPP), ("a.c", PYTHON)]
    {
        for cut in 0..text.len() {
            let without_one = [&text[..cut], &text[cut + 1..]].concat();
            for piece in [&text[..cut], &text[cut..], &without_one] {
                assert_outlined(name, piece);
            }
        }
    }
}

#[test]
fn any_heap_of_tokens_has_an_outline() {
    let words = "if else elif for while do def case return const int char auto define not range max scanf cin >> a b 0 10 '1' # ( ) [ ] { } ; , : = < > - && . & \n \n";
    let (words, mut state): (Vec<_>, u64) = (words.split(' ').collect(), 1);
    for round in 0..20_000 {
        let mut pick = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            words[(state >> 33) as usize % words.len()]
        };
        let text: Vec<_> = (0..round % 24).map(|_| pick()).collect();
        assert_outlined(["a.c", "a.py", "a.java"][round / 24 % 3], &text.join(" "));
    }
}

fn assert_outlined(name: &str, text: &str) {
    let listing = listing(name, text);
    assert!(wordings(&listing).iter().all(|it| text.contains(&it.before)));
    Probed::new(&listing.outline(), |_| Vec::new());
    listing.outline().lost_indexes();
}

#[test]
fn the_declaration_of_a_function_pointer_is_no_statement() {
    let cpp = "int main() {\n  int (*steps[2])(int) = {up, down};\n  walk(*steps);\n}\n";
    assert_edits(&listing("a.cpp", cpp), &[(3, "walk(*steps);", ";")], &["(*steps[2])(int)"]);
}

#[test]
fn only_what_changes_is_moved_into_a_loop() {
    let python = "def visit(at): seen[at] = 1\nsteps = [1, 2]\nrow = list(input())\nseen = [0, 0]\n\
        for at in range(2):\n    row[at] = seen[at] or visit(steps[at])\n";
    let listing = listing("a.py", python);
    let code = listing.outline();
    let moves = code.rearrangements();
    assert_eq!(Vec::from_iter(moves.iter().map(|it| code.line_of(it))), [4]);
}

#[test]
fn a_recursive_call_is_told_from_a_method_of_its_name() {
    let listing = listing("a.py", "def find(at):\n    at = text.find(at)\n    return find(at)\n");
    assert_eq!([2, 3].map(|it| listing.outline().has_a_recursive_call(it)), [false, true]);
}
