#![no_main]

use gridsolve_inputs::description::Template;

thread_local! {
    static FOLDERS: [gridsolve_problems::AnyProblem; 3] = [
        include_str!("../../examples/hammer/problem.toml"),
        include_str!("../../examples/spill/problem.toml"),
        include_str!("../../examples/downhill/problem.toml"),
    ]
    .map(|text| gridsolve_fuzz::described_by(text.as_bytes()).unwrap());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    FOLDERS.with(|folders| {
        for folder in folders {
            gridsolve_fuzz::violation(folder, bytes);
        }
    });
    // A sample obeys the description that is drafted from it, apart from its white space.
    let sample = String::from_utf8_lossy(bytes).into_owned();
    if let Ok(draft) = Template::new("a", "a.c", std::slice::from_ref(&sample)) {
        let folder = gridsolve_fuzz::described_by(draft.text.as_bytes()).unwrap();
        let words = gridsolve_fuzz::violation(&folder, sample.as_bytes());
        assert!(words.as_ref().is_none_or(|words| !words.contains("must")), "{words:?}");
    }
});
