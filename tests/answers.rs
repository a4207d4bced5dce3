//! Clean input.

use crate::harness::{Folder, run, snapshots};

snapshots! {
    heist_fetches_a_key_and_comes_back: "heist", "1\n3 5\n*A***\n*$*a.\n*****\n0\n";
    heist_keys_belong_to_one_case: "heist", "2\n3 3\n*Q*\n*$*\n***\nq\n3 3\n*Q*\n*$*\n***\n0\n";
    heist_border_cells_of_every_kind: "heist", "1\n3 4\n$*B*\n**$*\nb***\n0\n";
    icemaze_charges_each_cell_entered: "icemaze", "4 3\nT99E\n0R00\nR0RR\n";
    icemaze_takes_the_free_way_round: "icemaze", "5 4\nT99ER\n0RR0R\n0000R\nRRRRR\n";
    icemaze_without_a_way_out: "icemaze", "3 2\nT1H\n11E\n";
}

#[test]
fn answers_are_the_judge_s_bytes() {
    run("heist", "2\n2 2\n$$\n$*\n0\n2 2\n**\n**\nz\n").answering("3\n0\n");
    run("icemaze", "3 2\nT7E\nRRR\n").answering("7\n");
    run("icemaze", "3 2\nTHE\nRRR\n").answering("-1\n");
}

#[test]
fn files_and_standard_input_are_answered_in_order() {
    let folder = Folder::new().with("a.in", "3 1\nT1E\n").with("b.in", "3 1\nT2E\n");
    insta::assert_snapshot!(folder.run("icemaze a.in - b.in", "3 1\nT3E\n").answering("1\n3\n2\n"));
}

#[test]
fn boards_may_be_far_larger_than_the_judge_s() {
    run("heist", format!("1\n3 70000\n{}0\n", format!("{}\n", "$".repeat(70_000)).repeat(3)))
        .answering("210000\n");
    run("icemaze", format!("1 70002\nT\n{}E\n", "9\n".repeat(70_000))).answering("630000\n");
}
