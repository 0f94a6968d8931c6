// The export sheet: a size and a format, then progress, then the file.

import type { Show } from "../engine/engine.ts";
import type { Shape } from "../engine/protocol.ts";
import { lackedToExport } from "../support.ts";
import { clock, download, find, make, megabytes, messageOf } from "../ui/dom.ts";
import { segments } from "../ui/segments.ts";
import type { Format, Plan } from "./video.ts";

const NO_H264 =
  "This browser has no H.264 encoder for this size, so it makes no MP4. Video sites take WebM " +
  "too. For an MP4, use another browser, or download the scene for the retrograde command.";

export class ExportDialog {
  readonly #module: WebAssembly.Module;
  readonly #sampleRate: number;
  readonly #dialog = find("export", HTMLDialogElement);
  readonly #status = find("export-status", HTMLElement);
  readonly #start = find("export-start", HTMLButtonElement);
  readonly #again = find("export-save", HTMLButtonElement);
  #job: AbortController | undefined;
  /** The format that was last chosen, which another size keeps if it can. */
  #preferred: string | undefined;
  #stem = "";
  #offered: Plan | undefined;

  constructor(module: WebAssembly.Module, sampleRate: number) {
    this.#module = module;
    this.#sampleRate = sampleRate;
    this.#dialog.addEventListener("close", () => this.#job?.abort());
    find("export-cancel", HTMLButtonElement).onclick = () => this.#dialog.close();
    addEventListener("beforeunload", (event) => this.#job && event.preventDefault());
  }

  open(show: Show, stem: string, solid: Plan["solid"]) {
    const { duration } = show.facts;
    this.#stem = stem;
    const [full, draft] = [this.#plan(show.facts.full, solid), this.#plan(show.facts.draft, solid)];
    const describe = (plan: Plan) => `${plan.width} × ${plan.height}, ${plan.fps} fps`;
    const options = [
      { value: "full", label: "Full", detail: describe(full) },
      { value: "draft", label: "Draft", detail: describe(draft) },
    ];
    const choose = (value: string) => void this.#offer(show, value === "full" ? full : draft);
    find("export-size", HTMLElement).replaceChildren(segments("size", options, "full", choose));
    find("export-subject", HTMLElement).textContent =
      `${stem} · ${clock(duration)}${solid ? " in 3D" : ""}, with sound`;
    this.#enter("choosing", "");
    this.#dialog.showModal();
    choose("full");
  }

  /** Codecs need even sides. */
  #plan({ size: [width, height], fps }: Shape, solid: Plan["solid"]): Plan {
    const even = (side: number) => side + (side % 2);
    return { width: even(width), height: even(height), fps, sampleRate: this.#sampleRate, solid };
  }

  async #offer(show: Show, plan: Plan) {
    this.#start.disabled = true;
    this.#offered = plan;
    try {
      const lacked = lackedToExport();
      if (lacked) throw new Error(lacked);
      const formats = await (await import("./video.ts")).formatsFor(plan);
      if (plan !== this.#offered) return;
      let format = formats.find(({ name }) => name === this.#preferred) ?? formats[0];
      if (!format) {
        throw new Error(
          "This browser can encode neither H.264 nor VP8 or VP9 with Opus at this size. " +
            "Try a draft or another browser, or download the scene for the retrograde command.",
        );
      }
      const details = { MP4: "Plays everywhere", WebM: "An open format" };
      const options = formats.map(({ name }) => ({
        value: name,
        label: name,
        detail: details[name],
      }));
      const choices = segments("format", options, format.name, (name) => {
        this.#preferred = name;
        format = formats.find((format) => format.name === name);
      });
      find("export-format", HTMLElement).replaceChildren(choices);
      this.#start.onclick = () => format && void this.#run(show, plan, format);
      this.#start.disabled = false;
      this.#enter("choosing", formats[0]?.name === "MP4" ? "" : NO_H264);
    } catch (error) {
      this.#enter("failed", messageOf(error));
    }
  }

  async #run(show: Show, plan: Plan, format: Format) {
    const job = new AbortController();
    this.#job = job;
    const bar = find("export-progress", HTMLProgressElement);
    const left = make("span", { ariaHidden: "true" });
    const began = performance.now();
    const onProgress = (share: number) => {
      const seconds = (performance.now() - began) / 1000;
      const rest = seconds > 3 ? `, about ${clock(Math.ceil(seconds / share - seconds))} left` : "";
      bar.value = share;
      left.textContent = ` ${Math.floor(100 * share)}%${rest}`;
    };
    bar.value = 0;
    this.#enter("working", "Drawing every frame…");
    this.#status.append(left);
    find("export-cancel", HTMLElement).focus();
    try {
      const { makeVideo } = await import("./video.ts");
      const video = await makeVideo(this.#module, show, plan, format, job.signal, onProgress);
      job.signal.throwIfAborted();
      const name = `${this.#stem}.${format.name.toLowerCase()}`;
      this.#again.onclick = () => download(name, video);
      download(name, video);
      this.#enter("done", `${name} is in your downloads (${megabytes(video.size)}).`);
    } catch (error) {
      if (!job.signal.aborted) this.#enter("failed", messageOf(error));
    } finally {
      if (this.#job === job) this.#job = undefined;
    }
  }

  #enter(state: "choosing" | "working" | "done" | "failed", status: string) {
    this.#dialog.dataset.state = state;
    this.#status.textContent = status;
    find("export-choices", HTMLFieldSetElement).disabled = state === "working";
    find("export-cancel", HTMLElement).textContent = state === "done" ? "Close" : "Cancel";
  }
}
