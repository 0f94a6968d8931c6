// The audit's panel. It judges the saved take in a worker of its own, and only when it is looked at.

import { Engine, type Show, Stopped } from "../engine/engine.ts";
import type { Verdict } from "../engine/protocol.ts";
import type { Solved } from "../solving/solution.ts";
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

  /** A verdict on an earlier text would mislead. */
  clear() {
    this.#engine.stop();
    this.#audited = undefined;
    this.#verdict.className = "verdict";
    this.#verdict.replaceChildren("The audit follows once the scene is solved.");
    this.#figures.replaceChildren();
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
      this.#show((await this.#engine.ask("audit", { project: saved }, { onProgress })).value);
    } catch (error) {
      if (error instanceof Stopped) return;
      this.#show({ lawful: false, headline: messageOf(error), rows: [] });
    }
    this.#engine.stop();
  }

  #show({ lawful, headline, rows }: Verdict) {
    this.#verdict.className = `verdict ${lawful ? "holds" : "fails"}`;
    this.#verdict.replaceChildren(icon(lawful ? "holds" : "fails"), make("span", {}, headline));
    this.#figures.replaceChildren(...rows.map(row));
  }
}

/** A value that the command sets in columns begins with a space, and keeps its columns here. */
function row([label, value]: Verdict["rows"][number]): HTMLElement {
  const name = make("dt", { className: label.startsWith(" ") ? "under" : "" }, label.trim());
  if (value === null) return make("div", { className: "heading" }, name, make("dd"));
  if (!value.startsWith(" ")) return make("div", {}, name, make("dd", {}, value));
  const cells = (value.match(/\S+/g) ?? []).map((cell) => make("dd", {}, cell));
  return make("div", { className: "columns" }, name, ...cells);
}
