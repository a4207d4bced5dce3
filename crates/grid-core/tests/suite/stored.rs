//! The stored format. What is pinned here must open in every later release.

use std::fmt::Debug;

use grid_core::{BitBoard, Direction, Direction8, Grid, Pos, Size};
use serde::{Serialize, de::DeserializeOwned};

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn the_format_is_pinned() {
    assert_stored_as(Pos::new(1, 2), r#"{"row":1,"col":2}"#);
    assert_stored_as(Size::new(3, 4), r#"{"rows":3,"cols":4}"#);
    assert_stored_as(Direction::ALL, r#"["up","down","left","right"]"#);
    assert_stored_as(
        Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap(),
        r#"{"rows":2,"cols":3,"cells":[1,2,3,4,5,6]}"#,
    );
    assert_stored_as(
        "#..\n.##".parse::<BitBoard>().unwrap(),
        r##"{"rows":2,"cols":3,"cells":"#...##"}"##,
    );
    assert_stored_as(BitBoard::new(Size::new(0, 3)), r#"{"rows":0,"cols":3,"cells":""}"#);
}

#[test]
fn the_eight_directions_are_pinned() {
    let names = r#"["up","up-right","right","down-right","down","down-left","left","up-left"]"#;
    assert_stored_as(Direction8::ALL, names);
}

#[test]
fn a_broken_invariant_is_refused() {
    let refusal = |json| serde_json::from_str::<BitBoard>(json).unwrap_err().to_string();
    assert!(
        refusal(r#"{"rows":2,"cols":2,"cells":"..."}"#).contains("2×2 cannot be made of 3 cells")
    );
    assert!(refusal(r#"{"rows":1,"cols":2,"cells":".x"}"#).contains("'x' at (0, 1)"));
    assert!(refusal(r#"{"rows":4294967296,"cols":4294967296,"cells":""}"#).contains("of 0 cells"));
    assert!(serde_json::from_str::<Grid<u8>>(r#"{"rows":1,"cols":2,"cells":[1]}"#).is_err());
}
