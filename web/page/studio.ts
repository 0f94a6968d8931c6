// The work in hand. Every change goes through here, and one that fails leaves the last good scene.

import { type Engine, Stopped } from "./engine/engine.ts";
import type { Control, Project, Value } from "./engine/protocol.ts";
import type { Player } from "./play/player.ts";
import { type Solved, Solver, type Work } from "./solver.ts";

/** Bytes that are enough to tell a file's kind. */
const SIGNATURE_BYTES = 1024;
/** How many changes can be undone. */
const HISTORY = 50;

/** Where a change comes from: another scene, a control, or the scenario's text. */
export type Origin = "scene" | "control" | "text";

export interface Listener {
  /** Work is under way, with this share done. Undefined once there is none. */
  busy(share: number | undefined): void;
  /** The work has been read, and is about to be solved. */
  opened(work: Work, controls: Control[], origin: Origin): void;
  shown(solved: Solved, origin: Origin): void;
  /** `work` is what was refused, if it got as far as being work. */
  failed(error: unknown, work: Work | undefined, origin: Origin): void;
}

interface Change {
  origin: Origin;
  keepsTake?: boolean;
  undoes?: boolean;
  take?: Blob | undefined;
}

export class Studio {
  /** What is on the screen. */
  current: Solved | undefined;
  readonly #desk: Engine;
  readonly #solver: Solver;
  readonly #player: Player;
  readonly #listener: Listener;
  /** The latest work asked for, on which the next edit builds. */
  #wanted: Work | undefined;
  /** A scenario that was refused, perhaps for want of a file that may yet be dropped. */
  #refused: Work | undefined;
  #history: Work[] = [];
  #edits: Promise<unknown> = Promise.resolve();
  /** Whether the work under way is another scene, even if an edit has since overtaken it. */
  #isAnotherScene = false;

  constructor(module: WebAssembly.Module, desk: Engine, player: Player, listener: Listener) {
    this.#desk = desk;
    this.#solver = new Solver(module);
    this.#player = player;
    this.#listener = listener;
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  /** Each of these tells whether the change reached the screen, or was overtaken by another. */
  resume(work: Work): Promise<boolean> {
    return this.#change({ origin: "scene" }, async () => work);
  }

  openBundled(name: string, take?: Blob): Promise<boolean> {
    return this.#change({ origin: "scene", take }, async () =>
      alone((await this.#desk.ask("bundled", { name })).value),
    );
  }

  spell(words: string): Promise<boolean> {
    return this.#change({ origin: "scene" }, async () =>
      alone((await this.#desk.ask("spell", { words })).value),
    );
  }

  /**
   * Opens what was chosen or dropped. A scenario leads, and the rest are the files that it names.
   * A drawing becomes the board, and a file that the last scenario lacked completes it.
   */
  openFiles(chosen: File[]): Promise<boolean> {
    return this.#change({ origin: "scene" }, async (wanted) => {
      const admitted = await Promise.all(chosen.map((file) => this.#admit(file)));
      const files = new Map(admitted.map(({ name, copy }) => [name, copy]));
      const first = (use: string) => admitted.find((file) => file.use === use);
      const refused = this.#refused;
      if (!first("scenario") && chosen.some(({ name }) => refused?.project.text?.includes(name))) {
        return refused && { ...refused, files: new Map([...refused.files, ...files]) };
      }
      const lead =
        first("scenario") ?? first("scene") ?? (first("board") ? undefined : admitted[0]);
      const board = first("scenario") ? undefined : first("board");
      let work = wanted;
      if (!lead && !this.current?.controls.some(({ id }) => id === "drawing")) {
        // The scene on the screen has no board to change, so the drawing gets a tune.
        work = alone((await this.#desk.ask("catalogue", {})).value.sampler);
      } else if (lead) {
        const file = lead.use === "other" ? lead.copy.slice(0, SIGNATURE_BYTES) : lead.copy;
        const { value } = await this.#desk.ask("import", { name: lead.name }, { file });
        work = { project: value, files };
      }
      if (work && board) work = await this.#edited(work, "drawing", board.name, files);
      return work;
    });
  }

  edit({ id, keepsTake }: Pick<Control, "id" | "keepsTake">, value: Value | File) {
    return this.#change({ origin: "control", keepsTake }, async (wanted) => {
      if (!wanted) return undefined;
      if (!(value instanceof File)) return this.#edited(wanted, id, value, new Map());
      const { name, copy } = await this.#admit(value);
      return this.#edited(wanted, id, name, new Map([[name, copy]]));
    });
  }

  /** Replaces the scenario's text. */
  write(text: string): Promise<boolean> {
    return this.#change({ origin: "text" }, async (wanted) => {
      const base = this.#refused ?? wanted;
      const name = base?.project.name ?? "scenario.ron";
      return { project: { name, text, restyle: null }, files: base?.files ?? new Map() };
    });
  }

  /** Puts work that is not on the screen where `undo` finds it. */
  remember(work: Work) {
    this.#history = [...this.#history.slice(1 - HISTORY), work];
  }

  undo(): Promise<boolean> {
    const work = this.#history.pop();
    const origin = work?.project.name === this.current?.project.name ? "control" : "scene";
    return this.#change({ origin, undoes: true }, async () => work);
  }

  /** Abandons the work under way, and goes back to what is on the screen. */
  cancel() {
    this.#solver.cancel();
    this.#settle();
    const current = this.current;
    if (!current) return;
    // The worker has lost its take, so hand it back, or the next restyling would solve again.
    const take = current.show.facts.isTake ? current.show.saved : undefined;
    void this.#change({ origin: "control", take }, async () => current);
  }

  /** Reads a file into memory, unless it is past its kind's limit, which is refused at once. */
  async #admit(file: File) {
    const { name, size } = file;
    const start = file.slice(0, SIGNATURE_BYTES);
    const { value: use } = await this.#desk.ask("admit", { name, size }, { file: start });
    // A file of no known kind may be of any size, so it is left where it is until it is needed.
    return { name, use, copy: use === "other" ? file : new Blob([await file.arrayBuffer()]) };
  }

  async #edited(work: Work, control: string, value: Value, added: Work["files"]): Promise<Work> {
    const edited = await this.#desk.ask("edit", { project: work.project, control, value });
    return { project: edited.value, files: new Map([...work.files, ...added]) };
  }

  async #change(change: Change, make: (wanted?: Work) => Promise<Work | undefined>) {
    // Edits are made one after another, so that each builds on the last.
    const making = this.#edits.then(async () => {
      const work = await make(this.#wanted);
      this.#wanted = work ?? this.#wanted;
      return work;
    });
    this.#edits = making.catch(() => {});
    let work: Work | undefined;
    try {
      work = await making;
      if (work) await this.#show(work, change);
      return work !== undefined;
    } catch (error) {
      if (error instanceof Stopped) return true;
      if (work && work === this.#wanted) this.#settle();
      if (work && change.origin !== "control") this.#refused = work;
      this.#listener.failed(error, work, change.origin);
      return false;
    }
  }

  async #show(work: Work, { origin, keepsTake = false, undoes, take }: Change) {
    this.#isAnotherScene ||= origin === "scene";
    this.#listener.busy(0);
    const solved = await this.#solver.solve(
      work,
      { keepsTake, take },
      (controls) => this.#listener.opened(work, controls, origin),
      (share) => this.#listener.busy(share),
    );
    await this.#player.load(solved.show);

    const [last, isAnotherScene] = [this.current, this.#isAnotherScene];
    if (last && !undoes && JSON.stringify(last.project) !== JSON.stringify(solved.project)) {
      this.remember({ project: last.project, files: last.files });
    }
    this.current = solved;
    this.#refused = undefined;
    if (work === this.#wanted) this.#settle();
    this.#listener.shown(solved, isAnotherScene ? "scene" : origin);
  }

  /** Nothing is under way any more. */
  #settle() {
    this.#wanted = this.current;
    this.#isAnotherScene = false;
    this.#listener.busy(undefined);
  }
}

function alone(project: Project): Work {
  return { project, files: new Map() };
}
