// What a user can do to the open scene. Each action changes the document, and the rest follows.

import type { BoardChange } from "./board/protocol.ts";
import { admit, type Brought, copyOf, freePathFor, vacancyFor } from "./document/files.ts";
import type { Library } from "./document/library.ts";
import { OpenScene, textOf } from "./document/open-scene.ts";
import type { StoredScene } from "./document/stored.ts";
import type { Editor, Joining } from "./editor/editor.ts";
import type { Engine } from "./engine/engine.ts";
import type { Control, Project, Value } from "./engine/protocol.ts";
import type { Solution } from "./solving/solution.ts";

export interface Listener {
  /** Another scene is open, and nothing of the last one applies. */
  opened(scene: OpenScene): void;
  /** The text or the files have changed, through `control` if through any. */
  changed(scene: OpenScene, control: Control | undefined): void;
  /** An action changed nothing, for this reason. */
  refused(error: unknown, control: Control | undefined): void;
  /** Whether any action is under way. */
  acting(isActing: boolean): void;
}

export interface Parts {
  /** The worker for quick jobs, which never solves. */
  desk: Engine;
  library: Library;
  editor: Editor;
  solution: Solution;
}

export class Studio {
  scene: OpenScene | undefined;
  /** The controls of the open scene, as of the last text that could be read. */
  controls: Control[] = [];
  readonly parts: Parts;
  readonly #listener: Listener;
  #actions: Promise<unknown> = Promise.resolve();
  #pending = 0;
  /** The text on either side of the last press of Nudge, until the next takes it back. */
  #nudged: { before: Project; after: string } | undefined;

  constructor(parts: Parts, listener: Listener) {
    this.parts = parts;
    this.#listener = listener;
    parts.editor.onEdit = (isTyping) => {
      this.scene?.store();
      this.#changed(undefined, isTyping);
    };
  }

  /** Actions are taken one after another, so that each builds on the last. True if it succeeds. */
  act(action: () => Promise<unknown>, control?: Control): Promise<boolean> {
    if (this.#pending++ === 0) this.#listener.acting(true);
    const done = this.#actions.then(async () => {
      try {
        await action();
        return true;
      } catch (error) {
        this.#listener.refused(error, control);
        return false;
      } finally {
        if (--this.#pending === 0) this.#listener.acting(false);
      }
    });
    this.#actions = done;
    return done;
  }

  /** Makes this the open scene. Call it within an action. */
  async show(stored: StoredScene, take?: Blob): Promise<OpenScene> {
    const { library, editor, solution } = this.parts;
    const files = await library.filesOf(stored.contents);
    // It may be the open scene, and have been typed in meanwhile.
    const scene = new OpenScene(library, editor, library.get(stored.id) ?? stored, files);
    this.scene = scene;
    this.controls = [];
    this.#nudged = undefined;
    solution.cancel();
    this.#listener.opened(scene);
    solution.update(scene.work, { take, fallback: scene.lastGoodWork });
    return scene;
  }

  /** With `isTyping`, a run of changes through one control is one step of Undo. */
  set(control: Control, value: Value | File, isTyping = false) {
    return this.act(async () => {
      if (control.section === "experiment") this.#nudged = undefined;
      if (value instanceof File) await this.setFile(control, await admit(this.parts.desk, value));
      else await this.#setValue(control, value, isTyping);
    }, control);
  }

  /** Names a file in a control's field. A file that cannot be used there changes nothing. */
  async setFile(control: Control, brought: Brought) {
    const { scene } = this;
    if (!scene) return;
    const { desk, editor, solution } = this.parts;
    const wasReadable = (await solution.mistake()) === undefined;
    const path = await freePathFor(desk, scene.work, brought);
    const isNew = !scene.work.files.has(path);
    if (isNew) scene.attach(path, await copyOf(brought.file));
    const takeBack = await this.#setValue(control, path, false);
    const { text } = editor;
    // Reading may take long, and later actions need not wait for it.
    void solution.mistake().then((error) => {
      if (!error || !wasReadable || !takeBack || editor.text !== text) return;
      takeBack();
      scene.attach(path, isNew ? undefined : scene.work.files.get(path));
      this.#changed(undefined, false);
      this.#listener.refused(error, control);
    });
  }

  /** Keeps files with the scene, for its text to name. Call it within an action. */
  async attach(files: Brought[]) {
    const { scene } = this;
    if (!scene) return;
    for (const brought of files) {
      const vacancy = await vacancyFor(this.parts.desk, scene.work, brought.name);
      const path = vacancy ?? (await freePathFor(this.parts.desk, scene.work, brought));
      scene.attach(path, await copyOf(brought.file));
    }
    this.#changed(undefined, false);
  }

  /** Puts a file under a path of the scene, or with none, removes what is there. */
  putFile(path: string, file: Blob | undefined) {
    this.scene?.attach(path, file);
    this.#changed(undefined, false);
  }

  /** Turns the nudge on or off. A second press gives back the experiment that the first replaced. */
  nudge(control: Control, value: Value) {
    return this.act(async () => {
      const [nudged, before] = [this.#nudged, this.scene?.work.project];
      this.#nudged = undefined;
      if (nudged) {
        const earlier = textOf(nudged.before) || "()";
        await this.#rewrite(control, async (project) => {
          if (textOf(project) === nudged.after) return nudged.before;
          return (await this.parts.desk.ask("restoreExperiment", { project, earlier })).value;
        });
      } else if (before) {
        await this.#setValue(control, value, false);
        this.#nudged = { before, after: this.parts.editor.text };
      }
    });
  }

  /** Makes a change that the studio has offered. */
  accept(offer: "dropGalleryWords" | "acceptPartial") {
    const edit = async (project: Project) => (await this.parts.desk.ask(offer, { project })).value;
    return this.act(() => this.#rewrite(undefined, edit));
  }

  /** Changes the board's parts. Call it within an action. */
  editBoard(change: BoardChange) {
    const edit = async (project: Project) =>
      (await this.parts.desk.ask("editBoard", { project, change })).value;
    const control = this.controls.find(({ id }) => id === "board");
    return this.#rewrite(control, edit);
  }

  step(way: "undo" | "redo") {
    return this.act(async () => {
      this.#nudged = undefined;
      this.parts.editor[way]();
    });
  }

  #setValue(control: Control, value: Value, isTyping: boolean) {
    const edit = async (project: Project) =>
      (await this.parts.desk.ask("edit", { project, control: control.id, value })).value;
    return this.#rewrite(control, edit, isTyping ? { run: control.id } : undefined);
  }

  /** If the text changes, it returns a function that leaves no trace of that in the editor. */
  async #rewrite(
    control: Control | undefined,
    edit: (project: Project) => Promise<Project>,
    joining?: Joining,
  ): Promise<(() => void) | undefined> {
    const { scene } = this;
    if (!scene) return undefined;
    const { project } = scene.work;
    const edited = await edit(project);
    // What was typed while the worker was at it must not be written over.
    if (scene.contents.text !== textOf(project)) return this.#rewrite(control, edit, joining);
    const { text, history } = scene.contents;
    if (!scene.rewrite(edited, joining)) return undefined;
    this.#changed(control, joining !== undefined);
    return () => this.parts.editor.load(text, history);
  }

  #changed(control: Control | undefined, isTyping: boolean) {
    if (!this.scene) return;
    this.#listener.changed(this.scene, control);
    this.parts.solution.update(this.scene.work, { isTyping });
  }
}
