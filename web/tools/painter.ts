// A process that solves each scene that `gallery.ts` sends it, and saves a picture of it.

import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import jpeg from "jpeg-js";
import type { Project } from "../page/engine/protocol.ts";
import { startRust } from "./rust.ts";

/** A picture's longer side in pixels: twice what a card shows, for dense screens. */
const LONG_SIDE = 320;
const JPEG_QUALITY = 88;

export interface Commission {
  project: Project;
  /** Where its files go, less their extensions. */
  path: string;
  savesTake: boolean;
}

const ask = await startRust();

process.on("message", ({ project, path, savesTake }: Commission) => {
  const began = performance.now();
  ask("open", { project });
  const { value: facts, bytes: saved } = ask("solve", {});
  if (savesTake) writeFileSync(`${path}.json`, new Uint8Array(saved));

  const { size } = facts.full;
  const scale = LONG_SIDE / Math.max(...size);
  const [width, height] = [Math.round(size[0] * scale), Math.round(size[1] * scale)];
  ask("load", { name: facts.isTake ? "take.json" : "blocks.ron" }, saved);
  const data = Buffer.from(ask("frame", { time: facts.poster, width, height }).bytes);
  writeFileSync(`${path}.jpg`, jpeg.encode({ data, width, height }, JPEG_QUALITY).data);
  console.log(`  ${basename(path)}: ${((performance.now() - began) / 1000).toFixed(1)} s`);
  process.send?.("free");
});
process.send?.("free");
