// The playhead. It follows the sound when there is any, and the page's clock when there is none.

import { Engine, type Show } from "../engine/engine.ts";
import type { BlocksPart } from "../lab/protocol.ts";
import type { SolidView } from "../solid/view.ts";
import { Screen } from "./screen.ts";
import { Speaker } from "./speaker.ts";

export interface Motion {
  playing: boolean;
  reversed: boolean;
  rate: number;
  audible: boolean;
}

export class Player {
  duration = 0;
  /** The worker that draws the show, and so can be asked about it. */
  readonly painter: Engine;
  readonly #watchers: (() => void)[] = [];
  readonly #mixer: Engine;
  readonly #screen: Screen;
  readonly #speaker: Speaker;
  readonly #onError: (error: unknown) => void;
  #motion: Motion = { playing: false, reversed: false, rate: 1, audible: false };
  /** The playback time at a reading of the page's clock. */
  #anchor = { time: 0, clock: 0 };
  #loaded = false;
  #loops = false;
  /** Counts the calls of `unload`, so that a show that was loading then is dropped. */
  #era = 0;

  constructor(
    module: WebAssembly.Module,
    canvas: HTMLCanvasElement,
    sampleRate: number,
    onError: (error: unknown) => void,
  ) {
    this.painter = new Engine(module);
    this.#mixer = new Engine(module);
    this.#screen = new Screen(canvas, this.painter);
    this.#speaker = new Speaker(this.#mixer, sampleRate, onError);
    this.#onError = onError;
    requestAnimationFrame(() => this.#tick());
  }

  get motion(): Readonly<Motion> {
    return this.#motion;
  }

  get time(): number {
    const passed = (performance.now() - this.#anchor.clock) / 1000;
    const time = this.#speaker.heard() ?? this.#anchor.time + passed * this.#speed;
    if (this.#lap) return time - this.#lap * Math.floor(time / this.#lap);
    return Math.min(Math.max(time, 0), this.duration);
  }

  /** Takes up a show where the playhead is, and returns a small JPEG of it. */
  async load(show: Show): Promise<ArrayBuffer | null> {
    const era = this.#era;
    const [, picture] = await Promise.all([
      this.painter.load(show),
      this.#screen.poster(show.facts),
      this.#model(this.solid),
    ]);
    if (era !== this.#era) return null;
    const { time } = this;
    this.#screen.reset(show.facts.full.size);
    this.duration = show.facts.duration;
    this.#loops = show.facts.loops;
    this.#loaded = true;
    this.#mixer.load(show).catch(this.#onError);
    this.set({}, time);
    return picture;
  }

  get solid(): SolidView | undefined {
    return this.#screen.solid;
  }

  /** Shows scenes through a 3D view from now on, or with none, flat. */
  async showIn(solid: SolidView | undefined) {
    this.#screen.solid = solid;
    if (this.#loaded) await this.#model(solid);
    this.#screen.redraw();
  }

  async #model(solid: SolidView | undefined) {
    if (solid) await solid.load((await this.painter.ask("model", {})).bytes);
  }

  /** Has a function called before each frame of the page. */
  watch(watcher: () => void) {
    this.#watchers.push(watcher);
  }

  /** Shows one part of the blocks' picture, or with none, the whole frame. */
  showPart(part: BlocksPart | undefined) {
    this.#screen.showPart(part);
  }

  /** Shows and plays nothing. */
  unload() {
    this.#era++;
    this.#loaded = false;
    this.duration = 0;
    this.set({ playing: false }, 0);
    this.#screen.clear();
  }

  /** Changes the motion, and moves to a playback time if one is given. */
  set(change: Partial<Motion>, time = this.time) {
    this.#anchor = { time: Math.min(Math.max(time, 0), this.duration), clock: performance.now() };
    this.#motion = { ...this.#motion, ...change };
    if (this.#loaded && this.#motion.playing && this.#motion.audible) {
      this.#speaker.start(this.#anchor.time, this.#speed, this.#lap);
    } else {
      this.#speaker.stop();
    }
  }

  /** Plays on, or from the far end if there is nothing left to play. */
  play(reversed = this.#motion.reversed) {
    const [start, end] = reversed ? [this.duration, 0] : [0, this.duration];
    this.set({ playing: true, reversed }, this.time === end ? start : this.time);
    // A phone suspends the sound for a call, and only a tap can bring it back.
    if (this.#motion.audible && !this.#speaker.isAwake) void this.unmute();
  }

  /** Turns the sound on. Call it from a click or a key. */
  async unmute() {
    await this.#speaker.wake();
    this.set({ audible: true });
  }

  /** The seconds after which it starts again, while a loop is playing. */
  get #lap(): number | undefined {
    return this.#loops && this.#motion.playing ? this.duration : undefined;
  }

  get #speed(): number {
    const { playing, reversed, rate } = this.#motion;
    return playing ? (reversed ? -rate : rate) : 0;
  }

  #tick() {
    requestAnimationFrame(() => this.#tick());
    for (const watcher of this.#watchers) watcher();
    if (!this.#loaded) return;
    const time = this.time;
    this.#anchor = { time, clock: performance.now() };
    const end = this.#motion.reversed ? 0 : this.duration;
    if (this.#motion.playing && !this.#loops && time === end) this.set({ playing: false }, end);
    this.#screen.draw(time, this.#motion.playing).catch((error) => {
      this.#loaded = false;
      this.#onError(error);
    });
  }
}
