// The scenario as text. A copy that lies behind the text area carries the underline.

import { Refused } from "../engine/engine.ts";
import { debounced, find, make, messageOf } from "./dom.ts";

/** Milliseconds of rest after which the text is tried. */
const TYPING_PAUSE = 600;

export class Editor {
  readonly #area = find("text", HTMLTextAreaElement);
  readonly #behind = find("text-behind", HTMLElement);
  readonly #message = find("text-message", HTMLElement);
  readonly #typing: ReturnType<typeof debounced>;

  constructor(onType: (text: string) => void, onRest: (text: string) => void) {
    this.#typing = debounced(TYPING_PAUSE, () => onRest(this.text));
    this.#area.oninput = () => {
      this.#underline(null);
      onType(this.text);
      this.#typing.call();
    };
  }

  get text(): string {
    return this.#area.value;
  }

  /** Null stands for a take or a proof, which has no scenario. */
  show(text: string | null) {
    this.#typing.cancel();
    document.body.classList.toggle("is-take", text === null);
    this.#area.value = text ?? "";
    this.accept();
  }

  accept() {
    this.#underline(null);
    this.#message.textContent = "";
    this.#area.ariaInvalid = "false";
  }

  /** Marks a mistake in `text`, unless that has been typed over since. */
  refuse(text: string, error: unknown) {
    if (text !== this.text) return;
    const span = error instanceof Refused ? error.span : null;
    this.#underline(span);
    // The lines after the first quote the text, which is here to be seen.
    this.#message.textContent = messageOf(error)
      .split("\n", span ? 1 : undefined)
      .join("\n");
    this.#area.ariaInvalid = "true";
    if (document.activeElement !== this.#area) {
      this.#behind.querySelector("mark")?.scrollIntoView({ block: "nearest" });
    }
  }

  #underline(span: [number, number] | null) {
    // The last line break gives an empty last line its height.
    const text = `${this.text} \n`;
    if (!span) return this.#behind.replaceChildren(text);
    const [start, end] = [span[0], Math.max(span[1], span[0] + 1)];
    const mark = make("mark", {}, text.slice(start, end));
    this.#behind.replaceChildren(text.slice(0, start), mark, text.slice(end));
  }
}
