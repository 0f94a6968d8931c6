// The work, kept in this browser's own storage so that it survives a reload.

import { get, set } from "idb-keyval";
import type { Work } from "./solver.ts";

const WORK = "retrograde-work-1";
const DRAFT = "retrograde-draft-1";

export interface Kept {
  work: Work | undefined;
  /** Text in the editor that has not become a scene. */
  draft: string | undefined;
}

export class Store {
  readonly #onFailure: (message: string) => void;
  #hasFailed = false;

  constructor(onFailure: (message: string) => void) {
    this.#onFailure = onFailure;
  }

  async read(): Promise<Kept> {
    const kept = await this.#attempt(() => Promise.all([get<Work>(WORK), get<string>(DRAFT)]));
    return { work: kept?.[0], draft: kept?.[1] };
  }

  keep({ project, files }: Work) {
    void this.#attempt(() => set(WORK, { project, files }));
  }

  keepDraft(draft: string | undefined) {
    void this.#attempt(() => set(DRAFT, draft));
  }

  async #attempt<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await job();
    } catch {
      if (!this.#hasFailed) {
        this.#onFailure(
          "This browser's storage (IndexedDB) is off or full, so a reload will lose your work. " +
            "Save the scenario to keep it.",
        );
      }
      this.#hasFailed = true;
      return undefined;
    }
  }
}
