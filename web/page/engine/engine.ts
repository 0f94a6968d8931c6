// The page's end of a worker.

import type { Answer, Ask, Facts, Order, Project, Refusal, Report, Requests } from "./protocol.ts";

/** Files by their paths. */
export type Files = ReadonlyMap<string, Blob>;

/** A project and the files that it may name. */
export interface Work {
  project: Project;
  files: Files;
}

/** A solved scene: all that a worker needs to draw, sound or audit it. */
export interface Show {
  facts: Facts;
  saved: Blob;
  files: Files;
}

/** A request that the Rust side refused. */
export class Refused extends Error {
  readonly span: Refusal["span"];
  readonly isPartial: boolean;

  constructor({ message, span, isPartial }: Refusal) {
    super(message);
    this.span = span;
    this.isPartial = isPartial;
  }
}

/** A request whose worker was stopped. It is no fault, and is never shown. */
export class Stopped extends Error {}

interface Waiting {
  resolve(answer: Answer<unknown>): void;
  reject(error: Error): void;
  onProgress: ((share: number) => void) | undefined;
}

/** A worker, which starts with the first request, and again with the first after `stop`. */
export class Engine {
  readonly #module: WebAssembly.Module;
  #worker: Worker | undefined;
  #waiting: Waiting[] = [];
  #supplied: Files = new Map();

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  ask<Name extends Ask>(
    ask: Name,
    args: Requests[Name][0],
    extras: { file?: Blob | undefined; onProgress?: (share: number) => void } = {},
  ): Promise<Answer<Requests[Name][1]>> {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ request: { ask, ...args }, file: extras.file } satisfies Order);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, onProgress: extras.onProgress } as Waiting);
    });
  }

  /** Makes these the only files that scenes can read. Those that the worker has are not sent again. */
  supply(files: Files): Promise<unknown> {
    const last = this.#supplied;
    this.#supplied = files;
    const gone = [...last.keys()].filter((name) => !files.has(name));
    const added = [...files].filter(([name, file]) => last.get(name) !== file);
    return Promise.all([
      ...gone.map((name) => this.ask("forget", { name })),
      ...added.map(([name, file]) => this.ask("supply", { name }, { file })),
    ]);
  }

  load({ facts, saved, files }: Show): Promise<unknown> {
    return Promise.all([
      this.supply(files),
      this.ask("load", { name: facts.isTake ? "take.json" : "blocks.ron" }, { file: saved }),
    ]);
  }

  /** Ends the worker in the middle of whatever it is doing, and frees its memory. */
  stop(reason: Error = new Stopped()) {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#supplied = new Map();
    for (const waiting of this.#waiting.splice(0)) waiting.reject(reason);
  }

  #start(): Worker {
    const worker = new Worker(new URL("worker.js", document.baseURI));
    worker.postMessage({ module: this.#module } satisfies Order);
    worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
      if ("progress" in report) this.#waiting[0]?.onProgress?.(report.progress);
      else if ("crash" in report) this.stop(new Error(report.crash));
      else if ("refusal" in report) this.#waiting.shift()?.reject(new Refused(report.refusal));
      else this.#waiting.shift()?.resolve(report);
    };
    worker.onerror = () => this.stop(new Error("A worker could not start. Reload the page."));
    return worker;
  }
}
