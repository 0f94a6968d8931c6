// My scenes. A change is made here at once, and reaches the database behind the user's back. If
// the database refuses it, it stays in memory and is tried again.

import type { Files } from "../engine/engine.ts";
import * as database from "./database.ts";
import * as journal from "./journal.ts";
import { type Contents, includes, nameOf, newId, type Patch, type StoredScene } from "./stored.ts";

/** Days for which a deleted scene can be restored. */
export const DAYS_KEPT = 30;
const DAY = 24 * 3600 * 1000;

export type Storing = "stored" | "storing" | "full" | "refused";

export class Library {
  onChange = () => {};
  /** Another tab has changed the scene `id` too, so this tab's version of it is now `copy`. */
  onFork = (_id: string, _copy: StoredScene) => {};
  readonly #visit = newId();
  readonly #scenes = new Map<string, StoredScene>();
  /** What the database has yet to be given, by scene. */
  readonly #unstored = new Map<string, Patch>();
  /** The files that this visit has met, by key. */
  readonly #files = new Map<string, Blob>();
  readonly #keys = new WeakMap<Blob, string>();
  readonly #storedKeys = new Set<string>();
  #failure: "full" | "refused" | undefined;
  /** The database is given one job at a time. */
  #jobs = Promise.resolve();
  #isFlushQueued = false;

  static async open(): Promise<Library> {
    const library = new Library();
    await library.refresh();
    journal.recover((scene) => library.#recover(scene));
    for (const { id, deleted } of library.scenes) {
      if (deleted !== null && Date.now() - deleted > DAYS_KEPT * DAY) library.erase(id);
    }
    return library;
  }

  /** The latest first, deleted ones too. */
  get scenes(): StoredScene[] {
    return [...this.#scenes.values()].sort((a, b) => b.contents.changed - a.contents.changed);
  }

  get storing(): Storing {
    return this.#failure ?? (this.#unstored.size > 0 ? "storing" : "stored");
  }

  /** Whether closing the page now would lose something. The journal holds text, but no files. */
  get isAtRisk(): boolean {
    const unstored = [...this.#unstored.values()].flatMap(({ contents }) => contents ?? []);
    const isExposed = ({ files }: Contents) => files.some(([, key]) => !this.#storedKeys.has(key));
    return this.#failure ? unstored.length > 0 : unstored.some(isExposed);
  }

  get(id: string): StoredScene | undefined {
    return this.#scenes.get(id);
  }

  /** Takes in what other tabs have stored. */
  refresh(): Promise<void> {
    return this.#queue(async () => {
      const stored = await database.readScenes();
      for (const id of this.#scenes.keys()) if (!this.#unstored.has(id)) this.#scenes.delete(id);
      for (const scene of stored) {
        if (!this.#unstored.has(scene.id)) this.#scenes.set(scene.id, scene);
      }
    });
  }

  /** Resolves once every change so far has been stored or refused. */
  async settled(): Promise<Storing> {
    await this.#jobs;
    return this.storing;
  }

  /** The contents that follow an `earlier` version, with these parts. */
  contents(
    parts: Pick<Contents, "name" | "isTake" | "text" | "history">,
    files: Files,
    earlier: Contents["version"] = {},
  ): Contents {
    const version = { ...earlier, [this.#visit]: (earlier[this.#visit] ?? 0) + 1 };
    const keyed: Contents["files"] = [...files].map(([path, file]) => [path, this.#hold(file)]);
    return { ...parts, files: keyed, version, changed: Date.now() };
  }

  async filesOf({ files }: Contents): Promise<Files> {
    const found = new Map<string, Blob>();
    for (const [path, key] of files) {
      const file = this.#files.get(key) ?? (await database.readFile(key));
      if (!file) continue;
      if (!this.#files.has(key)) this.#storedKeys.add(key);
      this.#hold(file, key);
      found.set(path, file);
    }
    return found;
  }

  add(scene: Omit<StoredScene, "id">, id = newId()): StoredScene {
    const added = { ...scene, id };
    this.#scenes.set(id, added);
    this.change(id, scene);
    return added;
  }

  copy(scene: StoredScene): StoredScene {
    const contents = { ...scene.contents, changed: Date.now() };
    return this.add({
      ...withoutId(scene),
      contents,
      label: `${nameOf(scene)} (copy)`,
      deleted: null,
    });
  }

  change(id: string, patch: Patch) {
    const scene = this.#scenes.get(id);
    if (!scene) return;
    this.#scenes.set(id, { ...scene, ...patch });
    this.#unstored.set(id, { ...this.#unstored.get(id), ...patch });
    if (patch.contents) journal.note(this.#visit, { ...scene, ...patch });
    this.#flushSoon();
    this.onChange();
  }

  /** Removes a scene for good, which makes room for whatever did not fit. */
  erase(id: string) {
    const scene = this.#scenes.get(id);
    if (!scene) return;
    this.#scenes.delete(id);
    this.#forgetUnstored(id);
    void this.#queue(() => database.eraseScene(scene, this.scenes));
    this.#flushSoon();
    this.onChange();
  }

  #hold(file: Blob, key = this.#keys.get(file) ?? newId()): string {
    this.#files.set(key, file);
    this.#keys.set(file, key);
    return key;
  }

  #recover(noted: StoredScene) {
    const { id, contents } = noted;
    const stored = this.#scenes.get(id)?.contents.version;
    if (!stored) this.add(withoutId(noted), id);
    else if (includes(stored, contents.version)) return;
    else if (includes(contents.version, stored)) this.change(id, { contents, deleted: null });
    else this.copy(noted);
  }

  #flushSoon() {
    if (this.#isFlushQueued) return;
    this.#isFlushQueued = true;
    void this.#queue(async () => {
      this.#isFlushQueued = false;
      // One scene that does not fit must not hold up the others.
      const results = await Promise.allSettled([...this.#unstored].map((it) => this.#store(...it)));
      for (const result of results) if (result.status === "rejected") throw result.reason;
      this.#failure = undefined;
    });
  }

  /** The text goes first, since it may fit where the files do not. */
  async #store(id: string, patch: Patch) {
    const scene = this.#scenes.get(id);
    if (!scene) return;
    if (!(await database.writeScene(scene, patch))) return this.#fork(id);
    for (const [, key] of patch.contents?.files ?? []) {
      const file = this.#files.get(key);
      if (file) await database.writeFile(key, file);
      this.#storedKeys.add(key);
    }
    if (this.#unstored.get(id) === patch) this.#forgetUnstored(id);
  }

  #fork(id: string) {
    const ours = this.#scenes.get(id);
    if (!ours) return;
    const copy = this.copy(ours);
    this.#forgetUnstored(id);
    this.onFork(id, copy);
    void this.refresh();
  }

  #forgetUnstored(id: string) {
    this.#unstored.delete(id);
    journal.strike(this.#visit, id);
  }

  #queue(job: () => Promise<void>): Promise<void> {
    const fail = (error: unknown) => {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.#failure = isFull ? "full" : "refused";
    };
    this.#jobs = this.#jobs
      .then(job)
      .catch(fail)
      .then(() => this.onChange());
    return this.#jobs;
  }
}

function withoutId({ id: _, ...rest }: StoredScene): Omit<StoredScene, "id"> {
  return rest;
}
