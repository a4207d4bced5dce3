// What survives a reload. These keys and their formats are released: add to them, but change none.

import { tell } from "./dom";

type Key = "view" | "puzzle" | `${"input" | "code" | "language" | "counterexamples"}.${string}`;

const PREFIX = "gridsolve.v1.";

let hasWarned = false;

export function load(key: Key): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(key: Key, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    if (!hasWarned)
      tell(
        "This browser cannot save your work, so a reload will lose the latest changes.",
        "error",
      );
    hasWarned = true;
  }
}

/** A list of texts. Anything else that is stored there is no list. */
export function loadList(key: Key): string[] {
  try {
    const list: unknown = JSON.parse(load(key) ?? "[]");
    return Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];
  } catch {
    return [];
  }
}
