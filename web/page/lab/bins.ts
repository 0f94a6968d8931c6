// The marbles in each bin so far, beside what chance expects.

import type { Player } from "../play/player.ts";
import { make } from "../ui/dom.ts";
import { csvButton, type Instrument } from "./instrument.ts";
import type { Bins } from "./protocol.ts";

export class Histogram implements Instrument {
  readonly element: HTMLElement;
  readonly #player: Player;
  readonly #columns: { arrivals: number[]; bar: HTMLElement; count: HTMLElement }[] = [];
  readonly #tallest: number;

  constructor(player: Player, { expected, runs }: Bins) {
    this.#player = player;
    const totals = runs.map(({ arrivals }) => arrivals.map(({ length }) => length));
    this.#tallest = Math.max(1, ...expected, ...totals.flat());
    const column = (arrivals: number[], bin: number) => {
      const [bar, mark, count] = [make("i"), make("u"), make("b")];
      const chance = expected[bin] ?? 0;
      mark.style.bottom = this.#height(chance);
      this.#columns.push({ arrivals, bar, count });
      const usual = make("small", {}, chance.toFixed(0));
      return make("li", {}, make("div", {}, bar, mark), count, usual);
    };
    const charts = runs.map(({ name, arrivals }) => {
      const bins = make("ol", { className: "scrolls" }, ...arrivals.map(column));
      return make("section", {}, make("h3", {}, name), bins);
    });
    const key = "Under each bin is its count, and then, in green, what chance expects in the end.";
    const rows = () => [
      ["bin", ...runs.map(({ name }) => name), "chance expects"],
      ...expected.map((chance, bin) => [bin + 1, ...totals.map((it) => it[bin] ?? 0), chance]),
    ];
    this.element = make(
      "div",
      { className: "instrument histogram" },
      make("div", { className: "sides" }, ...charts),
      make("p", { className: "hint" }, key),
      csvButton("Final counts as CSV", "bins.csv", rows),
    );
  }

  tick() {
    const { time } = this.#player;
    for (const { arrivals, bar, count } of this.#columns) {
      const { length } = arrivals.filter((arrival) => arrival <= time);
      if (count.textContent === String(length)) continue;
      count.textContent = String(length);
      bar.style.height = this.#height(length);
    }
  }

  #height(count: number): string {
    return `${(100 * count) / this.#tallest}%`;
  }
}
