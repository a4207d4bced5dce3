# shellcheck shell=bash
# What the scripts in this folder share: messages, and installing what is missing.

# Tools are kept outside the checkout, so that a fresh clone need not fetch them again.
tools=${GRIDSOLVE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gridsolve-tools}
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

step() { printf '\n== %s\n' "$1"; }
fail() { printf 'error: %s\n' "$1" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

# need COMMAND PACKAGE...: installs the packages, unless the command is there.
need() {
    has "$1" || install_packages "${@:2}"
}

# install_packages PACKAGE...: installs Debian's or Ubuntu's packages.
install_packages() {
    local as_root=()
    has apt-get || fail "install $*"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# need_crate NAME VERSION: puts a program from the crate registry on the path.
need_crate() {
    local root=$tools/$1-$2
    [[ -x $root/bin/$1 ]] || cargo install --locked --root "$root" --version "$2" "$1"
    PATH=$root/bin:$PATH
}

# need_python_tools NAME==VERSION...: puts programs from Python's registry on the path.
need_python_tools() {
    local root=$tools/python
    need python3 python3 python3-venv
    [[ -x $root/bin/pip ]] || python3 -m venv "$root"
    "$root/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$PATH:$root/bin
}

# Runs cargo of the oldest Rust that we name, with wasm as a target. It comes from conda-forge where
# there is micromamba, since rustup cannot download on every machine.
oldest_cargo() {
    local root=$tools/rust-$oldest_rust
    if ! has micromamba; then
        rustup toolchain install "$oldest_rust" --profile minimal --target wasm32-unknown-unknown
        CARGO_TARGET_DIR=target/oldest rustup run "$oldest_rust" cargo "$@"
        return
    fi
    need_from_conda "rust-$oldest_rust" "rust=$oldest_rust" \
        "rust-std-$(rustc --print host-tuple)=$oldest_rust" "rust-std-wasm32-unknown-unknown=$oldest_rust"
    PATH=$root/bin:$PATH CARGO_TARGET_DIR=target/oldest cargo "$@"
}

# need_from_conda FOLDER PACKAGE...: installs conda-forge's packages into that folder of the tools.
need_from_conda() {
    local root=$tools/$1
    shift
    [[ -e $root/complete ]] && return
    rm -rf "$root"
    micromamba create -q -y -p "$root" -c conda-forge --no-deps "$@"
    touch "$root/complete"
}

# need_actionlint VERSION: puts the checker of GitHub's workflows on the path.
need_actionlint() {
    local root=$tools/actionlint-$1
    if has micromamba; then
        need_from_conda "actionlint-$1" "actionlint=$1"
    elif [[ ! -x $root/bin/actionlint ]]; then
        need go golang-go
        GOBIN=$root/bin go install "github.com/rhysd/actionlint/cmd/actionlint@v$1"
    fi
    PATH=$root/bin:$PATH
}

# use_rust_with TARGET: switches to a Rust that has a standard library for the target.
use_rust_with() {
    if has micromamba; then
        need_from_conda "rust-$oldest_rust-$1" "rust=$oldest_rust" \
            "rust-std-$(rustc --print host-tuple)=$oldest_rust" "rust-std-$1=$oldest_rust"
        PATH=$tools/rust-$oldest_rust-$1/bin:$PATH
    else
        rustup target add "$1"
    fi
}

# Lets cargo build the standard library from its source, with `-Zbuild-std`.
use_rust_source() {
    local version sysroot
    version=$(rustc --version | cut -d ' ' -f 2)
    sysroot=$(rustc --print sysroot)
    export RUSTC_BOOTSTRAP=1
    if [[ -d $sysroot/lib/rustlib/src ]]; then
        return
    elif has micromamba; then
        # Cargo looks for the source beside the compiler, so a copy of that joins it.
        local root=$tools/rust-src-$version
        need_from_conda "rust-src-$version" "rust-src=$version"
        [[ -x $root/bin/rustc ]] || cp -R "$sysroot/lib" "$sysroot/bin" "$root"
        PATH=$root/bin:$PATH
    else
        rustup component add rust-src
    fi
}
