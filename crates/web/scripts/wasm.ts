// Builds the Rust crates as wasm, and their JavaScript glue, into `generated/`.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

import { inWeb } from "./paths";

export const TARGET = "wasm32-unknown-unknown";

export function buildWasm(): void {
  const targetDir = join(resolve(process.env.CARGO_TARGET_DIR ?? inWeb("../../target")), "web");
  const cargo = (args: string[], env: NodeJS.ProcessEnv = {}) => {
    if (!succeeds("cargo", args, { ...env, CARGO_TARGET_DIR: targetDir })) process.exit(1);
  };
  cargo(["build", "--locked", "--package=gridsolve-web", "--profile=page", `--target=${TARGET}`], {
    PATH: pathWithWasm(),
    CARGO_ENCODED_RUSTFLAGS: [
      "-Ctarget-feature=+simd128",
      // The messages of panics would hold the builder's folders.
      `--remap-path-prefix=${homedir()}=~`,
      `--remap-path-prefix=${resolve(inWeb("../.."))}=`,
    ].join("\x1f"),
  });
  const module = join(targetDir, TARGET, "page", "gridsolve_web.wasm");
  cargo(["run", "--locked", "--manifest-path=bindgen/Cargo.toml", module, inWeb("generated")]);
}

/** A `PATH` on which Rust can build for wasm. It installs what is missing, or says how to. */
function pathWithWasm(): string {
  const path = process.env.PATH ?? "";
  const library = output("rustc", ["--print=target-libdir", `--target=${TARGET}`]);
  if (library === undefined) {
    fail("Rust is missing. Install it from https://rustup.rs, and run this again.");
  }
  if (existsSync(library)) return path;
  // rustup cannot download on every machine, so conda-forge comes first where there is micromamba.
  if (output("micromamba", ["--version"]) !== undefined) {
    return join(oldestRustFromConda(), "bin") + delimiter + path;
  }
  if (succeeds("rustup", ["target", "add", TARGET])) return path;
  fail(`Rust cannot build for wasm. Run \`rustup target add ${TARGET}\`, and then this again.`);
}

/** The folder of the toolchain that `.ci/tools.sh` installs too. */
function oldestRustFromConda(): string {
  const manifest = readFileSync(inWeb("../../Cargo.toml"), "utf8");
  const version = `${/^rust-version = "(.*)"/m.exec(manifest)?.[1] ?? ""}.0`;
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const root = join(
    process.env.GRIDSOLVE_TOOLS ?? join(cache, "gridsolve-tools"),
    `rust-${version}`,
  );
  if (existsSync(join(root, "complete"))) return root;

  const host = output("rustc", ["--print=host-tuple"]) ?? "";
  const packages = ["rust", `rust-std-${host}`, `rust-std-${TARGET}`].map(
    (it) => `${it}=${version}`,
  );
  rmSync(root, { recursive: true, force: true });
  if (
    !succeeds("micromamba", [
      "create",
      "-qy",
      "-p",
      root,
      "-c",
      "conda-forge",
      "--no-deps",
      ...packages,
    ])
  ) {
    fail(`micromamba could not install Rust. Run \`rustup target add ${TARGET}\` instead.`);
  }
  writeFileSync(join(root, "complete"), "");
  return root;
}

function succeeds(command: string, args: string[], env: NodeJS.ProcessEnv = {}): boolean {
  const options = { cwd: inWeb(""), stdio: "inherit", env: { ...process.env, ...env } } as const;
  return spawnSync(command, args, options).status === 0;
}

/** What a command prints, or `undefined` if it fails. */
export function output(command: string, args: string[]): string | undefined {
  const result = spawnSync(command, args, { cwd: inWeb(""), encoding: "utf8", maxBuffer: 1 << 26 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}
