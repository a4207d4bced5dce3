//! Finding each student, and their program.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Course, GRADE, counting};
use crate::harness::has;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_kind_of_submission_has_one_row() {
    if !has("gcc") {
        return;
    }
    let (course, right) = (Course::new(), counting(""));
    course.hand_in("=1+1.c", &right);
    course.hand_in("broken.zip", "PK, and no more");
    course.hand_in("climbs.zip", zipped(&[("../../a.c", &right)]));
    fs::create_dir(course.0.path("class/empty")).unwrap();
    fs::create_dir(course.0.path("class/linked")).unwrap();
    symlink(course.0.path("walls/right.c"), course.0.path("class/linked/a.c")).unwrap();
    (0..=2000).for_each(|number| course.hand_in(&format!("many/{number}.txt"), ""));
    course.hand_in("nested/hw/src/a.c", &right);
    course.hand_in("nested/hw/build/CMakeFiles/id.c", "int main() {}");
    course.hand_in("nested/report.pdf", "%PDF");
    course.hand_in("parts/main.c", format!("#include \"same.h\"\n{}", counting("same(walls);")));
    course.hand_in("parts/same.h", "int same(int);");
    course.hand_in("parts/same.c", "int same(int it) { return it; }");
    course.hand_in("report/report.docx", "PK");
    course.hand_in("roster.xlsx", "PK");
    course.hand_in("two/a.c", &right);
    course.hand_in("two/b.py", "print(0)");
    let utf16 =
        format!("\u{feff}{right}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    course.hand_in("utf16.c", utf16);
    // 김, as a Mac spells it.
    let from_a_mac = zipped(&[("hw/a.c", &right), ("__MACOSX/hw/._a.c", "main(")]);
    course.hand_in("\u{1100}\u{1175}\u{11b7}.zip", from_a_mac);
    // 과제, in the code page of Korean Windows.
    let mut from_windows = zipped(&[("????.c", &right)]);
    while let Some(at) = from_windows.windows(4).position(|it| it == b"????") {
        from_windows[at..at + 4].copy_from_slice(b"\xb0\xfa\xc1\xa6");
    }
    course.hand_in("이.zip", from_windows);

    let run = course.grade(GRADE);
    assert!(run.stderr.contains("roster.xlsx gets no row"), "{run}");
    let marks = course.read("marks/marks.csv");
    insta::assert_snapshot!("submissions", marks.strip_prefix('\u{feff}').unwrap(), "");
}

#[test]
fn what_windows_and_its_tools_do_costs_no_mark() {
    if !has("gcc") || !has("python3") {
        return;
    }
    let (course, right) = (Course::with_stored_tests(), counting(""));
    course.hand_in(
        "backslash/main.c",
        format!("#include \"Lib\\Util.h\"\n{}", counting("walls += NONE;")),
    );
    course.hand_in("backslash/lib/util.h", "#define NONE 0\n");
    course.hand_in("notepad.c.txt", &right);
    course.hand_in("target/a.c", &right);
    course.hand_in("target/old.c.txt", &right);
    course.hand_in("venv.zip", zipped(&[("venv/a.c", &right)]));
    course.hand_in(
        "starter/main.py",
        "if __name__ == '__main__':\n    print(open(0).read().count('#'))\n",
    );
    course.hand_in("starter/tests/test_main.py", "import main\n");
    course.hand_in("studio.zip", zipped(&[(".vs/cache", &" ".repeat(101 << 20)), ("a.c", &right)]));
    // The method of the first file becomes 9, which is Deflate64, and of the second 98, which we lack.
    let mut packed = zipped(&[("a.pdf", "%PDF"), ("b.pdf", "%PDF"), ("a.c", &right)]);
    for (signature, offset) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let starts: Vec<_> =
            (0..packed.len()).filter(|&at| packed[at..].starts_with(signature)).collect();
        (packed[starts[0] + offset], packed[starts[1] + offset]) = (9, 98);
    }
    course.hand_in("packed.zip", packed);

    course.grade(GRADE);
    insta::assert_snapshot!("windows", course.read("marks/marks.csv").replace('\u{feff}', ""), "");
    assert!(course.feedback("notepad.c.txt").contains("notepad.c.txt was taken for notepad.c."));
}

#[test]
fn an_upload_site_s_files_give_one_row_for_each_student() {
    if !has("gcc") {
        return;
    }
    let course = Course::with_stored_tests();
    let (right, wrong) = (format!("#include \"k.h\"\n{}", counting("")), counting("walls++;"));
    for (name, text) in [
        ("kimann_LATE_71_100_main-1.c", &*right),
        ("kimann_LATE_71_98_main.c", &wrong),
        ("kimann_LATE_71_99_k.h", "\n"),
        ("leebo_72_101_report.pdf", "%PDF"),
        ("ngdai_73_102_first.c", &wrong),
        ("ngdai_73_103_better.c", &counting("")),
        ("HW 1_cem_attempt_2026-03-01-09-00-00_old.c", &wrong),
        ("HW 1_cem_attempt_2026-03-02-09-00-00_main.c", &right),
        ("HW 1_cem_attempt_2026-03-02-09-00-00_k.h", "\n"),
        ("HW 1_cem_attempt_2026-03-02-09-00-00.txt", "Name: Cem Ak (cem)\r\n"),
        ("박 다인_5_assignsubmission_file_main.c", &right),
        ("박 다인_5_assignsubmission_file_k.h", "\n"),
        ("Eve Li_6_assignsubmission_file/a.c", &counting("")),
        ("Eve Li_6_assignsubmission_onlinetext/onlinetext.html", "<p>Done</p>"),
    ] {
        course.hand_in(name, text);
    }
    assert!(!course.grade(GRADE).stderr.contains("gets no row"));
    insta::assert_snapshot!("sites", course.read("marks/marks.csv").replace('\u{feff}', ""), "");
}
