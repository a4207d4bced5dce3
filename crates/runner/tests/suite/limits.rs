//! Time, memory and output.

use std::hint::black_box;
use std::time::Duration;

use gridsolve_judge::{Ending, Limits, Outcome};
use gridsolve_runner::Pool;

use crate::support::*;

tests! {
    a_loop_is_out_of_time_and_never_idle,
    a_childs_time_counts_though_nobody_waits_for_it,
    a_limit_is_checked_at_the_end_too,
    sleepers_are_idle,
    memory_is_not_ours,
    the_memory_of_children_adds_up,
    #[cfg(target_os = "linux")]
    shared_memory_counts_once,
    a_runaway_is_stopped_without_a_limit,
    endless_output_is_stopped,
    a_flood_on_standard_error_keeps_its_start_and_end,
    unread_input_is_noticed,
    a_run_can_be_cancelled,
}

const SHORT: Duration = Duration::from_millis(300);

fn python(code: &str, limits: Limits) -> Option<Outcome> {
    build("main.py", code).map(|program| run(&program, "1\n", limits))
}

fn assert_python_ends(code: &str, limits: Limits, ending: Ending) {
    python(code, limits).inspect(|outcome| assert_ends(outcome, ending));
}

fn a_loop_is_out_of_time_and_never_idle() {
    let Some(program) = build("main.c", "int main() { for (;;); }") else { return };
    let limits = Limits { time: SHORT, idle_time: SHORT, ..LIMITS };
    // On a small machine, each waits for a processor for longer than it may be idle.
    Pool::with(usize::MAX, &INTERRUPTS, |pool| {
        (0..8).for_each(|id| pool.start(id, program.clone(), request("", limits)));
        (0..8).for_each(|_| assert_ends(&pool.wait().unwrap().1.unwrap(), Ending::OutOfTime));
    });
}

fn a_childs_time_counts_though_nobody_waits_for_it() {
    let code = "
import subprocess, sys, time
subprocess.Popen([sys.executable, '-c', 'while True: pass'])
time.sleep(600)
";
    assert_python_ends(code, Limits { time: SHORT, ..LIMITS }, Ending::OutOfTime);
}

fn a_limit_is_checked_at_the_end_too() {
    let Some(program) = build("main.c", "int main() {}") else { return };
    assert_ends(&run(&program, "", Limits { memory: Some(1000), ..LIMITS }), Ending::OutOfMemory);
    // Windows counts time in steps of 16 ms.
    if cfg!(unix) {
        let limits = Limits { time: Duration::ZERO, ..LIMITS };
        assert_ends(&run(&program, "", limits), Ending::OutOfTime);
    }
}

fn sleepers_are_idle() {
    for (name, code) in [
        ("main.py", "import time\nwhile True: time.sleep(0.002)"),
        ("main.js", "setInterval(() => {}, 5)"),
        (
            "Main.java",
            "class A { public static void main(String[] a) throws Exception { Thread.sleep(600000); } }",
        ),
    ] {
        let Some(program) = build(name, code) else { continue };
        assert_ends(&run(&program, "", Limits { idle_time: SHORT, ..LIMITS }), Ending::Idle);
    }
}

fn memory_is_not_ours() {
    let ours = black_box(vec![1_u8; 100 << 20]);
    let Some(program) = build("main.c", "int main() {}") else { return };
    let outcome = run(&program, &" ".repeat(20 << 20), LIMITS);
    assert!((1..10 * MIB).contains(&outcome.memory), "{}", outcome.memory);
    drop(ours);
}

fn the_memory_of_children_adds_up() {
    let code = "
import subprocess, sys
hold = 'import time; kept = b\"x\" * (100 << 20); time.sleep(600)'
children = [subprocess.Popen([sys.executable, '-c', hold]) for _ in range(3)]
children[0].wait()
";
    assert_python_ends(code, LIMITS, Ending::OutOfMemory);
}

#[cfg(target_os = "linux")]
fn shared_memory_counts_once() {
    let code = "
import os, subprocess, time
kept = b'x' * (150 << 20)
for _ in range(50):
    subprocess.run('true')
if os.fork() == 0:
    time.sleep(0.2)
    os._exit(0)
os.wait()
";
    assert_python_ends(code, LIMITS, Ending::Exited);
}

fn a_runaway_is_stopped_without_a_limit() {
    // It gives up by itself at 3 GiB, so that a failing test does no harm.
    let code = "kept = [b'x' * (1 << 24) for _ in range(192)]";
    assert_python_ends(code, Limits { memory: None, ..LIMITS }, Ending::OutOfMemory);
}

fn endless_output_is_stopped() {
    let Some(flood) = python("while True: print('x' * 9999)", LIMITS) else { return };
    assert_ends(&flood, Ending::TooMuchOutput);
    assert_eq!(flood.stdout.len(), 8 << 20);
    let slow = "import time\nwhile True: print('x' * 9999, flush=True); time.sleep(0.1)";
    assert_python_ends(slow, Limits { idle_time: 3 * SHORT, ..LIMITS }, Ending::TooMuchOutput);
}

fn a_flood_on_standard_error_keeps_its_start_and_end() {
    let code = "import sys; sys.stderr.write('start' + '\\t' * (20 << 20) + 'end'); print(7)";
    let Some(outcome) = python(code, LIMITS) else { return };
    assert_ends(&outcome, Ending::Exited);
    assert!(outcome.stderr.starts_with(b"start\t") && outcome.stderr.ends_with(b"\tend"));
    assert!(outcome.stderr.len() < 9 << 20);
}

fn unread_input_is_noticed() {
    let mut cases = vec![("print(7)", false), ("input()", true)];
    if cfg!(unix) {
        cases.push(("open('/dev/stdin').read()", true));
    }
    for (code, has_read) in cases {
        python(code, LIMITS).inspect(|outcome| assert_eq!(!outcome.left_input_unread, has_read));
    }
}

fn a_run_can_be_cancelled() {
    let Some(program) = build("main.py", "import time; time.sleep(int(input()))") else { return };
    let limits = Limits { idle_time: Duration::MAX, time: Duration::MAX, ..LIMITS };
    Pool::with(usize::MAX, &INTERRUPTS, |pool| {
        for (id, seconds) in ["9999", "0", "9999"].into_iter().enumerate() {
            pool.start(id, program.clone(), request(seconds, limits));
        }
        assert_eq!(pool.wait().unwrap().0, 1);
        pool.cancel(2);
        assert_eq!(pool.wait().unwrap().0, 2);
    });
    assert!(Pool::with(usize::MAX, &INTERRUPTS, |pool| pool.wait()).is_err());
}
