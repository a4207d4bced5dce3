//! Marks and feedback that are right. The formula is tested on many seeds in the crate of the problems.

use super::{Course, GRADE, PROBLEM, counting};
use crate::harness::has;

#[test]
fn a_checker_that_breaks_on_one_output_costs_one_row_its_mark() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let course = Course::with_stored_tests();
    course.write("walls/problem.toml", "checker = 'check.py'");
    let check = "import sys\nout, answer = (float(open(it).read()) for it in sys.argv[2:])\nsys.exit(out != answer)";
    course.write("walls/check.py", check);
    course.hand_in("a.c", counting("printf(\"Answer: \");"));
    course.hand_in("b.c", counting(""));
    let run = course.0.run(GRADE, "");
    assert!(run.code == 2 && run.stderr.contains("ValueError"), "{run}");
    assert_eq!(course.marks(), ["a.c unreadable ", "b.c accepted 100.0"]);
    assert!(course.read("marks/marks.csv").contains("which starts with `Answer: 1`"));
    let run = course.0.run("test walls class/a.c class/b.c", "");
    assert!(
        run.stdout.contains("accepted") && run.stderr.contains("cannot judge class/a.c"),
        "{run}"
    );
    assert!(course.0.path("problem-fault.in").exists());
}

#[test]
fn a_right_program_that_loops_over_a_large_number_is_only_slow() {
    if !has("gcc") {
        return;
    }
    let course = Course::new();
    let problem = PROBLEM
        .replace("\"board\"]", "\"board\", \"K\"]")
        .replace("200", "2")
        .replace("0.5", "0.1");
    course.write("walls/problem.toml", problem.replace("[board]", "K = \"1..10^10\"\n[board]"));
    let looping = "long k; rewind(stdin); scanf(\"%*d %*d %*[.#\\n] %ld\", &k); for (volatile long i = 0; i < k; i++);";
    course.hand_in("slow.c", counting(looping));
    course.hand_in("wrong.c", counting(&format!("{looping} walls -= walls == 3;")));
    course.grade(GRADE);
    let [slow, wrong] =
        [0, 1].map(|row| course.marks()[row].rsplit(' ').next().unwrap().parse::<f64>().unwrap());
    assert!((50.0..100.0).contains(&slow) && wrong < 50.0, "{:?}", course.marks());
    assert!(!course.feedback("slow.c").contains("never ends"));
    assert!(course.feedback("wrong.c").contains("Right answer: 3"));
}

#[test]
fn a_program_that_is_slow_on_a_few_middling_tests_is_run_on_the_rest() {
    if !has("gcc") {
        return;
    }
    let course = Course::with_stored_tests();
    course.write("walls/problem.toml", "time_limit = 0.1");
    for (name, side) in [(4, 7), (5, 8), (6, 9), (7, 30)] {
        course.write(
            &format!("walls/{name}.in"),
            format!("{side} {side}\n{}", format!("{}\n", ".".repeat(side)).repeat(side)),
        );
        course.write(&format!("walls/{name}.out"), "0");
    }
    course.hand_in("a.c", counting("while (rows > 6 && rows < 10);"));
    course.grade(GRADE);
    let feedback = course.feedback("a.c");
    assert!(!feedback.contains("later tests") && feedback.contains("1 of "), "{feedback}");
}

#[test]
fn a_script_of_two_files_passes_in_test_as_in_grade() {
    if !has("node") {
        return;
    }
    let course = Course::with_stored_tests();
    course.hand_in("a/walls.js", "exports.count = (text) => text.split('#').length - 1");
    course.hand_in(
        "a/main.js",
        "console.log(require('./walls').count(require('fs').readFileSync(0, 'utf8')))",
    );
    course.grade(GRADE);
    assert_eq!(course.marks(), ["a accepted 100.0"]);
    assert_eq!(course.0.run("test walls class/a/main.js", "").code, 0);
}

#[test]
fn real_answers_need_a_tolerance() {
    if !has("gcc") {
        return;
    }
    let (course, third) =
        (Course::new(), |digits| counting(&format!("printf(\"%.{digits}f \", walls / 3.0);")));
    course.write("walls/right.c", third(6));
    course.hand_in("nine.c", third(9));
    course.hand_in("two.c", third(2));
    for command in [GRADE, "export walls package"] {
        let run = course.0.run(command, "");
        assert!(run.code == 2 && run.stderr.contains("`tolerance = 1e-6`"), "{run}");
    }
    course.write("site/metadata.yaml", "timeLimitMs: 1000");
    course.write("site/correct.c", third(6));
    course.write("site/testcase_1.in", "1 1\n#\n");
    let run = course.0.run("grade site class --out marks", "");
    assert!(run.code == 2 && run.stderr.contains("`tolerance = 1e-6`"), "{run}");
    for command in ["stress walls class/nine.c", "test walls class/nine.c"] {
        let run = course.0.run(command, "");
        assert!(run.code == 1 && run.stdout.contains("only the last digits differ"), "{run}");
    }
    course.write("walls/problem.toml", format!("tolerance = 1e-6\n{PROBLEM}"));
    course.grade(GRADE);
    assert!(
        course.marks()[0] == "nine.c accepted 100.0" && course.marks()[1].contains("wrong_answer")
    );
}

#[test]
fn a_draft_gives_no_marks() {
    let course = Course::new();
    course.write("walls/problem.toml", format!("draft = true\n{PROBLEM}"));
    course.hand_in("a.c", counting(""));
    for command in [GRADE, "export walls marks"] {
        let run = course.0.run(command, "");
        assert!(run.code == 2 && run.stderr.contains("still a draft"), "{run}");
        assert!(!course.0.path("marks").exists());
    }
}

#[test]
fn feedback_on_a_secret_test_gives_the_cause_and_not_the_test() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let course = Course::with_stored_tests();
    course.hand_in("prompt.c", counting("printf(\"Walls: \");"));
    course.hand_in("leaks.py", "text = open(0).read()\nraise IndexError(text)\n");
    course.grade(GRADE);
    insta::assert_snapshot!(
        "secret",
        ["prompt.c", "leaks.py"].map(|it| course.feedback(it)).join("\n"),
        ""
    );
    assert!(!course.0.path("marks/feedback/prompt.c/counterexample.in").exists());
}

#[test]
fn a_failure_on_one_large_test_is_shrunk_for_the_student() {
    if !has("gcc") {
        return;
    }
    let course = Course::new();
    // No search comes upon so many cases of this word, but they need only one row.
    let row = "#..#.##...#.###.#....#.##.#";
    course.write("walls/1.in", format!("30 27\n{}", format!("{row}\n").repeat(30)));
    let mistake = format!(
        "char row[300]; rewind(stdin); while (scanf(\"%s\", row) == 1) walls += !strcmp(row, \"{row}\");"
    );
    course.hand_in("a.c", format!("#include <string.h>\n{}", counting(&mistake)));
    course.grade(GRADE);
    assert_eq!(course.read("marks/feedback/a.c/counterexample.in"), format!("1 27\n{row}\n"));
}
