//! A second run adds to the sheet.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use super::{Course, GRADE, PROBLEM, contents, counting};
use crate::harness::has;
use crate::stress::open_to_ctrl_c;

const LATE: &str = "grade walls late --out marks";

/// What the release 5312513 wrote for the heist. It must open in every later one.
const VERSION_1: &str = "\u{feff}student,verdict,score,small,large,hard,program,note,seed\r\n\
    a.c,wrong_answer,0.0,0 of 32,0 of 14,0 of 7,a.c,it prints the same for every input,3\r\n";

#[test]
fn ctrl_c_keeps_the_finished_rows() {
    if !has("gcc") {
        return;
    }
    let course = Course::new();
    course.write("late/zoe.c", counting(""));
    course.0.run(&format!("{LATE} --seed 7"), "");
    course.hand_in("ann.c", counting(""));
    course.hand_in("bob.c", counting("sleep(600);"));
    let mut command = course.0.command(GRADE);
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = open_to_ctrl_c(&mut command).spawn().unwrap();
    let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first, "[1/2] ann.c: accepted, 100 of 100 points");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(course.marks(), ["zoe.c accepted 100.0", "ann.c accepted 100.0"]);
}

#[test]
fn a_second_run_keeps_all_that_it_does_not_replace() {
    if !has("gcc") {
        return;
    }
    let course = Course::with_stored_tests();
    course.hand_in("=ann.c", counting(""));
    course.hand_in("bob.c", counting("walls++;"));
    course.grade(GRADE);
    // A column with a formula comes first, a name is filled in, and a row is added.
    let mut rows = course.read("marks/marks.csv").replace("7,,", "7,Kim,").replace('\u{feff}', "");
    rows = format!(
        "bonus,{}=MEAN(D2:D3)\r\n",
        rows.replace("\r\n", "\r\n=D2/10,").trim_end_matches("=D2/10,")
    );
    course.write("marks/marks.csv", &rows);

    course.write("late/bob.c", counting(""));
    course.write("late/cem.c", "");
    let run = course.0.run(LATE, "");
    assert!(run.code == 0 && !run.stderr.contains("warning"), "{run}");
    insta::assert_snapshot!(
        "second_run",
        course.read("marks/marks.csv").replace('\u{feff}', ""),
        ""
    );
    assert_eq!(course.read("marks/marks-old-1.csv"), rows);
    assert!(["=ann.c", "bob.c"].iter().all(|it| course.feedback(it).contains("accepted")));

    let run = course.0.run(&format!("{LATE} --weights 1,1,1"), "");
    assert!(run.stderr.contains("were given with --weights 50,30,20"), "{run}");
    assert!(course.read("marks/marks-old-2.csv").contains("cem.c"));
}

#[test]
fn a_row_is_found_without_its_leading_zeros_and_other_tests_get_a_warning() {
    if !has("gcc") {
        return;
    }
    let course = Course::new();
    for name in ["class/008/a.pdf", "class/dee/a.pdf", "class/dee /a.pdf", "late/008/a.pdf"] {
        course.write(name, "");
    }
    course.grade(GRADE);
    course.write("marks/marks.csv", course.read("marks/marks.csv").replace("\n008,", "\n8,"));
    course.write("walls/problem.toml", PROBLEM.replace("200", "100"));
    let run = course.0.run(LATE, "");
    assert!(run.stderr.contains("were given with inputs"), "{run}");
    assert_eq!(course.marks(), ["008 missing 0.0", "dee missing 0.0", "dee  (2) missing 0.0"]);

    course.write(
        "marks/marks.csv",
        "student,verdict,score,small,large,hard,program,note,seed\nann,missing,0.0,,,,,,3\n",
    );
    let run = course.0.run(LATE, "");
    assert!(run.code == 0 && run.stderr.contains("from an earlier gridsolve"), "{run}");
}

#[test]
fn a_sheet_of_version_1_opens_however_it_was_saved() {
    let utf16 = VERSION_1.replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = VERSION_1.replace(['\u{feff}', '\r'], "");
    for (sheet, delimiter) in
        [(VERSION_1.into(), ","), (plain.replace(',', ";").into_bytes(), ";"), (utf16, "\t")]
    {
        let course = Course::new();
        course.write("marks/marks.csv", sheet);
        course.hand_in("b/report.pdf", "");
        course.grade("grade heist class --out marks");
        let sheet = course.read("marks/marks.csv").replace(delimiter, ",");
        let rows: Vec<_> = sheet.lines().collect();
        assert!(VERSION_1.lines().zip(&rows).all(|(old, new)| new.starts_with(old)), "{sheet}");
        assert!(
            rows[2].starts_with("b,missing,0.0,") && rows[2].contains(",3,,,,heist,"),
            "{sheet}"
        );
    }
}

#[test]
fn a_sheet_that_cannot_be_added_to_is_left_as_it_is() {
    let course = Course::with_stored_tests();
    course.hand_in("b/report.pdf", "");
    course.grade(GRADE);
    let own = course.read("marks/marks.csv");
    course.write("other/walls/1.in", "1");
    course.write("other/walls/1.out", "1");
    let two_seeds = format!("{VERSION_1}c,,,,,,,,4\r\n");
    for (sheet, args, why) in [
        (own.as_bytes(), "heist", "its marks are for walls"),
        (own.as_bytes(), "other/walls", "its marks are for walls"),
        (own.as_bytes(), "walls --seed 8", "on the seed 7, and not 8"),
        (VERSION_1.as_bytes(), "icemaze", "its marks are for heist"),
        (VERSION_1.as_bytes(), "walls", "its marks are for heist"),
        (two_seeds.as_bytes(), "heist", "different seeds, 3 and 4"),
        (b"student,seed\na,1.2E+11\n", "heist", "1.2E+11, is no whole number"),
        (b"student,seed\n\xb1\xe8,3\n", "heist", "not UTF-8"),
        (b"student,seed\na,3,\"late\nb,3\n", "heist", "never closed"),
        (b"name,points\nKim,3\n", "heist", "is no sheet of marks"),
    ] {
        course.write("marks/marks.csv", sheet);
        let before = contents(&course.0.path("marks"));
        let run = course.0.run(&format!("grade {args} class --out marks"), "");
        assert!(run.code == 2 && run.stderr.contains(why), "{run}");
        assert!(before == contents(&course.0.path("marks")), "{run}");
    }
}
