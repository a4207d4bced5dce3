use serde_json::{Value, json};

use crate::ask_once;

fn study(source: &str, messages: &str) -> Value {
    ask_once("compiled", json!({ "language": "cpp", "source": source, "messages": messages }))
        .unwrap()
}

#[test]
fn a_language_is_told_by_its_file_name_or_else_its_lines() {
    for (source, file_name, languages) in [
        ("#include <bits/stdc++.h>\nint main() {}", None, json!(["cpp"])),
        ("\u{FEFF}#include<stdio.h>\nint main() {}", None, json!(["cpp", "c"])),
        ("#include <stdio.h>", Some("a.b.c"), json!(["c"])),
        ("# include the border\nprint(input())", Some("notes.txt"), json!(["python"])),
        ("import sys\nlet = 1\nfunction = 2", None, json!(["python"])),
        ("let = input()\nprint(let)", None, json!(["python"])),
        ("import java.io.*\nfun main() {}", None, json!(["kotlin"])),
        ("class Main {\n  public static void main(String[] a) {}\n}", None, json!(["java"])),
        ("var text = require('fs').readFileSync(0)", None, json!(["javascript"])),
        ("fn main() {\n    let a = 1;\n}", None, json!(["rust"])),
    ] {
        let guessed = ask_once("guess", json!({ "source": source, "file_name": file_name }));
        assert_eq!(guessed.unwrap(), languages, "{source}");
    }
}

#[test]
fn an_error_in_a_header_is_shown_at_the_line_that_led_to_it() {
    let messages = "In file included from main.cpp:1:
/usr/include/c++/v1/sort.h:9:3: error: invalid operands
    9 | // error: quoted source
/usr/include/c++/v1/sort.h:20:1: note: in instantiation of 'sort'
main.cpp:2:5: note: in instantiation of 'main'
main.cpp:2:1: warning: unused
";
    let study = study("#include <algorithm>\n값 sort();", messages);
    let expected = json!([
        { "is_error": true, "text": "invalid operands", "place": [2, 3] },
        { "is_error": false, "text": "unused", "place": [2, 1] },
    ]);
    assert_eq!((&study["messages"], &study["excuse"]), (&expected, &Value::Null));
}

#[test]
fn only_an_error_can_be_excused() {
    let missing = study("", "main.cpp:1:10: fatal error: 'ext/rope' file not found");
    assert!(missing["excuse"].as_str().unwrap().contains("only GCC has"));
    let quoted = study("", "main.cpp:1:1: error: expected ';'\n    1 | __gcd(a, b) // error: none");
    assert_eq!(quoted["excuse"], Value::Null);
}
