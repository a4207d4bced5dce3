//! The programs in the heist's package.

use crate::Kit;

pub(super) static KIT: Kit = Kit {
    source: "BAPC 2013 Preliminaries",
    validator: include_str!("validate_heist.py"),
    accepted: include_str!("right.cpp"),
    mistakes: &[
        ["never_goes_back", "waiting[symbol - 'A'].push_back(cell);", ""],
        [
            "one_door_for_each_key",
            "waiting[symbol - 'A'].push_back(cell);",
            "waiting[symbol - 'A'] = {cell};",
        ],
        ["only_the_first_key", "for (char key : held)", "for (char key : held.substr(0, 1))"],
    ],
    slow: include_str!("slow_heist.py"),
    colour: |cell| match cell {
        b'*' => "0.60,0.64,0.69",
        b'$' => "0.53,0.94,0.67",
        b'A'..=b'Z' => "0.99,0.73,0.45",
        b'a'..=b'z' => "0.99,0.90,0.54",
        _ => "0.95,0.96,0.96",
    },
};
