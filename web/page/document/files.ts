// The files that users bring: what each is for, and the path under which a scene keeps it.

import type { Engine, Files, Work } from "../engine/engine.ts";
import type { Use } from "../engine/protocol.ts";
import { textOf } from "./open-scene.ts";

/** Bytes that are enough to tell a file's kind. */
const SIGNATURE_BYTES = 4096;

export interface Brought {
  name: string;
  use: Use;
  file: Blob;
}

/** Refuses a file that is past its kind's limit, before it is read. */
export async function admit(desk: Engine, file: File): Promise<Brought> {
  const { name, size } = file;
  const start = file.slice(0, SIGNATURE_BYTES);
  return { name, use: (await desk.ask("admit", { name, size }, { file: start })).value, file };
}

/** A browser refuses to read a chosen file once it has changed on the disk, so it is copied. */
export function copyOf(file: Blob): Promise<Blob> {
  return new Response(file.stream()).blob();
}

/** The scene that a file opens as. */
export async function workOf(desk: Engine, { name, use, file }: Brought): Promise<Work> {
  if (use === "archive") {
    const { value, bytes } = await desk.ask("unpack", { name }, { file });
    const files = new Map<string, Blob>();
    let start = 0;
    for (const [path, size] of value.sizes) {
      files.set(path, new Blob([new Uint8Array(bytes, start, size)]));
      start += size;
    }
    return { project: value.project, files };
  }
  // A file of no known kind may be of any size, and its start is enough to say what it is.
  const read = use === "other" ? file.slice(0, SIGNATURE_BYTES) : file;
  const { value: project } = await desk.ask("import", { name }, { file: read });
  return { project, files: new Map(use === "scenario" ? [] : [[name, await copyOf(file)]]) };
}

/** The paths in a scene's text that end in this name, the likeliest first. */
export async function placesOf(desk: Engine, { project }: Work, name: string, comments = false) {
  return (await desk.ask("places", { text: textOf(project), name, comments })).value;
}

/** The path that a scene's text gives a file of this name, if it has no file there yet. */
export async function vacancyFor(desk: Engine, work: Work, name: string) {
  return (await placesOf(desk, work, name)).find((path) => !work.files.has(path));
}

/** A path for one more file, which takes the place of no other: `logo.png`, or `logo 2.png`. */
export async function freePathFor(desk: Engine, work: Work, { name, file }: Brought) {
  for (let count = 1; ; count++) {
    const path = count === 1 ? name : name.replace(/(\.[^.]*)?$/, ` ${count}$1`);
    const held = work.files.get(path);
    if (held && (await areSame(held, file))) return path;
    const isNamesake = (other: string) => fileName(other).toLowerCase() === path.toLowerCase();
    const isTaken = [...work.files.keys()].some(isNamesake);
    if (!isTaken && (await placesOf(desk, work, path)).length === 0) return path;
  }
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export async function areSameFiles(first: Files, second: Files): Promise<boolean> {
  if (first.size !== second.size) return false;
  for (const [path, file] of first) {
    const other = second.get(path);
    if (!other || !(await areSame(file, other))) return false;
  }
  return true;
}

async function areSame(first: Blob, second: Blob): Promise<boolean> {
  if (first.size !== second.size) return false;
  const [a, b] = [await first.arrayBuffer(), new Uint8Array(await second.arrayBuffer())];
  return new Uint8Array(a).every((byte, at) => byte === b[at]);
}
