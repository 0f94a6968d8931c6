// The audit's panel. It judges the saved take in a worker of its own, and only when it is looked at.

import { Engine, type Show, Stopped } from "../engine/engine.ts";
import type { Verdict } from "../engine/protocol.ts";
import type { Solved } from "../solving/solution.ts";
import { find, make, messageOf } from "./dom.ts";
import { icon } from "./icons.ts";
import { explain } from "./verdict.ts";

export class AuditPanel {
  readonly #engine: Engine;
  readonly #verdict = find("verdict", HTMLElement);
  readonly #findings = find("findings", HTMLElement);
  #audited: Show | undefined;

  constructor(module: WebAssembly.Module) {
    this.#engine = new Engine(module);
  }

  /** A verdict on an earlier text would mislead. */
  clear() {
    this.#engine.stop();
    this.#audited = undefined;
    this.#verdict.className = "verdict";
    this.#verdict.replaceChildren("The audit follows once the scene is solved.");
    this.#findings.replaceChildren();
  }

  async audit({ show, project }: Solved) {
    if (show === this.#audited) return;
    this.clear();
    this.#audited = show;
    const bar = make("progress", { ariaLabel: "Checking" });
    this.#verdict.replaceChildren("Checking every collision…", bar);
    try {
      const saved = project.text === null ? project : null;
      await (saved ? this.#engine.supply(show.files) : this.#engine.load(show));
      const onProgress = (share: number) => {
        bar.value = share;
      };
      const { value } = await this.#engine.ask("audit", { project: saved }, { onProgress });
      this.#show(value);
      this.#findings.replaceChildren(...explain(value));
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#show({ lawful: false, headline: messageOf(error) });
    }
    this.#engine.stop();
  }

  #show({ lawful, headline }: Pick<Verdict, "lawful" | "headline">) {
    this.#verdict.className = `verdict ${lawful ? "holds" : "fails"}`;
    this.#verdict.replaceChildren(icon(lawful ? "holds" : "fails"), make("span", {}, headline));
  }
}
