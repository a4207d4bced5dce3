//! `gridsolve tidy`.

use crate::harness::{Folder, run, snapshots};

snapshots! {
    a_quoted_mail: "tidy icemaze", "Ann wrote:\n> 3 2\n> t 1 e\n> r h 0\nThanks\n";
    what_tidying_cannot_mend: "tidy icemaze", "3 1 T7E";
    a_broken_input_prints_nothing: "tidy heist", "2\n2 2\n$.\n..\n0\n2 2\n..\n";
}

#[test]
fn the_count_is_added_and_the_keys_keep_their_order() {
    let tidy = "2\n2 2\n$.\n..\nzab\n2 2\n**\n.A\n0\n";
    let run = run("tidy heist", "2 2 $. .. zaza\u{200e}b\r\n\r\n 2\t2\r\n* *\r\n. A\r\n0");
    assert_eq!(run.answering(tidy).stderr, "");
}

#[test]
fn a_tidy_file_stays_as_it_is() {
    let maze = "3 2\nT0E\nRH9\n";
    let run = Folder::new().with("a.in", maze).run("tidy 20926 a.in", "");
    assert_eq!(run.answering(maze).stderr, "");
}
