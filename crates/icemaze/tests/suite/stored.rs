//! The stored format. What is pinned here must open in every later release.

use icemaze::Maze;

#[test]
fn the_format_is_pinned() {
    let (maze, json) = ("T9R\nH0E".parse::<Maze>().unwrap(), r#"["T9R","H0E"]"#);
    assert_eq!(serde_json::to_string(&maze).unwrap(), json);
    assert_eq!(serde_json::from_str::<Maze>(json).unwrap(), maze);
}

#[test]
fn a_broken_invariant_is_refused() {
    let refusal = |json| serde_json::from_str::<Maze>(json).unwrap_err().to_string();
    assert!(refusal("[]").contains("no start"));
    assert!(refusal(r#"["TE","E0"]"#).contains("a second exit"));
    assert!(refusal(r#"["TE","0"]"#).contains("row 1 has length 1"));
    assert!(refusal(r#"["TE?"]"#).contains("is not a cell"));
}
