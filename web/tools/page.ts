// Bundles the page, and serves the result.

import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { build, context } from "esbuild";
import { DIST, WEB } from "./folders.ts";

export async function buildPage() {
  const page = (name: string) => join(WEB, "page", name);
  const common = { bundle: true, minify: true, target: "es2022", outdir: DIST };
  await Promise.all([
    build({
      ...common,
      entryPoints: [page("main.ts"), page("lesson.ts")],
      format: "esm",
      splitting: true,
    }),
    build({ ...common, entryPoints: [page("worker.ts")] }),
    build({
      ...common,
      entryPoints: [page("style.css"), page("lesson.css")],
      loader: { ".woff2": "file" },
    }),
    ...["index.html", "lesson.html", "icon.svg"].map((name) =>
      copyFile(page(name), join(DIST, name)),
    ),
  ]);
}

/** Serves `dist` to this machine alone. Port 0 is any that is free. */
export async function serve(port?: number) {
  const server = await context({});
  const served = await server.serve({
    servedir: DIST,
    host: "127.0.0.1",
    ...(port === undefined ? {} : { port }),
  });
  return { address: `http://127.0.0.1:${served.port}/`, stop: () => server.dispose() };
}
