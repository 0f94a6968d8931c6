// The blocks' counter, steps, log, readings and plots. Where there is no room for all, they take turns.

import { Stopped } from "../engine/engine.ts";
import type { Player } from "../play/player.ts";
import { drawPart } from "../play/screen.ts";
import { download, make, messageOf, sentence } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { complain } from "../ui/notices.ts";
import { segments } from "../ui/segments.ts";
import type { Instrument } from "./instrument.ts";
import type { Readings } from "./protocol.ts";

const HEADINGS = ["No.", "Hits", "v", "V", "Energy", "Momentum"];

const NOTES = {
  log: "Just after each collision. The energy never changes, and only the wall changes the momentum.",
  readings: "Velocities are positive away from the wall.",
  circle:
    "Both velocities as one point. The energy keeps it on the circle, and each collision is one line. They end at the thick green mark.",
  wedge:
    "Both positions as one point, with each bounce unfolded as a mirror would. Each mirror that the line crosses is a collision. Of very many, only some are drawn.",
};

export class BlocksBench implements Instrument {
  readonly element: HTMLElement;
  readonly #player: Player;
  readonly #count = make("strong");
  readonly #noun = make("span");
  readonly #log = make("tbody");
  readonly #readings = make("dl", { className: "figures" });
  readonly #plots = {
    circle: make("canvas", { role: "img", ariaLabel: "The velocity circle" }),
    wedge: make("canvas", { role: "img", ariaLabel: "The unfolded wedge" }),
  };
  #shown = "";
  #isBusy = false;
  /** Steps are taken one after another, so that none is lost. */
  #steps: Promise<unknown> = Promise.resolve();

  constructor(player: Player) {
    this.#player = player;
    player.showPart("track");
    const step = (later: boolean, id: string, label: string, title: string) =>
      make("button", { type: "button", id, title, onclick: () => this.#step(later) }, label);
    const steps = [
      step(false, "step-back", "◂ Step", "Back by one collision ([)"),
      step(true, "step-on", "Step ▸", "On by one collision (])"),
    ];
    const counter = make("p", { className: "counter" }, this.#count, this.#noun);
    const head = make("thead", {}, make("tr", {}, ...HEADINGS.map((it) => make("th", {}, it))));
    const log = make("div", { className: "scrolls" }, make("table", {}, head, this.#log));
    const panel = (name: keyof typeof NOTES, title: string, ...parts: Node[]) => {
      const note = make("p", { className: "hint" }, NOTES[name]);
      return make("section", { className: `turn ${name}` }, make("h3", {}, title), ...parts, note);
    };
    const panels = make(
      "div",
      { className: "turns" },
      panel("circle", "Velocity circle", this.#plots.circle),
      panel("wedge", "Unfolded wedge", this.#plots.wedge),
      panel("log", "Collision log", log, this.#saving()),
      panel("readings", "Readings", this.#readings),
    );
    const choose = (name: string) => {
      panels.dataset.turn = name;
    };
    const options = ["Log", "Readings", "Circle", "Wedge"].map((label) => ({
      value: label.toLowerCase(),
      label,
      detail: "",
    }));
    choose("log");
    const top = make("div", { className: "line" }, counter, ...steps);
    const turns = segments("turn", options, "log", choose);
    this.element = make("div", { className: "instrument bench" }, top, turns, panels);
  }

  tick() {
    const plots = Object.values(this.#plots).map(({ clientWidth }) => clientWidth);
    const wanted = `${this.#player.time} ${plots}`;
    if (this.#isBusy || wanted === this.#shown) return;
    this.#isBusy = true;
    this.#shown = wanted;
    this.#draw(this.#player.time)
      // The painter may have gone on to another scene, and this is then about to be closed.
      .catch(() => {})
      .finally(() => {
        this.#isBusy = false;
      });
  }

  close() {
    this.#player.showPart(undefined);
  }

  async #draw(time: number) {
    const { painter } = this.#player;
    const plots = (["circle", "wedge"] as const).filter((it) => this.#plots[it].clientWidth > 0);
    const drawn = plots.map((part) => drawPart(painter, this.#plots[part], part, time));
    const [{ value }] = await Promise.all([painter.ask("readings", { time }), ...drawn]);
    this.#show(value);
  }

  #show({ count, returning, readings, log }: Readings) {
    const minus = (text: string) => text.replaceAll("-", "−");
    this.#count.textContent = count;
    this.#noun.textContent = returning ? "to undo" : count === "1" ? "collision" : "collisions";
    const row = (cells: string[]) =>
      make("tr", {}, ...cells.map((it) => make("td", {}, minus(it))));
    this.#log.replaceChildren(...log.map(row));
    const reading = ([name, value]: [string, string]) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, minus(value)));
    this.#readings.replaceChildren(...readings.map(reading));
  }

  #step(later: boolean) {
    const player = this.#player;
    const step = async () => {
      player.set({ playing: false });
      player.set({}, (await player.painter.ask("step", { time: player.time, later })).value);
      // Many collisions can share one time.
      this.#shown = "";
      player.showPart("track");
    };
    this.#steps = this.#steps.then(step).catch((it) => it instanceof Stopped || complain(it));
  }

  #saving(): HTMLElement {
    const range = make("input", { type: "text", placeholder: "All, or 5..20" });
    range.ariaLabel = "The collisions to save";
    const save = make("button", { className: "csv" }, icon("save"), "Log as CSV");
    const form = make("form", { className: "line" }, range, save);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#player.painter.ask("log", { range: range.value.trim() || null }).then(
        ({ bytes }) => download("collisions.csv", new Blob([bytes])),
        (error) => complain(sentence(messageOf(error))),
      );
    };
    return form;
  }
}
