//! `gridsolve generate`. The snapshots of inputs also pin the bytes that a seed gives on any platform.

use std::collections::BTreeSet;
use std::fs;

use crate::harness::{Folder, run, snapshots};
use crate::textbook;

snapshots! {
    a_key_chain: "generate heist --family keychain --rows 6 --cols 9 --seed 1", "";
    a_laid_route: "generate icemaze --family route --rows 5 --cols 8 --seed 1", "";
    unknown_family: "generate icemaze --family keychain", "";
    too_small_for_the_family: "generate heist --family chain --rows 4", "";
    too_small_for_any_maze: "generate icemaze --rows 1 --cols 1", "";
    too_large: "generate heist --rows 20000 --cols 20000", "";
    several_mazes: "generate icemaze --cases 2", "";
    help: "generate --help", "";
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_input() {
    let first = run("generate heist", "");
    let seed = first.stderr.trim().strip_prefix("note: using ").unwrap();
    assert_eq!(run(&format!("generate heist {seed}"), "").stdout, first.stdout);
}

#[test]
fn without_a_family_inputs_are_legal_and_answers_vary() {
    for puzzle in ["heist", "icemaze"] {
        let answer = |seed| {
            let input = run(&format!("generate {puzzle} --seed {seed}"), "").stdout;
            run(&format!("validate {puzzle}"), &input).answering("");
            run(puzzle, input).stdout
        };
        assert!((0..30).map(answer).collect::<BTreeSet<_>>().len() >= 15);
    }
}

#[test]
fn a_suite_is_legal_and_right_and_overwrites_nothing_unasked() {
    let solvers = [textbook::heist, textbook::icemaze];
    for (puzzle, solve) in ["heist", "icemaze"].into_iter().zip(solvers) {
        let (folder, args) = (Folder::new(), format!("generate {puzzle} --suite set --seed 1"));
        folder.run(&args, "").answering("");
        let mut files: Vec<_> =
            fs::read_dir(folder.path("set")).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        assert!(files.len() >= 40);
        for pair in files.chunks(2) {
            let input = fs::read_to_string(&pair[0]).unwrap();
            run(&format!("validate {puzzle}"), &input).answering("");
            assert_eq!(fs::read_to_string(&pair[1]).unwrap(), solve(&input), "{pair:?}");
        }

        let (last, others) = files.split_last().unwrap();
        others.iter().for_each(|path| fs::remove_file(path).unwrap());
        fs::write(last, "mine").unwrap();
        assert_eq!(folder.run(&args, "").code, 2);
        assert!(fs::read_to_string(last).unwrap() == "mine" && !others[0].exists());
        folder.run(&format!("{args} --force"), "").answering("");
        assert_ne!(fs::read_to_string(last).unwrap(), "mine");
    }
}
