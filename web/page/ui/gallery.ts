// The bundled scenes, and the ways to bring in one's own.

import type { Catalogue } from "../engine/protocol.ts";
import type { Studio } from "../studio.ts";
import { chooseFiles, find, make } from "./dom.ts";

export function connectGallery(gallery: Catalogue["gallery"], studio: Studio) {
  const card = ({ name, title, description }: Catalogue["gallery"][number]) => {
    const picture = make("img", { loading: "lazy", alt: "", src: `gallery/${name}.jpg` });
    picture.onload = () =>
      picture.classList.toggle("tall", picture.naturalHeight >= picture.naturalWidth);
    const words = make("span", {}, make("strong", {}, title), make("small", {}, description));
    const onclick = () => void studio.openBundled(name);
    const properties = { className: "card", value: name, title: description, onclick };
    return make("li", {}, make("button", properties, picture, words));
  };
  find("cards", HTMLElement).replaceChildren(...gallery.map(card));

  const open = (files: File[]) => files.length > 0 && void studio.openFiles(files);
  for (const id of ["open", "open-own"]) {
    find(id, HTMLElement).onclick = () => chooseFiles("", true, open);
  }
  find("spell", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    void studio.spell(find("words", HTMLInputElement).value);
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
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = true;
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

/** Marks the card of the scene whose file has this name, if there is one. */
export function markCard(file: string) {
  for (const card of document.querySelectorAll<HTMLButtonElement>(".card")) {
    card.ariaCurrent = String(`${card.value}.ron` === file);
  }
}
