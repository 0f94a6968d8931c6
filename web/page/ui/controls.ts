// The panels of controls. A row is replaced only when it changes, and the focus stays where it was.

import type { Control, Value } from "../engine/protocol.ts";
import { find } from "./dom.ts";
import { row } from "./widgets.ts";

export class Controls {
  readonly #change: (control: Control, value: Value | File) => void;
  /** Each row, and the description that it is known to show. */
  #rows = new Map<string, { element: HTMLElement; shows: string | undefined }>();

  constructor(change: (control: Control, value: Value | File) => void) {
    this.#change = change;
  }

  /** With `spareTyping`, a field that is being typed in keeps its text. */
  show(controls: Control[], spareTyping: boolean) {
    const focused = document.activeElement;
    const isTyping = spareTyping && focused instanceof HTMLInputElement && focused.type === "text";
    const old = this.#rows;
    this.#rows = new Map();
    for (const section of ["scene", "look"]) {
      const elements = controls
        .filter((control) => control.section === section)
        .map((control) => {
          const shows = JSON.stringify(control);
          const last = old.get(control.id);
          const stays = last?.shows === shows || (isTyping && last?.element.contains(focused));
          const entry = last && stays ? last : { element: this.#row(control), shows };
          this.#rows.set(control.id, entry);
          return entry.element;
        });
      arrange(find(`${section}-controls`, HTMLElement), elements);
    }
    if (focused?.id && !focused.isConnected) {
      const same = document.getElementById(focused.id);
      (same ?? document.getElementById(focused.id.replace(/-clear$/, "")))?.focus();
    }
  }

  #row(control: Control): HTMLElement {
    return row(control, (value) => {
      // It now shows what was asked for, which may be refused.
      const entry = this.#rows.get(control.id);
      if (entry) entry.shows = undefined;
      this.#change(control, value);
    });
  }
}

/** Makes these a parent's children, without moving those that stay, which would lose the focus. */
function arrange(parent: HTMLElement, children: HTMLElement[]) {
  for (const child of [...parent.children]) {
    if (!children.some((kept) => kept === child)) child.remove();
  }
  children.forEach((child, index) => {
    const there = parent.children[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}
