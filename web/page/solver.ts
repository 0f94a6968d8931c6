// From a project to a show, in a worker that can be stopped.

import { Engine, type Files, type Show, Stopped } from "./engine/engine.ts";
import type { Control, Project } from "./engine/protocol.ts";

/** A project and the files that it may name. */
export interface Work {
  project: Project;
  files: Files;
}

/** Work that has been solved. Its files are only those that it reads. */
export interface Solved extends Work {
  controls: Control[];
  bundledFiles: string[];
  show: Show;
}

export class Solver {
  readonly #engine: Engine;
  #turn = 0;
  /** How many long jobs the worker has been given and has not finished. */
  #long = 0;

  constructor(module: WebAssembly.Module) {
    this.#engine = new Engine(module);
  }

  /**
   * Solves work, or takes up `take` as its solution. It throws `Stopped` if a later call overtakes
   * it. A solve that is under way is abandoned, unless this work `keepsTake` and so can use it.
   */
  async solve(
    work: Work,
    options: { keepsTake: boolean; take: Blob | undefined },
    onOpened: (controls: Control[]) => void,
    onProgress: (share: number) => void,
  ): Promise<Solved> {
    if (this.#long > 0 && !options.keepsTake) this.#engine.stop();
    const turn = ++this.#turn;
    const unlessOvertaken = async <Result>(job: Promise<Result>) => {
      const result = await job.catch((error) => {
        throw turn === this.#turn ? error : new Stopped();
      });
      if (turn !== this.#turn) throw new Stopped();
      return result;
    };

    const { project } = work;
    await unlessOvertaken(this.#engine.supply(work.files));
    const opening = this.#timed(this.#engine.ask("open", { project }, { onProgress }));
    const { value: opened } = await unlessOvertaken(opening);
    onOpened(opened.controls);
    if (options.take) await unlessOvertaken(this.#engine.ask("adopt", {}, { file: options.take }));
    const solving = this.#timed(this.#engine.ask("solve", {}, { onProgress }));
    const { value: facts, bytes } = await unlessOvertaken(solving);

    const files = new Map([...work.files].filter(([name]) => opened.files.includes(name)));
    const show = { facts, saved: new Blob([bytes]), files };
    return { ...opened, project, files, show };
  }

  cancel() {
    this.#turn++;
    this.#engine.stop();
  }

  /** A job counts as long after a moment. A short one is cheaper to wait for than to stop. */
  async #timed<Result>(job: Promise<Result>): Promise<Result> {
    let isLong = false;
    const timer = setTimeout(() => {
      isLong = true;
      this.#long++;
    }, 400);
    try {
      return await job;
    } finally {
      clearTimeout(timer);
      if (isLong) this.#long--;
    }
  }
}
