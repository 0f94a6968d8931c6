// The audit's panel. It judges the saved take in a worker of its own, and only when it is looked at.

import { Engine, type Show, Stopped } from "../engine/engine.ts";
import type { Verdict } from "../engine/protocol.ts";
import { find, make, messageOf } from "./dom.ts";
import { icon } from "./icons.ts";

export class AuditPanel {
  readonly #engine: Engine;
  readonly #verdict = find("verdict", HTMLElement);
  readonly #figures = find("figures", HTMLElement);
  #audited: Show | undefined;

  constructor(module: WebAssembly.Module) {
    this.#engine = new Engine(module);
  }

  async audit(show: Show) {
    if (show === this.#audited) return;
    this.#audited = show;
    this.#engine.stop();
    const bar = make("progress", { ariaLabel: "Checking" });
    this.#verdict.className = "verdict";
    this.#verdict.replaceChildren("Checking every collision…", bar);
    this.#figures.replaceChildren();
    try {
      await this.#engine.load(show);
      const onProgress = (share: number) => {
        bar.value = share;
      };
      this.#show((await this.#engine.ask("audit", {}, { onProgress })).value);
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#show({ lawful: false, headline: messageOf(error), rows: [] });
    }
    this.#engine.stop();
  }

  #show({ lawful, headline, rows }: Verdict) {
    this.#verdict.className = `verdict ${lawful ? "holds" : "fails"}`;
    this.#verdict.replaceChildren(icon(lawful ? "holds" : "fails"), make("span", {}, headline));
    const row = ([label, value]: Verdict["rows"][number]) =>
      value === null
        ? make("div", { className: "heading" }, make("dt", {}, label), make("dd"))
        : make("div", {}, make("dt", {}, label), make("dd", {}, value));
    this.#figures.replaceChildren(...rows.map(row));
  }
}
