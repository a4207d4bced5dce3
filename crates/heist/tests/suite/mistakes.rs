//! The smallest input for each mistake that solutions are known to make. Rows are joined by `/`.

use heist::{Building, judge};

macro_rules! mistakes {
    ($($name:ident: $rows:literal, $keys:literal => $answer:literal;)*) => {$(
        #[test]
        fn $name() {
            let building: Building = $rows.replace('/', "\n").parse().unwrap();
            assert_eq!(building.solve($keys.parse().unwrap()), $answer);
        }
    )*};
}

mistakes! {
    a_document_is_an_entrance: "**/*$", "" => 1;
    all_four_edges_have_entrances: "*$*/$*$/*$*", "" => 4;
    a_corner_counts_once: "$$/$$", "" => 4;
    a_key_on_the_border_is_picked_up: "k**/K$*/***", "" => 1;
    a_border_key_that_is_held_is_an_entrance: "***/*$*/*t*", "t" => 1;
    a_locked_border_door_is_not_walked_through: "***/*$A/***", "" => 0;
    a_border_door_is_tried_again: "**h/H$*/***", "" => 1;
    he_returns_to_a_door_once_its_key_is_found: "***/*$*/*Bb", "" => 1;
    every_waiting_door_of_a_letter_is_kept: "***/*$W/W*w", "" => 1;
    he_does_not_jump_to_a_door_out_of_reach: "****/*V$*/****", "v" => 0;
    a_key_is_not_used_up: "***/*$*/QQ*", "q" => 1;
    passes_go_on_while_keys_turn_up: "***T*/J$*j*/**t**", "" => 1;
    the_letter_z_works: "*Z*/*$*/z**", "" => 1;
    every_held_key_is_read: "***/K$*/***", "mk" => 1;
}

fn answers(input: &str) -> Vec<usize> {
    judge::read(input.as_bytes()).unwrap().iter().map(heist::Case::solve).collect()
}

#[test]
fn keys_do_not_last_from_one_case_to_the_next() {
    assert_eq!(answers("2\n2 2\n**\n**\na\n3 3\n***\n*$*\n*A*\n0\n"), [0, 0]);
}

/// The input on which a search for each key or entrance is slow. Benchmarks watch the time.
#[test]
fn a_hundred_full_size_chains_of_26_keys() {
    let closets = |inside: Vec<char>| {
        format!("{:*<100}\n", inside.iter().map(|c| format!("*{c}")).collect::<String>())
    };
    let (keys, doors) = (('b'..='z').chain(['$']).collect(), ('A'..='Z').collect());
    let hall = format!("{:.<100}\n", "").repeat(96) + &format!("{:.>100}\n", "a");
    let case = format!("100 100\n{}{}{}{hall}0\n", closets(vec![]), closets(keys), closets(doors));
    assert_eq!(answers(&format!("100\n{}", case.repeat(100))), [1; 100]);
}
