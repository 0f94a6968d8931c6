// The panels of controls. A row is replaced only when it changes, and the focus stays where it was.

import type { Control } from "../engine/protocol.ts";
import type { Studio } from "../studio.ts";
import {
  arrange,
  button,
  find,
  isTypedIn,
  make,
  messageOf,
  sentence,
  withCode,
} from "../ui/dom.ts";
import type { Change } from "./parts.ts";
import { row } from "./row.ts";

const SECTIONS = ["scene", "look", "more", "sound", "experiment"] satisfies Control["section"][];

/** Fields that have been typed in since they were last entered or left. */
const unsent = new WeakSet<EventTarget>();

export class Controls {
  readonly #studio: Studio;
  readonly #songTime: () => number;
  /** Each row, and the description that it is known to show. */
  #rows = new Map<string, { element: HTMLElement; shows: string | undefined }>();

  constructor(studio: Studio, songTime: () => number) {
    this.#studio = studio;
    this.#songTime = songTime;
  }

  /** A row that is being typed in, or holds something that was refused, is left alone. */
  show(controls: Control[]) {
    const focused = document.activeElement;
    const isTyping = focused && isTypedIn(focused) && unsent.has(focused);
    const old = this.#rows;
    this.#rows = new Map();
    for (const section of SECTIONS) {
      const elements = controls
        .filter((control) => control.section === section)
        .map((control) => {
          const shows = JSON.stringify(control);
          const last = old.get(control.id);
          const isInUse = isTyping && last?.element.contains(focused);
          const stays = last?.shows === shows || isInUse || last?.element.querySelector(".refusal");
          const entry = last && stays ? last : { element: this.#row(control), shows };
          this.#rows.set(control.id, entry);
          return entry.element;
        });
      arrange(find(`${section}-controls`, HTMLElement), elements);
    }
    if (focused?.id && !focused.isConnected) refocus(focused);
    this.#showNudge(controls.find(({ id }) => id === "nudge"));
  }

  /** Says at a control why the scene cannot be solved with its value, or with none, says nothing. */
  explain(fault: { control: Control; message: string } | undefined) {
    for (const old of document.querySelectorAll(".fault:not(.refusal)")) old.remove();
    if (fault) this.#say(fault.control, "fault", fault.message);
  }

  /** Says why a control changed nothing, until it is next used. False if it is not in sight. */
  refuse(control: Control, error: unknown): boolean {
    return this.#say(control, "fault refusal", sentence(messageOf(error)));
  }

  forgetRefusal() {
    document.querySelector(".refusal")?.remove();
  }

  #say({ id }: Control, className: string, message: string): boolean {
    const element = this.#rows.get(id)?.element;
    element?.querySelector(".fault")?.remove();
    element?.append(make("p", { className, role: "alert" }, ...withCode(message)));
    return Boolean(element?.offsetParent);
  }

  #showNudge(nudge: Control | undefined) {
    const choice = nudge?.widget.kind === "choice" ? nudge.widget : undefined;
    // The first option is none, and the second is the usual nudge.
    const next = choice?.value ? null : (choice?.options[1]?.value ?? null);
    button("nudge").disabled = !nudge;
    button("nudge").ariaPressed = String(Boolean(choice?.value));
    button("nudge").onclick = () => nudge && void this.#studio.nudge(nudge, next);
  }

  #row(control: Control): HTMLElement {
    const change: Change = (value, isTyping) => {
      // It now shows what was asked for, which may be refused.
      const entry = this.#rows.get(control.id);
      if (entry) entry.shows = undefined;
      this.forgetRefusal();
      void this.#studio.set(control, value, isTyping);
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
  if (isTextField(next) && isTextField(old)) {
    const isAll = old.selectionStart === 0 && old.selectionEnd === old.value.length;
    next.setSelectionRange(isAll ? 0 : next.value.length, next.value.length);
  }
}

function isTextField(element?: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element?.matches("[type=text], textarea") ?? false;
}
