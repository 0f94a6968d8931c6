// The panels of controls. A row is replaced only when it changes, and the focus stays where it was.

import type { Control, Value } from "../engine/protocol.ts";
import { find } from "../ui/dom.ts";
import { row } from "./row.ts";

const SECTIONS = ["scene", "look", "more", "sound", "experiment"] satisfies Control["section"][];

/** Fields that have been typed in since they were last entered or left. */
const unsent = new WeakSet<EventTarget>();

export class Controls {
  readonly #change: (control: Control, value: Value | File) => void;
  readonly #songTime: () => number;
  /** Each row, and the description that it is known to show. */
  #rows = new Map<string, { element: HTMLElement; shows: string | undefined }>();

  constructor(change: (control: Control, value: Value | File) => void, songTime: () => number) {
    this.#change = change;
    this.#songTime = songTime;
  }

  /** With `spareTyping`, a row keeps what has been typed into it and not yet sent. */
  show(controls: Control[], spareTyping: boolean) {
    const focused = document.activeElement;
    const isTyping = spareTyping && focused?.matches("[type=text]") && unsent.has(focused);
    const old = this.#rows;
    this.#rows = new Map();
    for (const section of SECTIONS) {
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
    if (focused?.id && !focused.isConnected) refocus(focused);
  }

  #row(control: Control): HTMLElement {
    const change = (value: Value | File) => {
      // It now shows what was asked for, which may be refused.
      const entry = this.#rows.get(control.id);
      if (entry) entry.shows = undefined;
      this.#change(control, value);
    };
    const element = row(control, change, this.#songTime);
    element.addEventListener("input", ({ target }) => target && unsent.add(target));
    element.addEventListener("change", ({ target }) => target && unsent.delete(target));
    return element;
  }
}

/** Gives the focus to what has taken an element's place. */
function refocus(old: Element) {
  const owner = old.id.replace(/-clear$/, "");
  const [next] = [old.id, owner, `${owner}-0`].flatMap((id) => document.getElementById(id) ?? []);
  next?.focus();
  if (next instanceof HTMLInputElement && old instanceof HTMLInputElement && old.type === "text") {
    const isAll = old.selectionStart === 0 && old.selectionEnd === old.value.length;
    next.setSelectionRange(isAll ? 0 : next.value.length, next.value.length);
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
