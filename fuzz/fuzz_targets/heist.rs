#![no_main]

use heist::judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cases = gridsolve_fuzz::read_every_way::<judge::Heist>(bytes);
    assert_eq!(judge::read(judge::input(&cases).as_bytes()).unwrap(), cases);
    for case in cases {
        assert_eq!(case.solve(), case.building.explain(case.keys).answer);
    }
});
