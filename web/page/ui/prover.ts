// Makes a scene's proof in a worker of its own, so that the scene plays on and can be changed.

import { Engine, Stopped } from "../engine/engine.ts";
import type { Control } from "../engine/protocol.ts";
import type { Solved } from "../solving/solution.ts";
import { download, find } from "./dom.ts";
import { complain, notify } from "./notices.ts";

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

  async save({ project, files, controls }: Solved, stem: string) {
    const isSet = ({ section, widget }: Control) => section === "experiment" && widget.value;
    if (controls.some(isSet)) {
      throw new Error(
        "A proof is of the scene as it was solved. Turn off the nudge or the cut to save one, " +
          "or use Save take, which saves what is shown.",
      );
    }
    const name = `${stem.replace(/-proof$/, "")}-proof.json`;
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
      if (!(error instanceof Stopped)) complain(error);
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
