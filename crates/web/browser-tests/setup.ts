import { execFileSync } from "node:child_process";

/** Builds the command line, which the page is compared with. */
export default function buildCommandLine(): void {
  const args = [
    "build",
    "--locked",
    "--package=gridsolve",
    "--profile=test",
    "--message-format=json",
  ];
  const messages = execFileSync("cargo", args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 1 << 26,
  });
  const artifacts = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { executable?: string | null });
  process.env.GRIDSOLVE = artifacts.findLast(({ executable }) => executable)?.executable ?? "";
}
