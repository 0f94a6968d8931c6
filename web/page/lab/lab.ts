// The instruments that can measure what a player is showing.

import type { Show } from "../engine/engine.ts";
import type { Player } from "../play/player.ts";
import { Histogram } from "./bins.ts";
import { BlocksBench } from "./blocks.ts";
import type { Instrument } from "./instrument.ts";
import type { InstrumentName } from "./protocol.ts";
import { TwinsBench, TwinsView } from "./twins.ts";

export class Lab {
  readonly twins: TwinsView;
  readonly #player: Player;
  readonly #element: HTMLElement;
  #instruments: Instrument[] = [];
  #show: Show | undefined;

  constructor(module: WebAssembly.Module, player: Player, element: HTMLElement) {
    this.twins = new TwinsView(module);
    this.#player = player;
    this.#element = element;
    player.watch(() => {
      for (const instrument of this.#instruments) instrument.tick();
    });
  }

  /** Sets up instruments for the player's show, or with none, puts them away. */
  async open(show: Show | undefined, names = show?.facts.instruments ?? []) {
    if (show === this.#show) return;
    this.hold([]);
    this.#show = show;
    if (!show) return;
    const wantsBins = names.includes("bins");
    const bins = wantsBins ? (await this.#player.painter.ask("bins", {})).value : undefined;
    if (show !== this.#show) return;
    const makers: Record<InstrumentName, () => Instrument | undefined> = {
      blocks: () => new BlocksBench(this.#player),
      bins: () => bins && new Histogram(this.#player, bins),
      twins: () => new TwinsBench(this.twins, show),
    };
    this.hold(names.flatMap((name) => makers[name]() ?? []));
  }

  /** Shows these instruments in place of any others. */
  hold(instruments: Instrument[]) {
    for (const instrument of this.#instruments) instrument.close?.();
    this.#instruments = instruments;
    this.#element.replaceChildren(...instruments.map(({ element }) => element));
  }
}
