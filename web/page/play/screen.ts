// Puts the Rust renderer's frames on a canvas, as large as this machine can draw them in time.

import type { Engine } from "../engine/engine.ts";

/** The most pixels of a moving picture, from the sharpest down. */
const BUDGETS = [2_100_000, 1_000_000, 500_000, 250_000];
/** Milliseconds a frame, past which the picture is made smaller, and under which larger. */
const SLOW = 30;
const QUICK = 8;
/** How many frames are timed before the size is judged. */
const TRIAL = 24;

export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #painter: Engine;
  #aspect = 1;
  #budget = 1;
  #times: number[] = [];
  /** What the canvas shows, so that a still picture is drawn once. */
  #shown = "";
  #busy = false;

  constructor(canvas: HTMLCanvasElement, painter: Engine) {
    this.#canvas = canvas;
    this.#painter = painter;
  }

  /** The painter has a new show, of this shape. */
  reset([width, height]: [number, number]) {
    this.#aspect = width / height;
    this.#shown = "";
    this.#canvas.closest("main")?.style.setProperty("--aspect", String(this.#aspect));
  }

  /** Draws a playback time, unless the last frame is still being drawn. */
  async draw(time: number, moving: boolean) {
    const [width, height] = this.#size(BUDGETS[moving ? this.#budget : 0] ?? 0);
    const wanted = `${time} ${width} ${height}`;
    if (this.#busy || wanted === this.#shown) return;
    this.#busy = true;
    this.#shown = wanted;
    const began = performance.now();
    try {
      const { bytes } = await this.#painter.ask("frame", { time, width, height });
      const canvas = this.#canvas;
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      const pixels = new ImageData(new Uint8ClampedArray(bytes), width, height);
      canvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
    } finally {
      this.#busy = false;
    }
    if (moving) this.#judge(performance.now() - began);
  }

  #size(budget: number): [number, number] {
    const sharp = this.#canvas.clientWidth * devicePixelRatio;
    const width = Math.min(sharp, Math.sqrt(budget * this.#aspect));
    return [Math.max(1, Math.round(width)), Math.max(1, Math.round(width / this.#aspect))];
  }

  #judge(milliseconds: number) {
    if (this.#times.push(milliseconds) < TRIAL) return;
    const median = this.#times.splice(0).sort((a, b) => a - b)[TRIAL / 2] ?? 0;
    if (median > SLOW) this.#budget = Math.min(this.#budget + 1, BUDGETS.length - 1);
    if (median < QUICK) this.#budget = Math.max(this.#budget - 1, 0);
  }
}
