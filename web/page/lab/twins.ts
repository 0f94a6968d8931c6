// Two runs that start a hair apart, drawn over each other beside the distance between them.

import { Engine, type Show, Stopped } from "../engine/engine.ts";
import { make } from "../ui/dom.ts";
import { complain } from "../ui/notices.ts";
import { csvButton, figure, type Instrument, powerOfTen } from "./instrument.ts";
import type { Twins } from "./protocol.ts";
import { boundsOf, drawDistance, drawRuns } from "./twins-drawing.ts";

/** The hairs on offer, as powers of ten of a marble's radius. */
const HAIRS = [-1, -2, -3, -6, -9, -12, -16, -24, -32, -48];
const USUAL_HAIR = -9;

/** A menu of hairs. Its value is in marble radii. */
export function hairMenu(): HTMLSelectElement {
  const option = (power: number) =>
    make(
      "option",
      { value: `1e${power}`, selected: power === USUAL_HAIR },
      `${powerOfTen(power)} of a radius`,
    );
  return make("select", { id: "hair" }, ...HAIRS.map(option));
}

/** What was measured, in a sentence or two. */
export function measured({ parting, seconds, digitsASecond, digitsABounce }: Twins): string {
  const rate =
    `They lost ${figure(digitsASecond)} digits of agreement a second, which is ` +
    `${figure(digitsABounce)} for each bounce that a marble made.`;
  return parting === null
    ? `After ${seconds.toFixed(1)} s the twins were still less than a radius apart. ${rate}`
    : `The twins parted after ${parting.toFixed(1)} s. ${rate}`;
}

/** The pictures alone. They keep their own time. */
export class TwinsView implements Instrument {
  readonly element: HTMLElement;
  readonly #engine: Engine;
  readonly #runs = make("canvas", { role: "img", ariaLabel: "Both runs, over each other" });
  readonly #plot = make("canvas", { role: "img", ariaLabel: "Their distance, on a log scale" });
  readonly #scrubber = make("input", { type: "range", step: "any", ariaLabel: "The twins' time" });
  #run:
    | { twins: Twins; places: Float32Array; bounds: number[]; guess: number | undefined }
    | undefined;
  /** The page's clock at the twins' time 0, while they are running. */
  #began: number | undefined;
  #shown = "";
  #onEnd = () => {};

  constructor(module: WebAssembly.Module) {
    this.#engine = new Engine(module);
    this.#scrubber.oninput = () => {
      this.#began = undefined;
    };
    const again = make("button", { type: "button", onclick: () => this.#start() }, "Again");
    const rows = () => [["seconds", "distance in radii"], ...(this.#run?.twins.distances ?? [])];
    this.element = make(
      "div",
      { className: "instrument twins", hidden: true },
      make("div", { className: "sides" }, this.#runs, this.#plot),
      make(
        "div",
        { className: "line" },
        again,
        this.#scrubber,
        csvButton("CSV", "twins.csv", rows),
      ),
      make("p", { className: "hint" }, "One run is the discs, and its twin is the rings."),
    );
  }

  /** Measures and plays twins, and resolves once they have been seen to their end. */
  async run(show: Show, hair: number, guess?: number): Promise<Twins> {
    this.close();
    const [, { value: twins, bytes }] = await Promise.all([
      this.#engine.load(show),
      this.#engine.ask("twins", { hair }),
    ]);
    const places = new Float32Array(bytes);
    this.#run = { twins, places, bounds: boundsOf(twins, places), guess };
    this.#scrubber.max = String(twins.seconds);
    this.element.hidden = false;
    this.#start();
    return new Promise((resolve) => {
      this.#onEnd = () => resolve(twins);
    });
  }

  tick() {
    const run = this.#run;
    if (!run) return;
    if (this.#began !== undefined)
      this.#scrubber.valueAsNumber = (performance.now() - this.#began) / 1000;
    const time = this.#scrubber.valueAsNumber;
    const wanted = `${time} ${this.#runs.clientWidth}`;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    this.#scrubber.style.setProperty("--share", `${(100 * time) / run.twins.seconds}%`);
    drawRuns(this.#runs, run.twins, run, time);
    drawDistance(this.#plot, run.twins, time, run.guess);
    if (time > run.twins.seconds - 1 / run.twins.placesASecond) this.#onEnd();
  }

  close() {
    if (this.#engine.isBusy) this.#engine.stop();
    this.#run = undefined;
    this.element.hidden = true;
  }

  #start() {
    this.#began = performance.now();
    this.#shown = "";
  }
}

/** The pictures, under a form for the hair and a guess. */
export class TwinsBench implements Instrument {
  readonly element: HTMLElement;
  readonly #view: TwinsView;

  constructor(view: TwinsView, show: Show) {
    this.#view = view;
    const [hair, result] = [hairMenu(), make("p", { id: "twins-result", role: "status" })];
    const guess = make("input", { type: "text", inputMode: "decimal", placeholder: "Seconds" });
    const form = make(
      "form",
      { className: "fields" },
      make("label", {}, "The hair", hair),
      make("label", {}, "When will they part?", guess),
      make("button", { id: "run-twins" }, "Run twins"),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      result.textContent = "Running…";
      view.run(show, Number(hair.value), numberIn(guess.value)).then(
        (twins) => result.replaceChildren(measured(twins)),
        (error) => error instanceof Stopped || complain(error),
      );
    };
    const about =
      "The scene is let go twice, with one marble moved by a hair. On an open board, that marble falls alone.";
    const parts = [
      make("h3", {}, "Twins"),
      make("p", { className: "hint" }, about),
      form,
      view.element,
      result,
    ];
    this.element = make("div", { className: "instrument" }, ...parts);
  }

  tick() {
    this.#view.tick();
  }

  close() {
    this.#view.close();
  }
}

/** A number that is not negative, as people type one: 2.5, 2,5, 1,000 or 3 s. */
export function numberIn(typed: string): number | undefined {
  const plain = typed.replace(/[ ,](?=\d{3}\b)/g, "").replace(",", ".");
  const number = Number.parseFloat(plain);
  return number >= 0 && Number.isFinite(number) ? number : undefined;
}
