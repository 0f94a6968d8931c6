// Small helpers for the page. Text only ever enters it as text, never as markup.

export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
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

/** A file's name without its extension. */
export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Calls `action` once `call` has not been called for a while. */
export function debounced(milliseconds: number, action: () => void) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const cancel = () => clearTimeout(timer);
  const call = () => {
    cancel();
    timer = setTimeout(action, milliseconds);
  };
  return { call, cancel };
}
