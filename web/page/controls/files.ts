// The widgets that take a file or colours.

import { chooseFiles, make } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { type Change, clear, type Of } from "./parts.ts";

/** An iPhone greys out every file whose extension it does not know, so only pictures are filtered. */
function picker(id: string, name: string, accept: string, change: Change) {
  const filter = accept.startsWith("image/") ? accept : "";
  const onclick = () => chooseFiles(filter, false, ([file]) => file && change(file));
  return make("button", { id, className: "picker", onclick }, icon("open"), make("span", {}, name));
}

export function file(id: string, widget: Of<"file">, change: Change) {
  const { value, accept, empty, removable } = widget;
  const line = make("div", { className: "line" }, picker(id, value ?? empty, accept, change));
  if (value !== null && removable) line.append(clear(id, `Remove ${value}`, change));
  return line;
}

function swatch(id: string, label: string, value: string, pick: (colour: string) => void) {
  const input = make("input", { type: "color", id, value, ariaLabel: label, title: label });
  input.onchange = () => pick(input.value);
  return input;
}

export function colours(id: string, widget: Of<"colours">, change: Change) {
  const { value, most, picture } = widget;
  const line = make("div", { className: "line swatches" });
  for (const [index, colour] of value.entries()) {
    const pick = (picked: string) => change(value.with(index, picked));
    line.append(swatch(`${id}-${index}`, `Colour ${index + 1}`, colour, pick));
  }
  if (most === null || value.length < most) {
    // It has the id of the swatch that will take its place, which so keeps the focus.
    const pick = (picked: string) => change([...value, picked]);
    const empty = swatch(`${id}-${value.length}`, "Add a colour", "#808080", pick);
    line.append(make("span", { className: "new-colour" }, empty, icon("add")));
  }
  if (picture) line.append(picker(id, picture.value ?? picture.empty, picture.accept, change));
  if (value.length > 0 || picture?.value) line.append(clear(id, "Use the theme's", change));
  return line;
}
