// The page's element for a control that the Rust side describes.

import type { Control, Widget } from "../engine/protocol.ts";
import { make, withCode } from "../ui/dom.ts";
import { choice, frame, pictures, tracks } from "./choices.ts";
import { colours, file } from "./files.ts";
import { clip, levels, pair, seed, slider } from "./numbers.ts";
import type { Change, Of } from "./parts.ts";

/** A control with its label and hint. Every part that takes the focus has an id that lasts. */
export function row(control: Control, change: Change, songTime: () => number): HTMLElement {
  const { label, hint, widget } = control;
  const id = `control-${control.id}`;
  const hints = hint ? [make("p", { className: "hint" }, ...withCode(hint))] : [];
  const single = (field: Node) =>
    make("div", { className: "control" }, make("label", { htmlFor: id }, label), field, ...hints);
  switch (widget.kind) {
    case "toggle": {
      const input = make("input", { type: "checkbox", role: "switch", id, checked: widget.value });
      input.onchange = () => change(input.checked);
      const line = make("label", { className: "switch" }, label, input);
      return make("div", { className: "control" }, line, ...hints);
    }
    case "text":
      return single(text(id, widget, change));
    case "seed":
      return single(seed(id, widget, change));
    case "slider":
      return single(slider(id, widget.scale, widget.value, change));
    default: {
      const parts = group(id, widget, change, songTime);
      return make("fieldset", { className: "control" }, make("legend", {}, label), parts, ...hints);
    }
  }
}

function group(
  id: string,
  widget: Exclude<Widget, Of<"toggle" | "text" | "seed" | "slider">>,
  change: Change,
  songTime: () => number,
) {
  switch (widget.kind) {
    case "choice":
      return choice(id, widget, change);
    case "pictures":
      return pictures(id, widget, change);
    case "frame":
      return frame(id, widget, change);
    case "tracks":
      return tracks(id, widget, change);
    case "pair":
      return pair(id, widget, change);
    case "clip":
      return clip(id, widget, change, songTime);
    case "levels":
      return levels(id, widget, change);
    case "file":
      return file(id, widget, change);
    case "colours":
      return colours(id, widget, change);
  }
}

/** Each letter goes into the scenario as it is typed. Shift and Enter start a new line. */
function text(id: string, { value, placeholder }: Of<"text">, change: Change) {
  const field = make("textarea", { id, value, placeholder, autocomplete: "off" });
  const fit = () => {
    field.rows = field.value.split("\n").length;
  };
  fit();
  field.oninput = () => {
    fit();
    change(field.value.trim() === "" ? null : field.value, true);
  };
  field.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault();
  };
  return field;
}
