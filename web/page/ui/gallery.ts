// The bundled scenes, and the ways to bring in one's own.

import type { Catalogue } from "../engine/protocol.ts";
import type { Opener } from "../opening.ts";
import { button, chooseFiles, find, make } from "./dom.ts";
import { showTab } from "./tabs.ts";

/** The card that a new tune starts from. Its comments teach the notation. */
const STARTER = "starter";

export function connectGallery(gallery: Catalogue["gallery"], opener: Opener) {
  const card = ({ name, title, description }: Catalogue["gallery"][number]) => {
    const picture = make("img", { loading: "lazy", alt: "", src: `gallery/${name}.jpg` });
    picture.onload = () =>
      picture.classList.toggle("tall", picture.naturalHeight >= picture.naturalWidth);
    const words = make("span", {}, make("strong", {}, title), make("small", {}, description));
    const onclick = () => void opener.card(name);
    const properties = { className: "card", value: name, title: description, onclick };
    return make("li", {}, make("button", properties, picture, words));
  };
  find("cards", HTMLElement).replaceChildren(...gallery.map(card));

  const open = (files: File[]) => files.length > 0 && void opener.files(files);
  for (const id of ["open", "open-own"]) {
    find(id, HTMLElement).onclick = () => chooseFiles("", true, open);
  }
  button("new-tune").onclick = () => void opener.card(STARTER).then(() => showTab("text"));
  find("spell", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void opener.words(find("words", HTMLInputElement).value);
  };

  const veil = find("drop", HTMLElement);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = () => {
    veil.hidden = true;
  };
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    veil.hidden = true;
    open([...(event.dataTransfer?.files ?? [])]);
  };
  // It is caught on its way down, or the editor would paste the file's text.
  addEventListener("drop", drop, { capture: true });
}

/** Marks the card of the scene that is open, if it is a card's. */
export function markCard(name: string | null) {
  for (const card of document.querySelectorAll<HTMLButtonElement>(".card")) {
    card.ariaCurrent = String(card.value === name);
  }
}
