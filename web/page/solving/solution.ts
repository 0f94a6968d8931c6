// All that is worked out from the open scene: its controls, its show, or why it has none. This may
// be late, or fail, and never writes to the scene.

import { type Show, Stopped, type Work } from "../engine/engine.ts";
import type { Control } from "../engine/protocol.ts";
import { Solver } from "./solver.ts";

/** Milliseconds of rest after which typing is tried. */
const TYPING_PAUSE = 500;

export interface Solved extends Work {
  controls: Control[];
  show: Show;
}

/** How far the latest change has got. */
export type Status =
  | { kind: "working"; share: number }
  | { kind: "solved"; solved: Solved }
  | { kind: "failed"; error: unknown }
  | { kind: "cancelled" };

export interface Watcher {
  /** The text has been read, and is about to be solved. */
  read(work: Work, controls: Control[]): void;
  /** A show is ready, though perhaps of an earlier text. */
  solved(solved: Solved, isLatest: boolean): Promise<void>;
  status(status: Status): void;
}

interface Extras {
  isTyping?: boolean;
  /** A take that was solved beforehand. */
  take?: Blob | undefined;
  /** What to show if the text has a mistake. */
  fallback?: Work | undefined;
}

/** One version of the work. */
interface Attempt {
  work: Work;
  /** Resolves once its text has been read, with the error if that failed. */
  read: Promise<unknown>;
  markRead(error?: unknown): void;
}

export class Solution {
  readonly #solver: Solver;
  readonly #watcher: Watcher;
  #status: Status = { kind: "cancelled" };
  #latest: Attempt | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waiting: ((status: Status) => void)[] = [];

  constructor(module: WebAssembly.Module, watcher: Watcher) {
    this.#watcher = watcher;
    this.#solver = new Solver(module);
    this.#solver.onProgress = (share) => {
      if (this.#status.kind === "working") this.#enter({ kind: "working", share });
    };
  }

  /** Starts on a new version of the work. */
  update(work: Work, { isTyping, take, fallback }: Extras = {}) {
    this.#drop();
    let markRead: Attempt["markRead"] = () => {};
    const read = new Promise((resolve) => {
      markRead = resolve;
    });
    const attempt = { work, read, markRead };
    this.#latest = attempt;
    if (this.#status.kind !== "working") this.#enter({ kind: "working", share: 0 });
    const start = () => void this.#run(attempt, take, fallback);
    this.#timer = setTimeout(start, isTyping ? TYPING_PAUSE : 0);
  }

  /** Why the latest text cannot be read, once that is known. Undefined if it can. */
  async mistake(): Promise<unknown> {
    return this.#latest?.read;
  }

  /** How the latest change ends. One that was cancelled is tried again. */
  async outcome(): Promise<Status> {
    if (this.#status.kind === "cancelled") this.resume();
    if (this.#status.kind !== "working") return this.#status;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  cancel() {
    this.#drop();
    this.#solver.cancel();
    // The work is kept for `resume`, as an attempt that nothing is running for.
    this.#latest &&= { ...this.#latest };
    this.#enter({ kind: "cancelled" });
  }

  resume() {
    if (this.#latest) this.update(this.#latest.work);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#latest?.markRead();
  }

  async #run(attempt: Attempt, take: Blob | undefined, fallback: Work | undefined) {
    const isLatest = () => attempt === this.#latest;
    let isRead = false;
    const onRead = (controls: Control[]) => {
      isRead = true;
      attempt.markRead();
      if (isLatest()) this.#watcher.read(attempt.work, controls);
    };
    try {
      const solved = await this.#solve(attempt.work, onRead, take);
      await this.#watcher.solved(solved, isLatest());
      if (isLatest()) this.#enter({ kind: "solved", solved });
    } catch (error) {
      if (error instanceof Stopped || !isLatest()) return;
      attempt.markRead(error);
      this.#enter({ kind: "failed", error });
      if (fallback && !isRead) await this.#showInstead(fallback);
    }
  }

  /** If this fails too, the failure that is already on the screen is the one to mend. */
  async #showInstead(work: Work) {
    const solving = this.#solve(work, (controls) => this.#watcher.read(work, controls));
    await solving.then((solved) => this.#watcher.solved(solved, false)).catch(() => {});
  }

  async #solve(work: Work, onRead: (controls: Control[]) => void, take?: Blob): Promise<Solved> {
    let controls: Control[] = [];
    const onOpened = (opened: { controls: Control[] }) => {
      controls = opened.controls;
      onRead(controls);
    };
    const show = await this.#solver.solve(work, onOpened, take);
    return { ...work, controls, show };
  }

  #enter(status: Status) {
    this.#status = status;
    this.#watcher.status(status);
    if (status.kind !== "working") for (const resolve of this.#waiting.splice(0)) resolve(status);
  }
}
