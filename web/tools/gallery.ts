// The gallery's pictures and the opening tune's take, made by the very code that the page runs.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import jpeg from "jpeg-js";
import { instantiate } from "../page/engine/instance.ts";
import type { Answer, Ask, Requests } from "../page/engine/protocol.ts";

/** A picture's shorter side in pixels: twice what a card shows, for dense screens. */
const SHORT_SIDE = 240;
const JPEG_QUALITY = 86;

/** Solving every scene takes minutes, so a picture is kept in `cache` until its scenario changes. */
export async function buildGallery(module: WebAssembly.Module, folder: string, cache: string) {
  const rust = await instantiate(module, () => {});
  function ask<Name extends Ask>(ask: Name, args: Requests[Name][0], bytes?: ArrayBuffer) {
    const outcome = rust({ ask, ...args }, bytes && new Uint8Array(bytes));
    if ("refusal" in outcome) throw new Error(outcome.refusal.message);
    return outcome as Answer<Requests[Name][1]>;
  }

  await Promise.all([folder, cache].map((path) => mkdir(path, { recursive: true })));
  for (const [index, { name }] of ask("catalogue", {}).value.gallery.entries()) {
    const project = ask("bundled", { name }).value;
    const hash = createHash("sha256").update(JSON.stringify(project)).digest("hex");
    const picture = join(cache, `${name}-${hash.slice(0, 16)}.jpg`);
    if (index === 0 || !existsSync(picture)) {
      const began = performance.now();
      ask("open", { project });
      const { value: facts, bytes: saved } = ask("solve", {});
      if (index === 0) await writeFile(join(folder, `${name}.json`), new Uint8Array(saved));

      const scale = SHORT_SIDE / Math.min(...facts.size);
      const [width, height] = [
        Math.round(facts.size[0] * scale),
        Math.round(facts.size[1] * scale),
      ];
      ask("load", { name: facts.file }, saved);
      const data = Buffer.from(ask("frame", { time: facts.poster, width, height }).bytes);
      await writeFile(picture, jpeg.encode({ data, width, height }, JPEG_QUALITY).data);
      console.log(`  ${name}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
    }
    await copyFile(picture, join(folder, `${name}.jpg`));
  }
}
