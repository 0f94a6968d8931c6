// Asks a worker of its own what a board is, so that trial marbles never hold up the solver.

import { Engine, Stopped, type Work } from "../engine/engine.ts";
import type { Board, BoardChange } from "./protocol.ts";

export interface Question {
  work: Work;
  /** A change that is only being tried, and is not in the text. */
  change?: BoardChange;
  answered(board: Board): void;
  refused(error: unknown): void;
}

/** One question is worked on at a time. Of those that are asked meanwhile, only the last is kept. */
export class Sketcher {
  readonly #engine: Engine;
  #next: Question | undefined;
  #isWorking = false;

  constructor(module: WebAssembly.Module) {
    this.#engine = new Engine(module);
  }

  ask(question: Question) {
    this.#next = question;
    if (!this.#isWorking) void this.#work();
  }

  /** Drops every question, and frees the worker's memory. */
  stop() {
    this.#next = undefined;
    this.#engine.stop();
  }

  async #work() {
    this.#isWorking = true;
    for (let question = this.#next; question; question = this.#next) {
      this.#next = undefined;
      const { work, change } = question;
      try {
        await this.#engine.supply(work.files);
        let { project } = work;
        if (change) project = (await this.#engine.ask("editBoard", { project, change })).value;
        question.answered((await this.#engine.ask("board", { project })).value);
      } catch (error) {
        if (!(error instanceof Stopped)) question.refused(error);
      }
    }
    this.#isWorking = false;
  }
}
