//! `gridsolve grade`, on a class as a course's upload site gives it.

mod class;
mod confinement;
mod marks;
mod sheet;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::harness::{Folder, Run, has, in_repository};

const GRADE: &str = "grade walls class --out marks --seed 7";

/// The problem is to count the walls.
const PROBLEM: &str = r##"time_limit = 0.5
reference = "right.c"
[input]
lines = ["N M", "board"]
[numbers]
N = "1..200"
M = "1..200"
[board]
rows = "N"
cols = "M"
cells = ".#"
"##;

/// A program that counts the walls, and then does `more`.
fn counting(more: &str) -> String {
    let headers = ["arpa/inet", "stdio", "stdlib", "sys/stat", "unistd"];
    let includes = headers.map(|it| format!("#include <{it}.h>\n")).concat();
    format!(
        "{includes}int main(void) {{\n    int rows, cols, cell, walls = 0;\n    \
         if (scanf(\"%d %d\", &rows, &cols) != 2) return 1;\n    \
         while ((cell = getchar()) != EOF) walls += cell == '#';\n    {more}\n    \
         printf(\"%d\\n\", walls);\n}}\n"
    )
}

/// Each file under `folder`, with its mode and what it holds.
fn contents(folder: &Path) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let metadata = path.symlink_metadata().unwrap();
        if metadata.is_dir() {
            files.extend(contents(&path));
        }
        let bytes = fs::read(&path).unwrap_or_default();
        files.insert(path, (metadata.permissions().mode(), bytes));
    }
    files
}

struct Course(Folder);

impl Course {
    fn new() -> Self {
        let course = Self(Folder::new());
        course.write("walls/problem.toml", PROBLEM);
        course.write("walls/right.c", counting(""));
        course
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn hand_in(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.write(&format!("class/{name}"), bytes);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap()
    }

    /// Grades the class, which must stay as it is. No feedback may hold a path of the teacher's.
    fn grade(&self, args: &str) -> Run {
        let before = contents(&self.0.path("class"));
        let run = self.0.run(args, "");
        assert_eq!(run.code, 0, "{run}");
        assert!(before == contents(&self.0.path("class")), "the class has changed");
        for (path, (_, bytes)) in contents(&self.0.path("marks/feedback")) {
            let text = String::from_utf8(bytes).unwrap();
            let temporary = std::env::temp_dir();
            assert!(!text.contains(temporary.to_str().unwrap()), "{}:\n{text}", path.display());
        }
        run
    }

    /// A course whose problem is only these inputs, with their numbers of walls.
    fn with_stored_tests() -> Self {
        let course = Self(Folder::new());
        for (name, input) in [("1", "1 2\n#.\n"), ("2", "2 2\n##\n.#\n"), ("3", "1 7\n#######\n")] {
            course.write(&format!("walls/{name}.in"), input);
            course.write(&format!("walls/{name}.out"), input.matches('#').count().to_string());
        }
        course
    }

    fn feedback(&self, student: &str) -> String {
        self.read(&format!("marks/feedback/{student}/feedback.txt"))
    }

    /// The student, verdict and score of each row.
    fn marks(&self) -> Vec<String> {
        let short = |row: &str| row.split(',').take(3).collect::<Vec<_>>().join(" ");
        self.read("marks/marks.csv").lines().skip(1).map(short).collect()
    }
}

#[test]
fn right_ranks_above_slow_above_wrong_above_constant() {
    if !has("gcc") {
        return;
    }
    let course = Course::new();
    course.hand_in("constant.c", counting("walls = 0;"));
    course.hand_in("right.c", counting(""));
    course.hand_in("slow.c", counting("for (volatile int on = rows * cols == 40000; on;);"));
    course.hand_in("typo.c", counting("wals++;"));
    course.hand_in("wrong.c", counting("walls -= walls == 2;"));
    course.grade(GRADE);
    insta::assert_snapshot!("ranks", course.marks().join("\n"), "");
    insta::assert_snapshot!("feedback", course.read("marks/feedback/wrong.c/feedback.txt"), "");
    assert!(course.read("marks/feedback/typo.c/feedback.txt").contains("\ntypo.c:10:5: error"));
}

#[test]
fn feedback_on_a_puzzle_has_the_rule_and_a_picture() {
    if !has("g++") {
        return;
    }
    let course = Course::new();
    course.hand_in("ann.cpp", fs::read(in_repository("examples/mistaken.cpp")).unwrap());
    course.grade("grade heist class --out marks --seed 7");
    insta::assert_snapshot!("puzzle", course.read("marks/feedback/ann.cpp/feedback.txt"), "");
    roxmltree::Document::parse(&course.read("marks/feedback/ann.cpp/picture.svg")).unwrap();
}

#[test]
fn nothing_is_written_into_the_class() {
    let course = Course::new();
    course.hand_in("ann.c", "");
    let run = course.0.run("grade heist class --out class/marks", "");
    assert!(run.code == 2 && !course.0.path("class/marks").exists(), "{run}");
}
