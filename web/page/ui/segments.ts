import type { Choice } from "../engine/protocol.ts";
import { make } from "./dom.ts";

/** One of several choices, side by side. They are radio buttons, so the arrow keys work. */
export function segments(
  name: string,
  options: Choice[],
  chosen: string,
  choose: (value: string) => void,
  picture?: (option: Choice) => Node,
): HTMLElement {
  const segment = (option: Choice) => {
    const { value, label, detail } = option;
    const [id, checked] = [`${name}-${value}`, value === chosen];
    const input = make("input", { type: "radio", id, name, value, checked });
    input.onchange = () => choose(value);
    const words = [make("span", {}, label), ...(detail ? [make("small", {}, detail)] : [])];
    return make("label", {}, input, ...(picture ? [picture(option)] : []), ...words);
  };
  return make("div", { className: "segments" }, ...options.map(segment));
}
