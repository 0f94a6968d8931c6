// From a project to a show. There are two workers, so that while one searches, the other can read
// the next change and say whether that search is still the one that is needed.

import { Engine, type Show, Stopped, type Work } from "../engine/engine.ts";
import type { Opened } from "../engine/protocol.ts";

export class Solver {
  onProgress = (_share: number) => {};
  /** It remembers its last search, so a change of style needs no other. */
  #searcher: Engine;
  #spare: Engine;
  #running: { search: Opened["search"]; done: Promise<unknown> } | undefined;
  #turn = 0;

  constructor(module: WebAssembly.Module) {
    this.#searcher = new Engine(module);
    this.#spare = new Engine(module);
  }

  /**
   * Solves work, or takes up `take` as its solution. It throws `Stopped` if a later call has made
   * it needless. A later call whose text has a mistake leaves it running.
   */
  async solve(work: Work, onOpened: (opened: Opened) => void, take?: Blob): Promise<Show> {
    const turn = ++this.#turn;
    const unlessOvertaken = async <Result>(job: Promise<Result>) => {
      await Promise.allSettled([job]);
      if (turn !== this.#turn) throw new Stopped();
      return job;
    };
    const onProgress = (share: number) => this.onProgress(share);
    const open = async (engine: Engine) => {
      await unlessOvertaken(engine.supply(work.files));
      const { project } = work;
      return (await unlessOvertaken(engine.ask("open", { project }, { onProgress }))).value;
    };

    const earlier = this.#running;
    const opened = await open(earlier ? this.#spare : this.#searcher);
    onOpened(opened);
    if (earlier && opened.search !== null && opened.search === earlier.search) {
      await unlessOvertaken(earlier.done);
      await open(this.#searcher);
    } else if (earlier) {
      this.#searcher.stop();
      [this.#searcher, this.#spare] = [this.#spare, this.#searcher];
    }

    const adopting = take && this.#searcher.ask("adopt", {}, { file: take });
    const solving = this.#searcher.ask("solve", {}, { onProgress });
    const running = { search: opened.search, done: Promise.allSettled([adopting, solving]) };
    this.#running = running;
    await running.done;
    if (this.#running === running) this.#running = undefined;
    const { value: facts, bytes } = await solving;
    return { facts, saved: new Blob([bytes]), files: work.files };
  }

  cancel() {
    this.#turn++;
    this.#running = undefined;
    for (const engine of [this.#searcher, this.#spare]) if (engine.isBusy) engine.stop();
  }
}
