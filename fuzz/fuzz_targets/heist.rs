#![no_main]

use heist::judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let cases = gridsolve_fuzz::read_every_way::<judge::Heist>(bytes);
    let clean = judge::input(&cases);
    assert_eq!(judge::read(clean.as_bytes()).unwrap(), cases);
    gridsolve_fuzz::check_other_forms::<judge::Heist>(&clean, &cases);
    for case in cases {
        assert_eq!(case.solve(), case.building.explain(case.keys).answer);
    }
});
