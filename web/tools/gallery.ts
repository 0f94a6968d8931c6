// The pictures of the gallery and of the choices, and the opening tune's take. They are made by the
// very code that the page runs, so a bundled scene that cannot play in a browser fails the build.

import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Commission } from "./painter.ts";
import { startRust } from "./rust.ts";

/** Each painter may hold a gigabyte. */
const MOST_PAINTERS = 4;

async function commissions(folder: string): Promise<Commission[]> {
  const ask = await startRust();
  const { gallery, sampler } = ask("catalogue", {}).value;
  const all = gallery.map(({ name }, index) => ({
    project: ask("bundled", { name }).value,
    path: join(folder, name),
    savesTake: index === 0,
  }));
  for (const { id: control, widget } of ask("open", { project: sampler }).value.controls) {
    for (const { value, scene } of widget.kind === "pictures" ? widget.options : []) {
      if (scene) continue;
      const project = ask("edit", { project: sampler, control, value: value || null }).value;
      all.push({ project, path: join(folder, `control-${control}-${value}`), savesTake: false });
    }
  }
  return all;
}

export async function buildGallery(folder: string) {
  await mkdir(folder, { recursive: true });
  const waiting = await commissions(folder);
  const count = Math.min(availableParallelism(), MOST_PAINTERS);
  const painters = Array.from({ length: count }, () =>
    fork(join(import.meta.dirname, "painter.ts")),
  );
  const work = async (painter: (typeof painters)[number]) => {
    // A painter speaks whenever it is free.
    painter.on("message", () => {
      const next = waiting.shift();
      if (next) painter.send(next);
      else painter.disconnect();
    });
    const [status] = await once(painter, "exit");
    if (status !== 0) throw new Error("a scene of the gallery could not be drawn");
  };
  try {
    await Promise.all(painters.map(work));
  } finally {
    for (const painter of painters) painter.kill();
  }
}
