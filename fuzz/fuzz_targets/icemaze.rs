#![no_main]

use icemaze::judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for maze in gridsolve_fuzz::read_every_way::<judge::IceMaze>(bytes) {
        let clean = judge::input(&maze);
        assert_eq!(judge::read(clean.as_bytes()).unwrap(), maze);
        gridsolve_fuzz::check_other_forms::<judge::IceMaze>(&clean, std::slice::from_ref(&maze));
        assert_eq!(maze.solve(), maze.explain().route.map(|route| route.time));
    }
});
