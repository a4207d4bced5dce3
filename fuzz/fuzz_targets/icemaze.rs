#![no_main]

use icemaze::judge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for maze in gridsolve_fuzz::read_every_way::<judge::IceMaze>(bytes) {
        assert_eq!(judge::read(judge::input(&maze).as_bytes()).unwrap(), maze);
        assert_eq!(maze.solve(), maze.explain().route.map(|route| route.time));
    }
});
