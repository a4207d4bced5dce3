//! Each language: a right answer, deep recursion, and running out of memory and stack.

use std::sync::Arc;

use gridsolve_judge::Ending;
use gridsolve_runner::Program;

use crate::support::*;

tests! {
    c,
    cpp,
    cpp_that_throws_again_before_main,
    rust,
    python,
    javascript,
    java,
    java_with_any_names,
    java_that_fails_on_a_thread,
    kotlin,
}

/// Every program below does what its input says.
fn check_commands(program: &Arc<Program>) {
    assert_answers(program, "deep", "200000");

    let hog = run(program, "hog", LIMITS);
    assert_ends(&hog, Ending::OutOfMemory);
    assert!(!hog.left_input_unread && !hog.stack_overflow);

    let endless = run(program, "endless", LIMITS);
    assert_ne!(endless.ending, Ending::Exited);
    assert!(program.start_failure(&endless).is_none());
    // Elsewhere, the memory limit may end it before anything shows the cause.
    assert!(endless.stack_overflow || !cfg!(target_os = "linux"), "{endless:?}");
}

fn c() {
    let folder = Folder::new();
    folder.write("local.h", "#define SIDE 7\n");
    let code = r#"
        #include <math.h>
        #include <stdio.h>
        #include "local.h"
        int main(void) {
            double x;
            scanf("%lf", &x);
            printf("%d\n", (int) round(cbrt(x)) * SIDE * ONLINE_JUDGE * BOJ);
        }"#;
    let Some(program) = try_build(&folder.write("main.c", code)) else { return };
    assert_answers(&program.unwrap(), "27", "21");
    assert_eq!(folder.names(), ["local.h", "main.c"]);
}

fn cpp() {
    let code = r#"
        #include <bits/stdc++.h>
        int depth(int n) {
            volatile int frame[50] = {n};
            return n == 0 ? 0 : depth(n - 1) + 1 + frame[1];
        }
        int main() {
            std::string what;
            std::cin >> what;
            std::list<std::vector<int>> kept;
            while (what == "hog") kept.emplace_back(1 << 20, 1);
            if (what == "huge") kept.emplace_back(what.size() << 50);
            if (what == "null") *(volatile int *) kept.size() = 1;
            std::cout << depth(what == "deep" ? 200000 : -1);
        }"#;
    let Some(program) = build("main.cpp", code) else { return };
    check_commands(&program);
    assert_ends(&run(&program, "huge", LIMITS), Ending::OutOfMemory);
    let null = run(&program, "null", LIMITS);
    assert!(null.crash_kind() == Some(gridsolve_judge::CrashKind::MemoryFault), "{null:?}");
    assert!(!null.stack_overflow);
}

/// A vector catches what its elements throw, and throws it again.
fn cpp_that_throws_again_before_main() {
    let code = "
        #include <vector>
        volatile long long width = 1LL << 50;
        struct Row {
            std::vector<int> cells;
            Row() : cells(width) {}
        };
        std::vector<Row> rows(3);
        int main() {}";
    let Some(program) = build("main.cpp", code) else { return };
    assert_ends(&run(&program, "", LIMITS), Ending::OutOfMemory);
}

fn rust() {
    let code = r#"
        use std::hint::black_box;
        fn depth(n: i64) -> i64 {
            let frame = black_box([0; 20]);
            if n == 0 { 0 } else { depth(n - 1) + 1 + black_box(&frame)[1] }
        }
        fn main() {
            let (what, mut kept) = (std::io::stdin().lines().next().unwrap().unwrap(), vec![]);
            while what == "hog" {
                kept.push(black_box(vec![1; 1 << 20]));
            }
            println!("{}", depth(if what == "deep" { 200000 } else { -1 }));
        }"#;
    build("9328 heist.rs", code).inspect(check_commands);
}

fn python() {
    let folder = Folder::new();
    folder.write("sibling.py", "def depth(n):\n    return depth(n - 1) + 1 if n else 0\n");
    let code = "
import os, sys
from sibling import depth
assert os.listdir() == []
open('scratch', 'w').close()
what, kept = input(), []
while what == 'hog':
    kept.append([1] * 1000000)
if what == 'deep':
    sys.setrecursionlimit(1000000)
print(depth(200000 if what == 'deep' else -1))
";
    let source = folder.write("my try.py", code);
    let Some(program) = try_build(&source).map(Result::unwrap) else { return };
    check_commands(&program);
    let traceback = text(&run(&program, "", LIMITS).stderr);
    assert_contains(&traceback, &format!("\"{}\", line 6", source.display()));
    assert_eq!(folder.names(), ["my try.py", "sibling.py"]);
}

fn javascript() {
    let folder = Folder::new();
    folder.write("package.json", r#"{"type": "module"}"#);
    let code = "
        const what = require('fs').readFileSync('/dev/stdin').toString(), kept = [];
        const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
        while (what === 'hog') kept.push(new Array(100000).fill(1));
        for (let i = 0; what === 'garbage' && i < 5000; i++) kept[i % 500] = new Array(10000).fill(1);
        console.log(depth(what === 'endless' ? -1 : what === 'shallow' ? 9000 : 200000));";
    let Some(program) = try_build(&folder.write("main.js", code)).map(Result::unwrap) else {
        return;
    };
    assert_answers(&program, "shallow", "9000");
    // Node's stack is fixed on Windows.
    if cfg!(unix) {
        check_commands(&program);
        assert_answers(&program, "garbage", "200000");
    }
    let module = "import fs from 'fs'; console.log(fs.readFileSync(0, 'utf8'));";
    for name in ["main.mjs", "main.js"] {
        assert_answers(&build(name, module).unwrap(), "7", "7");
    }
}

fn java() {
    let code = r#"
        import java.util.*;
        public class Main {
            static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
            public static void main(String[] args) {
                String what = new Scanner(System.in).next();
                List<int[]> kept = new LinkedList<>();
                while (what.equals("hog")) kept.add(new int[30]);
                for (int i = 0; what.equals("garbage") && i < 2000; i++) {
                    kept.add(new int[100000]);
                    if (kept.size() > 200) kept.remove(0);
                }
                System.out.println(depth(what.equals("endless") ? -1 : 200000));
            }
        }"#;
    let Some(program) = build("Main.java", code) else { return };
    check_commands(&program);
    assert_answers(&program, "garbage", "200000");
}

fn java_with_any_names() {
    let main = r#"public static void main(String[] a) { System.out.println(7 + 0L); a[0] = ""; }"#;
    let korean =
        [b"\xef\xbb\xbf// \xc7\xae\xc0\xcc\n", format!("class Plain {{ {main} }}").as_bytes()]
            .concat();
    let packaged = format!("package a.b; public class Data {{}} class Start {{ {main} }}");
    for code in [korean, packaged.into()] {
        let Some(program) = build("-my try.java", code) else { return };
        let outcome = run(&program, "", LIMITS);
        assert_eq!(text(&outcome.stdout), "7");
        assert_contains(&text(&outcome.stderr), "(-my try.java:");
    }
}

fn java_that_fails_on_a_thread() {
    let code = r#"
        class Main {
            static void endless() { endless(); }
            public static void main(String[] args) {
                new Thread(null, Main::endless, "", 1 << 20).start();
            }
        }"#;
    let Some(program) = build("Main.java", code) else { return };
    assert!(run(&program, "", LIMITS).stack_overflow);
}

fn kotlin() {
    let body = "println(readLine()!!.split(' ').map { it.toInt() }.sum())";
    for code in [
        format!("package a.b\nfun main() {{ {body} }}"),
        format!("object A {{ @JvmStatic fun main(args: Array<String>) {{ {body} }} }}"),
    ] {
        build("my try.kt", code).inspect(|program| assert_answers(program, "3 4", "7"));
    }
}
