//! The stored format. What is pinned here must open in every later release.

use heist::Case;

#[test]
fn the_format_is_pinned() {
    let json = r#"{"building":["*A*",".$z"],"keys":"ak"}"#;
    let case = Case { building: "*A*\n.$z".parse().unwrap(), keys: "ka".parse().unwrap() };
    assert_eq!(serde_json::to_string(&case).unwrap(), json);
    assert_eq!(serde_json::from_str::<Case>(json).unwrap(), case);
}

#[test]
fn a_broken_invariant_is_refused() {
    let refusal = |building, keys| {
        let json = format!(r#"{{"building":{building},"keys":"{keys}"}}"#);
        serde_json::from_str::<Case>(&json).unwrap_err().to_string()
    };
    assert!(refusal("[]", "").contains("at least one cell"));
    assert!(refusal(r#"["..","."]"#, "").contains("row 1 has length 1"));
    assert!(refusal(r#"[".\n."]"#, "").contains("is not a cell"));
    assert!(refusal(r#"["."]"#, "A").contains("lower case"));
}
