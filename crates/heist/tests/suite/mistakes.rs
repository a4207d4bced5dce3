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
    the_search_continues_while_he_finds_keys: "***T*/J$*j*/**t**", "" => 1;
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

/// A new search for each of the 26 keys, or for each of the 292 entrances, would cross the whole hall
/// again. Only debug builds count the work.
#[test]
#[cfg(all(debug_assertions, feature = "std"))]
fn a_hall_is_not_searched_again_for_each_key_or_entrance() {
    use grid_core::internal::flood_visits;

    let closets = |inside: Vec<char>| {
        format!("{:*<100}\n", inside.iter().map(|c| format!("*{c}")).collect::<String>())
    };
    let (keys, doors) = (('b'..='z').chain(['$']).collect(), ('A'..='Z').collect());
    let hall = format!("{:.<100}\n", "").repeat(96) + &format!("{:.>100}\n", "a");
    let rows = [closets(vec![]), closets(keys), closets(doors), hall].concat();
    let building: Building = rows.parse().unwrap();

    let before = flood_visits();
    assert_eq!(building.solve(heist::KeySet::EMPTY), 1);
    let (visits, tiles) = (flood_visits() - before, 13 * 13);
    assert!((tiles..2 * tiles).contains(&visits), "{visits} visits to {tiles} tiles");
}
