#![no_main]

thread_local! {
    static FOLDERS: [gridsolve_problems::AnyProblem; 5] = [
        include_str!("../../examples/hammer/problem.toml"),
        include_str!("../../examples/spill/problem.toml"),
        include_str!("../../examples/downhill/problem.toml"),
        include_str!("../../examples/sweeper/problem.toml"),
        include_str!("../../examples/tower/problem.toml"),
    ]
    .map(|text| gridsolve_fuzz::described_by(text.as_bytes()).unwrap());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    FOLDERS.with(|folders| {
        for folder in folders {
            gridsolve_fuzz::violation(folder, bytes);
        }
    });
    // With many lines of nonsense, the search for a layout takes seconds.
    if bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() > 5 {
        return;
    }
    // A sample obeys the description that is drafted from it, apart from its white space.
    let samples = [(String::new(), String::from_utf8_lossy(bytes).into_owned())];
    let drafting = gridsolve_problems::draft("a", "a.c", None, &samples, 1);
    if let Ok(Ok(draft)) = drafting.finish_with(gridsolve_fuzz::approve) {
        let folder = gridsolve_fuzz::described_by(draft.template.text.as_bytes()).unwrap();
        let words = gridsolve_fuzz::violation(&folder, samples[0].1.as_bytes());
        assert!(words.as_ref().is_none_or(|words| !words.contains("must")), "{words:?}");
    }
});
