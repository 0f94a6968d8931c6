// The widgets that choose among what the Rust side offers.

import type { Choice } from "../engine/protocol.ts";
import { make } from "../ui/dom.ts";
import { segments } from "../ui/segments.ts";
import type { Change, Of } from "./parts.ts";

/** The option with an empty value is the default. */
export function choice(id: string, { options, value }: Of<"choice">, change: Change) {
  return segments(id, options, value, (chosen) => change(chosen || null));
}

/** Choices that are shown by their pictures, which were drawn when the studio was built. */
export function pictures(id: string, widget: Of<"pictures">, change: Change) {
  const picture = ({ value, scene }: Choice) =>
    make("img", { loading: "lazy", alt: "", src: `gallery/${scene ?? `${id}-${value}`}.jpg` });
  const choose = (chosen: string) => change(chosen || null);
  const element = segments(id, widget.options, widget.value, choose, picture);
  element.classList.add("pictures");
  return element;
}

export function frame(id: string, { options, value }: Of<"frame">, change: Change) {
  return segments(id, options, value, change, frameShape);
}

/** A small rectangle of the shape `WIDTHxHEIGHT`. */
function frameShape({ value: size }: Choice): Node {
  const [width = 1, height = 1] = size.split("x").map(Number);
  const shape = make("i");
  shape.style.width = `${(100 * width) / Math.max(width, height)}%`;
  shape.style.height = `${(100 * height) / Math.max(width, height)}%`;
  return make("span", { className: "shape" }, shape);
}

export function tracks(
  id: string,
  { options, value: chosen, usual }: Of<"tracks">,
  change: Change,
) {
  const list = make("div", { className: "tracks" });
  const boxes = () => [...list.querySelectorAll("input")];
  const send = () => {
    const ticked = boxes().flatMap((box) => (box.checked ? [box.value] : []));
    change(String(ticked) === String(usual) ? null : ticked);
  };
  for (const { value, label, detail } of options) {
    const checked = chosen.includes(value);
    const box = make("input", { type: "checkbox", id: `${id}-${value}`, value, checked });
    const onclick = () => {
      for (const other of boxes()) other.checked = other === box;
      send();
    };
    const title = `Only ${label}`;
    const properties = { id: `${box.id}-only`, className: "quiet", title, ariaLabel: title };
    const words = make("label", {}, box, make("span", {}, label), make("small", {}, detail));
    list.append(make("div", {}, words, make("button", { ...properties, onclick }, "Only")));
  }
  list.onchange = send;
  return list;
}
