// The list of one's own scenes, and whether they are safely stored.

import { DAYS_KEPT, type Storing } from "../document/library.ts";
import { nameOf, type StoredScene } from "../document/stored.ts";
import type { Opener } from "../opening.ts";
import type { Studio } from "../studio.ts";
import { arrange, button, find, iconButton, make } from "./dom.ts";
import { notify } from "./notices.ts";
import { showTab } from "./tabs.ts";

const STATES: Record<Storing, string> = {
  stored: "Saved",
  storing: "Saving…",
  full: "Not saved",
  refused: "Not saved",
};

const TROUBLES: Partial<Record<Storing, string>> = {
  full:
    "This browser's storage is full, so your latest changes are not saved. Download the scene, " +
    "or delete others for good under My scenes.",
  refused:
    "This browser refuses to store anything (IndexedDB), so your scenes may go with this tab. " +
    "Download those that you want to keep.",
};

export function connectMyScenes(studio: Studio, opener: Opener, onChange: () => void) {
  const { library } = studio.parts;
  const list = new SceneList(studio, opener);
  library.onChange = () => {
    const trouble = TROUBLES[library.storing];
    const state = find("storing", HTMLElement);
    state.textContent = STATES[library.storing];
    state.dataset.state = library.storing;
    find("storage-trouble", HTMLElement).hidden = !trouble;
    find("storage-words", HTMLElement).textContent = trouble ?? "";
    list.show();
    onChange();
  };
  library.onFork = (id, copy) => {
    if (studio.scene?.id === id) studio.scene.continueAs(copy);
    notify("warning", `Another tab has changed this scene too. Yours is now “${nameOf(copy)}”.`);
  };
  library.onChange();
  button("storage-download").onclick = () => button("download").click();
  find("storing", HTMLElement).onclick = () => {
    showTab("gallery");
    find("shelf-mine", HTMLElement).click();
  };
  addEventListener("beforeunload", (event) => library.isAtRisk && event.preventDefault());
}

class SceneList {
  readonly #studio: Studio;
  readonly #opener: Opener;
  /** A row is made again only when it changes, so that a click or the focus on it is not lost. */
  #rows = new Map<string, { element: HTMLElement; shows: string }>();
  readonly #pictures = new Map<string, { bytes: ArrayBuffer | null; image: HTMLImageElement }>();

  constructor(studio: Studio, opener: Opener) {
    this.#studio = studio;
    this.#opener = opener;
    find("days-kept", HTMLElement).textContent = String(DAYS_KEPT);
  }

  show() {
    const { scenes } = this.#studio.parts.library;
    const old = this.#rows;
    this.#rows = new Map();
    const row = (scene: StoredScene) => {
      const shows = JSON.stringify([nameOf(scene), when(scene), scene.deleted]);
      const last = old.get(scene.id);
      const element = last?.shows === shows ? last.element : this.#row(scene);
      this.#rows.set(scene.id, { element, shows });
      this.#picture(scene);
      element.ariaCurrent = String(scene.id === this.#studio.scene?.id);
      return element;
    };
    const kept = scenes.filter(({ deleted }) => deleted === null);
    const deleted = scenes.filter((scene) => !kept.includes(scene));
    arrange(find("scenes", HTMLElement), kept.map(row));
    arrange(find("deleted-scenes", HTMLElement), deleted.map(row));
    find("deleted", HTMLElement).hidden = deleted.length === 0;
    find("scene-count", HTMLElement).textContent = String(kept.length);
  }

  #picture({ id, picture: bytes }: StoredScene): HTMLImageElement {
    const last = this.#pictures.get(id);
    const image = last?.image ?? make("img", { alt: "", src: "icon.svg" });
    if (bytes && bytes !== last?.bytes) {
      const earlier = image.src;
      image.onload = () => URL.revokeObjectURL(earlier);
      image.src = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
    }
    this.#pictures.set(id, { bytes, image });
    return image;
  }

  #row(scene: StoredScene): HTMLElement {
    const { library } = this.#studio.parts;
    const { id } = scene;
    const now = () => library.get(id) ?? scene;
    const name = nameOf(scene);
    const restore = () => library.change(id, { deleted: null });
    const open = () => {
      if (scene.deleted !== null) restore();
      void this.#opener.stored(now());
    };
    const title = make("button", { className: "name", onclick: open }, name);
    const remove = () => {
      library.change(id, { deleted: Date.now() });
      const undo = make("button", { onclick: () => void [restore(), notice.remove()] }, "Undo");
      const notice = notify("note", `“${name}” was deleted.`, undo);
      if (id === this.#studio.scene?.id) void this.#opener.latest();
    };
    const erase = () => confirm(`Delete “${name}” for good?`) && library.erase(id);
    const actions =
      scene.deleted === null
        ? [
            iconButton("rename", "Rename", () => this.#rename(now(), title)),
            iconButton("copy", "Make a copy", () => library.copy(now())),
            iconButton("delete", "Delete", remove),
          ]
        : [iconButton("undo", "Restore", restore), iconButton("delete", "Delete for good", erase)];
    const date = make("small", {}, when(scene));
    return make("li", {}, this.#picture(scene), title, date, make("span", {}, ...actions));
  }

  /** With no name of its own, a scene goes back to following its title. */
  #rename(scene: StoredScene, title: HTMLElement) {
    const field = make("input", { type: "text", value: nameOf(scene), ariaLabel: "Name" });
    field.onkeydown = ({ key }) => {
      if (key === "Escape") field.value = nameOf(scene);
      if (key === "Escape" || key === "Enter") field.blur();
    };
    field.onblur = () => {
      field.replaceWith(title);
      if (field.value === nameOf(scene)) return;
      this.#studio.parts.library.change(scene.id, { label: field.value.trim() || null });
    };
    title.replaceWith(field);
    field.focus();
    field.select();
  }
}

/** The time of a scene's last change if that was today, and else its date. */
function when({ contents }: StoredScene): string {
  const date = new Date(contents.changed);
  return date.toDateString() === new Date().toDateString()
    ? `Today, ${date.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : date.toLocaleDateString(undefined, { dateStyle: "medium" });
}
