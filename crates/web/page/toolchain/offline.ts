// Clang and Python fetch their own files. In a worker, they get those that the page has downloaded.
//
// This must be imported before them, since Clang keeps the `fetch` that it first sees.

import type { Files } from "../assets";

const files: Files = {};

export function provide(more: Files): void {
  Object.assign(files, more);
}

globalThis.fetch = (url) => {
  const name = (url instanceof Request ? url.url : url.toString()).replace(/.*\//, "");
  const file = files[name];
  if (!file) return Promise.reject(new Error(`${name} is not part of this page`));
  const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return Promise.resolve(new Response(file, { headers: { "Content-Type": type } }));
};
