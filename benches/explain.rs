//! Explaining one board as JSON, at the judge's largest size and with ten times the cells.
//!
//! `cargo bench --bench explain`

mod shared;

use shared::{GRIDSOLVE, WORKLOADS, generate, milliseconds, run};

fn main() {
    let input = tempfile::NamedTempFile::new().unwrap();
    for ((puzzle, families), sides) in WORKLOADS.into_iter().zip([[100, 317], [500, 1582]]) {
        println!(
            "\n{puzzle:8} {:>6} ms {:>6} ms  ratio",
            format!("{}²", sides[0]),
            format!("{}²", sides[1])
        );
        for family in families {
            let [small, large] = sides.map(|side| {
                generate(input.path(), puzzle, family, side, 1);
                let times = (0..5).map(|_| {
                    run(&[GRIDSOLVE, "explain", puzzle, "--format", "json"], input.path()).0
                });
                milliseconds(times.min().unwrap())
            });
            println!("{family:8} {small:9.1} {large:9.1} {:6.1}", large / small);
        }
    }
}
