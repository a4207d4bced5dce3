//! Input as people paste it.

use crate::harness::{run, snapshots};

snapshots! {
    korean_title: "heist", "예제 입력 1\n1\n2 2\n$.\n..\n0\n";
    title_made_of_cells: "heist", "Sample Input\n1\n2 2\n$.\n..\n0\n";
    code_fences: "icemaze", "```text\n3 1\nT7E\n```\n";
    expected_answer_below: "heist", "2 2\n$.\n..\nab\n\n1\n";
    second_maze_below: "icemaze", "2 2\nTE\n11\n2 2\nT1\n1E\n";
    windows_and_spaced: "icemaze", "\u{feff}  3\t2 \r\n\r\n  t 7 e\r\n  r h 1\r\n\x1a";
    one_line_without_a_count: "heist", "1 2 $$ 0 1 3 $A$ aa";
}

#[test]
fn titles_that_look_like_input_are_skipped() {
    for title in [
        "Input",
        "**Input**",
        "My input.",
        "Example\ninput",
        "9328 Keys",
        "1번 예제",
        "Case #1:",
        "~~~",
        "K. Keys",
        "input.txt",
        "$ cat input.txt",
        "*Input*",
        "Test\ncase",
        "1)",
        "#####",
    ] {
        let run = run("heist", format!("{title}\n1\n2 2\n$.\n..\n0\n")).answering("1\n");
        assert!(
            run.stderr.starts_with("warning: skipped") && run.stderr.contains("<stdin>:1:1"),
            "{run}"
        );
    }
}

#[test]
fn rows_are_never_a_title() {
    let heists = [
        "*$*\n0",
        "AB\nCD\n0",
        "abc\n0",
        "$\nab\n1 1\n$\n0",
        "a . b\n0",
        "Title 1\n**\n**\n0",
        "1\nab\ncd\n0",
        "###\n#$#\n0",
        "*$*?\n0",
        "ab cd\n0\n1 1\n$\n0",
        "Ab cd\nab\n1 1\n$\n0",
        "*abcd*\n*abcd*\n0",
        "abcd\nefgh\nxy",
    ];
    let mazes =
        ["TE", "TE\n11", "111\nT1E", "111\n111\nT1E", "1 1 1\nT 1 E", "12R\nT1E", "here\n1111"];
    for (puzzle, input) in
        heists.map(|rows| ("heist", rows)).into_iter().chain(mazes.map(|rows| ("icemaze", rows)))
    {
        let run = run(puzzle, input);
        assert!(
            run.code == 2
                && run.stdout.is_empty()
                && run.stderr.contains("width and height are missing"),
            "{run}"
        );
    }
}

#[test]
fn a_zero_width_space_separates_nothing() {
    run("icemaze", "1\u{200b}0 1\nT111\u{200b}11111E\n").answering("8\n");
    run("heist", "1\n3 3\n*B*\n*$*\n***\na\u{200b}b\n").answering("1\n");
}

#[test]
fn a_remark_may_follow_the_keys_but_more_cells_may_not() {
    for remark in ["// one", "Output 1", "answer: 1", "1"] {
        assert!(
            run("heist", format!("1 1 1 $ ab {remark}"))
                .answering("1\n")
                .stderr
                .starts_with("warning")
        );
    }
    for keys in ["a b", "a, b", "a , b", "a B", "ab cd", "a . *", "0 b", "0b"] {
        assert_eq!(run("heist", format!("1\n1 3\n$..\n{keys}\n")).code, 2, "{keys}");
    }
}

#[test]
fn a_title_may_stand_above_no_cases() {
    for title in ["Sample Input", "```"] {
        assert!(run("heist", format!("{title}\n0\n")).answering("").stderr.starts_with("warning"));
    }
}

#[test]
fn white_space_up_to_the_limit_changes_nothing() {
    let gap = " ".repeat(1 << 20);
    run("heist", format!("1{gap}1\n$\n0\n1{gap}2\n$$\n0\x1a\r\n\r\n")).answering("1\n2\n");
    run("heist", format!("1{gap}1{gap}2{gap}$${gap}0")).answering("2\n");
}

#[test]
fn a_row_of_spaced_digits_under_a_maze_is_no_second_input() {
    for below in ["1 1", "1 1\n1", "2 1\n1 1"] {
        assert!(
            run("icemaze", format!("2 2\nT E\n1 1\n{below}\n")).stderr.contains("too many rows"),
            "{below}"
        );
    }
}
