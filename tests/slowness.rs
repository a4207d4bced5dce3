//! Hints on a program that had to be stopped: where its time goes.

use crate::harness::{Folder, has, hints, planted, with_walls};

/// The hints with a line, on an empty board of 40 by 40.
fn lines_on_a_large_board(folder: Folder, name: &str) -> Vec<(String, u64, String)> {
    let board = format!("40 40 0\n{}", format!("{}\n", ".".repeat(40)).repeat(40));
    let args = format!("test walls {name} --input big.in --time-limit 1");
    let hints = hints(&folder.with("big.in", board), &args);
    hints.into_iter().filter_map(|(kind, line, text)| Some((kind, line?, text))).collect()
}

#[track_caller]
fn assert_named(folder: Folder, name: &str, (kind, line): (&str, u64), words: &str) {
    let hints = lines_on_a_large_board(folder, name);
    let is_right =
        matches!(&hints[..], [it] if (&*it.0, it.1) == (kind, line) && it.2.contains(words));
    assert!(is_right, "{hints:?}");
}

#[test]
fn an_endless_loop_is_named_and_not_the_loop_inside_it() {
    for (tool, name, step, line) in [
        ("gcc", "right.c", "head++;", 15),
        ("python3", "right.py", "q.popleft()", 10),
        ("javac", "Main.java", "q.poll()", 11),
    ] {
        let stuck = match name {
            "right.c" => "",
            "right.py" => "q[0]",
            _ => "q.peek()",
        };
        if has(tool) {
            let hints = hints(
                &planted(name, step, stuck).0,
                &format!("test walls {name} --input walls/1.in --time-limit 1"),
            );
            assert!(hints.iter().any(|it| it.0 == "stopped_at" && it.1 == Some(line)), "{hints:?}");
        }
    }
}

#[test]
fn a_program_that_ends_late_on_a_small_board_is_only_slow() {
    let code = "import time\nwhile n * m >= 64 and time.process_time() < 0.8: pass\nprint(bfs())";
    let (folder, _) = planted("right.py", "print(bfs())", code);
    let folder = folder.with("big.in", format!("8 8 0\n{}", "........\n".repeat(8)));
    let run = folder.run("test walls right.py --input big.in --time-limit 0.4", "");
    let said =
        ["too slow", "PyPy", "never", "still going", "queue"].map(|it| run.stdout.contains(it));
    assert_eq!(said, [true, true, false, false, false], "{run}");
}

#[test]
fn a_loop_that_was_seen_takes_the_place_of_a_guess_from_the_input() {
    let folder = with_walls().with("a.c", "int main() {\n  for (volatile int it = 3; it;) {}\n}\n");
    let run = folder.run("test walls a.c --input walls/1.in", "");
    assert!(run.stdout.contains("on line 2") && !run.stdout.contains("usual cause"), "{run}");
}

#[test]
fn an_endless_loop_is_not_blamed_on_a_recursive_function_that_it_calls() {
    let code = "int root(int at) { return at ? root(at - 1) : 0; }\nint main() {\n  for (volatile int it = 3; !root(it);) {}\n}\n";
    let hints = hints(&with_walls().with("a.c", code), "test walls a.c --input walls/1.in");
    assert!(hints.iter().any(|it| it.0 == "stopped_at" && it.1 == Some(3)), "{hints:?}");
}

#[test]
fn a_loop_that_repeats_a_pass_is_named_with_that_pass() {
    let slow = "for (volatile int it = 0; it < 600000; it++);\nfor (volatile int day = 0; day < 9999999; day++)\nfor (volatile int it = 0; it < h * w; it++);\ntail++;";
    let (folder, line) = planted("right.c", "tail++;", slow);
    let words = format!("line {} ran about 1", line + 2);
    assert_named(folder, "right.c", ("slow_loop", line + 1), &words);
}

#[test]
fn a_pass_for_each_cell_is_named_although_no_loop_lasts() {
    let code = "void pairs(void) {\n  for (volatile int cell = 0; cell < 1600; cell++)\n    \
        for (volatile int it = 0; it < 1550; it++);\n  for (volatile int it = 0; it < 500000; it++);\n}\n\
        int main() { again: pairs(); goto again; }\n";
    assert_named(with_walls().with("a.c", code), "a.c", ("slow_loop", 2), "line 3 ran about 15");
}

#[test]
fn a_search_that_marks_a_cell_too_late_gets_the_loop_over_its_queue() {
    let code = "#include <queue>\nstd::queue<int> queue;\nbool seen[40][40];\n\
        void push(int row, int col) { if (row < 40 && col < 40 && !seen[row][col]) queue.push(row * 40 + col); }\n\
        int main() {\n  push(0, 0);\n  while (!queue.empty()) {\n    int row = queue.front() / 40, col = queue.front() % 40;\n    \
        queue.pop(), seen[row][col] = true, push(row + 1, col), push(row, col + 1);\n  }\n}\n";
    assert_named(
        with_walls().with("a.cpp", code),
        "a.cpp",
        ("slow_loop", 7),
        "enters the queue many times",
    );
}

#[test]
fn a_search_through_every_path_gets_its_function() {
    let c = "#include <stdio.h>\nlong paths(int row, int col)\n{\n  return row && col ? paths(row - 1, col) + paths(row, col - 1) : 1;\n}\n\
        int main() { int side; scanf(\"%d\", &side); printf(\"%ld\", paths(side, side)); }\n";
    let python = "side = int(input().split()[0])\ndef paths(row, col):\n    if not (row and col): return 1\n    \
        above = paths(row - 1, col)\n    return above + paths(row, col - 1)\nprint(paths(side, side))\n";
    let java = "public class Main {\n  static long paths(int row, int col) {\n    \
        return row * col > 0 ? paths(row - 1, col) + paths(row, col - 1) : 1;\n  }\n  \
        public static void main(String[] args) { System.out.println(paths(40, 40)); }\n}\n";
    for (tool, name, code) in
        [("gcc", "a.c", c), ("python3", "a.py", python), ("javac", "Main.java", java)]
    {
        if has(tool) {
            assert_named(
                with_walls().with(name, code),
                name,
                ("slow_loop", 2),
                "`paths` was called",
            );
        }
    }
}

#[test]
fn a_line_of_python_that_goes_over_a_list_is_named_and_a_wait_for_a_thread_is_not() {
    let work = "def work():\n    seen = list(range(99999))\n    for cell in range(10 ** 9):\n        \
        if -cell in seen:\n            seen.append(cell)\n";
    let in_a_thread =
        "import threading\nthread = threading.Thread(target=work)\nthread.start()\nthread.join()\n";
    if has("python3") {
        let folder = with_walls().with("a.py", format!("{work}work()\n"));
        assert_named(folder, "a.py", ("slow_line", 4), "of its time");
        let hints = lines_on_a_large_board(
            with_walls().with("a.py", format!("{work}{in_a_thread}")),
            "a.py",
        );
        assert!(hints.iter().all(|it| it.1 <= 5), "{hints:?}");
    }
}

#[test]
fn a_slow_call_in_java_is_named_and_not_the_quick_loop_beside_it() {
    let code = "public class Main {\n  public static void main(String[] args) {\n    String out = \"\";\n    \
        for (int query = 0; query < 9999999; query++) {\n      int sum = 0;\n      for (int it = 0; it < 100; it++) sum += it;\n      \
        out += sum + \"................................................................\";\n    }\n  }\n}\n";
    if has("javac") {
        assert_named(
            with_walls().with("Main.java", code),
            "Main.java",
            ("slow_line", 7),
            "long string",
        );
    }
}

#[test]
fn a_part_that_is_slow_only_with_the_sanitizers_is_not_blamed() {
    let code = "#include <vector>\nint main() {\n  std::vector<int> cells(1600);\n  for (int day = 0; day < 20000; day++)\n    \
        for (int &it : cells) it += day & 1;\n  for (volatile int it = cells[7]; it;) {}\n}\n";
    assert_named(with_walls().with("a.cpp", code), "a.cpp", ("slow_loop", 6), "went round");
}
