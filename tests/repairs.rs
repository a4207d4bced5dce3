//! Hints from edits of the program itself: repairs, checks that cut off too much, and lines of several mistakes.

use std::fs;

use crate::harness::{has, hints, in_repository, of_walls, planted, with_walls};

#[track_caller]
fn assert_repaired(name: &str, mistakes: &[[&str; 2]]) {
    for [right, wrong] in mistakes {
        let (folder, line) = planted(name, right, wrong);
        let before = fs::read(folder.path(name)).unwrap();
        let hints = hints(&folder, &format!("stress walls {name} --seed 2"));
        assert!(
            hints.iter().any(|it| it.0 == "repair" && it.1 == Some(line)),
            "{wrong}: {hints:?}"
        );
        assert_eq!(fs::read(folder.path(name)).unwrap(), before);
    }
}

#[test]
fn a_mistake_of_one_token_gets_its_line_in_c() {
    let mistakes = [
        ["nc < w", "nc < h"],
        ["i <= k", "i < k"],
        ["nr < h && nc >= 0 && nc < w", "nr < w && nc >= 0 && nc < h"],
        ["MAX 40", "MAX 31"],
        ["INF 1000000", "INF 50"],
        ["{0, 1, 0, -1}", "{0, 1, 0, 1}"],
        ["== '#'", "= '#'"],
        ["best - 1)", "best)"],
    ];
    assert_repaired("right.c", &mistakes);
}

#[test]
fn a_mistake_of_one_token_gets_its_line_in_other_languages() {
    assert_repaired("right.cpp", &[["broken > blows", "broken >= blows"]]);
    if has("python3") {
        assert_repaired("right.py", &[["y + dy", "y + dx"]]);
    }
    if has("javac") {
        assert_repaired("Main.java", &[["ny >= m", "ny >= n"]]);
    }
}

#[test]
fn two_slips_get_both_lines() {
    let code = of_walls("right.c").replace("i <= k", "i < k").replace("nc < w", "nc < h");
    let hints = hints(&with_walls().with("a.c", code), "stress walls a.c --seed 2");
    let edits =
        "no failure is found:\n  line 20: `nc < w` for `nc < h`\n  line 30: `i <= k` for `i < k`";
    assert!(hints.iter().any(|it| it.1 == Some(20) && it.2.ends_with(edits)), "{hints:?}");
}

#[test]
fn three_slips_get_their_lines_and_no_other() {
    let code = of_walls("right.c")
        .replace("i <= k", "i < k")
        .replace("nc < w", "nc < h")
        .replace("INF ? -1", "INF ? 0");
    let hints = hints(&with_walls().with("a.c", code), "stress walls a.c --seed 2");
    let (_, _, text) =
        hints.iter().find(|it| it.0 == "repair").unwrap_or_else(|| panic!("{hints:?}"));
    let lines = text.lines().filter_map(|it| it.strip_prefix("  line ")?.split(':').next());
    assert_eq!(Vec::from_iter(lines), ["20", "30", "32"], "{text}");
}

#[test]
fn a_slip_in_two_lines_is_repaired_although_neither_edit_mends_anything_alone() {
    let counting = |test| {
        format!(
            "#include <stdio.h>\nint main() {{ int h, w, n = 0; scanf(\"%d %d\", &h, &w);\n\
             for (int r = h; r {test} h; r++)\n  for (int c = w; c {test} w; c++) n += r * c + r;\n\
             printf(\"%d\", n); }}\n"
        )
    };
    let folder = with_walls().with("walls/right.c", counting("<=")).with("a.c", counting("<"));
    let hints = hints(&folder, "stress walls a.c --seed 2");
    let edits = "line 3: `r <= h` for `r < h`\n  line 4: `c <= w` for `c < w`";
    assert!(hints[0].0 == "repair" && hints[0].2.ends_with(edits), "{hints:?}");
}

#[test]
fn an_edit_that_passes_by_luck_is_no_repair() {
    for [right, wrong] in [
        ["qr[9600], qc[9600]", "qr[960], qc[960]"],
        ["int head = 0,", "int dist[40][40][6], head = 0,"],
    ] {
        let hints =
            hints(&planted("right.c", right, wrong).0, "stress walls right.c --seed 2 --sanitize");
        assert!(hints[0].0 == "sanitizer" && hints.iter().all(|it| it.0 != "repair"), "{hints:?}");
    }
}

#[test]
fn an_edit_that_reads_past_the_input_is_no_repair() {
    let lowest = |first| {
        format!(
            "#include <stdio.h>\nint size[3];\nint main() {{ char row[99]; int low = {first};\n\
             scanf(\"%d %d %d\", size, size + 1, size + 2);\n\
             for (int i = 0; i < size[0]; i++) {{ int n = 0; scanf(\"%s%n\", row, &n); if (n < low) low = n; }}\n\
             printf(\"%d\", size[1] + low); }}\n"
        )
    };
    let folder = with_walls().with("walls/right.c", lowest("0")).with("a.c", lowest("sizeof row"));
    let hints = hints(&folder, "stress walls a.c --seed 2");
    assert!(hints[0].0 == "repair" && !hints[0].2.contains("i <"), "{hints:?}");
}

#[test]
fn a_visited_that_ignores_the_state_gets_its_line_but_no_repair() {
    let wrong = fs::read_to_string(in_repository("examples/hammer/wrong.cpp")).unwrap();
    let folder = with_walls().with("wrong.cpp", &wrong);
    for seed in 1..=2 {
        let hints = hints(&folder, &format!("stress walls wrong.cpp --seed {seed}"));
        let lines = Vec::from_iter(hints.iter().filter(|it| it.1.is_some()));
        let [(kind, Some(line), _)] = lines[..] else { panic!("{hints:?}") };
        let named = wrong.lines().nth(*line as usize - 1).unwrap();
        assert!(kind == "pruning" && named.contains("seen"), "{hints:?}");
    }
}

#[test]
fn a_visited_is_named_also_where_the_search_would_never_end_without_it() {
    let code = of_walls("right.py")
        .replace("[more]", "[0]")
        .replace("    while q:", "    found = []\n    while q:")
        .replace("return steps", "found.append(steps)")
        .replace("return -1", "return min(found, default=-1)");
    if has("python3") {
        let hints = hints(&with_walls().with("a.py", code), "stress walls a.py --seed 2");
        assert!(
            hints.iter().any(|it| it.0 == "pruning" && it.2.contains("seen[nx][ny]")),
            "{hints:?}"
        );
    }
}

#[test]
fn a_program_that_is_also_too_slow_gets_its_line_but_no_edit() {
    let code = of_walls("right.c").replace("nc < w", "nc < h").replace(
        "dist[0][0][0] = 1;",
        "for (dist[0][0][0] = 1; *(volatile int *)&h * w > 900;) {}",
    );
    let hints = hints(&with_walls().with("a.c", code), "stress walls a.c --seed 2");
    let lines = Vec::from_iter(hints.iter().filter_map(|it| Some((it.0.as_str(), it.1?))));
    assert_eq!(lines, [("wrong_line", 20)], "{hints:?}");
    assert!(hints.iter().all(|it| !it.2.contains("nc < w")), "{hints:?}");
}

#[test]
fn a_slip_beside_a_mistake_that_no_edit_mends_gets_its_line_on_any_seed() {
    let code = of_walls("right.c").replace("i <= k", "i < k").replace("best == INF ? -1 : ", "");
    let folder = with_walls().with("a.c", code);
    for seed in 1..=3 {
        let hints = hints(&folder, &format!("stress walls a.c --seed {seed}"));
        let lines = Vec::from_iter(hints.iter().filter_map(|it| Some((it.0.as_str(), it.1?))));
        assert_eq!(lines, [("suspect_line", 30)], "{hints:?}");
        assert!(hints.iter().all(|it| !it.2.contains("i <= k")), "{hints:?}");
    }
}

#[test]
fn rows_that_python_shares_are_repaired() {
    if has("python3") {
        let rows = "[[[False] * (k + 1) for _ in range(m)] for _ in range(n)]";
        assert_repaired("right.py", &[[rows, "[[[False] * (k + 1) for _ in range(m)]] * n"]]);
    }
}

#[test]
fn an_omission_gets_no_repair_and_no_line() {
    for left_out in
        ["best == INF ? -1 : ", "if (map[nr][nc] == '#') nk++;", " && dist[h - 1][w - 1][i] < best"]
    {
        let hints = hints(&planted("right.c", left_out, "").0, "stress walls right.c --seed 2");
        assert!(hints.iter().all(|it| it.1.is_none()), "{left_out}: {hints:?}");
    }
}

#[test]
fn the_repair_comes_last_in_the_text_and_only_where_it_is_wanted() {
    let (folder, _) = planted("right.c", "nc < w", "nc < h");
    let repair = "\nWith `nc < w` for `nc < h` on line 20, no failure is found.\n";
    for (args, is_wanted) in [
        ("test walls right.c", true),
        ("test walls right.c --no-repair", false),
        ("test walls right.c right.c", false),
    ] {
        let run = folder.run_whole(args);
        assert_eq!(
            (run.stdout.ends_with(repair), run.stdout.contains("no failure")),
            (is_wanted, is_wanted),
            "{run}"
        );
    }
    let folder = folder.with("class/ann.c", of_walls("right.c").replace("nc < w", "nc < h"));
    for (flag, is_wanted) in [("", false), ("--repair", true)] {
        let run = folder.run(&format!("grade walls class --out marks --seed 1 {flag}"), "");
        let feedback =
            fs::read_to_string(folder.path("marks/feedback/ann.c/feedback.txt")).unwrap();
        assert_eq!(feedback.contains(repair), is_wanted, "{run}\n{feedback}");
    }
}
