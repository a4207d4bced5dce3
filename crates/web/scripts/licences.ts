// Collects the licences of everything that is served with the page.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { inWeb } from "./paths";
import { output, TARGET } from "./wasm";

/** These packages have no licence file. Theirs, and those of what they hold, are in `licences/`. */
const KEPT_BY_US = ["@yowasp/clang", "pyodide"];

interface Part {
  name: string;
  version: string;
  license: string;
  folder: string;
}

/** The text of `licences.txt`, given the files that went into the scripts. */
export function licences(bundled: Iterable<string>): string {
  const namesByText = new Map<string, string[]>();
  const add = (name: string, file: string) => {
    const text = readFileSync(file, "utf8").trim();
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  };
  for (const file of ["LICENSE-MIT", "LICENSE-APACHE"]) add("gridsolve", inWeb(`../../${file}`));
  for (const { name, version, license, folder } of [...npmPackages(bundled), ...crates()]) {
    const files = readdirSync(folder).filter((file) =>
      /^(licen[cs]e|copying|copyright)/i.test(file),
    );
    if (files.length === 0 && !KEPT_BY_US.includes(name)) throw new Error(`${name} has no licence`);
    for (const file of files) add(`${name} ${version} (${license})`, join(folder, file));
  }
  const kept = readdirSync(inWeb("licences")).map((file) =>
    readFileSync(inWeb(`licences/${file}`), "utf8"),
  );
  const sections = [...namesByText].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`);
  return [...sections, ...kept].join(`\n${"=".repeat(80)}\n\n`);
}

function npmPackages(bundled: Iterable<string>): Part[] {
  const folders = [...bundled].flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((path) => {
    const folder = inWeb(path);
    return { ...(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Part), folder };
  });
}

function crates(): Part[] {
  const cargo = (...args: string[]) => {
    const printed = output("cargo", [...args, "--locked"]);
    if (printed === undefined) throw new Error(`cargo ${args.join(" ")} failed`);
    return printed;
  };
  const tree = cargo(
    "tree",
    "-p=gridsolve-web",
    `--target=${TARGET}`,
    "-e=normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version=1", `--filter-platform=${TARGET}`),
  ) as {
    packages: (Omit<Part, "folder"> & { source: string | null; manifest_path: string })[];
  };
  return packages
    .filter((it) => it.source !== null && linked.has(`${it.name} v${it.version}`))
    .map((it) => ({ ...it, folder: dirname(it.manifest_path) }));
}
