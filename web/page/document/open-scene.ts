// The document: the text and the files of the scene that is open. Every change is stored as it is
// made, whether or not it makes sense.

import type { Editor, Joining } from "../editor/editor.ts";
import type { Files, Work } from "../engine/engine.ts";
import type { Project } from "../engine/protocol.ts";
import { noteOpenScene } from "./journal.ts";
import type { Library } from "./library.ts";
import { type Contents, fresh, type Patch, type StoredScene } from "./stored.ts";

/** The RON of a project that the editor holds and the controls write into. */
export function textOf({ text, restyle }: Project): string {
  return text ?? restyle ?? "";
}

export function projectOf({ name, isTake, text }: Contents): Project {
  return isTake ? { name, text: null, restyle: text || null } : { name, text, restyle: null };
}

export class OpenScene {
  readonly #library: Library;
  readonly #editor: Editor;
  #id: string;
  #contents: Contents;
  #files: Files;

  /** Puts a scene into the editor, in the place of the last. */
  constructor(library: Library, editor: Editor, { id, contents }: StoredScene, files: Files) {
    this.#library = library;
    this.#editor = editor;
    this.#id = id;
    this.#contents = contents;
    this.#files = files;
    editor.load(contents.text, contents.history);
    noteOpenScene(id);
  }

  get id(): string {
    return this.#id;
  }

  get contents(): Readonly<Contents> {
    return this.#contents;
  }

  get work(): Work {
    return { project: projectOf(this.#contents), files: this.#files };
  }

  /** The work as it last was with no mistake, if that is known. */
  get lastGoodWork(): Work | undefined {
    const text = this.#library.get(this.#id)?.lastGoodText ?? null;
    if (text === null) return undefined;
    return { project: projectOf({ ...this.#contents, text }), files: this.#files };
  }

  /** From now on, changes go to this copy. */
  continueAs({ id }: StoredScene) {
    this.#id = id;
    noteOpenScene(id);
  }

  /** Stores something that was worked out from the contents. */
  describe(patch: Omit<Patch, "contents">) {
    this.#library.change(this.#id, patch);
  }

  /** Changes the text in one step of Undo, and tells whether that made any difference. */
  rewrite(project: Project, joining?: Joining): boolean {
    const isChanged = this.#editor.replace(textOf(project), joining);
    if (isChanged) this.store();
    return isChanged;
  }

  /** Keeps a file under a path, or with none, removes it. */
  attach(path: string, file: Blob | undefined) {
    const files = new Map(this.#files);
    if (file) files.set(path, file);
    else files.delete(path);
    this.#files = files;
    this.store();
  }

  /** Stores what the editor now holds. Whoever writes in a deleted scene wants it back. */
  store() {
    const { name, isTake, version } = this.#contents;
    const parts = { name, isTake, ...this.#editor.save() };
    this.#contents = this.#library.contents(parts, this.#files, version);
    if (!this.#library.get(this.#id)) this.#library.add(fresh(this.#contents, name), this.#id);
    else this.#library.change(this.#id, { contents: this.#contents, deleted: null });
  }
}
