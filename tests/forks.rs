//! Small runs are forked, and yet each verdict is that of a fresh process with the judge's flags.

use crate::harness::{Folder, Run, has};

const PROBLEM: &str = "reference = 'right.c'\ninput.lines = ['N']\nnumbers.N = '1..1000'";

/// A C program that prints `answer`. A constructor before ours lets it know whether it `is_a_copy`.
fn printing(answer: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <unistd.h>\nstatic int first;\n\
         __attribute__((constructor(50))) static void note(void) {{ first = getpid(); }}\n\
         int main(void) {{ int n, is_a_copy = getpid() != first; scanf(\"%d\", &n); printf(\"%d\", {answer}); }}"
    )
}

fn stress(reference: &str, program: &str) -> Option<Run> {
    let folder = Folder::new()
        .with("problem.toml", PROBLEM)
        .with("right.c", printing(reference))
        .with("mine.c", printing(program));
    has("gcc")
        .then(|| folder.run("stress . mine.c --seed 1 --tries 100 --out saved --format json", ""))
}

#[test]
fn a_failure_that_only_a_copy_has_does_not_count() {
    for (reference, program) in [("n", "n + is_a_copy"), ("n + is_a_copy", "n")] {
        let Some(run) = stress(reference, program) else { return };
        assert!(run.code == 0 && run.stdout.contains("failed_only_once"), "{run}");
    }
}

#[test]
fn a_failure_that_only_a_fresh_process_has_is_found() {
    let Some(run) = stress("n", "n + (n > 1 && !is_a_copy)") else { return };
    assert!(run.code == 1 && run.stdout.contains("wrong_answer"), "{run}");
}

#[test]
fn a_fault_that_only_the_optimiser_shows_is_found() {
    // Without the optimiser, the sum wraps round and the comparison sees that.
    let Some(run) = stress("n > 7", "({ int large = 0x7ffffff8, sum = large + n; sum < large; })")
    else {
        return;
    };
    assert!(run.code == 1 && run.stdout.contains(r#""input":"8\n""#), "{run}");
}
