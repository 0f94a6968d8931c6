// What the studio has to say: errors, warnings, passing notes, and the progress of a solve.

import { find, make, messageOf } from "./dom.ts";
import { icon } from "./icons.ts";

/** Milliseconds for which a passing note stays, and one that has a button. */
const NOTE_TIME = 4000;
const OFFER_TIME = 12_000;

type Kind = "error" | "warning" | "note";

export function notify(kind: Kind, message: string, ...extras: Node[]): HTMLElement {
  if (kind !== "warning") clearNotices(kind);
  const [first = "", ...quoted] = message.split("\n");
  const words = make("div", {}, make("p", {}, first), ...extras);
  if (quoted.length > 0) words.append(make("pre", {}, quoted.join("\n")));
  const close = make("button", { className: "round", ariaLabel: "Dismiss" }, icon("close"));
  const role = kind === "error" ? "alert" : "status";
  const notice = make("div", { className: `notice ${kind}`, role }, words, close);
  close.onclick = () => notice.remove();
  if (kind === "note" && !notice.querySelector("input")) {
    setTimeout(() => notice.remove(), extras.length > 0 ? OFFER_TIME : NOTE_TIME);
  }
  find("notices", HTMLElement).append(notice);
  return notice;
}

export function complain(error: unknown) {
  notify("error", messageOf(error));
}

export function clearNotices(kind: Kind) {
  for (const notice of document.querySelectorAll(`.notice.${kind}`)) notice.remove();
}

/** A scene's warnings, folded away under the picture. */
export function showWarnings(warnings: string[]) {
  const box = find("warnings", HTMLDetailsElement);
  const count = warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
  const list = make("ul", {}, ...warnings.map((warning) => make("li", {}, warning)));
  box.replaceChildren(make("summary", {}, count), list);
  box.hidden = warnings.length === 0;
}

export function showProgress(share: number | undefined) {
  find("busy", HTMLElement).hidden = share === undefined;
  find("stage", HTMLElement).ariaBusy = String(share !== undefined);
  const bar = find("busy-progress", HTMLProgressElement);
  if (share) bar.value = share;
  else bar.removeAttribute("value");
  find("busy-words", HTMLElement).textContent = share ? "Simulating backwards…" : "Opening…";
}
