import { fileURLToPath } from "node:url";

/** A path relative to `crates/web`. */
export function inWeb(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
