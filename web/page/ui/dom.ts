// Small helpers for the page. Text only ever enters it as text, never as markup.

import { type IconName, icon } from "./icons.ts";

export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
}

export function button(id: string): HTMLButtonElement {
  return find(id, HTMLButtonElement);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

export function iconButton(name: IconName, label: string, onclick: () => unknown) {
  return make(
    "button",
    { className: "round", ariaLabel: label, title: label, onclick },
    icon(name),
  );
}

/** Makes these a parent's children, without moving those that stay, which would lose the focus. */
export function arrange(parent: HTMLElement, children: HTMLElement[]) {
  for (const child of [...parent.children]) {
    if (!children.some((kept) => kept === child)) child.remove();
  }
  children.forEach((child, index) => {
    const there = parent.children[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

/** Whether keys that are pressed in an element are typed into it. */
export function isTypedIn(target: EventTarget | null): boolean {
  return target instanceof Element && !!target.closest("textarea, input[type=text], .cm-editor");
}

export function download(name: string, file: Blob) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  // The browser may still be reading it, or asking where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 120_000);
}

/** Asks for files, and calls back if any are chosen. */
export function chooseFiles(accept: string, multiple: boolean, use: (files: File[]) => void) {
  const input = make("input", { type: "file", accept, multiple });
  input.onchange = () => use([...(input.files ?? [])]);
  input.click();
}

/** Seconds as `M:SS`. */
export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Words in which what stands between backticks is set as code. */
export function withCode(words: string): (Node | string)[] {
  return words.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

export function megabytes(bytes: number): string {
  return `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;
}

/** A message of the Rust side's, with a capital and a full stop. A file's name keeps its case. */
export function sentence(message: string): string {
  return message
    .replace(/^[a-z](?=[a-z']*[ ,])/, (first) => first.toUpperCase())
    .replace(/[^.?]$/, "$&.");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
