// The open scene's name, which follows its text.

import { nameOf } from "../document/stored.ts";
import type { Studio } from "../studio.ts";
import { button, find } from "./dom.ts";
import { markCard } from "./gallery.ts";

export class Caption {
  readonly #studio: Studio;

  constructor(studio: Studio) {
    this.#studio = studio;
    button("drop-words").onclick = () => void studio.accept("dropGalleryWords");
  }

  async update() {
    const { scene, parts } = this.#studio;
    if (!scene) return;
    const { value: names } = await parts.desk.ask("names", { project: scene.work.project });
    if (names.title !== parts.library.get(scene.id)?.title) scene.describe({ title: names.title });
    find("stale-title", HTMLElement).hidden = !names.hasStaleTitle;
    markCard(names.card);
    this.showName();
  }

  showName() {
    const { scene, parts } = this.#studio;
    const stored = scene && parts.library.get(scene.id);
    if (!stored) return;
    document.title = `${nameOf(stored)} · Retrograde`;
    find("scene-title", HTMLElement).textContent = nameOf(stored);
  }
}
