//! The runner on real programs. No test measures time.

mod builds;
#[cfg(unix)]
mod commands;
mod driver;
#[cfg(unix)]
mod forks;
mod languages;
mod limits;
#[cfg(unix)]
mod processes;
mod sanitizing;
mod support;
#[cfg(windows)]
mod windows;

use libtest_mimic::Arguments;

fn main() {
    gridsolve_runner::run_helper_if_asked();
    driver::run_if_asked();
    #[cfg(windows)]
    windows::act_if_asked();
    let mut tests = Vec::new();
    tests.extend(
        [builds::all(), languages::all(), limits::all(), sanitizing::all()].into_iter().flatten(),
    );
    #[cfg(unix)]
    tests.extend([commands::all(), forks::all(), processes::all()].into_iter().flatten());
    #[cfg(windows)]
    tests.extend(windows::all());
    libtest_mimic::run(&Arguments::from_args(), tests).exit();
}
