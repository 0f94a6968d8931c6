// The ways in which a scene is opened. Each adds to My scenes, and none replaces anything.

import { admit, areSameFiles, copyOf, vacancyFor, workOf } from "./document/files.ts";
import { lastOpenScene } from "./document/journal.ts";
import { textOf } from "./document/open-scene.ts";
import { moveStorage1 } from "./document/storage-1.ts";
import { fresh, includes, type StoredScene } from "./document/stored.ts";
import type { Work } from "./engine/engine.ts";
import type { Catalogue, Project } from "./engine/protocol.ts";
import { scenarioIn } from "./link.ts";
import type { Studio } from "./studio.ts";

/** The control that takes a drawing as the board. */
const BOARD = "drawing";

export class Opener {
  readonly #studio: Studio;
  readonly #catalogue: Catalogue;

  constructor(studio: Studio, catalogue: Catalogue) {
    this.#studio = studio;
    this.#catalogue = catalogue;
  }

  /** A link's scene, or else this tab's last, or else the latest, or else the first tune. */
  async first() {
    // Where storage is refused there is nothing to move, and the library says so itself.
    await moveStorage1((work, draft) => this.#keepStorage1(work, draft)).catch(() => {});
    if (!(await this.link())) await this.latest(lastOpenScene());
  }

  latest(preferred?: string) {
    return this.#studio.act(async () => {
      const scenes = this.#studio.parts.library.scenes.filter(({ deleted }) => deleted === null);
      const scene = scenes.find(({ id }) => id === preferred) ?? scenes[0];
      await (scene ? this.#show(scene) : this.#openCard(this.#catalogue.gallery[0]?.name ?? ""));
    });
  }

  stored(scene: StoredScene) {
    return this.#studio.act(() => this.#show(scene));
  }

  /** Takes up what another tab has done to the open scene. */
  async catchUp() {
    const { library } = this.#studio.parts;
    await library.refresh();
    const open = this.#studio.scene;
    const stored = open && library.get(open.id);
    if (stored && !includes(open.contents.version, stored.contents.version)) this.stored(stored);
  }

  card(name: string) {
    return this.#studio.act(() => this.#openCard(name));
  }

  words(words: string) {
    return this.#studio.act(async () => {
      await this.#open(alone((await this.#studio.parts.desk.ask("spell", { words })).value));
    });
  }

  /** Opens the scene in the page's address, and tells whether there was one. */
  async link(): Promise<boolean> {
    const { hash, pathname, search } = location;
    let scenario: File | undefined;
    const isOpen = await this.#studio.act(async () => {
      scenario = await scenarioIn(hash, this.#catalogue.scenarioBytes);
      if (scenario) await this.#openFiles([scenario]);
    });
    // Without the link, a reload comes back to the scene as it has since been changed.
    history.replaceState(null, "", pathname + search);
    return isOpen && scenario !== undefined;
  }

  files(chosen: File[]) {
    return this.#studio.act(() => this.#openFiles(chosen));
  }

  /**
   * A scenario leads, and the rest are the files that it names. With none, a file that the open
   * scene lacks completes that, and a drawing becomes the board.
   */
  async #openFiles(chosen: File[]) {
    const studio = this.#studio;
    const { desk, solution } = studio.parts;
    const brought = await Promise.all(chosen.map((file) => admit(desk, file)));
    const scenarios = brought.filter(({ use }) => use === "scenario" || use === "archive");
    const others = brought.filter((file) => !scenarios.includes(file));
    for (const scenario of scenarios) {
      const { project, files: own } = await workOf(desk, scenario);
      const files = new Map(own);
      for (const { name, file } of others) {
        files.set((await vacancyFor(desk, { project, files }, name)) ?? name, await copyOf(file));
      }
      await this.#open({ project, files });
    }
    if (scenarios.length > 0) return;

    const open = studio.scene?.work;
    for (const { name } of others) {
      if (open && (await vacancyFor(desk, open, name))) return studio.attach(others);
    }
    const board = others.find(({ use }) => use === "board");
    const lead = others.find(({ use }) => use === "scene") ?? (board ? undefined : others[0]);
    if (lead) {
      const { project, files: own } = await workOf(desk, lead);
      const files = new Map(own);
      for (const file of others) {
        if (file !== lead && file !== board) files.set(file.name, await copyOf(file.file));
      }
      await this.#open({ project, files });
    }
    if (!board) return;
    const boardControl = async () => {
      await solution.mistake();
      return studio.controls.find(({ id }) => id === BOARD);
    };
    // Where the open scene has no board to change, the drawing gets a tune.
    if (!(await boardControl())) await this.#open(alone(this.#catalogue.sampler));
    const control = await boardControl();
    if (control) await studio.setFile(control, board);
  }

  async #openCard(name: string) {
    await this.#open(alone((await this.#studio.parts.desk.ask("bundled", { name })).value));
  }

  async #open(work: Work) {
    return this.#show(await this.#keep(work));
  }

  /** The first tune was solved when the studio was built, so that it starts at once. */
  async #show(scene: StoredScene) {
    const name = this.#catalogue.gallery[0]?.name ?? "";
    const { value: tune } = await this.#studio.parts.desk.ask("bundled", { name });
    const fetched = scene.contents.text === tune.text ? fetch(`gallery/${name}.json`) : undefined;
    const response = await fetched?.catch(() => undefined);
    return this.#studio.show(scene, response?.ok ? await response.blob() : undefined);
  }

  /** The scene that holds this work. One that is already in the list, unchanged, is used again. */
  async #keep({ project, files }: Work): Promise<StoredScene> {
    const { library, desk } = this.#studio.parts;
    const parts = { name: project.name, isTake: project.text === null, text: textOf(project) };
    for (const scene of library.scenes) {
      const { name, text } = scene.contents;
      const isAlike = scene.deleted === null && name === parts.name && text === parts.text;
      if (isAlike && (await areSameFiles(files, await library.filesOf(scene.contents))))
        return scene;
    }
    const { title } = (await desk.ask("names", { project })).value;
    return library.add(fresh(library.contents({ ...parts, history: null }, files), title));
  }

  /** The scene and the text that was typed after it become a scene each. */
  async #keepStorage1(work: Work | undefined, draft: string | undefined): Promise<boolean> {
    const { library } = this.#studio.parts;
    if (work) await this.#keep(work);
    if (draft !== undefined && draft !== work?.project.text) {
      const name = work?.project.text ? work.project.name : "draft.ron";
      const project = { name, text: draft, restyle: null };
      const scene = await this.#keep({ project, files: work?.files ?? new Map() });
      const label = `${scene.title} (draft)`;
      library.change(scene.id, { label, lastGoodText: work?.project.text ?? null });
    }
    return (await library.settled()) === "stored";
  }
}

function alone(project: Project): Work {
  return { project, files: new Map() };
}
