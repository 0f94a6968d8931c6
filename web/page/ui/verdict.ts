// An audit in plain words, with its numbers folded away under them.

import type { Verdict } from "../engine/protocol.ts";
import { make } from "./dom.ts";
import { icon } from "./icons.ts";

export function explain({ findings, doesNotProve, rows }: Verdict): HTMLElement[] {
  if (findings.length === 0) return [];
  const finding = ({ question, holds, answer }: Verdict["findings"][number]) => {
    const state = holds === null ? "note" : holds ? "holds" : "fails";
    const words = make("p", {}, make("strong", {}, question), answer);
    return make("li", { className: state }, icon(state), words);
  };
  const figures = make("dl", { id: "figures", className: "figures" }, ...rows.map(row));
  return [
    make("ul", { className: "findings" }, ...findings.map(finding)),
    make("p", { className: "unproved" }, doesNotProve),
    make("details", { className: "more" }, make("summary", {}, "The numbers"), figures),
  ];
}

/** A value that the command sets in columns begins with a space, and keeps its columns here. */
function row([label, value]: Verdict["rows"][number]): HTMLElement {
  const name = make("dt", { className: label.startsWith(" ") ? "under" : "" }, label.trim());
  if (value === null) return make("div", { className: "heading" }, name, make("dd"));
  if (!value.startsWith(" ")) return make("div", {}, name, make("dd", {}, value));
  const cells = (value.match(/\S+/g) ?? []).map((cell) => make("dd", {}, cell));
  return make("div", { className: "columns" }, name, ...cells);
}
