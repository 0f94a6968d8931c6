// Builds the studio into `dist`. Two flags spare its slow steps, once each has been done:
// `--old-gallery` keeps the last pictures, and `--page` keeps those and the Rust side.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DIST, SITE, TARGET } from "./folders.ts";
import { buildGallery } from "./gallery.ts";
import { writeLicences } from "./licences.ts";
import { buildPage } from "./page.ts";
import { buildRust, WASM } from "./rust.ts";
import { buildSite } from "./site.ts";

const isPageOnly = process.argv.includes("--page");
const keepsGallery = isPageOnly || process.argv.includes("--old-gallery");

/** The gallery's folder. Solving it takes a while, so it is kept until its makers change. */
async function gallery(): Promise<string> {
  const folder = join(TARGET, "gallery");
  const hash = createHash("sha256").update(await readFile(WASM));
  for (const tool of ["gallery.ts", "painter.ts"]) {
    hash.update(await readFile(join(import.meta.dirname, tool)));
  }
  const stamp = join(folder, hash.digest("hex"));
  if (!existsSync(keepsGallery ? folder : stamp)) {
    console.log("Solving the gallery");
    await rm(folder, { recursive: true, force: true });
    await buildGallery(join(folder, "files"));
    await writeFile(stamp, "");
  }
  return join(folder, "files");
}

if (!isPageOnly) buildRust();
await buildSite();
const pictures = await gallery();
await rm(DIST, { recursive: true, force: true });
await mkdir(DIST);
await copyFile(WASM, join(DIST, "retrograde.wasm"));
await cp(SITE, DIST, { recursive: true });
await cp(pictures, join(DIST, "gallery"), { recursive: true });
await Promise.all([buildPage(), writeLicences()]);
