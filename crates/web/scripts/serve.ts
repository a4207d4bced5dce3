// `serve.ts [FOLDER]`: serves the built page on this machine, as a plain static host would.

import { existsSync } from "node:fs";

import * as esbuild from "esbuild";

import { inWeb } from "./paths";

if (!existsSync(inWeb("dist/index.html"))) {
  console.error("error: the page is not built yet. Run `npm run build` first.");
  process.exit(1);
}
const { PORT } = process.env;
const server = await esbuild.context({});
const { port } = await server.serve({
  servedir: inWeb(process.argv[2] ?? "dist"),
  host: "127.0.0.1",
  ...(PORT === undefined ? {} : { port: Number(PORT) }),
});
console.log(`Open http://127.0.0.1:${port}/ in a browser. Ctrl-C ends this.`);
