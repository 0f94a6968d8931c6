// The widgets that take numbers and times.

import type { Scale } from "../engine/protocol.ts";
import { make } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { type Change, clear, type Of } from "./parts.ts";

/** Text fields side by side, which are sent together. */
function fields(id: string, labels: string[], values: string[], change: Change) {
  const line = make("div", { className: "line pair" });
  const inputs = labels.map((label, index) => {
    const input = make("input", { type: "text", id: `${id}-${index}`, value: values[index] ?? "" });
    input.autocomplete = "off";
    line.append(make("label", {}, make("small", {}, label), input));
    return input;
  });
  const send = () => change(inputs.map((input) => input.value));
  line.onchange = send;
  return { line, inputs, send };
}

export function pair(id: string, { value, labels }: Of<"pair">, change: Change) {
  return fields(id, labels, value, change).line;
}

/** `now` gives the second of the song that is on the screen. */
export function clip(id: string, widget: Of<"clip">, change: Change, now: () => number) {
  const ends = ["Start", "End"];
  const { line, inputs, send } = fields(id, ends, widget.value ?? [], change);
  for (const [index, input] of inputs.entries()) {
    input.placeholder = index === 0 ? "0:00" : "The end";
    const title = `${ends[index]} at the playhead`;
    const onclick = () => {
      input.value = now().toFixed(2);
      send();
    };
    const properties = { id: `${input.id}-here`, className: "round", title, ariaLabel: title };
    input.parentElement?.after(make("button", { ...properties, onclick }, icon("here")));
  }
  if (widget.value) line.append(clear(id, "Play the whole song", change));
  return line;
}

export function seed(id: string, { value }: Of<"seed">, change: Change) {
  const input = make("input", { type: "text", inputMode: "numeric", id, value });
  input.onchange = () => change(input.value.trim() || null);
  const onclick = () => change(String(1 + Math.floor(Math.random() * 99_999)));
  const another = make("button", { id: `${id}-another`, onclick }, icon("dice"), "Another seed");
  return make("div", { className: "line" }, input, another);
}

/** A scenario's text may go past the ends of a scale, which then stretches. */
export function slider(id: string, scale: Scale, value: number, pick: (value: string) => void) {
  const [min, max] = [Math.min(scale.least, value), Math.max(scale.most, value)];
  const input = make("input", { type: "range", id, min: `${min}`, max: `${max}` });
  Object.assign(input, { step: scale.step, value });
  const reading = make("span", { ariaHidden: "true" });
  const read = (number: number) => {
    const words = scale.unit === "%" ? `${Math.round(100 * number)}%` : `${number}${scale.unit}`;
    reading.textContent = input.ariaValueText = words;
    input.style.setProperty("--share", `${(100 * (number - min)) / (max - min)}%`);
  };
  read(value);
  input.oninput = () => read(input.valueAsNumber);
  input.onchange = () => pick(input.value);
  return make("div", { className: "line slider" }, input, reading);
}

export function levels(id: string, { options, scale, value }: Of<"levels">, change: Change) {
  const chosen = { ...value };
  const level = ({ value: key, label }: Of<"levels">["options"][number]) => {
    const pick = (level: string) => {
      chosen[key] = Number(level);
      if (chosen[key] === 1) delete chosen[key];
      change(Object.keys(chosen).length > 0 ? chosen : null);
    };
    const name = make("label", { htmlFor: `${id}-${key}`, title: label }, label);
    return make("div", {}, name, slider(`${id}-${key}`, scale, value[key] ?? 1, pick));
  };
  return make("div", { className: "levels" }, ...options.map(level));
}
