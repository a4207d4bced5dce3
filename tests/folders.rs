//! Problems from a folder. Their programs are in Rust, which is there except under Wine.

use std::fs;

use crate::harness::{Folder, Run, has, in_repository, snapshot_with_figures_hidden};

const DESCRIPTION: &str = "reference = 'right.rs'\ntime_limit = 0.5\n[input]\nlines = ['N M', 'board']\n\
    [numbers]\nN = '1..30'\nM = '1..30'\n[board]\nrows = 'N'\ncols = 'M'\ncells = '.#'\n";

/// A program that has its input as `text`, and the number of `#` in it as `walls`.
fn program(body: &str) -> String {
    let read = "let text = std::io::read_to_string(std::io::stdin()).unwrap();";
    format!("fn main() {{ {read} let walls = text.matches('#').count();\n{body} }}\n")
}

/// Prints the number of walls after it has done `first`.
fn counting(first: &str) -> String {
    program(&format!("{first}; println!(\"{{walls}}\")"))
}

/// The folder `p`, whose problem is to count walls, beside a solution that stops at two.
fn problem(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new().with("mine.rs", counting("let walls = walls.min(2)"));
    fs::create_dir(folder.path("p")).unwrap();
    for (name, text) in [("right.rs", &*counting(""))].iter().chain(files) {
        fs::write(folder.path("p").join(name), text).unwrap();
    }
    folder
}

fn described(files: &[(&str, &str)]) -> Folder {
    problem(&[&[("problem.toml", DESCRIPTION)], files].concat())
}

fn with_validator(condition: &str) -> Folder {
    let description = format!("validator = 'check.rs'\n{DESCRIPTION}");
    problem(&[
        ("problem.toml", &description),
        ("check.rs", &program(&format!("assert!({condition})"))),
    ])
}

fn stress(folder: &Folder, args: &str) -> Run {
    folder.run(&format!("stress p --seed 1 --tries 100 {args}"), "")
}

#[track_caller]
fn assert_says(run: &Run, code: i32, words: &str) {
    assert!(
        run.code == code && (run.stdout.contains(words) || run.stderr.contains(words)),
        "{run}"
    );
}

#[test]
fn a_described_problem_gives_the_smallest_counterexample() {
    if !has("rustc") {
        return;
    }
    insta::assert_snapshot!(stress(&described(&[]), "mine.rs"));
}

#[test]
fn a_right_program_passes_and_the_folder_stays_as_it_was() {
    if !has("rustc") {
        return;
    }
    let folder = described(&[("1.in", "\u{feff}1 2\r\n#. \r\n\r\n"), ("1.ans", "1")]);
    assert_says(&stress(&folder, "p/right.rs"), 0, "No failure");
    assert_says(&folder.run("test p p/right.rs", ""), 0, "01-1 ");
    let mut inside = folder.command("stress . ../mine.rs --seed 1");
    let run =
        folder.run_command(inside.current_dir(folder.path("p")).env("TMPDIR", folder.path("")), "");
    assert_says(&run, 1, "Saved as");
    assert_eq!(fs::read_dir(folder.path("p")).unwrap().count(), 4);
}

#[test]
fn a_counterexample_has_passed_the_validator() {
    if !has("rustc") {
        return;
    }
    let run = stress(&with_validator("walls != 3 && walls != 4"), "mine.rs");
    assert!(run.stdout.contains("Right answer: 5") && run.stderr.is_empty(), "{run}");
}

#[test]
fn a_long_list_is_tried_though_the_validator_keeps_a_corner_free() {
    if !has("rustc") {
        return;
    }
    let description = "reference = 'right.rs'\nvalidator = 'check.rs'\ninput.lines = ['N K', 'apples']\n\
        numbers = { N = '2..40', K = '1..N*N', R = '1..N', C = '1..N' }\n\
        lists.apples = { length = 'K', item = 'R C', place = 'R C', distinct = true }";
    let validator = program("assert!(!text.contains(\"\\n1 1\\n\"))");
    let folder = problem(&[("problem.toml", description), ("check.rs", &validator)]);
    assert_says(&stress(&folder, "p/right.rs"), 0, "1..1596");
}

#[test]
fn a_fault_of_the_problem_is_no_verdict() {
    if !has("rustc") {
        return;
    }
    let reference = |first| described(&[("right.rs", &counting(first))]);
    for (folder, words) in [
        (reference("assert!(walls != 1)"), "right.rs crashed (exit code 101)"),
        (reference("while walls == 1 {}"), "right.rs did not end in time"),
        (
            described(&[("1.in", "1 1\n#\n"), ("1.out", "2\n")]),
            "right.rs contradicts the answer to",
        ),
        (with_validator("text == \"1 1\\n.\\n\""), "check.rs refuses nearly everything"),
    ] {
        let run = stress(&folder, "mine.rs");
        assert_says(&run, 2, words);
        assert!(run.stdout.is_empty() && folder.path("problem-fault.in").exists(), "{run}");
    }
    assert_says(&stress(&reference("no such"), "mine.rs"), 2, "right.rs does not compile");
    assert_says(&stress(&described(&[("1.in", "1 1\nx\n")]), "mine.rs"), 2, "1.in:2:1");
}

#[test]
fn a_reference_that_is_slow_on_large_inputs_is_given_smaller_ones() {
    if !has("rustc") {
        return;
    }
    let folder = described(&[("slow.rs", &counting("while text.len() > 300 {}"))]);
    assert_says(
        &stress(&folder, "p/right.rs --reference p/slow.rs"),
        0,
        "only smaller inputs were used",
    );
}

#[test]
fn no_program_passes_when_the_reference_answers_nothing() {
    if !has("rustc") {
        return;
    }
    let large = DESCRIPTION.replace("1..30", "6..8");
    let folder =
        problem(&[("problem.toml", &large), ("right.rs", &counting("while walls < 99 {}"))])
            .with("mine.in", format!("6 6\n{}", "......\n".repeat(6)));
    for command in ["stress p mine.rs", "test p mine.rs", "test p mine.rs --input mine.in"] {
        assert_says(&folder.run(command, ""), 2, "right.rs did not end in time");
    }
    let silent = described(&[("right.rs", &program(""))]);
    assert_says(&stress(&silent, "mine.rs"), 1, "right.rs printed nothing on any input");
}

#[test]
fn stored_inputs_keep_spaces_that_are_cells_and_must_not_disagree() {
    if !has("rustc") {
        return;
    }
    let folder = problem(&[("1.in", "#  \r\n   \r\n"), ("1.out.txt", "8")])
        .with("length.rs", program("println!(\"{}\", text.len())"));
    assert_says(&folder.run("test p length.rs", ""), 0, "Passed 1 of 1");
    let folder = problem(&[("1.in", "#"), ("1.out", "1"), ("2.in", "#"), ("2.out", "2")]);
    assert_says(&folder.run("test p mine.rs", ""), 2, "2.in is the same as an earlier input");
}

#[test]
fn a_built_reference_is_kept_until_it_changes_or_is_damaged() {
    if !has("rustc") {
        return;
    }
    let (folder, built) = (described(&[]), |folder: &Folder| {
        fs::read_dir(folder.cache().join("gridsolve")).unwrap().count()
    });
    assert_eq!([1, 1].map(|_| (stress(&folder, "mine.rs").code, built(&folder))), [(1, 1); 2]);
    for entry in fs::read_dir(folder.cache().join("gridsolve")).unwrap() {
        fs::write(entry.unwrap().path().join("product"), "damaged").unwrap();
    }
    assert_eq!((stress(&folder, "mine.rs").code, built(&folder)), (1, 1));
    fs::copy(folder.path("mine.rs"), folder.path("p/right.rs")).unwrap();
    assert_eq!((stress(&folder, "mine.rs").code, built(&folder)), (0, 2));
}

const METADATA: (&str, &str) =
    ("metadata.yaml", "title: \"벽\"\ntimeLimitMs: 500\nmemoryLimitMb: 64\n");
const SEED: &str = "let seed: usize = std::env::args().nth(1).unwrap().parse().unwrap();";

fn testcase_ac(generator: &str, more: &[(&str, &str)]) -> Folder {
    let (generator, validator) =
        (program(&format!("{SEED} {generator}")), program("assert!(text.len() < 400)"));
    let files = [
        METADATA,
        ("correct_1.rs", &counting("")),
        ("generator_1.rs", &generator),
        ("validator.rs", &validator),
    ];
    problem(&[&files, more].concat())
}

/// Prints boards of 8 columns, with spaces at the ends of the lines.
const BOARDS: &str = r###"println!("8 {} ", 2 + seed % 5); for row in 0..2 + seed % 5 { println!("{} ", ["##.#.#..", ".#####.#"][(seed / 5 + row) % 2]) }"###;

/// As much of testlib as a validator needs to be traced.
const TESTLIB: &str = r#"#pragma once
#include <iostream>
#include <string>
struct InStream {
    int readInt(int low, int high, const std::string& = "") { int it; std::cin >> it; if (it < low || it > high) exit(3); return it; }
    std::string readToken(const std::string&, const std::string& = "") { std::string it; std::cin >> it; return it; }
} inf;"#;

#[test]
fn init_takes_the_names_and_the_true_bounds_from_a_validator() {
    if !has("g++") {
        return;
    }
    let validator = r#"#include "testlib.h"
        int main() {
            int n = inf.readInt(2, 50, "n"), m = inf.readInt(2, 70, "m");
            inf.readInt(0, n - 1, "r"), inf.readInt(0, m - 1, "c"), inf.readInt(0, 3, "d");
            for (int k = inf.readInt(1, 100, "k"); k > 0; k--) inf.readToken("[LRF]", "turn[0]"), inf.readInt(1, n * m, "steps");
        }"#;
    let folder = Folder::new()
        .with("testlib.h", TESTLIB)
        .with("check.cpp", validator)
        .with("a.c", "")
        .with("1.in", "4 4\n1 2 3\n2\nL 5\nR 16\n");
    assert_says(
        &folder.run("init p --reference a.c --validator check.cpp --sample 1.in", ""),
        0,
        "Wrote",
    );
    let text = fs::read_to_string(folder.path("p/problem.toml")).unwrap();
    insta::assert_snapshot!(text[text.find("validator =").unwrap()..]);
    assert_eq!(folder.run("validate p 1.in", "").code, 0);
}

#[test]
fn a_generator_of_one_s_own_gets_as_many_seeds_as_there_are_tries() {
    if !has("rustc") {
        return;
    }
    let generator = program(&format!("{SEED} println!(\"{{seed}}\")"));
    let folder = problem(&[
        ("problem.toml", "reference = 'right.rs'\ngenerators = ['gen.rs']"),
        ("gen.rs", &generator),
    ]);
    assert_says(&folder.run("stress p p/right.rs --tries 300", ""), 0, "No failure in 300 inputs");
}

#[test]
fn an_input_that_cannot_be_described_is_shrunk_by_its_lines_and_numbers() {
    if !has("rustc") {
        return;
    }
    // Each command has its own form, and the first line counts them.
    let generator = r###"println!("9"); for it in 0..9 { println!("{}", ["# 70 80", "stop", "# 0.5"][(seed >> it) % 3]) }"###;
    let validator =
        program("assert!(text.lines().next().unwrap().parse() == Ok(text.lines().count() - 1))");
    let run = stress(&testcase_ac(generator, &[("validator.rs", &validator)]), "mine.rs");
    assert_says(&run, 1, "Input:\n  3\n");
    assert!(!run.stdout.contains("70") && !run.stdout.contains("stop"), "{run}");
}

#[test]
fn a_board_is_learnt_from_a_generator_and_shrunk() {
    if !has("rustc") {
        return;
    }
    let run = stress(&testcase_ac(BOARDS, &[]), "mine.rs");
    assert_says(&run, 1, "Wrong answer on 3 cells");
}

#[test]
fn a_reference_is_not_blamed_for_an_input_that_was_made_up_from_a_learnt_layout() {
    if !has("rustc") {
        return;
    }
    let picky = counting("assert!(!text.contains(\"...\"))");
    let folder = testcase_ac(BOARDS, &[("correct_1.rs", &picky)]);
    assert_says(&stress(&folder, "p/right.rs"), 0, "only the problem's own were used");
}

#[test]
fn a_generator_gets_as_many_seeds_on_any_number_of_cores() {
    if !has("rustc") {
        return;
    }
    let generator = program(&format!("{SEED} println!(\"{{seed}}{{}}\", \".\".repeat(2_200_000))"));
    let folder = problem(&[("correct.rs", &counting("")), ("generator.rs", &generator)]);
    for jobs in [2, 16] {
        assert_says(
            &stress(&folder, &format!("p/correct.rs --jobs {jobs}")),
            0,
            "No failure in 10 inputs",
        );
    }
}

#[test]
fn the_number_of_jobs_does_not_change_what_is_too_much_for_the_reference() {
    if !has("rustc") {
        return;
    }
    let flood = "if walls > 30 && walls % 3 == 0 { print!(\"{}\", \" \".repeat(5 << 20)); }";
    let folder = described(&[("right.rs", &counting(flood))]);
    let [alone, together] = [1, 16].map(|jobs| {
        let run = folder.run(&format!("test p mine.rs --format json --jobs {jobs}"), "");
        assert!(run.stderr.contains("warning"), "{run}");
        (run.stdout.matches("\"name\"").count(), run.stderr)
    });
    assert_eq!(alone, together);
}

#[test]
fn the_user_s_illegal_input_is_no_fault_of_the_problem() {
    if !has("rustc") {
        return;
    }
    let folder = with_validator("walls < 2").with("mine.in", "1 2\n##\n");
    let run = folder.run("test p mine.rs --input mine.in", "");
    assert_says(&run, 2, "check.rs refuses mine.in");
    assert!(!run.stderr.contains("at fault") && !folder.path("problem-fault.in").exists(), "{run}");
}

#[test]
fn a_word_is_learnt_from_a_generator_and_shrunk() {
    if !has("rustc") {
        return;
    }
    insta::assert_snapshot!(stress(
        &testcase_ac(r##"println!("{}", "#".repeat(2 + 3 * (seed % 4)))"##, &[]),
        "mine.rs"
    ));
}

#[test]
fn a_checker_decides_and_may_be_at_fault() {
    if !has("rustc") {
        return;
    }
    let exiting = |code: &str| {
        let read = "let [_, output, answer] = [1, 2, 3].map(|it| std::fs::read_to_string(std::env::args().nth(it).unwrap()).unwrap());";
        testcase_ac(
            BOARDS,
            &[("checker.rs", &program(&format!("{read} std::process::exit({code})")))],
        )
    };
    assert_says(&stress(&exiting("0"), "mine.rs"), 0, "No failure");
    assert_says(
        &stress(&exiting("(output != answer).into()"), "mine.rs"),
        1,
        "One right answer: 3",
    );
    let throwing = "{ eprintln!(\"Exception in thread\"); (output != answer).into() }";
    assert_says(&stress(&exiting(throwing), "mine.rs"), 2, "checker.rs crashed");
    assert_says(&stress(&exiting("3"), "mine.rs"), 2, "checker.rs crashed");
    assert_says(&stress(&exiting("1"), "mine.rs"), 2, "checker.rs refuses the right answer");
    assert_says(&stress(&testcase_ac("panic!()", &[]), "mine.rs"), 2, "generator_1.rs crashed");
}

#[test]
fn testlib_is_found_above_the_folder_and_a_change_to_it_is_seen() {
    if has("g++") {
        let folder = problem(&[
            METADATA,
            ("validator.cpp", "#include \"testlib.h\"\nint main() { return CODE; }\n"),
        ]);
        assert_says(&folder.run("validate p", "1\n"), 2, "needs testlib.h");
        fs::create_dir_all(folder.path("third_party/testlib")).unwrap();
        for code in [0, 1] {
            fs::write(
                folder.path("third_party/testlib/testlib.h"),
                format!("#define CODE {code}\n"),
            )
            .unwrap();
            assert_eq!(folder.run("validate p", "1\n").code, code);
        }
    }
}

#[test]
fn a_built_reference_follows_every_header_that_the_compiler_reads() {
    if !has("gcc") {
        return;
    }
    let folder = problem(&[
        ("1.in", "#"),
        ("problem.toml", "reference = 'right.c'"),
        ("right.c", "\u{feff}#include \"k.h\"\n#include <far.h>\n#include <stdio.h>\nint main() { printf(\"%d\", K + FAR); }"),
    ])
    .with("one.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    for (k, far, code) in [(1, 0, 0), (2, 0, 1), (2, -1, 0)] {
        fs::write(folder.path("p/k.h"), format!("#define K {k}")).unwrap();
        fs::write(folder.path("far.h"), format!("#define FAR {far}")).unwrap();
        let run =
            folder.run_command(folder.command("test p one.c").env("CPATH", folder.path("")), "");
        assert_eq!(run.code, code, "{run}");
    }
}

#[test]
fn spaces_count_in_a_picture_and_on_testcase_ac() {
    if !has("rustc") {
        return;
    }
    let printing = |text: &str| program(&format!("print!({text:?})"));
    let folder =
        problem(&[("1.in", "2"), ("1.out", " *\n**\n")]).with("flush.rs", printing("*\n**\n"));
    assert_says(&folder.run("test p flush.rs", ""), 1, "`*`, and must be\n  ` *`");
    let spaced = printing("1  2");
    let folder = problem(&[("1.in", "2"), ("1.out", "1 2\n")]).with("spaced.rs", spaced);
    assert_says(&folder.run("test p spaced.rs", ""), 0, "Passed 1 of 1");
    fs::write(folder.path("p").join(METADATA.0), METADATA.1).unwrap();
    assert_says(&folder.run("test p spaced.rs", ""), 1, "The words are right");
}

#[test]
fn a_problem_without_input_has_one_test_and_none_has_no_test() {
    if !has("rustc") {
        return;
    }
    let seven = program("println!(\"7\")");
    let folder = problem(&[("metadata.yaml", "outputOnly: true"), ("correct.rs", &seven)]);
    assert_says(&folder.run("test p p/correct.rs", ""), 0, "Passed 1 of 1");
    for command in ["test p mine.rs", "stress p mine.rs"] {
        assert_says(&folder.run(command, ""), 1, "Right answer: 7");
    }
    fs::write(folder.path("p/metadata.yaml"), METADATA.1).unwrap();
    assert_says(&folder.run("test p mine.rs", ""), 2, "no input to judge a program on");
}

#[test]
fn inputs_and_answers_alone_are_enough_for_test() {
    let folder = problem(&[
        ("10.in", "####\r\n"),
        ("10.ANS", "\u{feff}4\r\n"),
        ("2.in.txt", "#."),
        ("2.out.txt", "1"),
    ]);
    let utf16: Vec<u8> = "\u{feff}##\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path("p/3.in"), utf16).unwrap();
    assert_says(&folder.run("test p mine.rs", ""), 2, "3.in has no answer");
    fs::write(folder.path("p/3.out"), "2").unwrap();
    if cfg!(unix) {
        snapshot_with_figures_hidden!("answers_alone", folder.run("test p mine.rs", ""));
    }
    assert_says(&stress(&folder, "mine.rs"), 2, "no problem.toml or generator");
}

#[test]
fn what_is_generated_is_valid_and_what_is_untidy_is_not() {
    if !has("rustc") {
        return;
    }
    let folder = with_validator("walls % 2 == 0");
    let input = folder.run("generate p --seed 1 --family detours --rows 4 --cols 7", "").stdout;
    assert!(input.starts_with("4 7\n") && folder.run("validate p", &input).code == 0, "{input}");
    for (input, words) in [
        ("1 1\r\n.\r\n", "ends with CR"),
        ("1 31\n", "ends before row 1"),
        ("1 2\n.x\n", ":2:2"),
        ("1 1\n#\n", "check.rs refuses"),
    ] {
        assert_says(&folder.run("validate p", input), 1, words);
    }
    assert_says(&folder.run("generate p --seed 1 --rows 31", ""), 2, "no board of that size");
    assert_says(&folder.run("generate p --seed 1 --suite set", ""), 0, "wrote");
    assert_says(&folder.run("test set p/right.rs", ""), 0, "Passed");
}

#[test]
fn init_leads_from_samples_to_a_counterexample() {
    if !has("rustc") {
        return;
    }
    let folder = problem(&[])
        .with("a.txt", "2 3\r\n.#.\r\n##.\r\n")
        .with("a.ans", "3\n")
        .with("b.in", "1 2\n#.\n");
    let init = "init new --reference p/right.rs --sample a.txt b.in";
    let run = folder.run(init, "");
    if cfg!(unix) {
        insta::assert_snapshot!(format!(
            "{run}\n\n{}",
            fs::read_to_string(folder.path("new/problem.toml")).unwrap()
        ));
    }
    assert_says(&folder.run("stress new mine.rs --seed 1", ""), 1, "Right answer: 3");
    assert_says(&folder.run(init, ""), 2, "problem.toml exists already");
}

#[test]
fn each_example_has_a_wrong_solution() {
    for (tool, problem, wrong) in [
        ("g++", "hammer", "wrong.cpp"),
        ("g++", "sweeper", "wrong.cpp"),
        ("g++", "tower", "wrong.cpp"),
        ("g++", "downhill", "wrong.cpp"),
        ("python3", "spill", "wrong.py"),
    ] {
        if has(tool) {
            let (folder, problem) = (Folder::new(), in_repository("examples").join(problem));
            let run = folder.run_command(
                folder.command("stress --seed 1").arg(&problem).arg(problem.join(wrong)),
                "",
            );
            assert_says(&run, 1, "Wrong answer");
        }
    }
}
