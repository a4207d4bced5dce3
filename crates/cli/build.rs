//! Links a release binary statically on Linux with glibc, where that works.
//!
//! Loading shared libraries is a quarter of the time that the smallest judge-size inputs take. The
//! usual switch, `-C target-feature=+crt-static`, cannot be set for a plain `cargo build`, as it would
//! reach the procedural macros too. So the linker is shown stand-ins for the shared libraries, each of
//! which names the static one. Set `GRIDSOLVE_LINK=dynamic` to do without.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const STAND_INS: [(&str, &str); 3] = [
    ("libc.so", "GROUP(-l:libc.a -l:libgcc_eh.a -l:libgcc.a)"),
    ("libgcc_s.so", "INPUT(-l:libgcc_eh.a)"),
    ("libm.so", "INPUT(-l:libm.a)"),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=GRIDSOLVE_LINK");
    let setting = |name| env::var(name).unwrap_or_default();
    // Whoever chooses their own flags or linker, or builds for another machine, gets what they chose.
    let is_plain_release = setting("PROFILE") == "release"
        && setting("TARGET") == setting("HOST")
        && setting("TARGET").ends_with("linux-gnu")
        && setting("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && setting("RUSTC_LINKER").is_empty();
    if !is_plain_release || setting("GRIDSOLVE_LINK") == "dynamic" {
        return Ok(());
    }

    let folder = PathBuf::from(setting("OUT_DIR"));
    STAND_INS.iter().try_for_each(|(name, script)| fs::write(folder.join(name), script))?;
    let arguments = ["-static-pie".to_owned(), format!("-L{}", folder.display())];
    if a_trial_program_runs(&setting("RUSTC"), &folder, &arguments).unwrap_or(false) {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

/// Many systems have no static C library, and there the binary is linked as usual.
fn a_trial_program_runs(rustc: &str, folder: &Path, arguments: &[String]) -> io::Result<bool> {
    let (source, program) = (folder.join("trial.rs"), folder.join("trial"));
    fs::write(&source, "fn main() { std::thread::spawn(|| ()).join().unwrap() }")?;
    let mut compile = Command::new(rustc);
    compile.arg(&source).arg("-o").arg(&program);
    compile.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(compile.output()?.status.success() && Command::new(&program).output()?.status.success())
}
