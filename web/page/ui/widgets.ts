// The page's element for each kind of control that the Rust side describes.

import type { Control, Value, Widget } from "../engine/protocol.ts";
import { chooseFiles, debounced, make } from "./dom.ts";
import { icon } from "./icons.ts";
import { segments } from "./segments.ts";

/** Milliseconds of rest after which typed words are shown. */
const TYPING_PAUSE = 350;

type Change = (value: Value | File) => void;
type Of<Kind> = Extract<Widget, { kind: Kind }>;

/** A control with its label and hint. Every part that takes the focus has an id that lasts. */
export function row(control: Control, change: Change): HTMLElement {
  const { label, hint, widget } = control;
  const id = `control-${control.id}`;
  const hints = hint ? [make("p", { className: "hint" }, hint)] : [];
  if (widget.kind === "toggle") {
    const input = make("input", { type: "checkbox", role: "switch", id, checked: widget.value });
    input.onchange = () => change(input.checked);
    const line = make("label", { className: "switch" }, label, input);
    return make("div", { className: "control" }, line, ...hints);
  }
  if (widget.kind === "text" || widget.kind === "seed") {
    const field =
      widget.kind === "text"
        ? text(id, widget, control.keepsTake, change)
        : seed(id, widget, change);
    const name = make("label", { htmlFor: id }, label);
    return make("div", { className: "control" }, name, field, ...hints);
  }
  const name = make("legend", {}, label);
  return make("fieldset", { className: "control" }, name, group(id, widget, change), ...hints);
}

function group(
  id: string,
  widget: Exclude<Widget, Of<"toggle" | "text" | "seed">>,
  change: Change,
) {
  switch (widget.kind) {
    case "choice":
      return segments(id, widget.options, widget.value, change);
    case "frame":
      return segments(id, widget.options, widget.value, change, frameShape);
    case "pair":
      return pair(id, widget, change);
    case "tracks":
      return tracks(id, widget, change);
    case "file":
      return file(id, widget, change);
    case "fill":
      return fill(id, widget, change);
    case "palette":
      return palette(id, widget, change);
  }
}

function text(id: string, { value, placeholder }: Of<"text">, isLive: boolean, change: Change) {
  const input = make("input", { type: "text", id, value, placeholder, autocomplete: "off" });
  const send = () => {
    typing.cancel();
    change(input.value.trim() === "" ? null : input.value);
  };
  const typing = debounced(TYPING_PAUSE, send);
  input.onchange = send;
  if (isLive) input.oninput = typing.call;
  return input;
}

function pair(id: string, { value, labels }: Of<"pair">, change: Change) {
  const line = make("div", { className: "line pair" });
  const inputs = labels.map((label, index) => {
    const input = make("input", { type: "text", id: `${id}-${index}`, value: value[index] ?? "" });
    line.append(make("label", {}, make("small", {}, label), input));
    return input;
  });
  line.onchange = () => change(inputs.map((input) => input.value));
  return line;
}

function seed(id: string, { value }: Of<"seed">, change: Change) {
  const input = make("input", { type: "text", inputMode: "numeric", id, value });
  input.onchange = () => change(input.value.trim() || null);
  const onclick = () => change(String(1 + Math.floor(Math.random() * 99_999)));
  const another = make("button", { id: `${id}-another`, onclick }, icon("dice"), "Another seed");
  return make("div", { className: "line" }, input, another);
}

/** A small rectangle of the shape `WIDTHxHEIGHT`. */
function frameShape(size: string): Node {
  const [width = 1, height = 1] = size.split("x").map(Number);
  const shape = make("i");
  shape.style.width = `${(100 * width) / Math.max(width, height)}%`;
  shape.style.height = `${(100 * height) / Math.max(width, height)}%`;
  return make("span", { className: "shape" }, shape);
}

function tracks(id: string, { options, value: chosen }: Of<"tracks">, change: Change) {
  const list = make("div", { className: "tracks" });
  for (const { value, label, detail } of options) {
    const checked = chosen.includes(value);
    const box = make("input", { type: "checkbox", id: `${id}-${value}`, value, checked });
    list.append(make("label", {}, box, make("span", {}, label), make("small", {}, detail)));
  }
  list.onchange = () => {
    const boxes = [...list.querySelectorAll<HTMLInputElement>(":checked")];
    change(boxes.length === options.length ? null : boxes.map((box) => box.value));
  };
  return list;
}

function picker(id: string, name: string, accept: string, change: Change) {
  const onclick = () => chooseFiles(accept, false, ([file]) => file && change(file));
  return make("button", { id, className: "picker", onclick }, icon("open"), make("span", {}, name));
}

function clear(id: string, label: string, change: Change) {
  const properties = { id: `${id}-clear`, className: "round", ariaLabel: label, title: label };
  return make("button", { ...properties, onclick: () => change(null) }, icon("close"));
}

function file(id: string, { value, accept, empty }: Of<"file">, change: Change) {
  const line = make("div", { className: "line" }, picker(id, value ?? empty, accept, change));
  if (value !== null) line.append(clear(id, `Remove ${value}`, change));
  return line;
}

function swatch(id: string, label: string, value: string, pick: (colour: string) => void) {
  const input = make("input", { type: "color", id, value, ariaLabel: label, title: label });
  input.onchange = () => pick(input.value);
  return input;
}

/** A swatch that stands for a colour that is not there yet. */
function emptySwatch(id: string, label: string, pick: (colour: string) => void) {
  return make("span", { className: "new-colour" }, swatch(id, label, "#808080", pick), icon("add"));
}

function fill(id: string, { colour, file, accept }: Of<"fill">, change: Change) {
  const line = make(
    "div",
    { className: "line" },
    colour === null
      ? emptySwatch(`${id}-colour`, "Background colour", change)
      : swatch(`${id}-colour`, "Background colour", colour, change),
    picker(id, file ?? "Choose a picture…", accept, change),
  );
  if (colour !== null || file !== null) line.append(clear(id, "Use the theme's", change));
  return line;
}

function palette(id: string, { value: colours }: Of<"palette">, change: Change) {
  const swatches = colours.map((colour, index) =>
    swatch(`${id}-${index}`, `Colour ${index + 1}`, colour, (picked) =>
      change(colours.with(index, picked)),
    ),
  );
  const add = emptySwatch(`${id}-add`, "Add a colour", (picked) => change([...colours, picked]));
  const line = make("div", { className: "line swatches" }, ...swatches, add);
  if (colours.length > 0) line.append(clear(id, "Use the theme's colours", change));
  return line;
}
