#![no_main]

use gridsolve_inputs::Shape;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(folder) = gridsolve_fuzz::described_by(bytes) else { return };
    let made = folder.generate(Some("tiny"), Shape::default()).finish_with(gridsolve_fuzz::approve);
    if let Ok(input) = made.unwrap() {
        let violation = gridsolve_fuzz::violation(&folder, &input.flatten().collect::<Vec<_>>());
        assert!(violation.is_none(), "{violation:?}");
    }
});
