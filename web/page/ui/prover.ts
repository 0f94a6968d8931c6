// Makes a scene's proof in a worker of its own, so that the scene plays on and can be changed.

import { Engine, Stopped } from "../engine/engine.ts";
import type { Solved } from "../solver.ts";
import { download, find, messageOf, stem } from "./dom.ts";
import { notify } from "./notices.ts";

export class Prover {
  readonly #engine: Engine;
  readonly #button = find("save-proof", HTMLButtonElement);
  readonly #working = find("proving", HTMLElement);
  readonly #bar = find("proving-progress", HTMLProgressElement);
  readonly #cancel = find("proving-cancel", HTMLButtonElement);

  constructor(module: WebAssembly.Module) {
    this.#engine = new Engine(module);
    this.#cancel.onclick = () => this.#engine.stop();
  }

  async save({ project, files }: Solved) {
    const name = `${stem(project.name).replace(/-proof$/, "")}-proof.json`;
    const onProgress = (share: number) => {
      this.#bar.value = share;
    };
    onProgress(0);
    this.#enter(true);
    try {
      await this.#engine.supply(files);
      const { bytes } = await this.#engine.ask("prove", { project }, { onProgress });
      download(name, new Blob([bytes]));
      notify("note", `${name} holds no paths: only the board and the releases. Open it to run it.`);
    } catch (error) {
      if (!(error instanceof Stopped)) notify("error", messageOf(error));
    }
    this.#engine.stop();
    this.#enter(false);
  }

  /** The focus moves between the button and the one that cancels it. */
  #enter(isWorking: boolean) {
    const [from, to] = isWorking ? [this.#button, this.#cancel] : [this.#cancel, this.#button];
    const hadFocus = document.activeElement === from;
    this.#button.disabled = isWorking;
    this.#working.hidden = !isWorking;
    if (hadFocus) to.focus();
  }
}
