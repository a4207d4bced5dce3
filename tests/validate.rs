//! `gridsolve validate`.

#[cfg(unix)]
use crate::harness::Folder;
use crate::harness::{run, snapshots};

snapshots! {
    a_judge_s_heist: "validate heist", "2\n2 2\n$A\na*\n0\n2 3\n...\n...\nza\n";
    a_judge_s_maze: "validate icemaze", "3 2\nT0E\nRH9\n";
    heist_with_many_breaches: "validate heist", "Title\n01\n1  2\n$ .\n\naba \nanswer\n";
    maze_with_many_breaches: "validate icemaze", "\u{feff}2\n2\n\ttE\n1\u{200b}1";
    crlf_is_listed_briefly: "validate icemaze", "2 7\r\nTE\r\n11\r\n11\r\n11\r\n11\r\n11\r\n11\r\n";
    a_broken_input_is_a_breach: "validate heist", "2 2\n..\n.\n0\n";
}

#[test]
fn any_change_of_white_space_is_a_breach() {
    for (puzzle, clean) in
        [("heist", "2\n2 2\n$.\n..\n0\n2 2\n..\n..\nab\n"), ("icemaze", "2 2\nTE\n11\n")]
    {
        let code = |input: String| run(&format!("validate {puzzle}"), input).code;
        for at in 0..=clean.len() {
            let (before, after) = clean.split_at(at);
            for extra in [" ", "\n", "\r", "\u{200b}", "\x1a"] {
                assert_eq!(
                    code(format!("{before}{extra}{after}")),
                    1,
                    "{extra:?} after {before:?}"
                );
            }
            if let Some(rest) = after.strip_prefix([' ', '\n']) {
                let other = if after.starts_with(' ') { '\n' } else { ' ' };
                assert_eq!(
                    (code(format!("{before}{rest}")), code(format!("{before}{other}{rest}"))),
                    (1, 1)
                );
            }
        }
    }
}

#[test]
fn the_judge_s_bounds_hold_exactly() {
    let heist = |cases: usize, rows: usize, cols: usize| {
        let case = format!("{rows} {cols}\n{}0\n", format!("{}\n", ".".repeat(cols)).repeat(rows));
        run("validate heist", format!("{cases}\n{}", case.repeat(cases))).code
    };
    assert_eq!([heist(100, 2, 100), heist(1, 100, 2)], [0, 0]);
    assert_eq!(
        [heist(0, 2, 2), heist(101, 2, 2), heist(1, 101, 2), heist(1, 2, 101), heist(1, 2, 1)],
        [1; 5]
    );

    let maze = |cols: usize| {
        run("validate icemaze", format!("{cols} 2\nT{0}\nE{0}\n", "1".repeat(cols - 1))).code
    };
    assert_eq!([maze(1), maze(2), maze(500), maze(501)], [1, 0, 0, 1]);
}

#[test]
fn utf_16_is_a_breach() {
    let run = run(
        "validate icemaze",
        "\u{feff}2 2\nTE\n11\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert!(run.code == 1 && run.stdout.contains("UTF-16"), "{run}");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    insta::assert_snapshot!(
        Folder::new().with("b.in", "2 2\nTE\n11").run("validate icemaze a.in . b.in", "")
    );
}

#[test]
fn what_a_paste_adds_is_a_breach() {
    let unmarked_utf16 = "2 2\nTE\n11\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (input, rule) in [
        (Vec::from("// 2 2\n// TE\n// 11\n"), "comment or quote mark"),
        (Vec::from("Input: 2 2\nTE\n11\n"), "label"),
        (Vec::from("2 2\nTE\u{200e}\n11\n"), "zero-width"),
        (Vec::from(b"1\xb9\xf8\n2 2\nTE\n11\n"), "text above"),
        (unmarked_utf16, "UTF-16"),
    ] {
        let run = run("validate icemaze", input);
        let violations = run.stdout.matches("error:").count();
        assert!(run.code == 1 && violations == 1 && run.stdout.contains(rule), "{run}");
    }
}
