//! A copy of a waiting process does what a fresh process does, or else the run is made again.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use gridsolve_judge::{Ending, Limits, Outcome, Request};
use gridsolve_runner::{Pool, Program};

use crate::support::{
    Folder, INTERRUPTS, LIMITS, MIB, assert_ends, build, request, run, tests, text, try_build,
};

tests! {
    copies_of_cpp_programs_are_like_fresh_ones,
    copies_of_python_programs_are_like_fresh_ones,
    copies_of_java_programs_are_like_fresh_ones,
    each_copy_has_its_own_arguments_and_files,
    a_copy_finds_nothing_of_the_one_before,
    a_copy_is_held_to_the_limits,
    no_process_of_a_copy_is_left,
    a_module_of_the_user_s_is_not_imported_ahead,
}

/// Makes the `requests` one after the other, each in a copy if it can be. The very first run is never one.
fn run_all(program: &Arc<Program>, requests: impl Iterator<Item = Request>) -> Vec<Outcome> {
    Pool::with(1, &INTERRUPTS, |pool| {
        let run = |request| {
            pool.start(0, Arc::clone(program), Request { may_be_forked: true, ..request });
            pool.wait().unwrap().1.unwrap()
        };
        requests.map(run).collect()
    })
}

fn numbers(limits: Limits) -> impl Iterator<Item = Request> {
    (1..7).map(move |number| request(&format!("{}\n", "7".repeat(number)), limits))
}

fn assert_copies_are_like_fresh_ones(name: &str, code: &str) {
    let Some(program) = build(name, code) else { return };
    let copies = run_all(&program, numbers(LIMITS));
    assert!(copies.iter().any(|it| it.was_forked), "{code}");
    for (copy, request) in copies.iter().zip(numbers(LIMITS)) {
        let fresh = run(&program, &format!("{}\n", text(&request.input)), LIMITS);
        let seen = |it: &Outcome| {
            (it.ending.clone(), text(&it.stdout), text(&it.stderr), it.left_input_unread)
        };
        assert!(!fresh.was_forked);
        assert_eq!(seen(copy), seen(&fresh), "{code}");
    }
}

fn copies_of_cpp_programs_are_like_fresh_ones() {
    for code in [
        "int first() { int n; scanf(\"%d\", &n); return n; } int n = first(); int main() { printf(\"%d\", n); }",
        "int total; int main() { int n; scanf(\"%d\", &n); printf(\"%d\", total += n); }",
        "int main() { std::thread([] { printf(\"%d\", getchar()); }).join(); }",
        "int main() { printf(\"never flushed\"); _Exit(0); }",
        "int main() { puts(getenv(\"GRIDSOLVE_FORK\") ? \"seen\" : \"unseen\"); return getchar(); }",
        "int main() { getchar(); abort(); }",
    ] {
        let headers = "#include <cstdio>\n#include <cstdlib>\n#include <thread>\n";
        assert_copies_are_like_fresh_ones("main.cpp", &format!("{headers}{code}"));
    }
}

fn copies_of_python_programs_are_like_fresh_ones() {
    for code in [
        "print(open(0).read())",
        "out = open(1, 'w')\nout.write(input())",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(input())",
        "import os\nos.write(1, input().encode())\nprint('never flushed')\nos._exit(0)",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.01), print(input()))).start()",
        "import atexit\natexit.register(print, input())",
        "class Late:\n    def __del__(self): print(input())\nlate = Late()",
        "import sys\nprint(__name__, sys.argv == [__file__], 'code' in globals())\nexit(int(input()) % 5)",
        "import sys\nsys.exit(input())",
        "print(input())\nprint([][0])",
    ] {
        assert_copies_are_like_fresh_ones("main.py", code);
    }
}

fn copies_of_java_programs_are_like_fresh_ones() {
    let code = r#"import java.io.*;
        class Main {
            static int total;
            public static void main(String[] args) throws IOException {
                BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
                Writer out = new OutputStreamWriter(System.out);
                int number = Integer.parseInt(in.readLine());
                in.close();
                out.write((total += number) + " " + args.length);
                if (number == 7777) new Thread(() -> System.out.print("late")) { public void run() { try { sleep(50); } catch (Exception e) {} super.run(); } }.start();
                else if (number == 77777) throw new IOException();
                else if (number == 777777) System.exit(0);
                else if (number != 777) out.close();
            }
        }"#;
    assert_copies_are_like_fresh_ones("Main.java", code);
}

fn each_copy_has_its_own_arguments_and_files() {
    let c = "#include <stdio.h>\nint main(int c, char **v) { printf(\"%s %c\", v[1], getc(fopen(v[2], \"r\"))); }";
    let python = "import sys\nprint(sys.argv[1], open(sys.argv[2]).read())";
    for program in [build("main.c", c), build("main.py", python)].into_iter().flatten() {
        let with = |number: u8| Request {
            arguments: vec!["1".repeat(number.into()), "file".into()],
            files: vec![("file", vec![b'0' + number])],
            ..request("", LIMITS)
        };
        let outcomes = run_all(&program, (1..5).map(with));
        assert!(outcomes.iter().any(|it| it.was_forked));
        assert_eq!(
            Vec::from_iter(outcomes.iter().map(|it| text(&it.stdout))),
            ["1 1", "11 2", "111 3", "1111 4"]
        );
    }
}

fn a_copy_finds_nothing_of_the_one_before() {
    assert_copies_are_like_fresh_ones(
        "main.py",
        "import os\nprint(os.listdir())\nopen(input(), 'w').close()",
    );
    let Some(program) = build("main.py", "import random\nprint(random.random())") else { return };
    let outcomes = run_all(&program, numbers(LIMITS));
    assert!(outcomes.windows(2).all(|pair| pair[0].stdout != pair[1].stdout));
}

fn a_copy_is_held_to_the_limits() {
    let limits = Limits { time: Duration::from_secs(1), memory: Some(64 * MIB), ..LIMITS };
    for (code, ending) in [
        ("while True: pass", Ending::OutOfTime),
        ("large = b'x' * (80 << 20)", Ending::OutOfMemory),
        ("while True: print('x' * 9999)", Ending::TooMuchOutput),
    ] {
        let Some(program) = build("main.py", format!("print(1)\nif input() == '777':\n    {code}"))
        else {
            return;
        };
        for (index, outcome) in run_all(&program, numbers(limits)).iter().enumerate() {
            assert_ends(outcome, if index == 2 { ending.clone() } else { Ending::Exited });
            assert!(index != 2 || !outcome.was_forked);
        }
    }
}

fn no_process_of_a_copy_is_left() {
    let folder = Folder::new();
    let noted = folder.write("processes", "");
    let code = format!(
        "import os, time\nchild = os.fork()\nif not child: time.sleep(600)\n\
         print(child, os.getppid(), file=open({noted:?}, 'a'))\nprint(1)"
    );
    let Some(program) = build("main.py", code) else { return };
    assert!(run_all(&program, numbers(LIMITS)).iter().all(|it| !it.was_forked));
    drop(program);
    for number in fs::read_to_string(noted).unwrap().split_whitespace() {
        let process = rustix::process::Pid::from_raw(number.parse().unwrap()).unwrap();
        assert!(rustix::process::test_kill_process(process).is_err(), "{number} is left");
    }
}

fn a_module_of_the_user_s_is_not_imported_ahead() {
    let folder = Folder::new();
    folder.write("queue.py", "line = input()");
    let Some(program) = try_build(&folder.write("main.py", "import queue\nprint(queue.line)"))
    else {
        return;
    };
    for (outcome, request) in
        run_all(&program.unwrap(), numbers(LIMITS)).iter().zip(numbers(LIMITS))
    {
        assert_eq!(outcome.stdout, request.input);
    }
}
