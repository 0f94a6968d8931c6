// The scenes and their files in IndexedDB. Files are bytes, since Safari can lose a stored Blob.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { includes, type Patch, type StoredScene } from "./stored.ts";

interface Schema extends DBSchema {
  scenes: { key: string; value: StoredScene };
  files: { key: string; value: ArrayBuffer };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** A browser may close the connection, or refuse it, so the next call tries again. */
async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opened = undefined;
  };
  opened ??= openDB<Schema>("retrograde", 2, {
    upgrade(database) {
      database.createObjectStore("scenes", { keyPath: "id" });
      database.createObjectStore("files");
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

export async function readScenes(): Promise<StoredScene[]> {
  return (await database()).getAll("scenes");
}

export async function readFile(key: string): Promise<Blob | undefined> {
  const bytes = await (await database()).get("files", key);
  return bytes && new Blob([bytes]);
}

/** The bytes under a key never change, so a file that is there is not written again. */
export async function writeFile(key: string, file: Blob) {
  const store = await database();
  if (!(await store.getKey("files", key))) await store.put("files", await file.arrayBuffer(), key);
}

/**
 * Stores the part of a scene that is in `patch`, or all of it if it is new. It returns
 * false, and stores nothing, if that would overwrite what another tab has written.
 */
export async function writeScene(scene: StoredScene, patch: Patch): Promise<boolean> {
  const { store, done } = (await database()).transaction("scenes", "readwrite");
  const write = async () => {
    const stored = (await store.get(scene.id)) ?? (patch.contents && scene);
    if (!stored) return true;
    const [ours, theirs] = [patch.contents?.version, stored.contents.version];
    if (!ours || includes(ours, theirs)) return Boolean(await store.put({ ...stored, ...patch }));
    // A tab that opened just then may have stored this change from the journal, and gone on.
    return includes(theirs, ours);
  };
  return (await Promise.all([write(), done]))[0];
}

/** Removes a scene for good, with those of its files that neither another scene nor `kept` has. */
export async function eraseScene(scene: StoredScene, kept: StoredScene[]) {
  const transaction = (await database()).transaction(["scenes", "files"], "readwrite");
  const erase = async () => {
    await transaction.objectStore("scenes").delete(scene.id);
    const others = [...kept, ...(await transaction.objectStore("scenes").getAll())];
    const needed = new Set(others.flatMap(({ contents }) => contents.files.map(([, key]) => key)));
    for (const [, key] of scene.contents.files) {
      if (!needed.has(key)) await transaction.objectStore("files").delete(key);
    }
  };
  await Promise.all([erase(), transaction.done]);
}
