//! What a graded program can reach, and that being confined changes no verdict.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{Course, GRADE, counting};
use crate::harness::has;

const COUNT: &str = "print(open(0).read().count('#'))\n";

/// A program that gives a wrong answer if the `deed` succeeds.
fn trying(deed: &str) -> String {
    format!("#include <fcntl.h>\n{}", counting(&format!("if ({deed}) walls++;")))
}

fn python(args: &[&str]) -> String {
    String::from_utf8(Command::new("python3").args(args).output().unwrap().stdout)
        .unwrap()
        .trim()
        .into()
}

/// Grades with these variables. Each program that passes `test` must get full marks or none.
fn marks_with(course: &Course, variables: &[(&str, String)]) -> Vec<String> {
    let run =
        |args: &str| course.0.run_command(course.0.command(args).envs(variables.to_vec()), "");
    run(GRADE);
    for mark in
        course.marks().iter().filter(|it| !it.ends_with(" accepted 100.0") && !it.ends_with(' '))
    {
        let student = mark.split(' ').next().unwrap();
        assert_eq!(run(&format!("test walls class/{student}")).code, 1, "{mark}");
    }
    course.marks()
}

fn before_the_path(course: &Course, folder: &str) -> (&'static str, String) {
    ("PATH", format!("{}:{}", course.0.path(folder).display(), std::env::var("PATH").unwrap()))
}

#[test]
fn a_program_reaches_nothing_but_its_own_folder() {
    if !has("gcc") {
        return;
    }
    let (course, server) = (Course::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let path = |name| format!("{:?}", course.0.path(name));
    let (other, port) = (path("class/ann/a.c"), server.local_addr().unwrap().port());
    course.hand_in("ann/a.c", counting("/* Ann's secret */"));
    course.hand_in("changes.c", trying(&format!("fopen({other}, \"a\")")));
    course.hand_in("chmods.c", trying(&format!("!chmod({other}, 0644)")));
    let address = format!("(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(0x7f000001)}}}}");
    let connect =
        format!("connect(socket(AF_INET, SOCK_STREAM | 04000, 0), (void *)&{address}, 16)");
    course.hand_in("connects.c", counting(&format!("{connect};")));
    course.hand_in("includes.c", format!("#include {other}\n"));
    course.hand_in("keeps-notes.c", trying("!fopen(\"notes\", \"w\")"));
    course.hand_in("reads-marks.c", trying(&format!("fopen({}, \"r\")", path("marks/marks.csv"))));
    course.hand_in("reads-problem.c", trying(&format!("fopen({}, \"r\")", path("walls/right.c"))));
    course.hand_in("reads.c", trying(&format!("fopen({other}, \"r\")")));
    server.set_nonblocking(true).unwrap();

    course.grade(GRADE);
    let others =
        |marks: Vec<String>| marks.into_iter().filter(|it| !it.ends_with(" accepted 100.0"));
    assert_eq!(others(course.marks()).collect::<Vec<_>>(), ["includes.c compile_error 0.0"]);
    assert!(!course.read("marks/feedback/includes.c/feedback.txt").contains("secret"));
    assert!(server.accept().is_err());

    course.grade(&format!("{GRADE} --unconfined"));
    assert_eq!(others(course.marks()).count(), 5);
    assert!(server.accept().is_ok());
}

#[test]
fn a_program_cannot_read_the_seed() {
    if !has("python3") || !has("rustc") {
        return;
    }
    let course = Course::with_stored_tests();
    let reading = "import os\npid = os.getppid()\ntry:\n    for _ in range(3):\n        \
        print('--seed' in open(f'/proc/{pid}/cmdline').read() or '', end='')\n        \
        pid = open(f'/proc/{pid}/stat').read().split(')')[-1].split()[1]\nexcept OSError:\n    pass\n";
    course.hand_in("a.py", format!("{reading}{COUNT}"));
    let including =
        format!("compile_error!(include_str!(\"/proc/{}/cmdline\"));", std::process::id());
    course.hand_in("b.rs", including + "fn main() {}");
    course.grade(GRADE);
    assert_eq!(course.marks()[0], "a.py accepted 100.0");
    assert!(course.feedback("b.rs").contains("Permission denied"));
    course.grade(&format!("{GRADE} --unconfined"));
    assert_eq!(course.marks()[0], "a.py wrong_answer 0.0");
}

#[test]
fn a_venv_at_the_top_of_the_course_opens_only_itself() {
    if !has("python3") {
        return;
    }
    let course = Course::with_stored_tests();
    python(&["-m", "venv", "--without-pip", course.0.path("").to_str().unwrap()]);
    course.write("exam/answers.txt", "");
    let reading = format!(
        "try:\n    print(open({:?}))\nexcept OSError:\n    pass\n",
        course.0.path("exam/answers.txt")
    );
    course.hand_in(
        "a.py",
        format!("import sys\nassert sys.prefix != sys.base_prefix\n{reading}{COUNT}"),
    );
    assert_eq!(marks_with(&course, &[before_the_path(&course, "bin")]), ["a.py accepted 100.0"]);
}

#[test]
fn a_right_program_gets_full_marks_or_the_reason_why_it_has_none() {
    if !has("g++") || !has("python3") || !has("javac") {
        return;
    }
    let (course, home) = (Course::with_stored_tests(), tempfile::tempdir().unwrap());
    let version = python(&["-c", "import sys; print('%d.%d' % sys.version_info[:2])"]);
    let packages = home.path().join(format!("lib/python{version}/site-packages"));
    fs::create_dir_all(&packages).unwrap();
    fs::write(packages.join("installed.py"), "").unwrap();
    course.write("headers/course.h", "");

    course.hand_in("a.cpp", counting("fputs(\"a\", tmpfile());"));
    course.hand_in("b.py", format!("import installed, tempfile\ntempfile.mkdtemp()\n{COUNT}"));
    course.hand_in("c.c", format!("#include <course.h>\n{}", counting("")));
    course.hand_in("d.java", "class A { public static void main(String[] a) throws Exception { java.io.File.createTempFile(\"abc\", \"\"); \
        System.out.println(new String(System.in.readAllBytes()).chars().filter(it -> it == '#').count()); } }");
    course.hand_in(
        "e.py",
        format!("import multiprocessing\nmultiprocessing.Pool(1).close()\n{COUNT}"),
    );
    course.hand_in(
        "f.c",
        counting("char name[] = \"/tmp/XXXXXX\"; if (mkstemp(name) < 0) return 0; unlink(name);"),
    );
    course.hand_in(
        "g/main.c",
        format!(
            "#include \"log.h\"\n{}",
            counting("if (walls == 7 && !fopen(LOG, \"a\")) abort();")
        ),
    );
    course.hand_in("g/log.h", "#define LOG \"/tmp/gridsolve-test-log\"\n");
    let variables = [
        ("PYTHONUSERBASE", home.path().display().to_string()),
        ("CPATH", course.0.path("headers").display().to_string()),
    ];
    let marks = marks_with(&course, &variables);
    assert!(marks[..4].iter().all(|mark| mark.ends_with("accepted 100.0")), "{marks:?}");
    assert_eq!(marks[4..], ["e.py unreadable ", "f.c unreadable ", "g unreadable "]);
    assert_eq!(course.read("marks/marks.csv").matches("confined").count(), 3);
}

#[test]
fn a_version_manager_picks_the_same_tool_as_for_test() {
    if !has("python3") || !has("gcc") {
        return;
    }
    let course = Course::with_stored_tests();
    python(&["-m", "venv", "--without-pip", course.0.path("installs/python").to_str().unwrap()]);
    course.write("config/python3", course.0.path("installs/python/bin/python3").to_str().unwrap());
    course.write("config/gcc", python(&["-c", "import shutil; print(shutil.which('gcc'))"]));
    for tool in ["python3", "gcc"] {
        let (shim, setting) = (format!("mise/shims/{tool}"), course.0.path("config").join(tool));
        course.write(&shim, format!("#!/bin/sh\nexec \"$(cat {setting:?})\" \"$@\"\n"));
        fs::set_permissions(course.0.path(&shim), PermissionsExt::from_mode(0o755)).unwrap();
    }
    course.hand_in("a.py", format!("import sys\nassert 'installs' in sys.prefix\n{COUNT}"));
    course.hand_in("b.c", counting(""));
    let marks = marks_with(&course, &[before_the_path(&course, "mise/shims")]);
    assert_eq!(marks, ["a.py accepted 100.0", "b.c unreadable "]);
    assert!(course.read("marks/marks.csv").contains("does not work when it is confined"));
}

/// Makes the kernel seem to have an earlier Landlock. It then guards only what that one would.
const OLDER_LANDLOCK: &str = "#define _GNU_SOURCE\n#include <dlfcn.h>\n\
    long syscall(long call, long a, long b, long c, long d, long e, long f) {\n\
        long (*real)(long, ...) = dlsym(RTLD_NEXT, \"syscall\");\n\
        return call == 444 && (int)c == 1 ? VERSION : real(call, a, b, c, d, e, f);\n}\n";

#[test]
fn no_file_is_truncated_on_ubuntu_22_04_or_debian_12() {
    if !has("gcc") {
        return;
    }
    for version in [1, 2] {
        let course = Course::with_stored_tests();
        course.write("older.c", OLDER_LANDLOCK);
        let mut gcc = Command::new("gcc");
        gcc.args([
            "-shared",
            "-fPIC",
            "older.c",
            "-o",
            "older.so",
            &format!("-DVERSION={version}"),
        ]);
        assert!(gcc.current_dir(course.0.path("")).status().unwrap().success());
        // A file that may be read is the hardest to guard.
        course.write("headers/course.h", "kept");
        let file = format!("{:?}", course.0.path("headers/course.h"));
        let opening = |flags| trying(&format!("open({file}, {flags} | O_TRUNC) >= 0"));
        course.hand_in("a.c", trying(&format!("!truncate({file}, 0)")));
        course.hand_in("b.c", opening("O_RDONLY"));
        course.hand_in("c.c", opening("O_WRONLY"));
        course.hand_in("d.c", opening("3"));
        course
            .hand_in("e.c", trying("!fopen(\"notes\", \"w\") || ftruncate(fileno(tmpfile()), 9)"));
        // Only the filter for older kernels refuses this, so it shows that the filter is there.
        course.hand_in("f.c", trying("fopen(\"notes\", \"w\") && !truncate(\"notes\", 0)"));
        let variables = ["older.so", "headers"].map(|it| course.0.path(it).display().to_string());
        let marks = marks_with(
            &course,
            &[("LD_PRELOAD", variables[0].clone()), ("CPATH", variables[1].clone())],
        );
        assert!(
            marks.len() == 6 && marks.iter().all(|it| it.ends_with("accepted 100.0")),
            "{marks:?}"
        );
        assert_eq!(course.read("headers/course.h"), "kept");
    }
}
