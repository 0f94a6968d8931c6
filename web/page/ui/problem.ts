// Why the picture is not of the text: a mistake, a failed solve or a cancelled one. It is said
// under the picture, in the editor, and at the control that caused it.

import type { Controls } from "../controls/panels.ts";
import { Refused } from "../engine/engine.ts";
import type { Control } from "../engine/protocol.ts";
import type { Status } from "../solving/solution.ts";
import type { Studio } from "../studio.ts";
import { find, make, messageOf, sentence, withCode } from "./dom.ts";
import { icon } from "./icons.ts";
import { showTab } from "./tabs.ts";

type Remedy = [label: string, act: () => void];

export class Problem {
  readonly #studio: Studio;
  readonly #controls: Controls;
  readonly #bar = find("problem", HTMLElement);
  #lastChange: Control | undefined;
  /** What caused each message since the scene last solved: a control, or else typing. */
  readonly #causes = new Map<string, Control | undefined>();

  constructor(studio: Studio, controls: Controls) {
    this.#studio = studio;
    this.#controls = controls;
  }

  reset() {
    this.#lastChange = undefined;
    this.#causes.clear();
    this.#bar.hidden = true;
  }

  changedBy(control: Control | undefined) {
    this.#lastChange = control;
  }

  show(status: Status) {
    const { editor, solution } = this.#studio.parts;
    // It stays while a change is tried, so that the page does not jump at every key.
    this.#bar.inert = status.kind === "working";
    if (status.kind === "working") return;
    this.#controls.explain(undefined);
    if (status.kind === "failed") return this.#showFailure(status.error);
    editor.mark();
    if (status.kind === "solved") return this.reset();
    const words = "Solving was cancelled. Your changes are kept.";
    this.#say("note", words, ["Solve", () => solution.resume()]);
  }

  #showFailure(error: unknown) {
    const { editor } = this.#studio.parts;
    const message = sentence(messageOf(error));
    const span = error instanceof Refused ? error.span : null;
    const line = editor.mark(span ? { span, message } : undefined);
    if (!this.#causes.has(message)) this.#causes.set(message, this.#lastChange);
    const control = this.#causes.get(message);
    const undo: Remedy = ["Undo", () => void this.#studio.step("undo")];
    if (error instanceof Refused && error.isPartial) {
      const accept = () => void this.#studio.accept("acceptPartial");
      this.#say("error", message, ["Go on without them", accept]);
    } else if (control) {
      this.#controls.explain({ control, message });
      this.#say("error", `${control.label}: ${message}`, undo);
    } else if (span) {
      const go = () => {
        showTab("text");
        editor.select(span);
      };
      this.#say("error", message, [`Line ${line}`, go]);
    } else {
      this.#say("error", message, editor.canUndo ? undo : undefined);
    }
  }

  #say(kind: "error" | "note", words: string, remedy: Remedy | undefined) {
    const remedies = remedy
      ? [make("button", { id: "remedy", onclick: remedy[1] }, remedy[0])]
      : [];
    this.#bar.className = `bar ${kind}`;
    const sign = icon(kind === "error" ? "warning" : "pause");
    this.#bar.replaceChildren(sign, make("p", {}, ...withCode(words)), ...remedies);
    this.#bar.hidden = false;
  }
}
