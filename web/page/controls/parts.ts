// What the widgets share.

import type { Value, Widget } from "../engine/protocol.ts";
import { make } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

/** `isTyping` says that more letters are likely to follow. */
export type Change = (value: Value | File, isTyping?: boolean) => void;
export type Of<Kind> = Extract<Widget, { kind: Kind }>;

/** A button that puts back the default. */
export function clear(id: string, label: string, change: Change) {
  const properties = { id: `${id}-clear`, className: "round", ariaLabel: label, title: label };
  return make("button", { ...properties, onclick: () => change(null) }, icon("close"));
}
